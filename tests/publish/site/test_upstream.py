"""What `site/upstream.py` assumes of other packages' internals."""

import inspect
from importlib import import_module

import pytest

from regbook.publish.site.upstream import REPLACED_BY_THEME

# An object, and code in it that we rely on.
RELIED_ON = [
    ("myst_nb.sphinx_:Parser.parse", 'document.attributes["nb_renderer"] = nb_renderer'),
    ("myst_nb.core.render:MditRenderMixin.render_nb_cell_code", 'token.meta["metadata"]'),
    ("myst_nb.core.render:MditRenderMixin.render_nb_cell_code", 'nb_element="cell_code_output"'),
    ("myst_nb.core.render:MditRenderMixin.nb_client", 'self.md_options["nb_client"]'),
    ("myst_nb.core.render:NbElementRenderer.write_file", "exists_ok=False"),
    ("myst_nb.sphinx_:SphinxNbRenderer", 'nb_element="mime_bundle"'),
    ("sphinx_exercise.directive:ExerciseDirective", "self.env.sphinx_exercise_registry[label] = {"),
    ("sphinx_exercise.directive:ExerciseDirective", "node.gated = True"),
    ("sphinx.domains.std:StandardDomain", "'anonlabels': {"),
    ("sphinx.domains.std:StandardDomain", "self.data.setdefault('terms', {})"),
    ("sphinx.domains.std:StandardDomain._resolve_numref_xref", "env.get_doctree(docname)"),
    ("sphinx.domains.math:MathDomain", "self.data.setdefault('objects', {})"),
    ("sphinxcontrib.bibtex.domain:BibtexDomain", 'self.data["citations"]'),
    ("sphinx.events:EventManager.connect", "self.listeners[name].append(EventListener("),
    ("sphinx.builders.html:StandaloneHTMLBuilder.prepare_writing", "if self.search:"),
    ("sphinx.transforms.post_transforms.images:DataURIExtractor", "supported_data_uri_images"),
    ("sphinx.writers.html5:HTML5Translator.__init__", "self.builder.highlighter"),
    ("sphinx.highlighting:PygmentsBridge.highlight_block", "highlight(source, lexer, formatter)"),
    ("sphinx.application:Sphinx.__init__", "self.preload_builder(buildername)"),
]


@pytest.mark.parametrize(("name", "code"), RELIED_ON)
def test_it_is_still_there(name, code):
    module, _, path = name.partition(":")
    found = import_module(module)
    for part in path.split("."):
        found = getattr(found, part)
    assert code in inspect.getsource(getattr(found, "fget", found))


def test_jupyter_book_still_loads_the_extensions_that_the_theme_replaces():
    loaded = import_module("jupyter_book.config").get_default_sphinx_config()["extensions"]
    assert set(REPLACED_BY_THEME) <= set(loaded)

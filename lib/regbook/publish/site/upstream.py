"""Every use of the internals of Sphinx and its extensions. Tests notice when one changes."""

from collections.abc import Iterator
from functools import cache, cached_property, lru_cache, partial
from typing import Any

from docutils import nodes
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from pygments import highlight
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.domains.std import StandardDomain
from sphinx.environment import BuildEnvironment
from sphinx.highlighting import PygmentsBridge

from regbook.publish.site.context import FIRST, Build

# Jupyter Book always loads these. Their directives stay; our theme does the rest of their work.
REPLACED_BY_THEME = (
    "sphinx_book_theme",
    "sphinx_thebe",
    "sphinx_togglebutton",
    "sphinx_copybutton",
)
_MOST_PAGES_KEPT = 64


class NotebookRenderer:
    """MyST-NB renders a cell only at the top of a page. We ask it to wherever one stands."""

    def __init__(self, document: nodes.document) -> None:
        self._outputs = document["nb_renderer"]

    def cell(self, index: int) -> Any:
        return self._outputs.renderer.nb_client.notebook.cells[index]

    def render(self, index: int, options: dict[str, Any], line: int) -> list[nodes.Node]:
        meta = {"index": index, "metadata": options}
        code = self.cell(index).source
        token = Token("nb_cell_code", "code", 0, content=code, meta=meta, map=[line, line])
        rendered, renderer = nodes.Element(), self._outputs.renderer
        with renderer.current_node_context(rendered):
            renderer.render_nb_cell_code(SyntaxTreeNode([token], create_root=False))
        return rendered.children

    def store(self, name: str, content: bytes) -> str:
        return self._outputs.write_file([name], content, exists_ok=True)


def notebook_parts(node: nodes.Element, name: str) -> list[nodes.container]:
    return [found for found in node.findall(nodes.container) if found.get("nb_element") == name]


def exercise_page(env: BuildEnvironment, label: str) -> str | None:
    """The page of the exercise with that label, among those read so far."""
    return getattr(env, "sphinx_exercise_registry", {}).get(label, {}).get("docname")


def is_target(env: BuildEnvironment, name: str) -> bool:
    labels, equations = env.domaindata["std"], env.domaindata["math"]["objects"]
    return name in equations or any(name.lower() in labels[k] for k in ("anonlabels", "terms"))


def forget_equation(env: BuildEnvironment, label: str) -> None:
    del env.domaindata["math"]["objects"][label]


def shared_facts(env: BuildEnvironment) -> Iterator[object]:
    """The numbers, titles and targets that one page can show of another."""
    yield {name: title.astext() for name, title in env.titles.items()}
    yield from (env.toc_secnumbers, env.toc_fignumbers, dict(env.domaindata["math"]["objects"]))
    yield from (dict(env.domaindata["std"][kind]) for kind in ("labels", "anonlabels", "objects"))
    citations = env.domaindata.get("cite", {}).get("citations", ())
    yield [(citation.key, citation.citation_id) for citation in citations]


def _silence_replaced_extensions(app: Sphinx, config: Config) -> None:
    for listeners in app.events.listeners.values():
        for listener in list(listeners):
            if getattr(listener.handler, "__module__", "").startswith(REPLACED_BY_THEME):
                app.disconnect(listener.id)


def _adjust_builder(app: Sphinx) -> None:
    builder: Any = app.builder
    builder.search = False  # we write our own index
    builder.supported_data_uri_images = False  # as files, pasted pictures reach the PDF too


class _RememberingHighlighter(PygmentsBridge):
    def __init__(self, highlighter: PygmentsBridge) -> None:
        vars(self).update(vars(highlighter))
        lexer, formatter = self.get_lexer("", "ipython3", force=True), self.get_formatter()
        self.cell = cache(lambda code: highlight(code, lexer, formatter))

    def highlight_block(self, source: str, lang: str, *arguments: Any, **options: Any) -> str:
        is_plain = not any(options.get(name) for name in ("opts", "linenos", "hl_lines"))
        if lang == "ipython3" and is_plain:
            return self.cell(source)
        return super().highlight_block(source, lang, *arguments, **options)


def _colour_ahead(build: Build, app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    """A core is idle while the first kernels start."""
    builder: Any = app.builder
    if builder.format == "html":
        builder.highlighter = _RememberingHighlighter(builder.highlighter)
        for page in filter(None, map(build.book.pages.get, docnames)):
            for cell in page.cells:
                builder.highlighter.cell(cell.code)


class _RememberingEnvironment:
    def __init__(self, env: BuildEnvironment) -> None:
        self._env = env
        self.get_doctree = lru_cache(_MOST_PAGES_KEPT)(env.get_doctree)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._env, name)


class _Domain(StandardDomain):
    """Sphinx loads a target's whole page from disk for each `{numref}`. Once a page is enough."""

    @cached_property
    def _remembering(self) -> Any:
        return _RememberingEnvironment(self.env)

    def resolve_xref(self, env: BuildEnvironment, *arguments: Any, **options: Any) -> Any:
        return super().resolve_xref(self._remembering, *arguments, **options)


def install(app: Sphinx, build: Build) -> None:
    app.add_domain(_Domain, override=True)
    app.connect("config-inited", _silence_replaced_extensions, priority=FIRST)
    app.connect("builder-inited", _adjust_builder)
    app.connect("env-before-read-docs", partial(_colour_ahead, build))

"""Everything that we add to Sphinx, in the order in which it happens."""

from collections.abc import Callable, Iterable
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform

from regbook.publish.elements import equation_numbers, exercise, glossary, registry, value
from regbook.publish.site import (
    citations,
    configure,
    editorial,
    forgiving,
    layout,
    log,
    pictures,
    reading,
    references,
    search,
    sources,
    upstream,
)
from regbook.publish.site import nodes as own_nodes
from regbook.publish.site.context import Build, Tree

type _Step = Callable[[Tree], None]

_ONCE = (
    log.install,
    configure.install,
    upstream.install,
    own_nodes.install,
    registry.install,
    citations.install,
    sources.install,
    reading.install,
    layout.install,
    search.install,
)
_WHEN_PARSED = (
    forgiving.show_what_failed,
    forgiving.plain_rules,
    exercise.keep_headings_inside,
    equation_numbers.number_as_latex_does,
    pictures.find_files,
)
_WHEN_READ = (
    editorial.check,  # while computed and given numbers are still sealed
    value.unseal_all,
    glossary.mark_where_taught,
    sources.keep_private,
)
_BEFORE_LINKING = (
    exercise.match_solutions,
    references.link_to_html_anchors,
    references.name_what_is_absent,
)
_WHEN_LINKED = (
    references.name_chapters,
    citations.drop_labels,
)
# Where those stages stand among the transforms of Sphinx and its extensions.
_BEFORE_ALL_OTHERS = 3
_AFTER_SMART_QUOTES = 760  # and before titles, labels and downloads are collected


def install(app: Sphinx, build: Build) -> None:
    for extension in ("myst_nb", "sphinx_exercise"):
        app.setup_extension(extension)
    for step in _ONCE:
        step(app, build)

    def take(steps: Iterable[_Step], document: nodes.document, docname: str) -> None:
        for step in steps:
            step(Tree(build, app.env, docname, document))

    def stage(steps: Iterable[_Step], priority: int) -> type[SphinxTransform]:
        class Stage(SphinxTransform):
            default_priority = priority

            def apply(self, **_: Any) -> None:
                take(steps, self.document, self.env.docname)

        return Stage

    app.add_transform(stage(_WHEN_PARSED, _BEFORE_ALL_OTHERS))
    app.add_transform(stage(_WHEN_READ, _AFTER_SMART_QUOTES))
    app.add_post_transform(stage(_BEFORE_LINKING, _BEFORE_ALL_OTHERS))
    app.connect("doctree-resolved", lambda _, document, name: take(_WHEN_LINKED, document, name))

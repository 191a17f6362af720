"""Handing Sphinx each page once it has run."""

from functools import partial

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from regbook.publish.elements.registry import GATHERING
from regbook.publish.site.citations import closing_bibliography
from regbook.publish.site.context import LAST, Build
from regbook.publish.site.forgiving import stand_in_for_the_unknown
from regbook.publish.site.notebook import as_json


def _supply_notebook(build: Build, app: Sphinx, docname: str, source: list[str]) -> None:
    book = build.book
    if docname in book.pages:
        stand_in_for_the_unknown(app, build, book.pages[docname])
        source[0] = as_json(book.executed(docname), closing_bibliography(book, docname))


def _read_as_they_run(build: Build, app: Sphinx, env: BuildEnvironment, names: list[str]) -> None:
    """In alphabetical order, Sphinx might wait for the last chapter before it read any."""
    book = build.book
    order = {name: i for i, (name, page) in enumerate(book.pages.items()) if page.steps}
    gathering = {name for name, page in book.pages.items() if page.has(*GATHERING)}
    closed = book.project.withheld | book.project.instructor_only
    # An exercise whose solution is withheld must be known before that solution is met.
    names.sort(key=lambda name: (name not in closed, name in gathering, order.get(name, -1)))


def install(app: Sphinx, build: Build) -> None:
    app.connect("env-before-read-docs", partial(_read_as_they_run, build))
    app.connect("source-read", partial(_supply_notebook, build), priority=LAST)

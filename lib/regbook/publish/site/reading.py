"""Handing Sphinx each page once it has run.

`regbook build` starts the pages itself. Under `jupyter-book build` this module does.
"""

import json
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError

from regbook.publish.problems import BookError
from regbook.publish.project import open_project
from regbook.publish.site.current import current_book
from regbook.publish.start import running_book


def _supply_notebook(app: Sphinx, docname: str, source: list[str]) -> None:
    book = current_book.get()
    if docname in book.pages:
        executed = book.executed(docname)
        strict = "warnings" in book.project.settings.checks
        book.problems += executed.problems(warnings_are_fatal=strict)
        source[0] = json.dumps(executed.notebook())


def _read_as_they_run(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    """In alphabetical order, Sphinx might wait for the last chapter before it read any.

    Pages with nothing to run come first, while the kernels start.
    """
    pages = current_book.get().pages
    order = {name: i for i, (name, page) in enumerate(pages.items()) if page.steps}
    docnames.sort(key=lambda name: order.get(name, -1))


class _Refusal(SphinxError):
    category = "The book has faults"


class _UnderJupyterBook:
    def __init__(self, app: Sphinx) -> None:
        self._resources = ExitStack()
        try:
            self._book = self._resources.enter_context(running_book(open_project(Path(app.srcdir))))
        except BookError as error:
            raise _Refusal(str(error)) from None
        self._resources.callback(current_book.reset, current_book.set(self._book))
        app.connect("env-get-outdated", self._every_page)
        app.connect("env-updated", self._refuse_faults, priority=900)  # before any page is written
        app.connect("build-finished", self._finish, priority=900)

    def _every_page(self, app: Sphinx, env: BuildEnvironment, *_: Any) -> set[str]:
        return env.found_docs

    def _refuse_faults(self, *_: Any) -> None:
        try:
            self._book.raise_if_faulty()
        except BookError as error:
            raise _Refusal(str(error)) from None

    def _finish(self, app: Sphinx, exception: Exception | None) -> None:
        self._resources.close()
        if exception is None:
            self._refuse_faults()


def setup(app: Sphinx) -> None:
    if current_book.get(None) is None:
        _UnderJupyterBook(app)
    app.connect("env-before-read-docs", _read_as_they_run)
    app.connect("source-read", _supply_notebook, priority=900)

"""The Sphinx extension: name `regbook.publish.extension` under `extra_extensions`."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.errors import SphinxError

from regbook.publish.audience.book import for_students
from regbook.publish.messages.findings import Findings
from regbook.publish.messages.problems import BookError
from regbook.publish.project.opening import open_project
from regbook.publish.run.draft import running
from regbook.publish.site.context import LAST, Build
from regbook.publish.site.steps import install


class _Refusal(SphinxError):
    category = "The book has faults"


@contextmanager
def _in_sphinx_terms() -> Iterator[None]:
    try:
        yield
    except BookError as error:
        raise _Refusal(str(error)) from None


def setup(app: Sphinx) -> dict[str, Any]:
    kernels = ExitStack()
    with _in_sphinx_terms():
        draft = kernels.enter_context(running(open_project(Path(app.srcdir))))
    findings = Findings(draft.project, draft.pages)

    def refuse_faults(*_: object) -> None:
        findings.add(*draft.problems())
        with _in_sphinx_terms():
            findings.raise_if_faulty()

    def finish(_: Sphinx, exception: Exception | None) -> None:
        with kernels:
            if exception is None:
                refuse_faults()

    install(app, Build(for_students(draft), findings))
    app.connect("env-get-outdated", lambda _, env, *__: env.found_docs)
    app.connect("env-updated", refuse_faults, priority=LAST)  # before any page is written
    app.connect("build-finished", finish, priority=LAST)
    # Pages run in parallel already, and are collected in this process.
    return {
        "version": version("regbook"),
        "parallel_read_safe": False,
        "parallel_write_safe": False,
    }

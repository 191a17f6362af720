"""Setting a book's pages running. Sphinx is not imported here, so kernels start while it loads."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from regbook.publish.book import Book
from regbook.publish.project import Project
from regbook.publish.run.results import Run
from regbook.publish.run.runner import Runner
from regbook.publish.source.model import Page
from regbook.publish.source.pages import read_pages


@contextmanager
def running_book(project: Project) -> Iterator[Book]:
    finished = count(1)

    def show_progress(page: Page, run: Run) -> None:
        progress(f"[{next(finished):>{len(str(total))}}/{total}] {describe_run(page, run)}")

    with Runner(project, show_progress) as runner:
        pages = read_pages(project)
        total = sum(1 for page in pages.values() if page.steps)
        runner.prepare(pages.values())
        yield Book(project, pages, {name: runner.submit(page) for name, page in pages.items()})


def describe_run(page: Page, run: Run) -> str:
    if not run.was_run:
        return f"{page.file}: not run, as _config.yml asks; its stored outputs are shown"
    return f"{page.file}: {'FAILED after' if run.failed else 'ran in'} {run.seconds:.1f} s"


def progress(message: str) -> None:
    sys.stdout.write(f"{message}\n")
    sys.stdout.flush()

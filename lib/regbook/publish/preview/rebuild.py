"""A site that is brought up to date with as little work as an edit allows."""

import shutil
from concurrent.futures import Future
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from regbook.publish.book import Book
from regbook.publish.preview.reruns import affected_by, recipe
from regbook.publish.problems import BookError, Problem
from regbook.publish.project import Project, open_project
from regbook.publish.run.results import Run
from regbook.publish.run.runner import Runner
from regbook.publish.site.application import sphinx_for
from regbook.publish.source.model import Page
from regbook.publish.source.pages import read_pages
from regbook.publish.start import describe_run, progress


class Preview:
    def __init__(self, root: Path, workspace: Path) -> None:
        self._root, self._workspace = root, workspace
        self._book: Book | None = None
        self._runner: Runner | None = None
        self._resources = ExitStack()
        self._unhandled: set[Path] = set()  # since the book could last be read
        self._shared_facts: object = None

    def close(self) -> None:
        self._resources.close()

    def update(self, changed: set[Path]) -> list[Problem]:
        self._unhandled |= changed
        try:
            book, outdated = self._next_book(open_project(self._root))
            self._book, self._unhandled = book, set()
            with sphinx_for(book, self._workspace) as sphinx:
                sphinx.connect("env-get-outdated", lambda *_: outdated)
                sphinx.connect("env-get-updated", self._pages_that_refer, priority=900)
                sphinx.build()
        except BookError as error:
            return error.problems
        return sorted(set(book.problems))

    def _next_book(self, project: Project) -> tuple[Book, set[str]]:
        """The book as it is now, and the pages that Sphinx must read again."""
        old = self._book
        is_same_project = old is not None and old.project == project
        touched = {
            path.relative_to(self._root).as_posix()
            for path in self._unhandled
            if path.is_relative_to(self._root)
        }
        # A page can load its code from another file, so any other change reads them all.
        only_pages = touched <= {entry.file for entry in project.entries}
        known = old.pages if old and is_same_project and only_pages else {}
        pages = read_pages(
            project, {name: page for name, page in known.items() if page.file not in touched}
        )
        if old is None or _how_pages_run(old.project) != _how_pages_run(project):
            self._resources.close()
            self._runner = self._resources.enter_context(
                Runner(project, lambda *done: progress(describe_run(*done)), is_preview=True)
            )
            self._runner.prepare(pages.values())
            old = None
        assert self._runner is not None
        kept = self._runs_that_hold(old, pages) if old else {}
        runs = {name: kept.get(name) or self._runner.submit(page) for name, page in pages.items()}
        if old is None or not is_same_project:
            shutil.rmtree(self._workspace, ignore_errors=True)
            return Book(project, pages, runs), set()
        faulty = {problem.file for problem in old.problems if problem.fatal}
        outdated = {
            name
            for name, page in pages.items()
            if name not in kept or page.file in faulty | touched
        }
        if set(pages) - set(kept) or any(
            pages[name].metadata != old.pages[name].metadata for name in outdated
        ):
            outdated |= old.gathering_pages
        return Book(
            project, pages, runs, articles=old.articles, gathering_pages=old.gathering_pages
        ), outdated

    def _runs_that_hold(self, old: Book, pages: dict[str, Page]) -> dict[str, Future[Run]]:
        others = self._unhandled - {self._root / page.file for page in pages.values()}
        others = {path.resolve() for path in others}
        stale = affected_by(
            others, old.pages, {name: run.result() for name, run in old.runs.items()}
        )
        return {
            name: old.runs[name]
            for name, page in pages.items()
            if name in old.pages
            and name not in stale
            and (page is old.pages[name] or recipe(page) == recipe(old.pages[name]))
        }

    def _pages_that_refer(self, sphinx: Sphinx, env: BuildEnvironment) -> list[str]:
        """Every page, if a number, title or target that other pages may show has changed."""
        labels: dict[str, Any] = env.domaindata["std"]
        citations = env.domaindata.get("cite", {}).get("citations", ())
        facts = (
            {name: title.astext() for name, title in env.titles.items()},
            (
                env.toc_secnumbers,
                env.toc_fignumbers,
                dict(labels["labels"]),
                dict(labels["anonlabels"]),
            ),
            (dict(labels["objects"]), dict(env.domaindata["math"]["objects"])),
            [(citation.key, citation.citation_id) for citation in citations],
        )
        has_changed, self._shared_facts = facts != self._shared_facts, facts
        return sorted(env.found_docs) if has_changed else []


def _how_pages_run(project: Project) -> object:
    settings = project.settings
    return (
        project.option("execute"),
        project.option("sphinx", "config"),
        settings.workers,
        settings.kernels,
    )

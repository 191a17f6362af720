"""A site that is brought up to date with as little work as an edit allows."""

import shutil
from concurrent.futures import Future
from contextlib import ExitStack
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from regbook.publish.articles.article import Article
from regbook.publish.audience.book import for_students
from regbook.publish.elements.registry import GATHERING
from regbook.publish.messages.findings import Findings
from regbook.publish.messages.problems import BookError, Problem
from regbook.publish.messages.progress import progress
from regbook.publish.preview.reruns import affected_by, recipe
from regbook.publish.project.opening import Project, open_project
from regbook.publish.run.draft import Draft, describe_run
from regbook.publish.run.results import Run
from regbook.publish.run.runner import Runner
from regbook.publish.site.application import sphinx_for
from regbook.publish.site.context import LAST, Build
from regbook.publish.site.upstream import shared_facts
from regbook.publish.source.model import Page
from regbook.publish.source.pages import read_pages


class Preview:
    def __init__(self, root: Path, workspace: Path) -> None:
        self._root, self._workspace = root, workspace
        self._draft: Draft | None = None
        self._articles: dict[str, Article] = {}
        self._faulty: set[str] = set()  # the files that the last errors named
        self._runner: Runner | None = None
        self._resources = ExitStack()
        self._unhandled: set[Path] = set()  # since the book could last be read
        self._shared_facts: object = None

    def close(self) -> None:
        self._resources.close()

    def update(self, changed: set[Path]) -> list[Problem]:
        self._unhandled |= changed
        try:
            draft, outdated = self._next_draft(open_project(self._root))
            self._draft, self._unhandled = draft, set()
            findings = Findings(draft.project, draft.pages)
            build = Build(for_students(draft), findings, self._articles)
            with sphinx_for(build, self._workspace) as sphinx:
                sphinx.connect("env-get-outdated", lambda *_: outdated & build.book.pages.keys())
                sphinx.connect("env-get-updated", self._pages_that_refer, priority=LAST)
                sphinx.build()
            findings.add(*draft.problems())
            problems = findings.problems
        except BookError as error:
            problems = error.problems
        self._faulty = {problem.file for problem in problems if problem.fatal}
        return problems

    def _next_draft(self, project: Project) -> tuple[Draft, set[str]]:
        """The book as it is now, and the pages that Sphinx must read again."""
        old = self._draft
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
            self._articles = {}
            return Draft(project, pages, runs), set()
        outdated = {
            name
            for name, page in pages.items()
            if name not in kept
            or page.file in self._faulty | touched
            or page.withheld != old.pages[name].withheld
        }
        if set(pages) - set(kept) or any(
            _gathered(pages[name]) != _gathered(old.pages[name]) for name in outdated
        ):
            outdated |= {name for name, page in pages.items() if page.has(*GATHERING)}
        return Draft(project, pages, runs), outdated

    def _runs_that_hold(self, old: Draft, pages: dict[str, Page]) -> dict[str, Future[Run]]:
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
        facts = list(shared_facts(env))
        has_changed, self._shared_facts = facts != self._shared_facts, facts
        return sorted(env.found_docs) if has_changed else []


def _gathered(page: Page) -> object:
    """What the glossary and the data cards take from a page's prose."""
    return page.metadata, [code for _, code in page.code_spans]


def _how_pages_run(project: Project) -> object:
    settings = project.settings
    return (
        project.option("execute"),
        project.option("sphinx", "config"),
        settings.workers,
        settings.kernels,
    )

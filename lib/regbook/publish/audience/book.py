"""The book as one audience may see it. No edition is given anything else."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from regbook.publish.audience.cutting import cut_page, cut_results
from regbook.publish.audience.widgets import shown_widgets
from regbook.publish.messages.problems import place
from regbook.publish.project.contents import Entry
from regbook.publish.project.files import nested
from regbook.publish.project.opening import Project
from regbook.publish.run.draft import Draft
from regbook.publish.run.results import Result
from regbook.publish.source.model import Page, Step, within


@dataclass(frozen=True)
class ExecutedPage:
    page: Page
    results: Mapping[Step, Result]
    widgets: Mapping[str, Any]
    failed: bool
    was_run: bool


@dataclass(frozen=True)
class Secret:
    """What a reference to something private is told. It is for messages, never for a page."""

    place: str
    is_solution: bool = False  # the box itself, and not something inside it


@dataclass(frozen=True)
class Download:
    """A file that another edition will put in the site, and that pages link to."""

    label: str
    path: str
    docname: str = ""  # the page it belongs to, or nothing for the whole book


@dataclass(frozen=True, eq=False)
class Book:
    project: Project  # with this audience's entries alone
    pages: Mapping[str, Page]
    executed: Callable[[str], ExecutedPage]  # waits for the page to finish running
    is_for_instructor: bool
    secrets: Mapping[str, Secret]  # by label, term or page name
    private_files: frozenset[str]  # the sources that may hold something private
    downloads: tuple[Download, ...] = ()


def for_students(draft: Draft) -> Book:
    project = draft.project
    public = tuple(e for e in project.entries if e.docname not in project.instructor_only)
    private_files = {
        file
        for entry in project.entries
        if project.has_secrets or _has_cuts(draft.pages.get(entry.docname))
        for file in _sources(entry, draft.pages.get(entry.docname))
    }
    book = _book(draft, replace(project, entries=public), is_for_instructor=False)
    return replace(book, secrets=_secrets(draft), private_files=frozenset(private_files))


def for_instructor(draft: Draft) -> Book:
    return _book(draft, draft.project, is_for_instructor=True)


def _book(draft: Draft, project: Project, *, is_for_instructor: bool) -> Book:
    names = [entry.docname for entry in project.entries if entry.docname in draft.pages]
    gone = {
        name: draft.pages[name].removed + (() if is_for_instructor else draft.pages[name].withheld)
        for name in names
    }
    pages = {name: cut_page(draft.pages[name], gone[name]) for name in names}

    @cache
    def executed(name: str) -> ExecutedPage:
        run = draft.runs[name].result()
        results = cut_results(pages[name], draft.results(name), gone[name])
        bundles = [result.bundle for result in results.values()]
        bundles += [each.get("data", {}) for r in results.values() for each in r.outputs]
        widgets = shown_widgets(run.widgets, bundles)
        return ExecutedPage(pages[name], results, widgets, run.failed, run.was_run)

    return Book(project, pages, executed, is_for_instructor, {}, frozenset())


def _sources(entry: Entry, page: Page | None) -> set[str]:
    """Jupytext keeps one page in several files."""
    is_paired = page and "py:" in str(nested(page.metadata, "jupytext", "formats"))
    suffixes = (".md", ".ipynb", ".py") if is_paired else (".md", ".ipynb")
    return {entry.file, *(entry.docname + suffix for suffix in suffixes)}


def _has_cuts(page: Page | None) -> bool:
    if page is None:
        return False
    is_whole = all(cell.publishes_code and cell.publishes_output for cell in page.cells)
    return bool(page.withheld or page.removed or not is_whole)


def _secrets(draft: Draft) -> dict[str, Secret]:
    secrets: dict[str, Secret] = {}
    for entry in draft.project.entries:
        page = draft.pages.get(entry.docname) or Page(entry.docname, entry.file, {}, {})
        if entry.docname in draft.project.instructor_only:
            where = Secret(f"{entry.file}, which is for the instructor alone")
            secrets |= dict.fromkeys(page.targets, where)
            continue
        solutions = {span.start for span in page.withheld}
        for label, line in page.labels.items():
            if within(line, page.withheld):
                where = Secret(f"a withheld solution ({place(page.file, line)})", line in solutions)
                secrets[label] = where
    return secrets

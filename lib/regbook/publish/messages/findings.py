"""The problems of one build. Each step adds to them, so that one run names them all."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partialmethod

from regbook.publish.messages.problems import BookError, Problem, Severity, in_order
from regbook.publish.project.opening import Project
from regbook.publish.source.model import Page


class Findings:
    def __init__(self, project: Project, pages: Mapping[str, Page]) -> None:
        self._is_strict = "warnings" in project.settings.checks
        self._files = {entry.docname: entry.file for entry in project.entries}
        self._pages = {name: page for page in pages.values() for name in (page.docname, page.file)}
        self._problems: set[Problem] = set()
        self.add(*project.problems, *(slip for page in pages.values() for slip in page.warnings))

    def add(self, *problems: Problem) -> None:
        for problem in problems:
            is_raised = self._is_strict and problem.severity == "warning"
            self._problems.add(replace(problem, severity="error") if is_raised else problem)

    def report(
        self, severity: Severity, name: str, line: int | None, message: str, quoting: str = ""
    ) -> None:
        """`name` is a page's or a file's. The nearest line that holds `quoting` is the place."""
        page = self._pages.get(name)
        if page is None:
            self.add(Problem(self._files.get(name, name), line or 0, message, severity))
        else:
            self.add(Problem(page.file, page.line_of(quoting, near=line or 0), message, severity))

    error = partialmethod(report, "error")
    warning = partialmethod(report, "warning")
    note = partialmethod(report, "note")

    @property
    def problems(self) -> list[Problem]:
        return in_order(self._problems)

    @property
    def is_faulty(self) -> bool:
        return any(problem.fatal for problem in self._problems)

    def raise_if_faulty(self) -> None:
        if self.is_faulty:
            raise BookError(self._problems)

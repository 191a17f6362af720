"""Deciding which lines are for the instructor alone. Where that is in doubt, the build stops."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from regbook.publish.messages.problems import BookError, Problem
from regbook.publish.project.opening import Project
from regbook.publish.source.model import Box, Page, within

_MEANT_AS_SOLUTION = re.compile(
    r"[\s>*+-]*(?:(?:[`~]{3,}|:{2,})\s*\{?\s*|\{(?=[\w-]+\} [\w:-]+$))solution\b(?!-end)(.*)",
    re.IGNORECASE,
)
_UNRECOGNISED = (
    "this solution is withheld, but Markdown does not read it as a box here; write "
    ":::{solution} label after a blank line, and close what stands above it"
)


def with_secrets_marked(project: Project, pages: Mapping[str, Page]) -> dict[str, Page]:
    closed = project.withheld | project.instructor_only
    exercises = {
        box.options.get("label", "")
        for name in closed.intersection(pages)
        for box in pages[name].boxes
        if box.name == "exercise"
    }
    marked, problems = {}, list[Problem]()
    for name, page in pages.items():
        spans = tuple(box.lines for box in page.boxes if _is_secret(box, name in closed, exercises))
        marked[name] = page if page.withheld == spans else replace(page, withheld=spans)
        if project.has_secrets and name not in project.instructor_only:
            problems += _doubts(marked[name], name in closed, exercises)
    if problems:
        raise BookError(problems)
    return marked


def _is_secret(box: Box, on_closed_page: bool, exercises: set[str]) -> bool:
    if box.name == "solution":
        return on_closed_page or box.argument in exercises
    return on_closed_page and "solution" in box.options.get("class", "").split()


def _doubts(page: Page, is_closed: bool, exercises: set[str]) -> Iterator[Problem]:
    # A slip anywhere on such a page may be the other half of a solution's own.
    if page.withheld or is_closed:
        slips = [slip for slip in page.slips if slip.is_certain] or page.slips
        yield from (Problem(page.file, slip.line, slip.message) for slip in slips)
    for line, text in page.source.items():
        meant = _MEANT_AS_SOLUTION.match(text)
        if meant is None or within(line, (*page.withheld, *page.removed)):
            continue
        if is_closed or exercises.intersection(re.findall(r"[^\s{}]+", meant[1])):
            yield Problem(page.file, line, _UNRECOGNISED)

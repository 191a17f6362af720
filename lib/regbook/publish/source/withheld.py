"""Deciding which lines are for the instructor alone. Where that is in doubt, the build stops."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches

from regbook.publish.messages.problems import BookError, Problem
from regbook.publish.project.files import read_source
from regbook.publish.project.opening import Project
from regbook.publish.source.markdown import PageReader
from regbook.publish.source.model import Box, Page, within

# What looks like the first line of a box, with its name and the rest; and like an answer.
_OPENING = re.compile(r"[\s\d.)>*+-]*[`:~']{2,}\s*[{(\[]?\s*([A-Za-z-]+)(?![\w`~'-])(.*)")
_ANSWER = re.compile(r"[\s>]*[-*+] \[[xX]\] .* \|(?: |$)")
_NOT_A_BOX = (
    "this {0} is withheld, but Markdown does not read it as part of a box; open the box with "
    ":::{{{1}}} after a blank line, and close what stands above it"
)


def with_secrets_marked(project: Project, pages: Mapping[str, Page]) -> dict[str, Page]:
    closed = project.withheld | project.instructor_only
    files = {
        name: [page, *(_included(project, page, {page.file}) if project.has_secrets else ())]
        for name, page in pages.items()
    }
    exercises = {
        box.options["label"]
        for name in closed.intersection(pages)
        for file in files[name]
        for box in file.boxes
        if box.name == "exercise" and "label" in box.options
    }
    marked, problems = {}, list[Problem]()
    for name in pages:
        marked[name], *included = (_marked(each, name in closed, exercises) for each in files[name])
        if project.has_secrets and name not in project.instructor_only:
            for file in (marked[name], *included):
                problems += _doubts(file, name in closed, exercises)
    if problems:
        raise BookError(problems)
    return marked


def _included(project: Project, page: Page, seen: set[str]) -> Iterator[Page]:
    for box in (box for box in page.boxes if box.name == "include"):
        file = posixpath.normpath(posixpath.join("/", page.file, "..", box.argument))[1:]
        if file not in seen:
            with suppress(OSError):  # Sphinx will say so
                text = read_source(project.root, file)
                reader = PageReader(project.root, file, dict(enumerate(text.split("\n"), 1)))
                reader.add_markdown(text, 1)
                yield (included := reader.page(page.docname, {}))
                yield from _included(project, included, seen | {file})


def _marked(page: Page, is_closed: bool, exercises: set[str]) -> Page:
    spans = tuple(box.lines for box in page.boxes if _is_secret(box, is_closed, exercises))
    return page if page.withheld == spans else replace(page, withheld=spans)


def _is_secret(box: Box, on_closed_page: bool, exercises: set[str]) -> bool:
    if box.name == "solution":
        return on_closed_page or box.argument in exercises
    classes = re.findall(r"[\w-]+", box.options.get("class", "").lower())
    return on_closed_page and "solution" in classes


def _doubts(page: Page, is_closed: bool, exercises: set[str]) -> Iterator[Problem]:
    # A slip anywhere on such a page may be the other half of a solution's own.
    if page.withheld or is_closed:
        slips = [slip for slip in page.slips if slip.is_certain] or page.slips
        yield from (Problem(page.file, slip.line, slip.message) for slip in slips)
    for lines in page.withheld:
        inside = (page.source.get(line, "").strip("> \t") for line in lines[1:-1])
        if all(re.fullmatch(r"(:\w+:.*)?", text) for text in inside):
            message = "this withheld solution is empty; what follows it would be published"
            yield Problem(page.file, lines.start, message)
    cut, questions = (*page.withheld, *page.removed), page.lines_of("question")
    for line, text in page.source.items():
        if is_closed and _ANSWER.match(text) and not within(line, (*cut, *questions)):
            yield Problem(page.file, line, _NOT_A_BOX.format("answer", "question"))
        elif (opening := _OPENING.match(text)) and not within(line, cut):
            name, rest = opening[1].lower(), re.findall(r"[^\s{}()\[\]]+", opening[2])
            is_meant = get_close_matches(name.removesuffix("-start"), ["solution"], cutoff=0.85)
            is_in_box = any(box.lines.start == line for box in page.boxes)  # Sphinx will judge it
            if is_meant and not is_in_box and (is_closed or exercises.intersection(rest)):
                yield Problem(page.file, line, _NOT_A_BOX.format("solution", "solution"))

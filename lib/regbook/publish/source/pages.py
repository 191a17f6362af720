"""Reading a Markdown file or a notebook as a page."""

import re
import warnings
from collections.abc import Mapping
from dataclasses import replace
from pkgutil import resolve_name
from typing import Any
from urllib.parse import quote

import nbformat

from regbook.publish.messages.problems import LINES_PER_CELL, BookError, Problem
from regbook.publish.project.contents import Entry
from regbook.publish.project.files import nested, parse_yaml, read_source
from regbook.publish.project.opening import Project
from regbook.publish.source.cells import tags_of
from regbook.publish.source.markdown import PageReader
from regbook.publish.source.model import Cell, Page, Slip
from regbook.publish.source.withheld import with_secrets_marked

_FRONT_MATTER = re.compile(r"-{3,}[ \t]*\n(.*?)^-{3,}[ \t]*$", re.DOTALL | re.MULTILINE)
_MAPPINGS = ("glossary", "checked", "kernelspec", "mystnb", "execution")  # in front matter
# MyST-NB's settings that do what a tag does.
_AS_TAGS = {"remove_code_source": "remove-input", "remove_code_outputs": "remove-output"}


def read_pages(project: Project, unchanged: Mapping[str, Page] | None = None) -> dict[str, Page]:
    """Every listed page by its name, but for reStructuredText, which holds nothing to run."""
    pages, problems = {}, list[Problem]()
    for entry in (entry for entry in project.entries if not entry.file.endswith(".rst")):
        try:
            pages[entry.docname] = (unchanged or {}).get(entry.docname) or read_page(project, entry)
        except BookError as error:
            problems += error.problems
    if problems:
        raise BookError(problems)
    return with_secrets_marked(project, pages)


def read_page(project: Project, entry: Entry) -> Page:
    text = read_source(project.root, entry.file)
    suffix = entry.file.removeprefix(entry.docname)
    custom = project.option("sphinx", "config", "nb_custom_formats", suffix)
    if suffix == ".md" and not custom:
        page = _from_markdown(project, entry, text)
    else:
        page = _from_notebook(project, entry, _notebook(entry, text, custom))
    hides_all = project.option("sphinx", "config", "hide_solutions")
    hidden = (
        box.lines
        for box in page.boxes
        if box.name == "solution" and (hides_all or "hidden" in box.options)
    )
    cells = tuple(_with_settings_as_tags(cell, page, project) for cell in page.cells)
    return replace(page, cells=cells, removed=(*page.removed, *hidden))


def _with_settings_as_tags(cell: Cell, page: Page, project: Project) -> Cell:
    def is_set(name: str) -> bool:
        found = (
            nested(cell.metadata, "mystnb", name),
            nested(cell.metadata, "render", name),
            nested(page.metadata, "mystnb", name),
            project.option("sphinx", "config", f"nb_{name}"),
        )
        return next((value for value in found if value is not None), False)

    tags = [*cell.tags, *(tag for name, tag in _AS_TAGS.items() if is_set(name))]
    return replace(cell, metadata={**cell.metadata, "tags": tags})


def _from_markdown(project: Project, entry: Entry, text: str) -> Page:
    reader = PageReader(project.root, entry.file, dict(enumerate(text.split("\n"), 1)))
    head, metadata = _FRONT_MATTER.match(text), {}
    try:
        metadata = parse_yaml(head[1], entry.file, 2) if head else {}
    except BookError as error:
        # Jupyter Book only warns. That is safe unless these lines say how to run or what to cut.
        if head is None or any(f"{name}:" in head[1] for name in _MAPPINGS):
            raise
        [problem], head = error.problems, None
        reader.add_slip(Slip(problem.line, f"{problem.message}; it is shown as text", range(0)))
    for name in _MAPPINGS:
        if not isinstance(metadata.get(name) or {}, dict):
            raise BookError.at(entry.file, f"`{name}:` holds lines of the form `name: text`", 2)
    reader.add_markdown("\n" * head[0].count("\n") + text[head.end() :] if head else text, 1)
    return reader.page(entry.docname, metadata)


def _notebook(entry: Entry, text: str, custom_format: Any) -> nbformat.NotebookNode:
    try:
        if not custom_format:
            with warnings.catch_warnings(action="ignore"):  # of missing ids, which nothing uses
                return nbformat.reads(text, as_version=4)
        reader: list[Any] = [custom_format] if isinstance(custom_format, str) else custom_format
        return resolve_name(reader[0])(text, **([*reader, None][1] or {}))
    except (ValueError, ImportError, AttributeError, nbformat.ValidationError) as error:
        raise BookError.at(entry.file, f"this cannot be read as a notebook: {error}") from error


def _from_notebook(project: Project, entry: Entry, notebook: nbformat.NotebookNode) -> Page:
    cells = {place * LINES_PER_CELL + 1: cell for place, cell in enumerate(notebook.cells, 1)}
    source = {
        number: text
        for line, cell in cells.items()
        for number, text in enumerate(cell.source.split("\n"), line)
    }
    reader = PageReader(project.root, entry.file, source)
    for line, cell in cells.items():
        tags = tags_of(cell.metadata)
        if cell.cell_type == "code":
            metadata = {**cell.metadata, "tags": tags}
            reader.add_cell(Cell(cell.source, line, metadata, stored_outputs=cell.outputs))
        elif "remove-cell" in tags:
            reader.add_removed(range(line, line + LINES_PER_CELL - 1))
        elif cell.cell_type == "markdown":
            reader.add_markdown(_with_attachments(cell).replace("\r\n", "\n"), line)
        elif "text/html" in (nested(cell.metadata, key) for key in ("format", "raw_mimetype")):
            reader.add_markdown(f"~~~~~~{{raw}} html\n{cell.source}\n~~~~~~", line)
    return reader.page(entry.docname, notebook.metadata)


def _with_attachments(cell: nbformat.NotebookNode) -> str:
    text = cell.source
    for name, bundle in cell.get("attachments", {}).items():
        kind, content = next(iter(bundle.items()))
        for address in (f"attachment:{name}", f"attachment:{quote(name)}"):
            text = text.replace(address, f"data:{kind};base64,{''.join(content.split())}")
    return text

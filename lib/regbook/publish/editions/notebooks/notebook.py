"""A chapter as a notebook for students: its prose with the values in, and its code to run."""

import base64
import mimetypes
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lxml.html import HtmlElement

from regbook.publish.articles.article import Article
from regbook.publish.articles.links import site_path
from regbook.publish.articles.markup import inner_html, parse
from regbook.publish.articles.parts import Part
from regbook.publish.editions.notebooks.markdown import to_markdown
from regbook.publish.elements.cell import exhibit_of
from regbook.publish.elements.exercise import EMPTY_CELL
from regbook.publish.elements.registry import IN_NOTEBOOK, reshape
from regbook.publish.source.model import Page

_BREAK = "\ue002"  # marks where a code cell goes, while the prose is converted in one piece
_PYTHON = {"name": "python3", "display_name": "Python 3", "language": "python"}
_TAGS_THAT_MATTER = ("raises-exception", "skip-execution")


def notebook(article: Article, page: Page, site: Path) -> dict[str, Any]:
    root = parse(article.html)
    reshape(root, IN_NOTEBOOK)
    _mark_code_cells(root, page)
    for element in root.xpath("//script | //style"):
        element.drop_tree()
    for link in root.xpath("//a[not(contains(@href, '://'))]"):  # it would be dead here
        link.drop_tag()
    pictures = _attach_pictures(root, article.entry.docname, site)
    pieces = re.split(f"{_BREAK}(\\w+){_BREAK}", to_markdown(inner_html(root)))
    cells = [
        {**cell, "id": f"cell-{position}"}
        for position, cell in enumerate(_cells(pieces, page, pictures))
    ]
    spec = page.metadata.get("kernelspec") or {}
    is_python = "python" in str(spec.get("language", "python")).lower()
    metadata = {"kernelspec": _PYTHON if is_python else {"display_name": spec["name"], **spec}}
    return {"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": cells}


def _mark_code_cells(root: HtmlElement, page: Page) -> None:
    """A cell stands for what it shows. One whose code is removed leaves that in the prose."""
    for cell in root.xpath(f"//div[{Part.CELL.test}][@data-cell]"):
        index, tail, exhibit = cell.get("data-cell"), cell.tail, exhibit_of(cell)
        if index == EMPTY_CELL or page.cells[int(index)].code:
            for shown in exhibit.xpath("*[not(self::figcaption)]") if exhibit is not None else ():
                shown.drop_tree()
            cell.clear()
            cell.text, cell.tail = f"{_BREAK}{index}{_BREAK}", tail


def _attach_pictures(root: HtmlElement, docname: str, site: Path) -> dict[str, Path]:
    pictures: dict[str, Path] = {}
    for image in root.iter("img"):
        path = site_path(docname, image.get("src", ""))
        if path and not path.startswith(("/", "..")) and (site / path).is_file():
            name = f"picture-{len(pictures)}{Path(path).suffix}"
            pictures[name] = site / path
            image.set("src", f"attachment:{name}")
    return pictures


def _cells(pieces: list[str], page: Page, pictures: dict[str, Path]) -> Iterator[dict[str, Any]]:
    """`pieces` is prose, a code cell's index, prose, and so on."""
    for position, piece in enumerate(pieces):
        if position % 2 == 0:
            yield from _prose_cells(piece.strip(), pictures)
        elif piece == EMPTY_CELL:
            yield _code_cell("", [])
        else:
            cell = page.cells[int(piece)]
            yield _code_cell(cell.code, [tag for tag in cell.tags if tag in _TAGS_THAT_MATTER])


def _prose_cells(text: str, pictures: dict[str, Path]) -> Iterator[dict[str, Any]]:
    attachments = {
        name: {mimetypes.guess_type(name)[0]: base64.b64encode(file.read_bytes()).decode()}
        for name, file in pictures.items()
        if f"attachment:{name}" in text
    }
    if text:
        extra = {"attachments": attachments} if attachments else {}
        yield {"cell_type": "markdown", "metadata": {}, "source": text, **extra}


def _code_cell(code: str, tags: list[str]) -> dict[str, Any]:
    metadata = {"tags": tags} if tags else {}
    return {
        "cell_type": "code",
        "metadata": metadata,
        "source": code,
        "outputs": [],
        "execution_count": None,
    }

"""Gathering what a page's Markdown holds: prose, cells, boxes, labels and slips."""

import re
from contextlib import suppress
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import yaml

from regbook.publish.maths.tex import LABEL
from regbook.publish.source.blocks import OPTIONS, Block, blocks
from regbook.publish.source.cells import read_cell, tags_of
from regbook.publish.source.inline import PROSE, VERBATIM, marks
from regbook.publish.source.model import Box, Cell, Edit, Expression, Page, Passage, Slip
from regbook.publish.source.roles import RoleFinder
from regbook.publish.source.slips import fence_slips, paired, tag_slips

_AS_GLUE = {"eval": "{glue:any} ", "eval:figure": "{glue:figure} "}
_COMMENT = re.compile(r"<!--(?:(?!-->).)*-->", re.DOTALL)
_MATHS = ("math_block", "math_block_label", "amsmath")


class PageReader:
    """Is given a page's Markdown and code cells in order, and then gives the page."""

    def __init__(self, root: Path, file: str, source: dict[int, str]) -> None:
        self._root, self._file, self._source = root, file, source
        self._title = ""
        self._passages: list[Passage] = []
        self._cells: list[Cell] = []
        self._boxes: list[Box] = []
        self._labels: dict[str, int] = {}
        self._code_spans: list[tuple[int, str]] = []
        self._roles: set[str] = set()
        self._html: dict[int, str] = {}
        self._slips: list[Slip] = []
        self._removed: list[range] = []

    def page(self, docname: str, metadata: dict[str, Any]) -> Page:
        boxes, unpaired = paired(self._boxes, max(self._source, default=0))
        return Page(
            docname,
            self._file,
            metadata,
            self._source,
            self._title,
            tuple(self._passages),
            tuple(self._cells),
            tuple(boxes),
            self._labels,
            tuple(self._code_spans),
            (*self._slips, *unpaired, *tag_slips(self._html, boxes)),
            tuple(self._removed),
            roles=frozenset(self._roles),
        )

    def add_cell(self, cell: Cell) -> None:
        self._passages.append(Passage(f"```{{code-cell}} {len(self._cells)}\n```", cell.line))
        self._cells.append(cell)

    def add_slip(self, slip: Slip) -> None:
        self._slips.append(slip)

    def add_removed(self, lines: range) -> None:
        self._removed.append(lines)

    def add_markdown(self, text: str, line: int) -> None:
        text = text.removesuffix("\n") + "\n"
        found = list(blocks(text, line))
        starts = dict(
            enumerate(accumulate((len(s) + 1 for s in text.split("\n")), initial=0), line)
        )
        roles, edits, position = RoleFinder(self._file, text, line), list[Edit](), 0
        for block in found:
            self._note(block)
            start, end = max(position, starts[block.lines.start]), starts[block.lines.stop]
            if block.directive:
                body = starts[block.lines.start + 1], starts[block.lines.stop - block.is_closed]
                edits += self._directive(block, roles, text.index("{", start), *body)
            elif block.token.type in ("inline", "html_block", *_MATHS):
                edits += roles.edits(
                    start, end, PROSE if block.token.type == "inline" else VERBATIM
                )
                position = end
        self._passages.append(Passage(text, line, tuple(edits)))
        self._code_spans += roles.code_spans
        self._roles |= roles.others
        self._slips += fence_slips(found, self._source)
        self._removed += _removed_markdown(found, line + text.count("\n"))

    def _directive(
        self, block: Block, roles: RoleFinder, opening: int, body: int, end: int
    ) -> list[Edit]:
        """The cells run before Sphinx starts, so it is given only the number of each."""
        name, line = block.directive, block.lines.start
        if name == "code-cell":
            self._cells.append(read_cell(self._root, self._file, block.token.content, line + 1))
            return [Edit(opening, end, f"{{code-cell}} {len(self._cells) - 1}\n")]
        if name in _AS_GLUE:
            shown = Expression("block", block.argument, line)
            return [Edit(opening, opening, _AS_GLUE[name]), Edit(opening, body - 1, shown)]
        if name == "raw-cell":
            is_html = "text/html" in map(block.options.get, ("format", "raw_mimetype"))
            self._removed += [] if is_html else [block.lines]
            head = len(next(OPTIONS.finditer(block.token.content))[0])
            return [Edit(opening, body + head, "{raw} html\n")] if is_html else []
        in_body = roles.edits(body, end, VERBATIM) if name == "math" else ()
        return [*roles.edits(opening, body), *in_body]

    def _note(self, block: Block) -> None:
        token, line = block.token, block.lines.start
        labels = LABEL.findall(token.content) if token.type in _MATHS else []
        if block.directive:
            options = block.options
            self._boxes.append(Box(block.directive, block.argument, options, block.lines))
            labels = [options.get("label"), options.get("name")]
        elif token.type == "myst_target":
            labels = [token.content]
        elif token.type == "math_block_label":
            labels.append(token.info)
        elif token.type == "heading_open" and token.tag == "h1" and not self._title:
            self._title = self._source[line].strip("# ")
        elif token.type == "html_block" and _COMMENT.fullmatch(token.content.strip()):
            self._removed.append(block.lines)
        if token.type == "html_block" or (block.directive, block.argument) == ("raw", "html"):
            self._html[line + block.is_fence] = token.content
        elif token.type == "inline" and "<" in token.content:
            self._html[line] = _outside_code(token.content)
        self._labels |= {label.lower(): line for label in labels if label}


def _outside_code(text: str) -> str:
    for mark in reversed(marks(text, VERBATIM)):
        text = text[: mark.start] + "\n" * text.count("\n", mark.start, mark.end) + text[mark.end :]
    return text


def _removed_markdown(found: list[Block], stop: int) -> list[range]:
    """In a Markdown notebook, `+++ {"tags": ["remove-cell"]}` starts prose that is left out."""
    edges = [
        (block.lines.start, block.token)
        for block in found
        if block.outer is None
        and (block.token.type == "myst_block_break" or block.directive in ("code-cell", "raw-cell"))
    ]
    removed = []
    for (start, token), (end, _) in pairwise([*edges, (stop, found[0].token)] if edges else ()):
        with suppress(yaml.YAMLError, AttributeError):
            if token.type == "myst_block_break" and "remove-cell" in tags_of(
                yaml.safe_load(token.content)
            ):
                removed.append(range(start, end))
    return removed

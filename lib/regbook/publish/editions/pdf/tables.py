"""An HTML table as a ruled Typst table that fits the page at 8 points or more."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from lxml.html import HtmlElement

from regbook.publish.articles.markup import text_of
from regbook.publish.articles.parts import Part
from regbook.publish.typst_source import array, boolean

# Widths are estimated in characters of the table's type. The gap between columns counts as two.
_GAP = 2
_FULL_SIZE_WIDTH = 92
_SMALL_SIZE_WIDTH = 104
_LONGEST_UNBROKEN = 24
_MOST_SPANNED = 1_000


@dataclass(frozen=True)
class _Cell:
    element: HtmlElement
    row: int
    column: int
    rows: int
    columns: int


def typst_table(table: HtmlElement, content: Callable[[HtmlElement], str]) -> str:
    head = table.xpath("thead/tr")
    rows = [*head, *table.xpath("tbody/tr | tr")]
    cells = _placed(rows)
    if not cells:
        return ""
    count = max(cell.column + cell.columns for cell in cells)
    least, natural = [0] * count, [0] * count
    for cell in (cell for cell in cells if cell.columns == 1):
        text = text_of(cell.element)
        wraps = cell.row < len(head) or len(text) > _LONGEST_UNBROKEN
        least[cell.column] = max(
            least[cell.column], *map(len, text.split() if wraps and text else [text])
        )
        natural[cell.column] = max(natural[cell.column], len(text))
    is_small = sum(least) + _GAP * count > _FULL_SIZE_WIDTH
    wraps = sum(natural) + _GAP * count > _FULL_SIZE_WIDTH
    stubs = min(
        (cell.column for cell in cells if cell.row >= len(head) and cell.element.tag == "td"),
        default=0,
    )
    note = "".join(map(content, table.xpath("tfoot//td")))
    pieces = []
    for columns in _column_groups(least, min(stubs, 2)):
        widths = [_width(least[c], natural[c]) if wraps else "auto" for c in columns]
        header, body = (
            ",".join(
                _cell(cell, columns, content)
                for cell in cells
                if (cell.row < len(head)) == in_head and _columns_in(cell, columns)
            )
            for in_head in (True, False)
        )
        rules = [str(position) for position, row in enumerate(rows) if Part.RULED.marks(row)]
        pieces.append(
            f"#ruled-table(columns: {array(widths)}, head: ({header}{',' * bool(header)}), "
            f"head-rows: {len(head)}, rows: {len(rows)}, "
            f"rules: {array(rules)}, small: {boolean(is_small)}, {body})"
        )
    return "\n\n".join(pieces) + (f"#table-note[{note}]" if note else "")


def _width(least: int, natural: int) -> str:
    """Long text gives way, in proportion to its length but never below its longest word."""
    return f"{least + _GAP + min(natural - least, 70) / 2:g}fr"


def _placed(rows: list[HtmlElement]) -> list[_Cell]:
    cells, taken = [], set[tuple[int, int]]()
    for row, element in enumerate(rows):
        column = 0
        for child in element.xpath("th | td"):
            while (row, column) in taken:
                column += 1
            # As in a browser, a cell reaches neither past its group of rows nor into another.
            below = (
                1 + len(element.xpath("following-sibling::tr")) if "rowspan" in child.attrib else 1
            )
            down, across = min(_span(child, "rowspan"), below), _span(child, "colspan")
            across = next((c for c in range(1, across) if (row, column + c) in taken), across)
            cells.append(_Cell(child, row, column, down, across))
            taken |= {(row + r, column + c) for r in range(down) for c in range(across)}
    return cells


def _span(cell: HtmlElement, name: str) -> int:
    given = cell.get(name, "").strip()
    return min(max(int(given), 1), _MOST_SPANNED) if given.isdecimal() else 1


def _column_groups(widths: list[int], stubs: int) -> list[list[int]]:
    """A table wider than the page is printed in parts, each with the columns that name rows."""
    groups = [list(range(stubs))]
    for column in range(stubs, len(widths)):
        needed = sum(widths[each] + _GAP for each in (*groups[-1], column))
        if needed > _SMALL_SIZE_WIDTH and len(groups[-1]) > stubs:
            groups.append(list(range(stubs)))
        groups[-1].append(column)
    return groups


def _columns_in(cell: _Cell, columns: list[int]) -> list[int]:
    return [
        place for place, column in enumerate(columns) if 0 <= column - cell.column < cell.columns
    ]


def _cell(cell: _Cell, columns: list[int], content: Callable[[HtmlElement], str]) -> str:
    classes, places = set(cell.element.classes), _columns_in(cell, columns)
    align = "right" if classes & {Part.NUMBER, "text-right"} else "left"
    if classes & {Part.SPANNER, "text-center"}:
        align = "center"
    pad = re.search(r"--pad:([\d.]+)ch", cell.element.get("style", ""))
    body = content(cell.element) + (f"#box(width: {pad[1]} * digit-width)" if pad else "")
    position = f"x: {places[0]}, y: {cell.row}, colspan: {len(places)}, rowspan: {cell.rows}"
    return f"table.cell({position}, align: {align})[{body}]"

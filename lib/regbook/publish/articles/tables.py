"""Every table in the book's style, whether an author typed it or a cell showed it."""

import re
from itertools import takewhile

from lxml.html import HtmlElement

from regbook.publish.articles.markup import text_of, wrap
from regbook.publish.articles.parts import Part

_NUMBER = re.compile(r"[<>]? ?[(\[]?[-−+]?[$€£]?[\d,]*\d(\.\d+)?%?[)\]]?\**")


def polish_table(table: HtmlElement) -> None:
    for name in ("border", "style"):
        table.attrib.pop(name, None)
    for heading in table.xpath(".//th[not(normalize-space())]"):
        heading.tag = "td"
    body = [list(row) for row in table.xpath("tbody/tr")]
    if len({len(row) for row in body}) == 1:
        header = [row for row in table.xpath("thead/tr") if len(row) == len(body[0])]
        for position, column in enumerate(zip(*body, strict=True)):
            _align_decimals(column, [row[position] for row in header])
    scroll = wrap(table, "div", **{"class": "scroll"})
    if (caption := table.find("caption")) is not None:
        figure = wrap(scroll, "figure", **{"class": Part.TABLE})
        if "id" in table.attrib:
            figure.set("id", table.attrib.pop("id"))
        caption.tag = "p"
        figure.append(wrap(caption, "figcaption"))


def _align_decimals(column: tuple[HtmlElement, ...], headings: list[HtmlElement]) -> None:
    """Right-align a column of numbers, padding short decimals so that the points line up."""
    numbers = {cell: text for cell in column if _NUMBER.fullmatch(text := text_of(cell))}
    others = [cell for cell in column if cell not in numbers and text_of(cell)]
    if not numbers or (others and not Part.NUMBER.marks(column[0])) or column[0].tag == "th":
        return
    tails = {cell: re.sub(r"^.*?[\d,]*\d", "", text) for cell, text in numbers.items()}
    widths = {cell: sum(1 if c.isdigit() else 0.5 for c in tail) for cell, tail in tails.items()}
    for cell in (*column, *headings):
        cell.classes.add(Part.NUMBER)
    widest = max(widths.values())
    # Below a rule come n and R², which are not read against the estimates.
    for cell in takewhile(lambda cell: not Part.RULED.marks(cell.getparent()), column):
        if widths.get(cell, widest) < widest:
            cell.set("style", f"--pad:{widest - widths[cell]:g}ch")

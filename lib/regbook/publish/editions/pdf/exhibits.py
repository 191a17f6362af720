"""Figures and tables in print: their captions, and whether they float or break."""

from lxml.html import HtmlElement

from regbook.publish.articles.markup import text_of
from regbook.publish.articles.parts import Part
from regbook.publish.editions.pdf.tables import typst_table
from regbook.publish.typst_source import boolean, string
lazy from regbook.publish.editions.pdf.typesetter import Typesetter

_INSIDE_A_BOX = (
    f"ancestor::*[{Part.BOX.test} or contains(@class, 'sd-')"
    " or self::li or self::td or self::aside]"
)
_NOT_ROWS = "(. | tbody)/*[not(self::tr or self::thead or self::tbody or self::tfoot)]"
_SHORT_TABLE, _LONG_TABLE = 11, 24  # rows; one between these floats, and a long one breaks
MOST_ROWS = 1_000


def figure(typesetter: Typesetter, element: HtmlElement) -> str:
    number, words = "", ""
    captions = element.findall("figcaption")
    for caption in captions:
        caption.drop_tree()
    body = typesetter.content(element).strip()
    for caption in captions:
        for span in Part.CAPTION_NUMBER.within(caption):
            number = text_of(span)
            span.drop_tree()
        words = typesetter.content(caption).strip()
    rows = len(element.xpath(".//tr"))
    stays = element.xpath(_INSIDE_A_BOX) or 0 < rows < _SHORT_TABLE or rows > _LONG_TABLE
    flags = {
        "is-table": Part.TABLE.marks(element),
        "floats": number and not stays,
        "long": rows > _LONG_TABLE,
    }
    options = ", ".join(f"{name}: {boolean(value)}" for name, value in flags.items())
    return f"\n\n#exhibit({options}, {string(number)}, [{words}])[{body}]\n\n"


def table(typesetter: Typesetter, element: HtmlElement) -> str:
    rows = element.xpath("*/tr | tr")
    for row in rows[MOST_ROWS:]:
        row.getparent().remove(row)
    source = typst_table(element, lambda cell: typesetter.content(cell).strip())
    if not element.xpath("ancestor::figure"):
        source = f"#table-in-text(long: {boolean(len(rows) > _LONG_TABLE)})[{source}]"
    # Inside a table that was never closed stands the rest of the page.
    source += "".join(map(typesetter.element, element.xpath(_NOT_ROWS)))
    if len(rows) > MOST_ROWS:
        source += typesetter.pointer_to_site(element, f"table's end, after {MOST_ROWS:,} rows")
    return source

"""Code and its output, broken into lines that fit the printed page."""

import re
import textwrap
from itertools import islice

from lxml.html import HtmlElement

from regbook.publish.articles.parts import Part
from regbook.publish.typst_source import boolean, string
lazy from regbook.publish.editions.pdf.typesetter import Typesetter

_CODE_WIDTH, _WIDEST_CODE = 84, 104  # columns at 8 points, without and with the margins
_OUTPUT_BELOW = f"ancestor::div[{Part.CODE.test}]/following-sibling::div"
MOST_LINES = 1_000


def listing(typesetter: Typesetter, pre: HtmlElement) -> str:
    for number in Part.LINE_NUMBER.within(pre):
        number.drop_tree()
    source = pre.text_content().rstrip().expandtabs().splitlines()
    pieces = (piece for line in source for piece in _wrapped(line.rstrip()[: MOST_LINES * 200]))
    lines = list(islice(pieces, MOST_LINES))
    around = " ".join(pre.xpath("ancestor::div[position() <= 2]/@class"))
    language = re.search(r"highlight-(\w+)", around)
    name = language[1] if language else ""
    kind = "output" if "output" in around.split() else "python" if "python" in name else name
    code, width = string("\n".join(lines)), max(map(len, lines), default=0)
    arguments = f"{code}, {string(kind)}, {width}, {len(lines)}, [{typesetter.anchors()}]"
    printed = f"#listing({arguments}, has-output: {boolean(pre.xpath(_OUTPUT_BELOW))})"
    if next(pieces, None) is None:
        return printed
    return printed + typesetter.pointer_to_site(pre, f"listing's end, after {MOST_LINES:,} lines")


def _wrapped(line: str) -> list[str]:
    """A sentence wraps at the margin. Columns and rules may run a little into it first."""
    is_sentence = re.fullmatch(r"(\S{1,30} )*\S+\.", line)
    return textwrap.wrap(
        line, _CODE_WIDTH if is_sentence else _WIDEST_CODE, drop_whitespace=bool(is_sentence)
    ) or [""]

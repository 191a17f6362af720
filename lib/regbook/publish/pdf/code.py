"""Code and its output, broken into lines that fit the printed page."""

import re
import textwrap

from lxml.html import HtmlElement

from regbook.publish.typst_source import boolean, string

_CODE_WIDTH, _WIDEST_CODE = 84, 104  # columns at 8 points, without and with the margins
_OUTPUT_BELOW = "ancestor::div[contains(@class, 'cell_input')]/following-sibling::div"


def typst_listing(pre: HtmlElement, anchors: str) -> str:
    for number in pre.find_class("linenos"):
        number.drop_tree()
    source = pre.text_content().rstrip().expandtabs()
    lines = [piece for line in source.splitlines() for piece in _wrapped(line.rstrip())]
    around = " ".join(pre.xpath("ancestor::div[position() <= 2]/@class"))
    language = re.search(r"highlight-(\w+)", around)
    name = language[1] if language else ""
    kind = "output" if "output" in around.split() else "python" if "python" in name else name
    code, width = string("\n".join(lines)), max(map(len, lines), default=0)
    arguments = f"{code}, {string(kind)}, {width}, {len(lines)}, [{anchors}]"
    return f"#listing({arguments}, has-output: {boolean(pre.xpath(_OUTPUT_BELOW))})"


def _wrapped(line: str) -> list[str]:
    """A sentence wraps at the margin. Columns and rules may run a little into it first."""
    is_sentence = re.fullmatch(r"(\S{1,30} )*\S+\.", line)
    return textwrap.wrap(
        line, _CODE_WIDTH if is_sentence else _WIDEST_CODE, drop_whitespace=bool(is_sentence)
    ) or [""]


def is_folded_code(element: HtmlElement) -> bool:
    """The code that draws a figure or a table is folded on the site, and left out of print."""
    is_folded = element.tag == "details" and "hide" in element.classes
    return is_folded and not element.find_class("cell_output")

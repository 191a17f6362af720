"""Changes to the converter's MathML, where a browser would draw it wrongly."""

import re

from lxml import etree, html
from lxml.html import HtmlElement

# Chromium stretches the bracket of \Big)^2 only if it has a neighbour in a row.
_SCRIPTED_BRACKET = re.compile("(<msu(?:b|p|bsup)>)(<mo [^>]*minsize[^>]*>[^<]*</mo>)")
_RULE_ABOVE = re.compile("border-top:[^;]*;")


def repaired(mathml: str) -> str:
    if "minsize" in mathml:
        mathml = _SCRIPTED_BRACKET.sub(r"\1<mrow>\2<mi></mi></mrow>", mathml)
    if "border-" not in mathml:
        return mathml
    formula = html.fragment_fromstring(mathml, parser=html.HTMLParser(huge_tree=True))
    for table in formula.iter("mtable"):
        _complete_rules(table)
    return html.tostring(formula, encoding="unicode")


def _complete_rules(table: HtmlElement) -> None:
    """Rules are the borders of cells, so a short row would break them off."""
    columns = [_RULE_ABOVE.sub("", cell.get("style", "")) for cell in max(table, key=len)]
    rules = ["".join(_RULE_ABOVE.findall(row[0].get("style", ""))) for row in table]
    if len(table) > 1 and rules[-1] and not any(map(len, table[-1])):
        table.set("style", table.get("style", "") + rules.pop().replace("top", "bottom"))
        del table[-1]
    for row, rule in zip(table, rules, strict=True):
        for style in columns[len(row) :]:
            etree.SubElement(row, "mtd", style=rule + style)

"""Putting each finished value where its placeholder landed: as text, or as TeX inside maths."""

import re
from html import escape

from docutils import nodes
from lxml.html import HtmlElement

from regbook.publish.articles.parts import Part
from regbook.publish.elements.element import Element
from regbook.publish.site.context import Tree
from regbook.publish.source.placeholders import PLACEHOLDER, unseal, unsealed
lazy from regbook.publish.editions.pdf.typesetter import Typesetter

_NUMERIC = re.compile(r"(p )?([<>=] )?[-−+]?[$€£]?\d[\d,.]*( × 10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?%?")
_STATISTIC = re.compile(r"(?<=[pnF²]) ([=<>]) (?=[\d−])")  # stays on one line
_TEX_SPECIALS = {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
_FROM_SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


def as_tex(text: str) -> str:
    escaped = re.sub(r"[\\^~$%&#_{}]", lambda c: _TEX_SPECIALS.get(c[0], f"\\{c[0]}"), text)
    if not _NUMERIC.fullmatch(text):
        return rf"\text{{{escaped}}}"
    plain = escaped.replace(",", "{,}").replace("−", "-").translate(_FROM_SUPERSCRIPTS)
    return re.sub(r" × 10(.+)", r" \\times 10^{\1}", plain)


def unseal_all(tree: Tree) -> None:
    for node in tree.all(nodes.Node):
        if isinstance(node, nodes.Text):
            if PLACEHOLDER.search(node):
                node.parent.replace(node, _unsealed_nodes(node))
        elif isinstance(node, nodes.image) and "alt" in node:
            node["alt"] = unsealed(node["alt"])


def _unsealed_nodes(text: nodes.Text) -> list[nodes.Node]:
    if isinstance(text.parent, nodes.math | nodes.math_block):
        return [nodes.Text(PLACEHOLDER.sub(lambda found: as_tex(unseal(found)), text))]
    if isinstance(text.parent, nodes.raw):
        return [nodes.Text(PLACEHOLDER.sub(lambda found: escape(unseal(found)), text))]
    pieces: list[nodes.Node] = []
    position = 0
    for found in PLACEHOLDER.finditer(text):
        value = unseal(found)
        classes = [Part.VALUE.value, *[Part.NUMERIC.value] * bool(_NUMERIC.fullmatch(value))]
        value = _STATISTIC.sub("\u00a0\\1\u00a0", value)
        pieces += [
            nodes.Text(text[position : found.start()]),
            nodes.inline("", value, classes=classes),
        ]
        position = found.end()
    return [*pieces, nodes.Text(text[position:])]


def _printed_unbroken(typesetter: Typesetter, number: HtmlElement) -> str:
    if not Part.VALUE.marks(number):
        return typesetter.by_tag(number)
    return typesetter.text(number.text_content().replace(" ", "\u00a0"))


ELEMENT = Element(in_print={Part.NUMERIC: _printed_unbroken})

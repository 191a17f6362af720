"""How an element of MathML is styled, in Typst's terms."""

import re

from lxml.html import HtmlElement

_SIZES = {"1": "script", "2": "sscript"}


def style_of(element: HtmlElement) -> dict[str, str]:
    declarations = (each.partition(":") for each in element.get("style", "").split(";"))
    return {name.strip(): value.strip() for name, _, value in declarations}


def colour_in(css: str) -> str:
    return f'rgb("{found[0]}")' if (found := re.search("#[0-9a-fA-F]{6}", css)) else ""


def size_at(element: HtmlElement) -> str:
    """TeX's style at this place, which Typst forgets inside a box."""
    parent = element.getparent()
    if element.get("displaystyle") or element.tag == "math":
        is_large = element.get("displaystyle") == "true" or element.get("display") == "block"
        return _SIZES.get(element.get("scriptlevel"), "display" if is_large else "inline")
    is_script = parent.tag.startswith(("msub", "msup", "munder", "mover")) and parent.index(element)
    if parent.tag == "mfrac":
        return "inline" if size_at(parent) == "display" else "script"
    return "script" if is_script else size_at(parent)

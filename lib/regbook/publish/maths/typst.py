"""The site's MathML as Typst maths. TeX is read once, so both editions show the same formula."""

import re
from collections.abc import Callable

from lxml.html import HtmlElement

from regbook.publish.typst_source import string

# A space between atoms can show in Typst. An empty comment only separates them.
_JOIN = "/**/"
_INVISIBLE = "\u2061\u2062\u2063\u2064"
_FENCES = "()[]{}|‖⟨⟩⌊⌋⌈⌉"
_ACCENTS = {
    "ˆ": "\u0302",
    "˜": "\u0303",
    "¯": "\u0304",
    "˙": "\u0307",
    "¨": "\u0308",
    "ˇ": "\u030c",
}
_ACCENTS |= {
    "˘": "\u0306",
    "´": "\u0301",
    "`": "\u0300",
    "˚": "\u030a",
    "→": "\u20d7",
    "←": "\u20d6",
}
_SPANNING = {"⏟": "underbrace", "⏞": "overbrace", "⎵": "underbracket", "⎴": "overbracket"}
_LINES = "\u0332_‾\u0305"
_COLOUR = re.compile(r"(?<![\w-])color: ?(#[0-9a-fA-F]{3,6})")


class UnprintableMaths(ValueError):
    pass


def to_typst(element: HtmlElement) -> str:
    if element.tag not in _ELEMENTS:
        raise UnprintableMaths(f"<{element.tag}> has no printed form")
    source = _ELEMENTS[element.tag](element)
    if element.get("displaystyle") and element.tag != "mtable":
        source = f"{'display' if element.get('displaystyle') == 'true' else 'inline'}({source})"
    if colour := _COLOUR.search(element.get("style", "")):
        source = f'#text(fill: rgb("{colour[1]}"), ${source}$.body);'
    return source or '""'


def _character(character: str) -> str:
    return (
        character if character.isascii() and character.isalnum() else f"\\u{{{ord(character):x}}}"
    )


def _identifier(element: HtmlElement) -> str:
    name = element.text_content()
    if len(name) != 1:
        return string(name)
    return (
        f"upright({_character(name)})"
        if element.get("mathvariant") == "normal"
        else _character(name)
    )


def _operator(element: HtmlElement) -> str:
    name = element.text_content()
    if name in _INVISIBLE:  # it carries the space after a function's name
        return f"#h({space});" if (space := element.get("lspace", "0")) != "0" else ""
    if len(name) > 1:
        return f"op({string(name)})" if name[0].isalpha() else _JOIN.join(map(_character, name))
    symbol = _character(name)
    if size := element.get("minsize"):
        return f"stretch({symbol}, size: #{size})"
    is_tight = element.get("rspace") == "0" and name not in "()[]{}" and not element.get("largeop")
    return f'class("normal", {symbol})' if is_tight and name not in "∑∏∫" else symbol


def _stretches(element: HtmlElement) -> bool:
    is_fence = element.tag == "mo" and (element.text or "\u2063") in _FENCES + "\u2063"
    return is_fence and element.get("stretchy") != "false" and not element.get("minsize")


def _row(element: HtmlElement) -> str:
    parts = [child for child in element if child.tag != "annotation"]
    if element.tag == "mrow" and len(parts) > 1 and _stretches(parts[0]):
        last = len(parts) - 1
        inner = [
            _fence(part, position in (0, last)) if _stretches(part) else to_typst(part)
            for position, part in enumerate(parts)
        ]
        return f"lr({_JOIN.join(inner)})"
    return _JOIN.join(source for source in map(to_typst, parts) if source != '""')


def _fence(element: HtmlElement, is_outer: bool) -> str:
    if (element.text or "\u2063") in _INVISIBLE:
        return '""'
    return _character(element.text) if is_outer else f"mid({_character(element.text)})"


def _fraction(element: HtmlElement) -> str:
    above, below = map(to_typst, element)
    if element.get("linethickness", "1").startswith("0"):
        return f"vec(delim: #none, {above}, {below})"
    return f"frac({above}, {below})"


def _attached(*places: str, base: str = "{}") -> Callable[[HtmlElement], str]:
    def attach(element: HtmlElement) -> str:
        nucleus, *scripts = element
        if places == ("t",) and set(scripts[0].text_content()) <= set("′″‴") and scripts[0].text:
            return (
                f"attach({to_typst(nucleus)}, tr: primes(#{'′″‴'.index(scripts[0].text[0]) + 1}))"
            )
        arguments = (
            f"{place}: {to_typst(each)}" for place, each in zip(places, scripts, strict=True)
        )
        # A large operator places its own limits: beside it in a line, above it on display.
        moves = nucleus.tag == "mo" and nucleus.get("movablelimits") != "false"
        wrapped = (
            to_typst(nucleus)
            if moves and len(nucleus.text or "") == 1
            else base.format(to_typst(nucleus))
        )
        return f"attach({wrapped}, {', '.join(arguments)})"

    return attach


def _over_or_under(place: str) -> Callable[[HtmlElement], str]:
    def decorate(element: HtmlElement) -> str:
        nucleus, mark = element
        sign = mark.text_content() if mark.tag == "mo" else ""
        if sign and sign in _LINES:
            return f"{'overline' if place == 't' else 'underline'}({to_typst(nucleus)})"
        if sign in _SPANNING:
            return f"{_SPANNING[sign]}({to_typst(nucleus)})"
        if sign and element.get("accent") == "true":
            return f"accent({to_typst(nucleus)}, #{string(_ACCENTS.get(sign, sign))})"
        return _attached(place, base="limits({})")(element)

    return decorate


def _table(element: HtmlElement) -> str:
    rows = [[to_typst(cell) for cell in row] for row in element]
    on_display = element.get("displaystyle") == "true"
    alignments = [cell.get("style", "") for cell in element[0]]
    if on_display and any("right" in style.partition(";")[0] for style in alignments):
        lines = [" & ".join(row) for row in rows]
        if element.getparent().tag == "math":
            return " \\\n".join(lines)
        rows = [[line] for line in lines]
    cells = "; ".join(
        ", ".join(f"display({cell})" if on_display and " & " not in cell else cell for cell in row)
        for row in rows
    )
    align = "left" if "text-align: left" in alignments[0] else "center"
    return f"mat(delim: #none, align: #{align}, column-gap: #0.9em, {cells})"


def _enclosed(element: HtmlElement) -> str:
    content = _JOIN.join(to_typst(child) for child in element if not child.get("class"))
    return f"cancel({content})" if "strike" in element.get("notation", "") else _boxed(content)


def _boxed(source: str) -> str:
    return f"#boxed(${source}$.body);"


_ELEMENTS: dict[str, Callable[[HtmlElement], str]] = {
    **dict.fromkeys(("math", "mstyle", "mpadded", "mtd", "semantics", "a"), _row),
    "mrow": lambda e: _boxed(_row(e)) if "border" in e.get("style", "") else _row(e),
    "mi": _identifier,
    "mo": _operator,
    "mn": lambda e: string(e.text_content()),
    "mtext": lambda e: string(e.text_content()),
    "mspace": lambda e: f"#h({e.get('width')});" if e.get("width", "0") != "0" else "",
    "mfrac": _fraction,
    "msqrt": lambda e: f"sqrt({_row(e)})",
    "mroot": lambda e: f"root({to_typst(e[1])}, {to_typst(e[0])})",
    "msub": _attached("b"),
    "msup": _attached("t"),
    "msubsup": _attached("b", "t"),
    "munder": _over_or_under("b"),
    "mover": _over_or_under("t"),
    "munderover": _attached("b", "t", base="limits({})"),
    "mtable": _table,
    "mphantom": lambda e: f"std.hide({_row(e)})",
    "menclose": _enclosed,
}

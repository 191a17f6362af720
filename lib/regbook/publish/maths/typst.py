"""The site's MathML as Typst maths. TeX is read once, so both editions show the same formula."""

from collections.abc import Callable

from lxml import etree
from lxml.html import HtmlElement

from regbook.publish.maths import lines, tables
from regbook.publish.maths.styles import colour_in, size_at, style_of
from regbook.publish.typst_source import array, string

# A space between atoms can show in Typst. An empty comment only separates them.
_JOIN = "/**/"
_INVISIBLE = "\u2061\u2062\u2063\u2064"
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
_ACCENTS |= {"~": "\u0303", "↔": "\u20e1"}
_SPANNING = {"⏟": "underbrace", "⏞": "overbrace", "⎵": "underbracket", "⎴": "overbracket"}
_SPANNING |= {"⏝": "underparen", "⏜": "overparen"}
_LINES = "\u0332_‾\u0305"
_LARGE_OPERATORS = set("∑∏∐⋃⋂⋁⋀⨀⨁⨂⨄⨆")
_SCRIPT_PLACES = {"msub": "b", "msup": "t", "msubsup": "bt"}
_SCRIPT_PLACES |= {"munder": "b", "mover": "t", "munderover": "bt"}
_PRIMES = {"′": 1, "″": 2, "‴": 3, "⁗": 4}
_CLASSES = {"0.2778em": "relation", "0.2222em": "binary"}
_TEXT_STYLES = {"b": "bold", "i": "italic", "em": "italic", "code": "mono"}
# Typst limits the depth of its source, and its work doubles with each box within a box.
_BOX = "descendant::*[self::mtable or self::menclose or @width='0' or contains(@style, 'padding:')]"
_IS_TOO_DEEP = etree.XPath(f"boolean({'/'.join('*' * 40)} | {'/'.join([_BOX] * 6)})")


class UnprintableMaths(ValueError):
    pass


def to_typst(element: HtmlElement) -> str:
    if _IS_TOO_DEEP(element):
        raise UnprintableMaths("it is nested too deeply")
    source = _source(element)
    if element.get("display") == "block" and (rows := lines.breakable_rows(element)):
        cut = [f"(lead: {_pieces(row.lead)}, pieces: {_pieces(row.pieces)})" for row in rows]
        return f"#breakable(${source}$, {array(cut)})"
    return source


def _pieces(pieces: list[lines.Piece]) -> str:
    return array(
        [f"(cost: {cost}, body: ${_JOIN.join(map(_part, parts))}$.body)" for cost, parts in pieces]
    )


def _part(part: lines.Part) -> str:
    """One that is taken out of its group keeps the group's colour."""
    if isinstance(part, lines.Fence):
        content = _JOIN.join(map(_source, part.content))
        element, source = part.bracket, f"#fence({string(part.bracket.text)}, ${content}$);"
        if part.scripted is not None:
            source = f"attach({source}, {_scripts(part.scripted)})"
    else:
        element, source = part, _source(part)
    colours = (style_of(group).get("color") for group in element.iterancestors("mrow"))
    return _coloured(source, next(filter(None, colours), ""))


def _coloured(source: str, css: str) -> str:
    return f"#text(fill: {colour}, ${source}$.body);" if (colour := colour_in(css)) else source


def _source(element: HtmlElement) -> str:
    if element.tag not in _ELEMENTS:
        raise UnprintableMaths(f"<{element.tag}> has no printed form")
    source = _ELEMENTS[element.tag](element) or '""'
    if element.get("displaystyle") and element.tag != "mtable":
        source = f"{size_at(element)}({source})"
    if "style" not in element.attrib or element.tag in ("mtable", "mspace"):
        return source
    style = style_of(element)
    if kind := _CLASSES.get(style.get("padding-left", "")) or _CLASSES.get(
        style.get("padding-right", "")
    ):
        source = f'class("{kind}", {source})'
    if "border" in style or "background" in style:
        stroke = f"0.4pt + {colour_in(style['border']) or 'black'}" if "border" in style else "none"
        fill = colour_in(style.get("background", "")) or "none"
        source = f"#boxed(${size_at(element)}({source})$, stroke: {stroke}, fill: {fill});"
    return _coloured(source, style.get("color", ""))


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


def _text(element: HtmlElement) -> str:
    source = string(element.text_content())
    for style in element.iterdescendants():
        if style.tag in _TEXT_STYLES:
            source = f"{_TEXT_STYLES[style.tag]}({source})"
        elif "sans" in style.get("class", ""):
            source = f"std.math.sans({source})"
    return source


def _space(element: HtmlElement) -> str:
    style = style_of(element)
    width = style.get("margin-left") or element.get("width", "0")
    if "background" in style:
        return f"#box(width: {width}, height: {element.get('height')}, fill: black);"
    return "" if width == "0" else f"#h({width.replace('rem', 'em')});"


def _operator(element: HtmlElement) -> str:
    name = element.text_content()
    if name in _INVISIBLE:  # it carries the space after a function's name
        return f"#h({space});" if (space := element.get("lspace", "0")) != "0" else ""
    if name[1:] == "\u0338":  # the font would set the stroke beside the sign
        return f'class("relation", cancel({_character(name[0])}, angle: #25deg, length: #0.95em))'
    if len(name) > 1:
        return f"op({string(name)})" if name[0].isalpha() else _JOIN.join(map(_character, name))
    symbol = _character(name)
    if size := element.get("minsize"):
        sized = f"stretch({symbol}, size: #{size})"
        return f'class("relation", {sized})' if element.get("form") == "infix" else sized
    if kind := _CLASSES.get(element.get("lspace")):
        return f'class("{kind}", {symbol})'
    is_tight = element.get("rspace") == "0" and name not in {*"()[]{}∫", *_LARGE_OPERATORS}
    if is_tight and (element.get("lspace") == "0" or name in ",;"):
        return f'class("normal", {symbol})'
    return symbol


def _row(element: HtmlElement) -> str:
    if lines.is_fenced(element):
        last = len(element) - 1
        inner = [
            _fence(part, position in (0, last))
            if position in (0, last) or lines.is_middle(part)
            else _source(part)
            for position, part in enumerate(element)
        ]
        return f"lr({_JOIN.join(inner)})"
    return _JOIN.join(source for source in map(_source, element) if source != '""')


def _fence(element: HtmlElement, is_outer: bool) -> str:
    if element.text in _INVISIBLE:
        return '""'
    return _character(element.text) if is_outer else f"mid({_character(element.text)})"


def _padded(element: HtmlElement) -> str:
    if element.get("width") != "0":
        return _row(element)
    is_leftwards = "true" if element.find_class("leftwards") else "false"
    return f"#lapped(${size_at(element)}({_row(element) or '""'})$, {is_leftwards});"


def _fraction(element: HtmlElement) -> str:
    above, below = map(_source, element)
    if element.get("linethickness", "1") in ("0", "0rem", "0em"):
        return f"vec(delim: #none, {above}, {below})"
    return f"frac({above}, {below})"


def _scripts(element: HtmlElement) -> str:
    places, scripts = _SCRIPT_PLACES[element.tag], element[1:]
    if places == "t" and scripts[0].text in _PRIMES:
        return f"tr: primes(#{_PRIMES[scripts[0].text]})"
    return ", ".join(f"{at}: {_source(each)}" for at, each in zip(places, scripts, strict=True))


def _beside(element: HtmlElement) -> str:
    base = _source(element[0])
    # Typst would stack the scripts of a relation or a large operator.
    return f"attach({f'scripts({base})' if element[0].tag == 'mo' else base}, {_scripts(element)})"


def _stacked(element: HtmlElement) -> str:
    nucleus = element[0]
    base = f"limits({_source(nucleus)})"
    if nucleus.tag == "mo" and element.find("*/mspace[@width='3.5em']") is not None:
        base = f"limits(stretch({_character(nucleus.text)}))"  # the arrow of \\xrightarrow
    elif nucleus.text in _LARGE_OPERATORS and nucleus.get("movablelimits") != "false":
        base = _source(nucleus)  # it places its own limits: beside it in a line, above on display
    return f"attach({base}, {_scripts(element)})"


def _over_or_under(element: HtmlElement) -> str:
    nucleus, mark = element
    if mark.get("width") == "3.5em":  # it only widens an arrow in a browser
        return _source(nucleus)
    if element.get("accent", element.get("accentunder")) != "true":
        return _stacked(element)
    sign, is_over = mark.text, element.tag == "mover"
    if sign in _LINES:
        return f"{'overline' if is_over else 'underline'}({_source(nucleus)})"
    if sign in _SPANNING:
        return f"{_SPANNING[sign]}({_source(nucleus)})"
    if is_over:
        return f"accent({_source(nucleus)}, #{string(_ACCENTS.get(sign, sign))})"
    return f"attach(limits({_source(nucleus)}), b: stretch({_character(sign)}))"


def _table(element: HtmlElement) -> str:
    return tables.table(element, [[_source(cell) for cell in row] for row in element])


def _enclosed(element: HtmlElement) -> str:
    parts = [child for child in element if not child.get("class")]
    content = _JOIN.join(map(_source, parts)) or '""'
    match element.get("notation"):
        case "box":
            return f"#boxed(${size_at(element)}({content})$);"
        case "updiagonalstrike":
            return f"cancel({content})"
        case "downdiagonalstrike":
            return f"cancel({content}, inverted: #true)"
        case "updiagonalstrike downdiagonalstrike":
            return f"cancel({content}, cross: #true)"
    raise UnprintableMaths(f"the notation {element.get('notation')} has no printed form")


_ELEMENTS: dict[str, Callable[[HtmlElement], str]] = {
    **dict.fromkeys(("math", "mrow", "mstyle", "mtd"), _row),
    "mpadded": _padded,
    "mi": _identifier,
    "mo": _operator,
    "mn": lambda e: string(e.text_content()),
    "mtext": _text,
    "mspace": _space,
    "mfrac": _fraction,
    "msqrt": lambda e: f"sqrt({_row(e) or '""'})",
    "mroot": lambda e: f"root({_source(e[1])}, {_source(e[0])})",
    **dict.fromkeys(("msub", "msup", "msubsup"), _beside),
    **dict.fromkeys(("munder", "mover"), _over_or_under),
    "munderover": _stacked,
    "mtable": _table,
    "mphantom": lambda e: f"std.hide({_row(e) or '""'})",
    "menclose": _enclosed,
}

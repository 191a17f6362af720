"""Where a displayed formula may be broken into lines. Typst chooses among these places."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from lxml.html import HtmlElement

_RELATIONS = "=≠<>≤≥⩽⩾≈≃≅≡∼∝≪≫≺≻⪯⪰∈∉⊂⊃⊆⊇≔≜→←↔⇒⇐⇔⟶⟹⟸⟺↦"
_COSTS = dict.fromkeys(_RELATIONS, 0) | dict.fromkeys("+−±∓∪∩∧∨", 1) | dict.fromkeys("×⋅·⊗", 2)
_AFTER_GAP, _AFTER_COMMA, _BETWEEN_FACTORS, _IN_BRACKETS = 0, 2, 4, 3
_OPENING, _CLOSING = "([{⟨⌊⌈", ")]}⟩⌋⌉"
_SHORT_FORMULA = 24  # characters, too few to fill a line
_SHORT_GROUP = 20
_SCRIPTED = ("msub", "msup", "msubsup")


@dataclass(frozen=True)
class Fence:
    """A bracket that keeps the height of its content when that is spread over lines."""

    bracket: HtmlElement
    content: list[HtmlElement]
    scripted: HtmlElement | None = None  # whose scripts it bears


type Part = HtmlElement | Fence
type Piece = tuple[int, list[Part]]  # with the cost of a break before it


@dataclass(frozen=True)
class Row:
    lead: list[Piece]  # what stands before the `&` of an aligned row
    pieces: list[Piece]


def is_fenced(element: HtmlElement) -> bool:
    """Whether it is the row of a `\\left…\\right`."""
    return (
        element.tag == "mrow"
        and len(element) > 1
        and all(
            end.tag == "mo"
            and end.text in ("\u2063", *_OPENING, *_CLOSING, *"|‖/\\↑↓⇑⇓↕⟦⟧⟮⟯")
            and end.get("stretchy") != "false"
            and not end.get("minsize")
            for end in (element[0], element[-1])
        )
    )


def is_middle(element: HtmlElement) -> bool:
    return element.tag == "mo" and element.get("stretchy") == "true" and not element.get("minsize")


def is_aligned(table: HtmlElement) -> bool:
    style = table[0][0].get("style", "")
    return "text-align: right" in style and "padding-right: 0;" in style


def breakable_rows(formula: HtmlElement) -> list[Row]:
    """No rows, if the formula is short or has nowhere to break."""
    if len(formula.text_content()) < _SHORT_FORMULA:
        return []
    rows = [Row([], _pieces(formula))]
    if len(formula) == 1 and (table := formula[0]).tag == "mtable":
        if is_aligned(table) and max(map(len, table)) > 1:
            rows = [Row(_pieces(row[0]), _pieces(_across(row[1:]))) for row in table]
        elif table.get("displaystyle") == "true" and max(map(len, table)) == 1:
            rows = [Row([], _pieces(row[0])) for row in table]
    return rows if any(len(row.lead + row.pieces) > 1 for row in rows) else []


def _across(cells: list[HtmlElement]) -> Iterator[HtmlElement]:
    for position, cell in enumerate(cells):
        if position % 2:
            yield cell.makeelement("mspace", width="1em")
        yield from cell


def _opened(elements: Iterable[HtmlElement]) -> Iterator[Part]:
    """The elements, with each long group replaced by what it holds."""
    for element in elements:
        if len(element.text_content()) < _SHORT_GROUP:
            yield element
        elif element.tag in _SCRIPTED and _is_breakable_group(element[0]):
            yield from _between_fences(element[0], scripted=element)
        elif _is_breakable_group(element):
            yield from _between_fences(element)
        elif _is_only_a_wrapper(element):
            yield from _opened(element)
        else:
            yield element


def _is_breakable_group(element: HtmlElement) -> bool:
    return is_fenced(element) and not element.attrib and element.find("mtable") is None


def _is_only_a_wrapper(element: HtmlElement) -> bool:
    return (
        element.tag in ("mrow", "mpadded")
        and not is_fenced(element)
        and not re.search("border|background", element.get("style", ""))
        and (element.get("displaystyle", "true"), element.get("width")) == ("true", None)
    )


def _between_fences(group: HtmlElement, scripted: HtmlElement | None = None) -> Iterator[Part]:
    content = [part for part in group[1:-1] if not is_middle(part)]
    yield Fence(group[0], content)
    for part in group[1:-1]:
        yield from [Fence(part, content)] if is_middle(part) else _opened([part])
    yield Fence(group[-1], content, scripted)


def _sign(part: Part) -> str:
    if isinstance(part, Fence):
        return part.bracket.text
    if part.tag in (*_SCRIPTED, "mover", "munder"):
        return _sign(part[0])
    return (part.text or "") if part.tag == "mo" else ""


def _pieces(elements: Iterable[HtmlElement]) -> list[Piece]:
    pieces: list[Piece] = [(0, [])]
    depth = 0
    for part in _opened(elements):
        current = pieces[-1][1]
        if current and (cost := _cost(current[-1], part)) is not None:
            pieces.append((cost + _IN_BRACKETS * depth, []))
        pieces[-1][1].append(part)
        if sign := _sign(part):
            depth = max(0, depth + (sign in _OPENING) - (sign in _CLOSING))
    return pieces


def _cost(before: Part, after: Part) -> int | None:
    previous, sign = _sign(before), _sign(after)
    if previous in (*_COSTS, *_OPENING, ":"):
        return None  # what follows is an operand, or a sign of its own
    if sign in _COSTS:
        return None if previous == "," else _COSTS[sign]
    if isinstance(before, HtmlElement) and before.get("width") in ("1em", "2em"):
        return _AFTER_GAP
    if previous in (",", ";"):
        return _AFTER_COMMA
    starts_factor = sign in tuple(_OPENING) or (
        isinstance(after, HtmlElement) and not sign and after.text != "."
    )
    if starts_factor and (previous in tuple(_CLOSING) or _is_tall(before)):
        return _BETWEEN_FACTORS
    return None


def _is_tall(part: Part) -> bool:
    return isinstance(part, HtmlElement) and (part.tag == "mfrac" or is_fenced(part))

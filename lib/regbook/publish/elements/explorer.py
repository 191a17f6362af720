"""A figure with a slider, from `regbook.explore`. Other editions show its starting state."""

import hashlib
from typing import Any

from docutils import nodes
from lxml.html import HtmlElement

from regbook.publish.articles.markup import leave_out
from regbook.publish.articles.parts import Part
from regbook.publish.elements.element import Element
from regbook.publish.site.nodes import element
from regbook.publish.site.upstream import NotebookRenderer
lazy from regbook.publish.editions.pdf.typesetter import Typesetter

EXPLORER_TYPE = "application/vnd.regbook.explorer+json"
_SHOWN = "shown"


def explorer_node(explorer: dict[str, Any], renderer: NotebookRenderer) -> nodes.Element:
    control, states = explorer["control"], []
    for position, state in enumerate(explorer["states"]):
        svg = state["svg"].encode()
        image = nodes.image(uri=renderer.store(f"{hashlib.sha256(svg).hexdigest()[:20]}.svg", svg))
        setting = nodes.strong("", f"{control}: {state['value']}.")
        words = nodes.Text(f" {state['reading']}")
        reading = nodes.paragraph("", "", setting, words, classes=[Part.READING.value])
        classes = f"{Part.STATE} {_SHOWN}" if position == explorer["start"] else Part.STATE
        states.append(element("div", classes, image, reading, value=state["value"]))
    return element("div", Part.EXPLORER, *states, control=control)


def _is_waiting(state: HtmlElement) -> bool:
    return Part.EXPLORER.holds(state) and _SHOWN not in state.classes


def _starting_state_alone(state: HtmlElement) -> None:
    if _is_waiting(state):
        leave_out(state)


def _printed_state(typesetter: Typesetter, state: HtmlElement) -> str:
    return "" if _is_waiting(state) else typesetter.by_tag(state)


def _printed_reading(typesetter: Typesetter, reading: HtmlElement) -> str:
    return f"#reading[{typesetter.content(reading)}]"


ELEMENT = Element(
    in_search={Part.STATE: _starting_state_alone},
    in_notebook={Part.STATE: _starting_state_alone},
    in_print={Part.STATE: _printed_state, Part.READING: _printed_reading},
)

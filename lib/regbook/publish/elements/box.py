"""Boxes: `{report}` and `{mistake}`, and those of Sphinx and its extensions."""

from docutils import nodes
from lxml.html import HtmlElement

from regbook.publish.articles.markup import text_of
from regbook.publish.articles.parts import Part
from regbook.publish.elements.element import Element
from regbook.publish.site.context import BookDirective, Mistake
from regbook.publish.typst_source import boolean
lazy from regbook.publish.editions.pdf.typesetter import Typesetter

_DEFAULT_TITLES = {Part.REPORT: "In a paper", Part.MISTAKE: "A common mistake"}
_COLOURS = {
    **dict.fromkeys(("report", "tip", "hint"), "report"),
    **dict.fromkeys(("mistake", "warning", "caution", "danger", "error", "attention"), "mistake"),
}
_TITLE = "*[contains(@class, '-title') or contains(@class, 'sd-card-header')][1]"
_SHORT_BOX = 900  # characters; a longer box may break across pages


class Titled(BookDirective):
    optional_arguments = 1
    final_argument_whitespace = True
    has_content = True

    def title(self, default: str = "") -> list[nodes.Node]:
        return self.inline((self.arguments or [default])[0])

    def filled(self, node: nodes.Element) -> list[nodes.Node]:
        if not self.content:
            raise Mistake(f"this {{{self.name}}} is empty")
        self.set_source_info(node)
        self.state.nested_parse(self.content, self.content_offset, node)
        return [node]


class _Box(Titled):
    def make(self) -> list[nodes.Node]:
        kind = Part(self.name.lower())
        title = nodes.title("", "", *self.title(_DEFAULT_TITLES[kind]))
        return self.filled(nodes.admonition("", title, classes=[kind.value]))


def printed_title(typesetter: Typesetter, box: HtmlElement) -> str:
    """Takes the title out of the box."""
    titles = box.xpath(_TITLE)
    source = typesetter.content(titles[0]).strip() if titles else ""
    for title in titles:
        title.drop_tree()
    return source


def callout(typesetter: Typesetter, box: HtmlElement, colour: str, title: str) -> str:
    is_long = len(text_of(box)) > _SHORT_BOX or bool(box.xpath(".//img | .//table | .//pre"))
    return f'#callout("{colour}", long: {boolean(is_long)}, [{title}])[{typesetter.content(box)}]'


def printed(typesetter: Typesetter, box: HtmlElement) -> str:
    colour = next((_COLOURS[name] for name in box.classes if name in _COLOURS), "note")
    return callout(typesetter, box, colour, printed_title(typesetter, box))


def _bold_title(title: HtmlElement) -> None:
    if title.tag == "p":
        words = title.makeelement("strong")
        words.text, title.text = title.text, None
        words.extend(title)
        title.append(words)


ELEMENT = Element(
    directives=dict.fromkeys(map(str, _DEFAULT_TITLES), _Box),
    in_notebook={Part.BOX_TITLE: _bold_title},
    in_print=dict.fromkeys((Part.BOX, Part.SIDEBAR, Part.TOPIC, Part.CARD), printed),
)

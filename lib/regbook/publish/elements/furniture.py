"""What Sphinx adds to a page: permalinks, numbers, lists of contents, footnotes and citations."""

from lxml.html import HtmlElement

from regbook.publish.articles.markup import leave_out
from regbook.publish.articles.parts import Part
from regbook.publish.elements.element import Element, not_printed
lazy from regbook.publish.editions.pdf.typesetter import Typesetter

_FOR_THE_SCREEN = (Part.PERMALINK, Part.CONTENTS)


def _printed_note(typesetter: Typesetter, note: HtmlElement) -> str:
    if note.tag not in ("div", "aside"):
        return typesetter.by_tag(note)
    for label in note.findall("span"):
        label.tail = f" {label.tail or ''}"
    for paragraph in note.findall("p")[:1]:
        paragraph.drop_tag()
    return f"#hanging[{typesetter.content(note)}]"


def _printed_rubric(typesetter: Typesetter, rubric: HtmlElement) -> str:
    return f"#rubric[{typesetter.content(rubric)}]"


def _bold_in_a_caption(number: HtmlElement) -> None:
    if number.xpath("ancestor::figcaption"):
        number.tag = "strong"


ELEMENT = Element(
    in_search=dict.fromkeys(_FOR_THE_SCREEN, leave_out),
    in_notebook={
        **dict.fromkeys(_FOR_THE_SCREEN, leave_out),
        Part.CAPTION_NUMBER: _bold_in_a_caption,
    },
    on_slides=dict.fromkeys((Part.PERMALINK, Part.SECTION_NUMBER), leave_out),
    in_print={
        **dict.fromkeys((*_FOR_THE_SCREEN, Part.SECTION_NUMBER), not_printed),
        **dict.fromkeys((Part.BACKLINKS, Part.LINE_NUMBER, Part.CARD_LINK), not_printed),
        **dict.fromkeys((Part.FOOTNOTE, Part.CITATION), _printed_note),
        **dict.fromkeys((Part.RUBRIC, Part.LISTING_CAPTION), _printed_rubric),
    },
)

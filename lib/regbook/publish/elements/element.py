"""What an element's module gives."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from lxml.html import HtmlElement
from sphinx.application import Sphinx

from regbook.publish.articles.parts import Part
from regbook.publish.site.context import BookDirective, Build
lazy from regbook.publish.editions.pdf.typesetter import Typesetter

type Forms = Mapping[Part, Callable[[HtmlElement], None]]  # each changes its part in place
type PrintedForms = Mapping[Part, Callable[[Typesetter, HtmlElement], str]]  # each gives Typst


@dataclass(frozen=True, kw_only=True)
class Element:
    directives: Mapping[str, type[BookDirective]] = field(default_factory=dict)
    gathers: bool = False  # whether its directives draw on every other page
    install: Callable[[Sphinx, Build], None] | None = None
    on_site: Forms = field(default_factory=dict)
    in_search: Forms = field(default_factory=dict)
    in_notebook: Forms = field(default_factory=dict)
    on_slides: Forms = field(default_factory=dict)
    in_print: PrintedForms = field(default_factory=dict)


def not_printed(typesetter: Typesetter, part: HtmlElement) -> str:
    return ""


def bold_in_print(typesetter: Typesetter, part: HtmlElement) -> str:
    return f"#strong[{typesetter.content(part)}]"


def bold_in_notebook(part: HtmlElement) -> None:
    part.tag = "strong"

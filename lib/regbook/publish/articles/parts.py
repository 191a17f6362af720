"""What an article can hold. The site and every edition find things by these names alone."""

from enum import StrEnum

from lxml.html import HtmlElement


class Part(StrEnum):
    """Each value is the class that marks the part in HTML, and that the stylesheets use."""

    # Boxes
    BOX = "admonition"
    BOX_TITLE = "admonition-title"
    REPORT = "report"
    MISTAKE = "mistake"
    EXERCISE = "exercise"
    SOLUTION = "solution"
    WITHHELD = "withheld"  # a solution, in the instructor's articles
    QUESTION = "question"
    OPTIONS = "options"
    ANSWER = "answer"
    OUTCOME = "outcome"  # one answer, with its reason
    LEAD = "lead"
    SLIDE = "slide"
    SLIDE_TITLE = "slide-title"
    # Cells
    CELL = "placed"
    CODE = "cell_input"
    OUTPUT = "cell_output"
    CELL_FOLD = "hide"
    EXHIBIT = "exhibit"  # the numbered figure or table that a cell's output becomes
    DRAWN = "computed"  # a picture that a cell made
    EXPLORER = "explorer"
    STATE = "state"
    READING = "reading"
    PLOTLY = "plotly-figure"
    # In the text
    VALUE = "value"
    NUMERIC = "numeric"
    FORMULA = "math"
    EQUATION_NUMBER = "eqno"
    TERM = "std-term"
    TAUGHT = "taught"
    GLOSSARY = "glossary"
    GENERATED = "generated"  # text that the build wrote
    R_COMPARISON = "r-comparison"
    # Tables
    TABLE = "table"  # on the figure that holds one
    NUMBER = "number"
    RULED = "ruled"
    SPANNER = "spanner"
    # Sphinx's own, and its extensions'
    PERMALINK = "headerlink"
    SECTION_NUMBER = "section-number"
    CAPTION_NUMBER = "caption-number"
    CONTENTS = "toctree-wrapper"
    RUBRIC = "rubric"
    LISTING_CAPTION = "caption"
    LINE_NUMBER = "linenos"
    FOOTNOTE = "footnote"
    FOOTNOTE_MARK = "footnote-reference"
    CITATION = "citation"
    BACKLINKS = "backrefs"
    UNRESOLVED = "myst"  # a link or a picture that Sphinx has warned about
    SIDEBAR = "sidebar"
    TOPIC = "topic"
    DROPDOWN = "dropdown"
    TOGGLE = "toggle"
    CARD = "sd-card"
    CARD_LINK = "sd-stretched-link"
    DIAGRAM = "mermaid"

    @property
    def test(self) -> str:
        """As an XPath predicate. Its first half is there for speed."""
        return f"(contains(@class, '{self}') and contains(concat(' ', @class, ' '), ' {self} '))"

    def within(self, root: HtmlElement) -> list[HtmlElement]:
        return root.xpath(
            f"descendant-or-self::*/@class[contains(., '{self}')]/parent::*[{self.test}]"
        )

    def marks(self, element: HtmlElement) -> bool:
        return self in element.get("class", "").split()

    def around(self, element: HtmlElement) -> HtmlElement | None:
        """The nearest such part that holds `element`."""
        return next(filter(self.marks, element.iterancestors()), None)

    def holds(self, element: HtmlElement) -> bool:
        return self.around(element) is not None

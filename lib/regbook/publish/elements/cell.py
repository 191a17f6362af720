"""`{code-cell}`, wherever it stands, and the numbered figure or table that its output becomes."""

import re
from typing import Any

from docutils import nodes
from lxml.html import HtmlElement
from sphinx.application import Sphinx

from regbook.publish.articles.markup import leave_out
from regbook.publish.articles.parts import Part
from regbook.publish.elements.element import Element
from regbook.publish.elements.explorer import EXPLORER_TYPE, explorer_node
from regbook.publish.site.context import BookDirective, Build
from regbook.publish.site.nodes import element
from regbook.publish.site.upstream import NotebookRenderer, notebook_parts
lazy from regbook.publish.editions.pdf.typesetter import Typesetter

_MISSING_CELL = re.compile(r">\s*(?:NaN|nan|[-−]?inf|missing|None|&lt;NA&gt;)\s*</td>")
_PROMPTS = {"code_prompt_show": "Show the code", "code_prompt_hide": "Hide the code"}


class output_table(nodes.figure):
    """A caption and the HTML table that a cell showed, numbered with the tables."""


class _CodeCell(BookDirective):
    """The page has run already: the argument is the cell's position."""

    optional_arguments = 1
    has_content = True

    def make(self) -> list[nodes.Node]:
        if self.content or not (self.arguments and self.arguments[0].isdigit()):
            self.report("warning", "a code cell runs only in a page's own file; this is left out")
            return []
        index, renderer = int(self.arguments[0]), NotebookRenderer(self.state.document)
        cell = renderer.cell(index)
        options = dict(cell.metadata["regbook"])
        tags = list(options.get("tags") or [])
        if "remove-cell" in tags or not (cell.source or cell.outputs):
            return [element("div", Part.CELL, cell=str(index))] if cell.source else []
        shown = [output["data"] for output in cell.outputs if "data" in output]
        explorers = [data.pop(EXPLORER_TYPE) for data in shown if EXPLORER_TYPE in data]
        if "caption" in options and "show-input" not in tags:
            tags.append("hide-input")
        prompts = {} if {"hide-output", "hide-cell"} & set(tags) else _PROMPTS
        options |= {"tags": tags, "mystnb": {**prompts, **options.get("mystnb", {})}}

        content = renderer.render(index, options, self.lineno)
        rendered = nodes.Element("", element("div", Part.CELL, *content, cell=str(index)))
        # An explorer is its cell's last expression, so its picture is the last output.
        for bundle in notebook_parts(rendered, "mime_bundle")[-1:] if explorers else ():
            bundle.parent.replace(bundle, explorer_node(explorers[-1], renderer))
        for image in rendered.findall(nodes.image):
            image["classes"].append(Part.DRAWN.value)
            image["alt"] = options.get("alt", image.get("alt", ""))
            self.set_source_info(image)
        if "caption" in options:
            rendered += self._numbered(rendered, shown, options)
        elif "label" in options:
            self.report("warning", "a cell with a :label: needs a :caption: too")
        if "slide" in tags:
            return [element("div", Part.SLIDE, *rendered.children)]
        return rendered.children

    def _numbered(
        self, rendered: nodes.Element, shown: list[dict[str, Any]], options: dict[str, Any]
    ) -> nodes.Element:
        """The cell's picture or table, moved out of the cell and under a caption."""
        caption = nodes.caption("", "", *self.inline(str(options["caption"])))
        self.set_source_info(caption)
        parts = [part for each in notebook_parts(rendered, "cell_code_output") for part in each]
        pictures = [
            part for part in parts if part.next_node(nodes.image) or Part.PLOTLY in part.astext()
        ]
        tables = [
            part for part in parts if "<table" in part.astext() or part.next_node(nodes.table)
        ]
        numbered: nodes.Element
        if tables and not pictures:
            numbered = output_table(
                "", *map(_detached, tables), caption, classes=[Part.TABLE.value]
            )
            if any(_MISSING_CELL.search(data.get("text/html", "")) for data in shown):
                message = "the table has a missing value; regbook.table(missing=) can allow it"
                self.report("error", message)
        else:
            numbered = nodes.figure("", *map(_detached, pictures), caption)
            if not pictures and not self.build.book.executed(self.env.docname).failed:
                self.report("warning", "this cell has a caption, but shows no figure or table")
        numbered["classes"].append(Part.EXHIBIT.value)
        if "label" in options:
            self.options["name"] = str(options["label"])
            self.add_name(numbered)
        self.set_source_info(numbered)
        return numbered


def _detached(node: nodes.Element) -> nodes.Element:
    parent = node.parent
    parent.remove(node)
    if not parent.children:
        parent.parent.remove(parent)
    return node


def exhibit_of(cell: HtmlElement) -> HtmlElement | None:
    following = cell.getnext()
    return following if following is not None and Part.EXHIBIT.marks(following) else None


def cell_of(part: HtmlElement) -> HtmlElement | None:
    """The cell that showed `part`."""
    exhibit = Part.EXHIBIT.around(part)
    return Part.CELL.around(part) if exhibit is None else exhibit.getprevious()


def _install(app: Sphinx, build: Build) -> None:
    app.add_enumerable_node(output_table, "table")


def _exhibit_alone(cell: HtmlElement) -> None:
    if exhibit_of(cell) is not None:
        leave_out(cell)


def _without_fold(fold: HtmlElement) -> None:
    if fold.tag == "details":
        leave_out(fold)


def _printed_fold(typesetter: Typesetter, fold: HtmlElement) -> str:
    """The code that draws a figure or a table is folded on the site, and left out of print."""
    if fold.tag != "details":
        return typesetter.by_tag(fold)
    for prompt in fold.findall("summary"):
        prompt.drop_tree()
    has_no_site = typesetter.site.book.is_for_instructor
    return typesetter.by_tag(fold) if has_no_site or Part.OUTPUT.within(fold) else ""


ELEMENT = Element(
    directives={"code-cell": _CodeCell},
    install=_install,
    in_search={Part.OUTPUT: leave_out},
    on_slides={Part.CELL_FOLD: _without_fold, Part.CELL: _exhibit_alone},
    in_print={Part.CELL_FOLD: _printed_fold},
)

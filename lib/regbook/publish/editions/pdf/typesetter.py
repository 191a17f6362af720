"""An article's HTML as Typst source that calls the functions of `template.typ`."""

from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import quote

from lxml.html import HtmlElement

from regbook.publish.articles.article import Article, Site
from regbook.publish.articles.markup import parse
from regbook.publish.editions.pdf import tags
from regbook.publish.elements.cell import cell_of
from regbook.publish.elements.registry import IN_PRINT
from regbook.publish.messages.problems import Severity
from regbook.publish.typst_source import running_text, string

_RANKS: Mapping[str, int] = {part: rank for rank, part in enumerate(IN_PRINT)}


@dataclass(frozen=True)
class Chapter:
    """One article, ready to be placed in any printed edition."""

    article: Article
    body: str
    solutions: str
    anchors: frozenset[str]


def anchor_name(docname: str, id_: str = "") -> str:
    return f"{docname}#{id_}"


class Typesetter:
    def __init__(self, site: Site, article: Article) -> None:
        self.site, self.article, self.docname = site, article, article.entry.docname
        self.solutions: list[str] = []
        self._waiting = [""]  # ids to be set at the next printed thing
        self._placed: set[str] = set()
        self._pointed_from: list[HtmlElement] = []

    def chapter(self) -> Chapter:
        root = parse(self.article.html)
        untitled = "" if root.xpath("section/h1") else tags.title(self)
        body = untitled + self.content(root) + self.anchors()
        return Chapter(self.article, body, "".join(self.solutions), frozenset(self._placed))

    def content(self, element: HtmlElement) -> str:
        parts = [self.text(element.text)]
        for child in element:
            parts += [self.element(child), self.text(child.tail)]
        return "".join(parts)

    def element(self, element: HtmlElement) -> str:
        if not isinstance(element.tag, str):
            return ""
        self.expect(element)
        parts = [name for name in element.get("class", "").split() if name in _RANKS]
        if parts:
            return IN_PRINT[min(parts, key=_RANKS.__getitem__)](self, element)  # type: ignore[index]
        return self.by_tag(element)

    def by_tag(self, element: HtmlElement) -> str:
        return tags.printed(self, element)

    def text(self, text: str | None) -> str:
        source = running_text(text)
        return f"{self.anchors()}{source}" if source.strip() else source

    def expect(self, element: HtmlElement) -> None:
        """Make the element's id an anchor."""
        self._waiting += filter(
            None, (element.get("id"), element.tag == "a" and element.get("name"))
        )

    def anchors(self) -> str:
        """Set beside printed content, an anchor stays on that content's page."""
        names = dict.fromkeys(anchor_name(self.docname, id_) for id_ in self._waiting)
        self._waiting.clear()
        fresh = [name for name in names if name not in self._placed]
        self._placed.update(fresh)
        return "".join(f"#anchor({string(name)})" for name in fresh)

    def name_of(self, id_: str) -> str:
        return string(anchor_name(self.docname, id_))

    def report(self, severity: Severity, element: HtmlElement, message: str, quoting: str) -> None:
        line, cell = 0, cell_of(element)
        if cell is not None and (index := cell.get("data-cell", "")).isdigit():
            line, quoting = self.site.book.pages[self.docname].cells[int(index)].line, ""
        self.site.findings.report(severity, self.docname, line, message, quoting)

    def pointer_to_site(self, element: HtmlElement, what: str, quoting: str = "") -> str:
        """In place of what paper cannot show. One is enough for all that a cell shows."""
        if (cell := cell_of(element)) is not None:
            if cell in self._pointed_from:
                return ""
            self._pointed_from.append(cell)
        if self.site.book.is_for_instructor:  # whose pages are on no site
            self.report("note", element, f"print cannot show this {what}", quoting)
            return f"\n\n#emph[{self.text(f'[Print cannot show this {what}.]')}]\n\n"
        first_words = next(filter(None, map(str.strip, element.text_content().splitlines())), "")
        message = f"print cannot show this {what}, so the PDF points to the site"
        self.report("note", element, message, quoting or first_words[:40])
        base = str(self.site.book.project.option("html", "baseurl") or "").rstrip("/")
        address = f"{base}/{quote(self.docname)}.html" if base else ""
        arguments = ", ".join(map(string, (what, self.article.title, address)))
        return f"\n\n{self.anchors()}#on-site({arguments})\n\n"

"""Writing the decks."""

from dataclasses import dataclass
from pathlib import Path

import jinja2
from lxml.html import HtmlElement

from regbook.publish.articles.article import Article, Site
from regbook.publish.articles.markup import inner_html, parse, wrap
from regbook.publish.articles.parts import Part
from regbook.publish.audience.book import Book, Download
lazy from regbook.publish.elements.registry import ON_SLIDES, reshape

_MARKED = f"//div[{Part.SLIDE.test} or {Part.REPORT.test}][not(ancestor::div[{Part.SLIDE.test}])]"
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True
)


@dataclass(frozen=True)
class _Slide:
    title: str
    body: str


def _path(docname: str) -> str:
    """Beside the page, so that the page's own relative links and pictures hold."""
    return f"{docname}.slides.html"


def downloads(book: Book) -> list[Download]:
    return [
        Download("Slides", _path(name), name)
        for name, page in book.pages.items()
        if page.has("slide") or any("slide" in cell.tags for cell in page.cells)
    ]


def write(site: Site) -> None:
    wanted = {download.path for download in site.book.downloads}
    for article in site.articles:
        if (path := _path(article.entry.docname)) in wanted:
            deck = _TEMPLATES.get_template("deck.html").render(
                book=site.book.project,
                article=article,
                slides=_slides(article),
                root="../" * path.count("/"),
            )
            (site.folder / path).write_text(deck, encoding="utf-8")


def _slides(article: Article) -> list[_Slide]:
    root = parse(article.html)
    reshape(root, ON_SLIDES)
    for link in root.xpath("//a[not(contains(@href, '://'))]"):
        link.drop_tag()
    for image in root.iter("img"):
        image.attrib.pop("loading", None)
    return [_Slide(_title(marked), inner_html(_whole(marked))) for marked in root.xpath(_MARKED)]


def _whole(marked: HtmlElement) -> HtmlElement:
    return marked if Part.SLIDE.marks(marked) else wrap(marked, "div")


def _title(marked: HtmlElement) -> str:
    own = marked.xpath(f"div[{Part.SLIDE_TITLE.test}]")
    headings = own or marked.xpath("ancestor::section/*[self::h1 or self::h2 or self::h3]")
    return inner_html(headings[-1]) if headings else ""

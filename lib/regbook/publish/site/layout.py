"""What the theme's templates are given: the finished article, the contents and the downloads."""

import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from docutils import nodes
from lxml.html import HtmlElement
from sphinx.application import Sphinx
from sphinx_external_toc.api import UrlItem

from regbook.publish.articles.article import Article
from regbook.publish.articles.index import index_of, mark_mentions
from regbook.publish.articles.markup import inner_html, parse_foreign, text_of
from regbook.publish.articles.polish import polish
from regbook.publish.elements.exercise import refuse_uncut_solutions
from regbook.publish.elements.registry import ON_SITE, reshape
from regbook.publish.project.contents import Entry
from regbook.publish.site.context import LAST, Build
from regbook.publish.site.pictures import copy_media

# Files that extensions add to every page, and whose work the theme does.
_NOT_NEEDED = re.compile(
    r"_static/(pygments|mystnb|exercise|togglebutton|copybutton|clipboard|doctools|sphinx_highlight"
    r"|translations|documentation_options|sphinx-thebe|scripts/sphinx-book-theme"
    r"|proof|minimal/proof)\b"
)
_NEEDED_ONLY_WITH = {"sphinx-design": 'class="sd-', "design-tabs": "sd-tab-set"}


@dataclass(frozen=True)
class _Link:
    entry: Entry
    number: str
    title: str


def _link(app: Sphinx, entry: Entry) -> _Link:
    number = app.env.toc_secnumbers.get(entry.docname, {}).get("") or ()
    title = app.env.titles[entry.docname].astext()
    title = Path(entry.docname).name if title == "<no title>" else title
    return _Link(entry, ".".join(map(str, number)), entry.title or title)


def _page_context(
    build: Build,
    app: Sphinx,
    name: str,
    template: str,
    context: dict[str, Any],
    doctree: nodes.document | None,
) -> None:
    book = build.book
    contents = [
        _link(app, entry) for entry in book.project.entries if entry.docname in app.env.titles
    ]
    position = next((i for i, link in enumerate(contents) if link.entry.docname == name), None)
    if position is not None and doctree is not None:
        here, root = contents[position], _finished(build, app, name, context["body"])
        context["body"] = inner_html(root)
        build.articles[name] = Article(here.entry, here.number, here.title, context["body"])
        context["here"] = here
        context["before"] = contents[position - 1] if position else None
        context["after"] = contents[position + 1] if position + 1 < len(contents) else None
        context["sections"] = [
            (h2.getparent().get("id"), text_of(h2).removesuffix("#"))
            for h2 in root.xpath("section/section[@id]/h2")
        ]
    if name == "genindex":
        context["index"] = index_of(build.in_order())
    context["has_index"] = any(page.metadata.get("glossary") for page in book.pages.values())
    context["contents"] = contents
    listing = (each for each in book.project.documents if each.docname in app.env.titles)
    trees = (tree for document in listing for tree in document.subtrees)
    context["elsewhere"] = [e for tree in trees for e in tree.items if isinstance(e, UrlItem)]
    context["book"] = book.project
    context["downloads"] = [each for each in book.downloads if each.docname in ("", name)]
    for assets in ("css_files", "script_files"):
        context[assets] = [
            each for each in context[assets] if _is_needed(each, context.get("body", ""))
        ]


def _finished(build: Build, app: Sphinx, docname: str, body: str) -> HtmlElement:
    root = parse_foreign(body)
    refuse_uncut_solutions(build, docname, root)
    reshape(root, ON_SITE)
    polish(root, {copy: Path(app.srcdir, source) for source, copy in app.builder.images.items()})
    mark_mentions(root)
    copy_media(build.book, docname, root, Path(app.outdir))
    return root


def _is_needed(asset: Any, body: str) -> bool:
    file = str(asset.filename or "")
    return not _NOT_NEEDED.match(file) and all(
        marker in body for name, marker in _NEEDED_ONLY_WITH.items() if name in file
    )


def _entrance(app: Sphinx) -> list[tuple[str, dict[str, Any], str]]:
    return [] if "index" in app.env.all_docs else [("index", {}, "entrance.html")]


def install(app: Sphinx, build: Build) -> None:
    app.connect("html-page-context", partial(_page_context, build), priority=LAST)
    app.connect("html-collect-pages", _entrance)

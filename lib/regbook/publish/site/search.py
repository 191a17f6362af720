"""The search index: each section's text, and the terms and functions that it teaches.

It is a script, because a page opened from disk may not fetch a file.
"""

import json
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from urllib.parse import quote

from lxml.html import HtmlElement
from sphinx.application import Sphinx

from regbook.publish.articles.article import Article
from regbook.publish.articles.markup import parse, text_of
from regbook.publish.articles.parts import Part
from regbook.publish.elements.glossary import all_terms
from regbook.publish.elements.registry import IN_SEARCH, reshape
from regbook.publish.site.context import Build

_NOT_SEARCHED = f"//script | //style | //figure//table | //details[not({Part.DROPDOWN.test})]"


@dataclass(frozen=True)
class _Section:
    address: str
    heading: str
    text: str
    code: str
    taught: tuple[str, ...]  # anchors of glossary terms
    functions: tuple[str, ...]


@lru_cache(maxsize=256)  # a preview changes one article at a time
def _sections(article: Article) -> list[_Section]:
    root = parse(article.html)
    for element in root.xpath(_NOT_SEARCHED):
        element.drop_tree()
    reshape(root, IN_SEARCH)
    page = f"{quote(article.entry.docname)}.html"
    found = []
    # Innermost first, each removed once read, so that no text is in two results.
    for section in reversed(root.xpath("//section[h1 or h2 or h3]")):
        is_whole_page = section.find("h1") is not None
        found.append(_section(section, page if is_whole_page else f"{page}#{section.get('id')}"))
        section.drop_tree()
    return found[::-1]


def _section(section: HtmlElement, address: str) -> _Section:
    mentions = " ".join(section.xpath(".//*[not(self::a)]/@data-index")).split()
    taught = [term.get("id") for term in Part.TAUGHT.within(section)]
    heading, *code = parts = [section.xpath("h1 | h2 | h3")[0], *section.iter("pre")]
    for part in parts:
        part.drop_tree()
    source = " ".join(map(text_of, code))
    return _Section(
        address, text_of(heading), text_of(section), source, tuple(taught), tuple(mentions)
    )


def search_index(build: Build) -> list[dict[str, object]]:
    names = {term.anchor: term.names for term in all_terms(build.book)}
    introduced: set[str] = set()
    records: list[dict[str, object]] = []
    for article in build.in_order():
        for section in _sections(article):
            functions = [
                name for name in section.functions if article.number and name not in introduced
            ]
            introduced.update(functions)
            terms = [name for anchor in section.taught for name in names.get(anchor, ())]
            fields = {"address": section.address, "page": article.title, "heading": section.heading}
            records.append(
                {**fields, "text": section.text, "code": section.code, "teaches": terms + functions}
            )
    return records


def _write_index(build: Build, app: Sphinx, exception: Exception | None) -> None:
    if exception is None:
        records = json.dumps(search_index(build), ensure_ascii=False, separators=(",", ":"))
        script = f"window.searchIndex = {records};\n"
        Path(app.outdir, "searchindex.js").write_text(script, encoding="utf-8")


def install(app: Sphinx, build: Build) -> None:
    app.connect("build-finished", partial(_write_index, build))

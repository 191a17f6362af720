"""The book's index: where each glossary term and each library function is used."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from lxml.html import HtmlElement

from regbook.publish.articles.article import Article
from regbook.publish.articles.markup import parse, text_of
from regbook.publish.articles.parts import Part

_FUNCTION = re.compile(
    r"\b(?:smf?|rb|stats)\.[a-zA-Z_]\w+(?=\(|$)"
    r"|\b(?:[A-Z][a-z]+)+(?:[A-Z]\w*|OLS|CV)(?=[(.]|$)|\b(?:IV2SLS|MNLogit)\b"
)
_INDEXED = (
    f"(//a[span[{Part.TERM.test}]] | //p/code | //div[{Part.CODE.test}])"
    f"[not(ancestor::details or ancestor::*[{Part.QUESTION.test}])]"
)
_MOST_FUNCTION_MENTIONS = 3  # the first chapters that use it


@dataclass(frozen=True)
class Mention:
    docname: str
    anchor: str
    section: str  # its number, such as 5.2
    is_main: bool


def mark_mentions(article: HtmlElement) -> None:
    """Give `data-index` and an id to each place that the index points to."""
    seen: set[str] = set()
    serial = 0
    for element in article.xpath(_INDEXED):
        if element.tag == "a":
            entries = [element.get("href").partition("#")[2]]
        else:
            entries = [
                name
                for name in dict.fromkeys(_FUNCTION.findall(element.text_content()))
                if name not in seen
            ]
            seen.update(entries)
        if entries:
            serial += 1
            element.set("data-index", " ".join(entries))
            element.set("id", element.get("id") or f"mention-{serial}")


type _Names = list[tuple[str, str]]  # a term's anchors and names, the usual one first


@lru_cache(maxsize=1024)  # the site and each printed book have an index
def _found_in(article: Article) -> tuple[list[_Names], list[tuple[str, Mention]]]:
    root, defined, mentioned = parse(article.html), [], []
    for definition in root.xpath(f"//dl[{Part.GLOSSARY.test}]/dd"):
        terms = takewhile(lambda each: each.tag == "dt", definition.itersiblings(preceding=True))
        defined.append([(term.get("id"), text_of(term)) for term in terms][::-1])
    for element in root.xpath("//@data-index/parent::*") if article.number else ():
        numbers = element.xpath(f"ancestor::section/*/span[{Part.SECTION_NUMBER.test}]")
        number = text_of(numbers[-1]) if numbers else article.number
        is_main = Part.TAUGHT.marks(element.getparent())
        mention = Mention(article.entry.docname, element.get("id"), number, is_main)
        mentioned += [(entry, mention) for entry in element.get("data-index").split()]
    return defined, mentioned


def index_of(articles: Sequence[Article]) -> dict[str, list[Mention]]:
    """Each entry with its mentions, in alphabetical order. A term's other names are entries too."""
    mentions: dict[str, list[Mention]] = defaultdict(list)
    names: list[_Names] = []
    for defined, mentioned in map(_found_in, articles):
        names += defined
        for entry, mention in mentioned:
            mentions[entry].append(mention)
    index = {
        name: found[:_MOST_FUNCTION_MENTIONS]
        for name, found in mentions.items()
        if not name.startswith("term-")
    }
    order = {article.entry.docname: position for position, article in enumerate(articles)}
    for terms in names:
        found = sorted(
            (each for anchor, _ in terms for each in mentions[anchor]),
            key=lambda each: order[each.docname],
        )
        for position, (_, name) in enumerate(terms):
            index[name] = [each for each in found if each.is_main or position == 0]
    return {name: index[name] for name in sorted(index, key=str.casefold) if index[name]}

"""Cross-references: a chapter is called a chapter, and what is not in this edition is named."""

import re
from functools import lru_cache
from urllib.parse import unquote

from docutils import nodes
from sphinx import addnodes
from sphinx.util import docname_join

from regbook.publish.articles.markup import parse
from regbook.publish.audience.book import Book
from regbook.publish.elements.glossary import all_terms
from regbook.publish.site.context import Tree
from regbook.publish.site.upstream import is_target
from regbook.publish.source.unlisted import titles_by_target

_KINDS = {
    "fig": "a figure in ",
    "tab": "a table in ",
    "eq": "an equation in ",
    "ex": "an exercise in ",
}


def link_to_html_anchors(tree: Tree) -> None:
    """`[words](#name)` may lead to an `<a id="name">`, of which Sphinx knows nothing."""
    if links := [each for each in tree.all(addnodes.pending_xref) if each["reftype"] == "myst"]:
        markup = "".join(raw.astext() for raw in tree.all(nodes.raw))
        anchors = set(parse(markup).xpath("//@id | //a/@name"))
        for link in links:
            if (name := unquote(link["reftarget"])) in anchors:
                words = link[0].children or [nodes.Text(name)]
                link.replace_self(nodes.reference("", "", *words, refid=name))


def name_what_is_absent(tree: Tree) -> None:
    for reference in tree.all(addnodes.pending_xref):
        name = reference["reftarget"]
        page = docname_join(reference.get("refdoc", tree.docname), name)
        is_there = is_target(tree.env, name) or {name, page} & tree.env.all_docs.keys()
        if not is_there and reference.get("refdomain") != "cite":
            words = _stand_in(tree, reference, [name.lower(), page.lower()])
            if words is not None:
                reference.parent.replace(reference, nodes.Text(words))


def _stand_in(tree: Tree, reference: addnodes.pending_xref, targets: list[str]) -> str | None:
    """The words that take a reference's place, if what it names is known."""
    words, is_term = reference.astext(), reference["reftype"] == "term"
    has_own_words = reference.get("refexplicit") and not re.search(r"%s|\{number\}", words)
    if secret := next(filter(None, map(tree.book.secrets.get, targets)), None):
        if not secret.is_solution:
            name = reference["reftarget"]
            message = f"{name} is in {secret.place}, so a published page cannot refer to it"
            tree.report("error", reference, message, name.rpartition("/")[2])
        return words if has_own_words else "the solution"
    if is_term and targets[0] in _terms(tree.book):  # with no glossary page
        return words
    if title := next(filter(None, map(_unlisted(tree.book).get, targets)), None):
        kind = _KINDS.get(targets[0].partition("-")[0], "")
        return words if has_own_words or is_term else f"{kind}“{title}” (not in this edition)"
    return None


@lru_cache(maxsize=1)
def _terms(book: Book) -> set[str]:
    return {name.lower() for term in all_terms(book) for name in term.names}


@lru_cache(maxsize=1)
def _unlisted(book: Book) -> dict[str, str]:
    return titles_by_target(book.project)


def name_chapters(tree: Tree) -> None:
    for reference in tree.all(addnodes.number_reference):
        for text in list(reference.findall(nodes.Text)):
            if re.fullmatch(r"Section \d+", text):
                text.parent.replace(text, nodes.Text(text.replace("Section", "Chapter")))

"""The glossary. A chapter defines its terms in its front matter; `{book-glossary}` gathers them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from docutils import nodes
from docutils.statemachine import StringList
from sphinx import addnodes
from sphinx.domains.std import Glossary

from regbook.publish.articles.parts import Part
from regbook.publish.audience.book import Book
from regbook.publish.elements.element import Element, bold_in_notebook, bold_in_print
from regbook.publish.site.context import BookDirective, Tree
from regbook.publish.source.model import Page
from regbook.publish.source.roles import read_passage


@dataclass(frozen=True)
class Term:
    names: tuple[str, ...]  # the usual name first
    definition: str
    docname: str

    @property
    def anchor(self) -> str:
        return nodes.make_id(f"taught-{self.names[0].encode('ascii', 'namereplace').decode()}")


def terms_of(page: Page) -> Iterator[Term]:
    for names, definition in (page.metadata.get("glossary") or {}).items():
        text = read_passage(page.file, " ".join(str(definition).split()), 1)
        filled = text.fill(dict.fromkeys(text.expressions, ""))
        yield Term(tuple(name.strip() for name in str(names).split(";")), filled, page.docname)


def all_terms(book: Book) -> list[Term]:
    terms = [term for page in book.pages.values() for term in terms_of(page)]
    return sorted(terms, key=lambda term: term.names[0].casefold())


class _BookGlossary(BookDirective, Glossary):
    def make(self) -> list[nodes.Node]:
        lines = []
        for term in all_terms(self.build.book):
            where = f"(See {{ref}}`{term.anchor}`)"
            lines += [*term.names, f"  {term.definition} {where}", ""]
        self.content = StringList(lines, self.env.doc2path(self.env.docname))
        return Glossary.run(self)


def mark_where_taught(tree: Tree) -> None:
    """A term's first `{term}` on the page that defines it is where the book teaches it."""
    page = tree.book.pages.get(tree.docname)
    uses = [use for use in tree.all(addnodes.pending_xref) if use["reftype"] == "term"]
    for term in terms_of(page) if page else ():
        names = {name.casefold() for name in term.names}
        first = next((use for use in uses if use["reftarget"].casefold() in names), None)
        if first is None:
            message = f"the glossary defines {term.names[0]!r}, but no {{term}} here teaches it"
            tree.build.findings.error(term.docname, 1, message, term.names[0])
            continue
        taught = nodes.inline(classes=[Part.TAUGHT.value], ids=[term.anchor])
        first.parent.replace(first, taught)
        taught += first
        labels: Any = tree.env.get_domain("std")
        labels.note_hyperlink_target(term.anchor, term.docname, term.anchor, _section_title(taught))


def _section_title(node: nodes.Element) -> str:
    """The body of an exercise is a section too, but has no title."""
    is_titled = isinstance(node, nodes.section) and isinstance(node[0], nodes.title)
    return node[0].astext() if is_titled or node.parent is None else _section_title(node.parent)


ELEMENT = Element(
    directives={"book-glossary": _BookGlossary},
    gathers=True,
    in_notebook={Part.TAUGHT: bold_in_notebook},
    in_print={Part.TAUGHT: bold_in_print},
)

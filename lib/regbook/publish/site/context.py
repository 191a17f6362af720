"""What every part of the Sphinx extension is handed."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

from docutils import nodes
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective

from regbook.publish.articles.article import Article
from regbook.publish.audience.book import Book
from regbook.publish.messages.findings import Findings
from regbook.publish.messages.problems import Severity

# Where our listeners stand among those of other extensions.
FIRST, LAST = 1, 950


@dataclass(frozen=True, eq=False)
class Build:
    """The book, and the two things that a build adds to."""

    book: Book
    findings: Findings
    articles: dict[str, Article] = field(default_factory=dict)

    def in_order(self) -> tuple[Article, ...]:
        names = (entry.docname for entry in self.book.project.entries)
        return tuple(self.articles[name] for name in names if name in self.articles)


@dataclass(frozen=True)
class Tree:
    """One page, as docutils holds it."""

    build: Build
    env: BuildEnvironment
    docname: str
    document: nodes.document

    @property
    def book(self) -> Book:
        return self.build.book

    def all[Node: nodes.Node](self, kind: type[Node]) -> list[Node]:
        return list(self.document.findall(kind))

    def report(self, severity: Severity, node: nodes.Node, message: str, quoting: str = "") -> None:
        # Sphinx sets the line of a picture or a caption to 0, so ask what holds it.
        while not node.line and node.parent is not None:
            node = node.parent
        self.build.findings.report(severity, self.docname, node.line, message, quoting)


class Mistake(Exception):
    """One of our directives is misused, which always fails the build."""


class BookDirective(SphinxDirective):
    build: ClassVar[Build]

    @classmethod
    def of(cls, build: Build) -> type[BookDirective]:
        return type(cls.__name__, (cls,), {"build": build})

    def run(self) -> list[nodes.Node]:
        try:
            return self.make()
        except Mistake as mistake:
            self.report("error", str(mistake))
            return []

    def make(self) -> list[nodes.Node]:
        raise NotImplementedError

    def report(self, severity: Severity, message: str) -> None:
        # An included file has lines of its own.
        file = Path(self.state.document["source"]).relative_to(self.env.srcdir, walk_up=True)
        self.build.findings.report(severity, file.as_posix(), self.lineno, message)

    def inline(self, text: str, line: int | None = None) -> list[nodes.Node]:
        return self.state.inline_text(text, line or self.lineno)[0]

"""An article, and the finished site that the other editions are given."""

from dataclasses import dataclass
from pathlib import Path

from regbook.publish.audience.book import Book
from regbook.publish.messages.findings import Findings
from regbook.publish.project.contents import Entry


@dataclass(frozen=True)
class Article:
    """A page's finished HTML, without the site around it. Every edition starts from these."""

    entry: Entry
    number: str  # "3", or nothing for an unnumbered page
    title: str
    html: str


@dataclass(frozen=True, eq=False)
class Site:
    book: Book
    findings: Findings
    articles: tuple[Article, ...]  # in the order of the contents
    folder: Path  # what is published; scratch files may go beside it

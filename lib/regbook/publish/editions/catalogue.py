"""The editions, by the names that `--only` takes."""

from collections.abc import Callable
from dataclasses import dataclass

from regbook.publish.articles.article import Site
from regbook.publish.audience.book import Book, Download
from regbook.publish.editions.notebooks import edition as notebooks
from regbook.publish.editions.pdf import names
from regbook.publish.editions.slides import edition as slides
lazy from regbook.publish.editions.pdf.edition import write_book, write_for_print


@dataclass(frozen=True)
class Edition:
    name: str
    downloads: Callable[[Book], list[Download]]  # what pages may link to; asked before they run
    write: Callable[[Site], None]


# The lambdas keep Typst unloaded in a build that prints nothing.
EDITIONS = {
    "pdf": Edition("PDF", names.book_downloads, lambda site: write_book(site)),
    "print": Edition("handouts", names.print_downloads, lambda site: write_for_print(site)),
    "notebooks": Edition("notebooks", notebooks.downloads, notebooks.write),
    "slides": Edition("slides", slides.downloads, slides.write),
}

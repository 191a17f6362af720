"""What the printed files are called, and which pages link to them."""

from regbook.publish.audience.book import Book, Download

BOOK = "book.pdf"
SOLUTIONS, NOTES = "solutions.pdf", "instructor.pdf"  # beside the site, not in it
_PAPER_NAMES = {"a4": "A4", "us-letter": "US Letter"}


def other_paper(paper: str) -> str:
    return next(name for name in _PAPER_NAMES if name != paper)


def other_paper_path(paper: str) -> str:
    return f"book-{other_paper(paper)}.pdf"


def handout_path(docname: str) -> str:
    return f"{docname}.pdf" if f"{docname}.pdf" != BOOK else "book-handout.pdf"


def book_downloads(book: Book) -> list[Download]:
    return [Download(f"PDF, {_PAPER_NAMES[book.project.settings.paper]}", BOOK)]


def print_downloads(book: Book) -> list[Download]:
    paper = book.project.settings.paper
    chapters = [entry.docname for entry in book.project.entries if entry.depth == 1]
    handouts = [Download("Handout", handout_path(name), name) for name in chapters]
    return [
        Download(f"PDF, {_PAPER_NAMES[other_paper(paper)]}", other_paper_path(paper)),
        *handouts,
    ]

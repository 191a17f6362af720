"""Author-year citations as economists write them: in round brackets, with no label in the list."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
lazy from pybtex.backends.plaintext import Backend
lazy from pybtex.plugin import register_plugin as register_with_pybtex
lazy from sphinxcontrib.bibtex.plugin import register_plugin

from regbook.publish.audience.book import Book
from regbook.publish.site.context import Tree
lazy from regbook.publish.site.bibliography_style import AuthorYear, RoundBrackets

_WORKS = "```{rubric} Works cited in this book\n```\n\n```{bibliography}\n```"
_ROUND = "author_year_round"


def _configure(app: Sphinx, config: Config) -> None:
    if getattr(config, "bibtex_bibfiles", None):
        # Otherwise pybtex reads every installed package's entry points for each citation.
        register_with_pybtex("pybtex.backends", "plaintext", Backend, force=True)
    if getattr(config, "bibtex_reference_style", "") == "author_year":
        register_plugin("sphinxcontrib.bibtex.style.referencing", _ROUND, RoundBrackets, force=True)
        config.bibtex_reference_style = _ROUND
        if config.bibtex_default_style == "alpha":  # the default
            register_with_pybtex("pybtex.style.formatting", "author_year", AuthorYear, force=True)
            config.bibtex_default_style = "author_year"


def drop_labels(tree: Tree) -> None:
    if getattr(tree.env.config, "bibtex_reference_style", "") == _ROUND:
        for citation in tree.all(nodes.citation):
            if isinstance(citation[0], nodes.label):
                citation.pop(0)


def closing_bibliography(book: Book, docname: str) -> str:
    """If the contents have no bibliography, the cited works close the last page."""
    project, pages = book.project, book.pages.values()
    is_last = docname == project.entries[-1].docname and len(pages) == len(project.entries)
    has_works = project.option("bibtex_bibfiles") or project.option(
        "sphinx", "config", "bibtex_bibfiles"
    )
    if not (is_last and has_works) or any(page.has("bibliography") for page in pages):
        return ""
    prose = "".join(passage.text for page in pages for passage in page.passages)
    return _WORKS if "{cite" in prose and ".. bibliography::" not in prose else ""


def install(app: Sphinx, _: object) -> None:
    app.connect("config-inited", _configure)

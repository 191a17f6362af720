"""A Sphinx application for a book, configured as `jupyter-book build` would configure it."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from regbook.publish.articles.article import Site
from regbook.publish.articles.links import check_links
from regbook.publish.messages.problems import BookError
from regbook.publish.project.jupyter_book import schema_problems, sphinx_settings
from regbook.publish.site.context import Build
from regbook.publish.site.steps import install

_EXTENSION = "regbook.publish.extension"  # it does this module's work under `jupyter-book build`


def write_site(build: Build, workspace: Path) -> Site:
    with sphinx_for(build, workspace) as sphinx:
        sphinx.build()
    site = Site(build.book, build.findings, build.in_order(), workspace / "html")
    check_links(site)
    return site


@contextmanager
def sphinx_for(build: Build, workspace: Path) -> Iterator[Sphinx]:
    """The application writes the site to `workspace/html`, and its scratch files beside it."""
    project = build.book.project
    build.findings.add(*schema_problems(project))
    settings = sphinx_settings(project)
    settings["extensions"] = [name for name in settings["extensions"] if name != _EXTENSION]

    class Publisher(Sphinx):
        def preload_builder(self, name: str) -> None:
            """Sphinx calls this once it has set up the book's own extensions."""
            install(self, build)
            super().preload_builder(name)

    sphinx = None
    try:
        with patch_docutils(None), docutils_namespace():
            sphinx = Publisher(
                srcdir=project.root,
                confdir=None,
                outdir=workspace / "html",
                doctreedir=workspace / "doctrees",
                buildername="html",
                confoverrides=settings,
                status=None,
                warning=io.StringIO(),
            )
            yield sphinx
    except BookError:
        raise
    except Exception as error:  # any extension can raise anything
        origin = getattr(error, "orig_exc", None) or error
        said = error if isinstance(origin, ImportError) else origin  # which names the extension
        cause = f"Sphinx stopped: {type(origin).__name__}: {said}"
        build.findings.error(_page_in_hand(sphinx) if sphinx else "_config.yml", 0, cause)
        raise BookError(build.findings.problems) from error


def _page_in_hand(sphinx: Sphinx) -> str:
    return sphinx.env.temp_data.get("docname") or getattr(sphinx.builder, "current_docname", "")

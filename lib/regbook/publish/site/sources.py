"""A page's source still holds what was cut from it, so no page may offer or quote that file."""

from functools import partial
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.docutils import ReferenceRole
from sphinx.util.osutil import relative_uri

from regbook.publish.audience.book import Book
from regbook.publish.project.settings import CONFIG
from regbook.publish.site.context import LAST, Build, Tree

_HAS_SECRETS = "may hold what is withheld or removed"
_SOURCES = (".md", ".ipynb", ".rst", ".py")


def keep_private(tree: Tree) -> None:
    book, root = tree.book, tree.book.project.root
    downloads = tree.all(addnodes.download_reference)
    quoted = [root / file for file in tree.env.dependencies[tree.docname]]
    quoted += map(Path, tree.document.settings.record_dependencies.list)
    pictures = (image["uri"] for image in tree.all(nodes.image))
    quoted += (root / tree.env.relfn2path(uri)[0] for uri in pictures if uri.endswith(_SOURCES))
    private = {(root / file).resolve(): file for file in book.private_files if downloads or quoted}
    for link in downloads:
        if file := private.get(Path(tree.env.relfn2path(link["reftarget"])[1]).resolve()):
            docname = file.rpartition(".")[0]
            if docname in book.project.instructor_only:
                tree.report("error", link, f"{file} is for the instructor alone")
            else:
                tree.report("note", link, f"{file} {_HAS_SECRETS}, so only its notebook is offered")
            link.replace_self(_notebook_link(book, tree.docname, f"{docname}.ipynb", link.astext()))
    for path in quoted:
        if file := private.get(path.resolve()):
            message = f"this page includes {file}, which {_HAS_SECRETS}"
            tree.build.findings.error(tree.docname, 0, message, Path(file).name)


def _notebook_link(book: Book, docname: str, path: str, words: str) -> nodes.Node:
    if any(download.path == path for download in book.downloads):
        return nodes.reference("", words, refuri=relative_uri(docname, path))
    return nodes.inline("", words)


class _NotebookRole(ReferenceRole):
    """`{nb-download}` leads to the clean notebook, in a build that makes one."""

    def __init__(self, book: Book) -> None:
        self._book = book

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        path, _ = self.env.relfn2path(self.target)
        return [_notebook_link(self._book, self.env.docname, path, self.title)], []


def _refuse_copied_sources(build: Build, app: Sphinx, config: Config) -> None:
    root = build.book.project.root
    for setting in ("html_extra_path", "html_static_path"):
        for folder in config[setting]:
            for file in build.book.private_files:
                path = (root / file).resolve()
                if path.is_relative_to((root / folder).resolve()) and path.is_file():
                    message = f"{setting} would publish {file}, which {_HAS_SECRETS}"
                    build.findings.error(CONFIG, 0, message)


def install(app: Sphinx, build: Build) -> None:
    app.add_role("nb-download", _NotebookRole(build.book), override=True)
    app.connect("config-inited", partial(_refuse_copied_sources, build), priority=LAST)

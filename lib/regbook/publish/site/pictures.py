"""Pictures that Sphinx would miss: with a space in the file's name, or written in HTML."""

import os
import shutil
from pathlib import Path
from urllib.parse import unquote

from docutils import nodes
from lxml.html import HtmlElement

from regbook.publish.articles.links import site_path
from regbook.publish.audience.book import Book
from regbook.publish.site.context import Tree


def unquote_file_names(tree: Tree) -> None:
    for image in tree.all(nodes.image):
        name = unquote(image["uri"])
        if ":" not in name and Path(tree.env.relfn2path(name)[1]).is_file():
            image["uri"] = name


def copy_media(book: Book, docname: str, article: HtmlElement, site: Path) -> None:
    root = book.project.root
    for address in article.xpath("(//img | //video | //audio | //source)/@src"):
        path = site_path(docname, address)
        if path is None or path.startswith(("/", "..")) or path in book.private_files:
            continue
        if os.path.isfile(root / path) and (root / path).resolve().is_relative_to(root):  # noqa: PTH113
            (site / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(root / path, site / path)

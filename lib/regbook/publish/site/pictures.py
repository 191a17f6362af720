"""Pictures that Sphinx would miss: with a space in the file's name, or written in HTML."""

import os
import shutil
from pathlib import Path
from urllib.parse import unquote

from docutils import nodes
from lxml.html import HtmlElement

from regbook.publish.articles.links import site_path
from regbook.publish.articles.parts import Part
from regbook.publish.audience.book import Book
from regbook.publish.site.context import Tree


def find_files(tree: Tree) -> None:
    for image in tree.all(nodes.image):
        name = unquote(image["uri"])
        if ":" in name:
            continue
        if os.path.isfile(tree.env.relfn2path(name)[1]):  # noqa: PTH113
            image["uri"] = name
        elif not name.endswith(".*"):
            image["classes"].append(Part.UNRESOLVED.value)


def copy_media(book: Book, docname: str, article: HtmlElement, site: Path) -> None:
    root = book.project.root
    for address in article.xpath("(//img | //video | //audio | //source)/@src"):
        path = site_path(docname, address)
        if path is None or path.startswith(("/", "..")) or path in book.private_files:
            continue
        if os.path.isfile(root / path) and (root / path).resolve().is_relative_to(root):  # noqa: PTH113
            (site / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(root / path, site / path)

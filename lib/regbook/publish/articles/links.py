"""Where the links in a book's articles lead."""

import os
import posixpath
from urllib.parse import unquote, urlsplit

from regbook.publish.articles.article import Site
from regbook.publish.articles.markup import parse
from regbook.publish.articles.parts import Part


def site_path(docname: str, address: str) -> str | None:
    """The file that an address on a page names, from the site's root. None if it is outside."""
    try:
        parts = urlsplit(address)
    except ValueError:
        return None
    if parts.scheme or parts.netloc:
        return None
    if not parts.path:
        return f"{docname}.html"
    return posixpath.normpath(posixpath.join(posixpath.dirname(docname), unquote(parts.path)))


def link_target(docname: str, address: str) -> tuple[str, str] | None:
    """The page and the id that a link leads to, if it leads to a page."""
    path = site_path(docname, address)
    if path is None or not path.endswith(".html") or path.startswith(("_", "..")):
        return None
    return path.removesuffix(".html"), unquote(urlsplit(address).fragment)


def check_links(site: Site) -> None:
    """Sphinx knows nothing of the links and pictures that authors write in HTML."""
    roots = {article.entry.docname: parse(article.html) for article in site.articles}
    anchors = {name: {"", "top", *root.xpath("//@id | //a/@name")} for name, root in roots.items()}
    for docname, root in roots.items():
        for element in root.xpath("//a[@href] | //img[@src]"):
            address = element.get("href", element.get("src"))
            path, target = site_path(docname, address), link_target(docname, address)
            if target and target[0] in anchors:
                is_sound = target[1] in anchors[target[0]]
            else:
                is_sound = path is None or not _is_ours(path) or _exists(site, path)
            if not (is_sound or Part.UNRESOLVED.within(element)):
                what = "link" if element.tag == "a" else "picture"
                message = f"the {what} leads to {unquote(address)}, which is not in the book"
                site.findings.warning(docname, 0, message, unquote(address))


def _is_ours(path: str) -> bool:
    """The host may hold more than the book."""
    return not path.startswith(("/", ".."))


def _exists(site: Site, path: str) -> bool:
    is_promised = any(download.path == path for download in site.book.downloads)
    return is_promised or os.path.exists(site.folder / path)  # noqa: PTH110

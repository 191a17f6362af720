"""The pages that `_toc.yml` leaves out, to which the others may still refer."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from regbook.publish.messages.problems import BookError
from regbook.publish.project.contents import Entry
from regbook.publish.project.opening import Project
from regbook.publish.project.settings import Settings
from regbook.publish.source.pages import read_page
from regbook.shipped import book_folder

_NOT_SOURCES = ("_build", "node_modules", "site-packages")


def titles_by_target(project: Project) -> dict[str, str]:
    """The title of the unlisted page that holds each label, term and page name."""
    listed = {entry.file for entry in project.entries}
    places = [(project.root, project.root)]
    # An instructor may delete the files of the shipped chapters that a course drops.
    if any(file.startswith("book/") and (book_folder() / file).is_file() for file in listed):
        places.insert(0, (book_folder(), book_folder() / "book"))
    titles: dict[str, str] = {}
    for root, folder in places:
        for file in sorted(set(_files(root, folder)) - listed):
            entry = Entry(file.rpartition(".")[0], file, "", 0)
            if entry.docname not in project.instructor_only:
                with suppress(BookError, OSError):
                    titles |= _titles(root, entry, (root / file).stat().st_mtime_ns)
    return titles


@lru_cache(maxsize=1024)  # a preview asks after every edit
def _titles(root: Path, entry: Entry, modified: int) -> dict[str, str]:
    page = read_page(Project(root, {}, Settings(), (entry,)), entry)
    return dict.fromkeys(page.targets, page.title or entry.file)


def _files(root: Path, folder: Path) -> Iterator[str]:
    for top, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if name[0] != "." and name not in _NOT_SOURCES]
        pages = (Path(top, file) for file in files if file.endswith((".md", ".ipynb")))
        yield from (page.relative_to(root).as_posix() for page in pages)

"""Which data may be published: what the published pages use, and nothing else."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from regbook.data.catalogue import CATALOGUE, DataSet, read_catalogue
from regbook.publish.audience.book import Book, ExecutedPage
from regbook.publish.source.model import within
from regbook.shipped import book_folder

_LOADED = re.compile(r"""\bload\(\s*["']([^"'\n]+)["']""")
_QUOTED = re.compile(r"""["']([^"'\n]+)["']""")


@dataclass(frozen=True)
class UsedSet:
    data_set: DataSet
    pages: list[str]
    file: str | None  # its name under data/, or nothing if it lies elsewhere


@dataclass(frozen=True)
class PublicData:
    catalogue: Path
    sets: list[UsedSet]
    files: dict[str, Path]  # the sets' and the others, by their names under data/
    outside: list[tuple[str, int, str]]  # a page, a line, and a link out of data/ that it reads


def public_data(book: Book) -> PublicData:
    """Waits for every page to run."""
    own = book.project.root / "data"
    folder = own if (own / CATALOGUE).is_file() else book_folder() / "data"
    pages = [book.executed(name) for name in book.pages]
    reads = [
        (page.page.docname, step.line, Path(file))
        for page in pages
        for step, result in page.results.items()
        for file in sorted(result.files_read)
    ]
    names = {page.page.docname: set(_names(page)) for page in pages}
    resolved = {(docname, path.resolve()) for docname, _, path in reads}
    sets = []
    for data_set in read_catalogue(folder).values():
        name, real = _name_under(folder, data_set.path), data_set.path.resolve()
        spellings = {data_set.name, name, f"data/{name}"}
        if users := [page for page in names if (page, real) in resolved or names[page] & spellings]:
            sets.append(UsedSet(data_set, users, name if _stays_in(folder, real) else None))
    files = {used.file: used.data_set.path for used in sets if used.file}
    outside = []
    for docname, line, path in reads:
        if (name := _name_under(own, path)) and path.is_file():
            if not _stays_in(own, path):
                outside.append((docname, line, f"data/{name}"))
            elif path.resolve() != (own / CATALOGUE).resolve():
                files[name] = path
    return PublicData(folder / CATALOGUE, sets, files, outside)


def _names(executed: ExecutedPage) -> Iterator[str]:
    """What the page tells its reader to load. A word in a sentence is not enough."""
    page, exercises = executed.page, executed.page.lines_of("exercise")
    for line, code in page.code_spans:
        yield from _LOADED.findall(code)
        if within(line, exercises):
            yield from (code, *_QUOTED.findall(code))
    for cell in page.cells:
        if not executed.was_run or "skip-execution" in cell.tags:
            yield from _LOADED.findall(cell.code)


def _name_under(folder: Path, path: Path) -> str | None:
    path = Path(os.path.normpath(path))
    base = next((base for base in (folder, folder.resolve()) if path.is_relative_to(base)), None)
    return path.relative_to(base).as_posix() if base else None


def _stays_in(folder: Path, path: Path) -> bool:
    return path.resolve().is_relative_to(folder.resolve()) and path.is_file()

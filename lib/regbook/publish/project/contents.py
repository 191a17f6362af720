"""`_toc.yml`: which pages the book has, and in what order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import takewhile
from pathlib import Path

from sphinx_external_toc.api import Document, FileItem, GlobItem, SiteMap, TocTree, UrlItem
from sphinx_external_toc.parsing import MalformedError, parse_toc_data

from regbook.publish.messages.problems import BookError, Problem
from regbook.publish.project.files import parse_yaml, read_source

TOC = "_toc.yml"


@dataclass(frozen=True)
class Entry:
    """A page in the contents. The front page has depth 0, a chapter 1, its sections 2."""

    docname: str
    file: str
    part: str
    depth: int
    title: str = ""  # if the contents give it another than its own


class Contents:
    def __init__(self, root: Path, suffixes: tuple[str, ...]) -> None:
        self._root, self._suffixes = root, suffixes
        self._text = read_source(root, TOC)
        try:
            self._listed = parse_toc_data(parse_yaml(self._text, TOC))
        except MalformedError as error:
            raise BookError.at(TOC, str(error)) from error
        self.problems: list[Problem] = []
        self.documents: dict[str, Document] = {}  # with patterns and suffixes resolved
        self.entries = tuple(self._walk(self._listed.root, "", 0))

    def _walk(self, listed: Document, part: str, depth: int) -> Iterator[Entry]:
        file = self._file(listed.docname)
        if file is None:
            lines = enumerate(self._text.splitlines(), 1)
            line = next((number for number, text in lines if listed.docname in text), 0)
            message = f"{listed.docname} is listed, but there is no such file"
            if listed.subtrees or not depth:
                raise BookError.at(TOC, message, line)
            self.problems.append(Problem(TOC, line, message, "warning"))
            return
        docname = file.removesuffix(next(each for each in self._suffixes if file.endswith(each)))
        document = self.documents[docname] = Document(docname, title=listed.title)
        yield Entry(docname, file, part, depth, listed.title or "")
        for tree in listed.subtrees:
            items: list[GlobItem | FileItem | UrlItem] = []
            for item in self._items(tree):
                if isinstance(item, UrlItem):
                    items.append(item)
                elif below := list(
                    self._walk(item, part if depth else tree.caption or "", depth + 1)
                ):
                    items.append(FileItem(below[0].docname))
                    yield from below
            document.subtrees.append(replace(tree, items=items, reversed=False))

    def _items(self, tree: TocTree) -> list[Document | UrlItem]:
        items: list[Document | UrlItem] = []
        for item in tree.items:
            if isinstance(item, GlobItem):
                items += map(Document, self._matching(item))
            else:
                items.append(self._listed[item] if isinstance(item, FileItem) else item)
        return items[::-1] if tree.reversed else items

    def _matching(self, pattern: str) -> list[str]:
        names = {
            path.relative_to(self._root).as_posix().removesuffix(suffix)
            for suffix in self._suffixes
            for path in self._root.glob(pattern + suffix)
        }
        listed = set(map(self._file, self._listed))
        return sorted(name for name in names if self._file(name) not in listed)

    def _file(self, name: str) -> str | None:
        files = (name, *(name + suffix for suffix in self._suffixes))
        found = (f for f in files if f.endswith(self._suffixes) and (self._root / f).is_file())
        return next(found, None)


def pages_under(names: Sequence[str], entries: Sequence[Entry], setting: str) -> frozenset[str]:
    """The pages of those names and the ones nested under them. A slip here would publish them."""
    return frozenset(page for name in names for page in _chapter(name, entries, setting))


def _chapter(name: str, entries: Sequence[Entry], setting: str) -> list[str]:
    names = [entry.docname for entry in entries]
    places = (i for i, entry in enumerate(entries) if name in (entry.docname, entry.file))
    if (start := next(places, None)) is None:
        near = [each for each in names if each.endswith(f"/{name}")]
        near += get_close_matches(name, names)
        hint = f"; did you mean {near[0]}?" if near else ""
        raise BookError.at("_config.yml", f"{setting} names {name}, which is not in {TOC}{hint}")
    below = takewhile(lambda entry: entry.depth > entries[start].depth, entries[start + 1 :])
    return [names[start], *(entry.docname for entry in below)]


def site_map(documents: Sequence[Document], apart: frozenset[str], *, keep: bool) -> SiteMap:
    """The contents without the pages `apart`. If kept, they come last, and move no number."""
    kept = [
        replace(document, subtrees=list(_without(document.subtrees, apart)))
        for document in documents
        if keep or document.docname not in apart
    ]
    if last := [FileItem(each.docname) for each in kept if each.docname in apart]:
        kept[0].subtrees.append(TocTree(list(last)))
    result = SiteMap(kept[0])
    result.update({document.docname: document for document in kept})
    return result


def _without(trees: list[TocTree], names: frozenset[str]) -> Iterator[TocTree]:
    for tree in trees:
        if items := [each for each in tree.items if isinstance(each, UrlItem) or each not in names]:
            yield replace(tree, items=items)

"""The Typst source of each printed document: the book, a chapter's handout, the solutions."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from regbook.publish.articles.index import Mention, index_of
from regbook.publish.editions.pdf.typesetter import Chapter, anchor_name
from regbook.publish.project.opening import Project
from regbook.publish.typst_source import array, boolean, string

_TEMPLATES = (
    Path(__file__).parents[2] / "maths/formulas.typ",
    Path(__file__).with_name("template.typ"),
)
_ROMAN = ((10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I"))
INDEX_PAGE = "genindex"


@dataclass(frozen=True)
class Printer:
    project: Project
    paper: str

    def whole_book(self, chapters: Sequence[Chapter]) -> str:
        pieces = [self._cover(), '#pagebreak(to: "odd")']
        pieces.append(self._headed("Contents", "contents", "#contents()"))
        numbered_parts = 0
        for part, group in groupby(chapters, key=lambda chapter: chapter.article.entry.part):
            members = list(group)
            if part:
                numbered_parts += bool(members[0].article.number)
                number = f"Part {_roman(numbered_parts)}" if members[0].article.number else ""
                pieces.append(f"#part({string(number)}, {string(part)})")
            pieces.append(f"#[#set heading(offset: {int(bool(part))})\n{self._chapters(members)}]")
        pieces += [self._appendix(chapters), index := self._index(chapters)]
        return self._document(self.project.title, chapters, pieces, has_index=bool(index))

    def handout(self, chapters: Sequence[Chapter]) -> str:
        """A chapter, with any pages nested under it, then its solutions."""
        title = f"{self.project.title}: {chapters[0].article.title}"
        return self._document(title, chapters, [self._chapters(chapters, with_solutions=True)])

    def for_instructor(self, subject: str, chapters: Sequence[Chapter]) -> str:
        title = f"{self.project.title}: {subject}, for the instructor"
        return self._document(title, chapters, [self._chapters(chapters, with_solutions=True)])

    def _document(
        self, title: str, chapters: Sequence[Chapter], pieces: list[str], *, has_index: bool = False
    ) -> str:
        present = {anchor_name(INDEX_PAGE)} if has_index else set()
        present = present.union(*(each.anchors for each in chapters))
        known = ",".join(f"{string(name)}: none" for name in sorted(present)) or ":"
        language = self.project.language.partition("-")[0][:3]
        settings = ", ".join(map(string, (title, self.project.author, self.paper, language)))
        template = "\n".join(file.read_text(encoding="utf-8") for file in _TEMPLATES)
        head = f"#let known = ({known})\n{template}\n#show: edition.with({settings})"
        return "\n".join([head, *pieces])

    def _cover(self) -> str:
        logo = Path(str(self.project.option("logo") or ""))
        printable = logo.suffix and (self.project.root / logo).is_file()
        picture = string(f"/html/_static/{logo.name}") if printable else "none"
        texts = ", ".join(
            map(string, (self.project.title, self.project.settings.subtitle, self.project.author))
        )
        return f"#cover({texts}, {picture})"

    def _chapters(self, chapters: Sequence[Chapter], *, with_solutions: bool = False) -> str:
        pieces = []
        for group in with_nested_pages(chapters):
            body = "\n\n".join(chapter.body for chapter in group)
            if with_solutions and (solutions := "".join(each.solutions for each in group)):
                body += _heading(2, "Solutions") + solutions
            pieces.append(
                self._headed(_numbered_title(group[0]), group[0].article.entry.docname, body)
            )
        return "\n".join(pieces)

    def _headed(self, title: str, name: str, body: str) -> str:
        arguments = ", ".join(map(string, (self.project.title, title, f"start of {name}")))
        return f"#with-running-head({arguments})[{body}]"

    def _appendix(self, chapters: Sequence[Chapter]) -> str:
        sections = [
            _heading(2, _numbered_title(each)) + each.solutions
            for each in chapters
            if each.solutions
        ]
        title = "Solutions to the exercises"
        body = _heading(1, title) + "".join(sections)
        return self._headed(title, "the solutions", body) if sections else ""

    def _index(self, chapters: Sequence[Chapter]) -> str:
        index = index_of([chapter.article for chapter in chapters])
        entries = [
            array([string(name), array(list(map(_mention, found)))])
            for name, found in index.items()
        ]
        heading = _heading(1, "Index", f"#anchor({string(anchor_name(INDEX_PAGE))})")
        body = (
            f"{heading}A page in bold is where the term is taught.\n#book-index({array(entries)})"
        )
        return self._headed("Index", "the index", body) if entries else ""


def _heading(depth: int, title: str, anchors: str = "") -> str:
    return f'\n#section({depth}, "", [{anchors}])[#{string(title)}]\n'


def _numbered_title(chapter: Chapter) -> str:
    return f"{chapter.article.number}\u2002{chapter.article.title}".strip()


def _mention(mention: Mention) -> str:
    return array([string(anchor_name(mention.docname, mention.anchor)), boolean(mention.is_main)])


def with_nested_pages(chapters: Sequence[Chapter]) -> list[list[Chapter]]:
    groups: list[list[Chapter]] = []
    for chapter in chapters:
        if chapter.article.entry.depth <= 1 or not groups:
            groups.append([])
        groups[-1].append(chapter)
    return groups


def _roman(number: int) -> str:
    value, letters = next(pair for pair in _ROMAN if pair[0] <= number)
    return letters + (_roman(number - value) if number > value else "")

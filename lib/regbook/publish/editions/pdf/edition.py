"""The printed documents: the book, its handouts, and what is for the instructor alone."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from regbook.publish.articles.article import Article, Site
from regbook.publish.articles.markup import inner_html, parse
from regbook.publish.articles.parts import Part
from regbook.publish.editions.pdf import fonts
from regbook.publish.editions.pdf.compiler import Job, TypesettingError
from regbook.publish.editions.pdf.documents import Printer, with_nested_pages
from regbook.publish.editions.pdf.names import (
    BOOK,
    NOTES,
    SOLUTIONS,
    handout_path,
    other_paper,
    other_paper_path,
)
from regbook.publish.editions.pdf.typesetter import Chapter, Typesetter
from regbook.publish.messages.problems import BookError

_LONG_SOURCE = 400_000  # characters, or about a hundred pages
_MOST_LETTERS_NAMED = 12


def write_book(site: Site) -> None:
    press = _press(site, site.articles)
    press.write(press.printer.whole_book(press.chapters), site.folder / BOOK)


def write_for_print(site: Site) -> None:
    """The book on the other paper size, and a handout for each chapter."""
    press = _press(site, site.articles)
    with ThreadPoolExecutor(os.process_cpu_count()) as pool:
        jobs = [pool.submit(press.write, text, site.folder / path) for path, text in _prints(press)]
    for job in jobs:
        job.result()


def _prints(press: _Press) -> Iterator[tuple[str, str]]:
    printer = press.printer
    other = replace(printer, paper=other_paper(printer.paper))
    yield other_paper_path(printer.paper), other.whole_book(press.chapters)
    wanted = {download.path for download in press.site.book.downloads}
    for group in with_nested_pages(press.chapters):
        if (path := handout_path(group[0].article.entry.docname)) in wanted:
            yield path, printer.handout(group)


def write_for_instructor(site: Site, folder: Path) -> None:
    """`site` is the instructor's own, which is never published."""
    project = site.book.project
    notes = [each for each in site.articles if each.entry.docname in project.instructor_only]
    solved = [
        _problems_only(each)
        for each in site.articles
        if each not in notes
        and (each.entry.docname in project.withheld or Part.WITHHELD.within(parse(each.html)))
    ]
    for name, subject, articles in ((SOLUTIONS, "solutions", solved), (NOTES, "notes", notes)):
        if articles:
            press = _press(
                site, tuple(replace(a, entry=replace(a.entry, depth=1)) for a in articles)
            )
            press.write(press.printer.for_instructor(subject, press.chapters), folder / name)


def _problems_only(article: Article) -> Article:
    """The title, then the questions, exercises and solutions, and the footnotes that they cite."""
    root = parse(article.html)
    section = root.makeelement("section")
    kinds = " or ".join(part.test for part in (Part.QUESTION, Part.EXERCISE, Part.SOLUTION))
    section.extend(root.xpath(f"(//h1)[1] | //*[{kinds}][not(ancestor::*[{kinds}])]"))
    cited = set(section.xpath(".//a/@href"))
    section.extend(note for note in Part.FOOTNOTE.within(root) if f"#{note.get('id')}" in cited)
    for part in section:
        part.tail = None
    root.text, root[:] = None, [section]
    return replace(article, html=inner_html(root))


@dataclass(frozen=True)
class _Press:
    site: Site
    printer: Printer
    chapters: Sequence[Chapter]
    with_system_fonts: bool
    stand_ins: dict[int, str]  # for the letters that no font has

    def write(self, source: str, destination: Path) -> None:
        try:
            pdf = self._compile(source)
        except TypesettingError as error:
            raise self._blame(destination.name, error) from error
        destination.parent.mkdir(parents=True, exist_ok=True)
        destination.write_bytes(pdf)

    def _compile(self, source: str) -> bytes:
        job = Job(
            source.translate(self.stand_ins) if self.stand_ins else source,
            self.site.folder.parent,
            fonts.FOLDERS,
            self.with_system_fonts,
            _is_accessible(self.site),
        )
        return job.run_apart() if len(source) > _LONG_SOURCE else job.run()

    def _blame(self, document: str, error: TypesettingError) -> BookError:
        """Typst does not say where, so each page is tried alone."""
        findings = self.site.findings
        for chapter in self.chapters:
            alone = replace(chapter.article, entry=replace(chapter.article.entry, depth=1))
            try:
                self._compile(self.printer.handout([Typesetter(self.site, alone).chapter()]))
            except TypesettingError as own:
                findings.error(chapter.article.entry.docname, 0, f"Typst cannot set it: {own}")
        if not findings.is_faulty:
            findings.error(document, 0, f"Typst cannot set it: {error}")
        return BookError(findings.problems)


def _is_accessible(site: Site) -> bool:
    """PDF/UA needs alt text for every picture, which only that check makes sure of."""
    return "alt_text" in site.book.project.settings.checks


@lru_cache(maxsize=1)  # the book and the handouts are set from the same chapters
def _press(site: Site, articles: tuple[Article, ...]) -> _Press:
    project = site.book.project
    chapters = [Typesetter(site, article).chapter() for article in articles]
    letters = {each.article.entry.docname: set(each.body + each.solutions) for each in chapters}
    parts = "".join(entry.part for entry in project.entries)
    letters["_config.yml"] = set(project.title + project.author + project.settings.subtitle + parts)
    # The computer's own fonts differ from one to the next, so they are a last resort.
    rare = fonts.lacking(set().union(*letters.values()), with_system=False)
    absent = fonts.lacking(rare, with_system=True)
    for name, used in letters.items():
        if lacking := sorted(used & absent):
            shown = " ".join(lacking[:_MOST_LETTERS_NAMED])
            message = (
                f"no font on this computer has {shown}, so the PDF shows □ instead; "
                f"install {fonts.fonts_for(lacking)}"
            )
            site.findings.warning(name, 0, message, lacking[0])
    printer = Printer(project, project.settings.paper)
    return _Press(site, printer, chapters, bool(rare), dict.fromkeys(map(ord, absent), "□"))

"""One build: run every page once, make each edition from that run, publish all or nothing."""

import time
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from regbook.publish.messages.findings import Findings
from regbook.publish.messages.problems import Problem
from regbook.publish.messages.progress import progress
from regbook.publish.output.workspace import publish, workspace
from regbook.publish.project.opening import Project
from regbook.publish.run.draft import running

# These take a second or two to import, which the first kernels use to start.
lazy from regbook.publish.audience.book import for_instructor, for_students
lazy from regbook.publish.audience.needs import unmet_needs
lazy from regbook.publish.editions.catalogue import EDITIONS
lazy from regbook.publish.editions.pdf.edition import write_for_instructor
lazy from regbook.publish.editions.pdf.names import NOTES, SOLUTIONS
lazy from regbook.publish.messages.changes import RECORD, report_changes, write_record
lazy from regbook.publish.site.application import write_site
lazy from regbook.publish.site.context import Build


def build(project: Project, only: Collection[str]) -> list[Problem]:
    """The site, and the editions named in `only`, or all of them. Gives the warnings and notes."""
    started, output = time.perf_counter(), project.root / "_build"
    with workspace(output) as folder:
        with running(project) as draft:
            editions = {key: each for key, each in EDITIONS.items() if key in only or not only}
            findings = Findings(project, draft.pages)
            book = for_students(draft)
            downloads = tuple(link for each in editions.values() for link in each.downloads(book))
            site = write_site(Build(replace(book, downloads=downloads), findings), folder)
            findings.add(*draft.problems())
        if changes := report_changes(draft, output, is_faulty=findings.is_faulty):
            progress(changes)
        findings.raise_if_faulty()
        if "notebooks" in editions:
            findings.add(*(note for name in book.pages for note in unmet_needs(draft.pages[name])))
        for edition in editions.values():
            progress(f"Writing the {edition.name}")
            edition.write(site)
            findings.raise_if_faulty()
        if "pdf" in editions and project.has_secrets:
            progress("Writing what is for the instructor alone")
            private = write_site(Build(for_instructor(draft), findings), folder / "instructor")
            write_for_instructor(private, folder)
            findings.raise_if_faulty()
        write_record(draft, folder)
        for name in ("html", SOLUTIONS, NOTES, RECORD):
            publish(folder, name)
    _say_where(output, time.perf_counter() - started)
    return findings.problems


def _say_where(output: Path, seconds: float) -> None:
    for name, what in ((SOLUTIONS, "withheld solutions"), (NOTES, "instructor's pages")):
        if (output / name).exists():
            progress(f"The {what} are in {output / name}, outside the site")
    progress(f"Built {output / 'html' / 'index.html'} in {seconds:.1f} s")

"""Which pages an edit can affect."""

from collections.abc import Collection, Mapping
from pathlib import Path

from regbook.publish.run.results import Run
from regbook.publish.source.model import Cell, Page

# Python reads these itself, or only Sphinx does: a page that used one would be among its readers.
_NEVER_READ_UNSEEN = {
    ".py",
    ".pyi",
    ".md",
    ".yml",
    ".toml",
    ".bib",
    ".css",
    ".js",
    ".html",
    ".csv",
    ".R",
}
_NEVER_READ_UNSEEN |= {".png", ".jpg", ".jpeg", ".svg", ".gif"}


def recipe(page: Page) -> list[object]:
    """All of a page that its kernel sees. Prose can change while this stays the same."""
    steps = [
        (step.code, (step.tags, page.hides_output(step)) if isinstance(step, Cell) else step.kind)
        for step in page.steps
    ]
    stored = [cell.stored_outputs for cell in page.cells]
    return [
        steps,
        stored,
        *(page.metadata.get(key) for key in ("kernelspec", "mystnb", "execution")),
    ]


def affected_by(
    files: Collection[Path], pages: Mapping[str, Page], runs: Mapping[str, Run]
) -> set[str]:
    """The pages to run again after `files`, which are not pages themselves, have changed."""
    if not files:
        return set()
    affected: set[str] = set()
    read = {name: {Path(file).resolve() for file in run.files_read} for name, run in runs.items()}
    written = {Path(file).resolve() for run in runs.values() for file in run.files_written}
    for file in files:
        if file in written:
            continue  # a chapter's own output: running it again would never end
        readers = {name for name, files in read.items() if file in files}
        if not readers and not file.is_file():
            continue  # an editor's temporary file
        # Compiled libraries read files unseen, so a page that names the file counts too.
        readers |= {
            name
            for name, page in pages.items()
            if any(file.stem in cell.code for cell in page.cells)
        }
        affected |= readers | {name for name, run in runs.items() if run.failed}
        if not readers and file.suffix not in _NEVER_READ_UNSEEN:
            return set(pages)
    return affected

"""`{r-comparison}`: each chapter's headline values, as printed, beside R's.

A chapter names them in its front matter, under `checked:`, as `expression: case | quantity | term`.
"""

import csv
from collections.abc import Iterator
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective

from regbook.present.format import num
from regbook.present.table import Table
from regbook.publish.run.executed import ExecutedPage
from regbook.publish.site.current import current_book
from regbook.publish.source.model import Expression
from regbook.publish.source.printed import read_printed

Key = tuple[str, str, str]
_HEADER = ("Model or variable", "Quantity", "On the page", "In R", "Agree?")


class RComparison(SphinxDirective):
    required_arguments = 1  # the folder of R's values, from the book's root

    def run(self) -> list[nodes.Node]:
        book = current_book.get()
        in_r = _read_values(book.project.root / self.arguments[0])
        result = nodes.container(classes=["generated", "r-comparison"])
        book.gathering_pages.add(self.env.docname)
        verdicts = []
        for docname in (
            name
            for name, page in book.pages.items()
            if page.metadata.get("checked") and name not in book.project.withheld
        ):
            rows = tuple(_rows(book.executed(docname), in_r))
            verdicts += [row[-1] for row in rows]
            link = self.state.inline_text(f"{{doc}}`/{docname}`", self.lineno)[0]
            table = Table((_HEADER,), rows, (False, False, True, True, False), stubs=0)
            result += [
                nodes.rubric("", "", *link),
                nodes.raw("", table._repr_html_(), format="html"),
            ]
        count = f"{verdicts.count('yes')} of {len(verdicts)}"
        result.insert(
            0,
            nodes.paragraph(
                "", "", nodes.strong("", f"In this build, {count} values agree with R.")
            ),
        )
        return [result]


def _read_values(folder: Path) -> dict[Key, float]:
    files = (file.read_text(encoding="utf-8").splitlines() for file in sorted(folder.glob("*.csv")))
    rows = (row for lines in files for row in csv.DictReader(lines))
    return {
        (row["case"], row["quantity"], row["term"]): float(row["value"])
        for row in rows
        if row["value"] != "NA"
    }


def _rows(executed: ExecutedPage, in_r: dict[Key, float]) -> Iterator[tuple[str, ...]]:
    page = executed.page
    # Reversed, so that an expression's first use on the page is the one that is kept.
    shown = {
        step.code: result.text
        for step, result in reversed(executed.results.items())
        if isinstance(step, Expression)
    }
    for code, name in page.metadata["checked"].items() if not executed.run.failed else ():
        case, quantity, term, *_ = [*str(name).split(" | ", 2), "", ""]
        printed, value = read_printed(shown.get(code, "")), in_r.get((case, quantity, term))
        if printed is None or value is None:
            cause = (
                f"no {{eval}}`{code}` prints a number here"
                if printed is None
                else f"R has no value for {name}"
            )
            current_book.get().report(page.docname, 1, f"under `checked:`, {cause}", quoting=code)
            continue
        scaled = value * 100 if printed.is_percent else value
        what = quantity.replace("_", " ") + (f": {term}" if term else "")
        in_r_text = num(scaled, sig=max(6, printed.digits + 2)) if scaled % 1 else num(scaled)
        verdict = "yes" if printed.could_be(scaled) else "differs"
        yield case, what, shown[code], in_r_text + "%" * printed.is_percent, verdict


def _read_last(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    """The comparison waits for every chapter to run, and would hold up the pages after it."""
    comparing = {
        name
        for name, page in current_book.get().pages.items()
        if any("{r-comparison}" in passage.text for passage in page.passages)
    }
    docnames.sort(key=comparing.__contains__)


def setup(app: Sphinx) -> None:
    app.connect("env-before-read-docs", _read_last, priority=600)
    app.add_directive("r-comparison", RComparison)

"""`{r-comparison}`: each chapter's headline values, as printed, beside R's.

A chapter names them in its front matter, under `checked:`, as `expression: case | quantity | term`.
"""

import csv
from collections.abc import Iterator
from pathlib import Path

from docutils import nodes

from regbook.publish.articles.markup import leave_out
from regbook.publish.articles.parts import Part
from regbook.publish.audience.book import ExecutedPage
from regbook.publish.elements.element import Element
from regbook.publish.messages.findings import Findings
from regbook.publish.site.context import BookDirective
from regbook.publish.source.model import Expression
from regbook.publish.source.printed import read_printed
lazy from regbook.present.format import num
lazy from regbook.present.table import Table

type Key = tuple[str, str, str]
_HEADER = ("Model or variable", "Quantity", "On the page", "In R", "Agree?")


class _RComparison(BookDirective):
    required_arguments = 1  # the folder of R's values, from the book's root

    def make(self) -> list[nodes.Node]:
        book = self.build.book
        in_r = _read_values(book.project.root / self.arguments[0])
        result = nodes.container(classes=[Part.GENERATED.value, Part.R_COMPARISON.value])
        verdicts = []
        for docname in (
            name
            for name, page in book.pages.items()
            if page.metadata.get("checked") and name not in book.project.withheld
        ):
            rows = tuple(_rows(book.executed(docname), in_r, self.build.findings))
            verdicts += [row[-1] for row in rows]
            link = self.inline(f"{{doc}}`/{docname}`")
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


def _rows(
    executed: ExecutedPage, in_r: dict[Key, float], findings: Findings
) -> Iterator[tuple[str, ...]]:
    page = executed.page
    # Reversed, so that an expression's first use on the page is the one that is kept.
    shown = {
        step.code: result.text
        for step, result in reversed(list(executed.results.items()))
        if isinstance(step, Expression)
    }
    for code, name in page.metadata["checked"].items() if not executed.failed else ():
        case, quantity, term, *_ = [*str(name).split(" | ", 2), "", ""]
        printed, value = read_printed(shown.get(code, "")), in_r.get((case, quantity, term))
        if printed is None or value is None:
            cause = (
                f"no {{eval}}`{code}` prints a number here"
                if printed is None
                else f"R has no value for {name}"
            )
            findings.error(page.docname, 1, f"under `checked:`, {cause}", code)
            continue
        scaled = value * 100 if printed.is_percent else value
        what = quantity.replace("_", " ") + (f": {term}" if term else "")
        in_r_text = num(scaled, sig=max(6, printed.digits + 2)) if scaled % 1 else num(scaled)
        verdict = "yes" if printed.could_be(scaled) else "differs"
        yield case, what, shown[code], in_r_text + "%" * printed.is_percent, verdict


ELEMENT = Element(
    directives={"r-comparison": _RComparison},
    gathers=True,
    in_search={Part.R_COMPARISON: leave_out},
)

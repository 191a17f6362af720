"""A page, and its results, without the lines that one audience may not see."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

from regbook.publish.run.results import Output, Result
from regbook.publish.source.model import Cell, Page, Passage, Step, within

_MARGIN = re.compile(r"(?:[ \t>]|[-*+] |\d+[.)] )*")


def cut_page(page: Page, gone: Sequence[range]) -> Page:
    """Every line keeps its number, and every cell its place."""
    return replace(
        page,
        source={},
        passages=tuple(_cut_passage(passage, gone) for passage in page.passages),
        cells=tuple(_cut_cell(cell, gone) for cell in page.cells),
        boxes=tuple(box for box in page.boxes if not within(box.lines.start, gone)),
        labels={label: line for label, line in page.labels.items() if not within(line, gone)},
        code_spans=tuple(span for span in page.code_spans if not within(span[0], gone)),
    )


def _cut_passage(passage: Passage, gone: Sequence[range]) -> Passage:
    lines = passage.text.split("\n")
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
    blanked = []
    for span in gone:
        rows = range(max(span.start - passage.line, 0), min(span.stop - passage.line, len(lines)))
        for row in rows:
            # A comment stands in its place, so that a box around it is not left empty.
            is_first = row + passage.line == span.start and not within(span.start - 1, gone)
            margin = f"{next(_MARGIN.finditer(lines[row]))[0]}%" if is_first else ""
            lines[row] = margin.ljust(len(lines[row]))[: len(lines[row])]
        if rows:
            blanked.append(range(starts[rows.start], starts[rows.stop]))
    edits = tuple(edit for edit in passage.edits if not within(edit.start, blanked))
    return Passage("\n".join(lines), passage.line, edits) if blanked else passage


def _cut_cell(cell: Cell, gone: Sequence[range]) -> Cell:
    if within(cell.line, gone):
        return Cell("", cell.line, {"tags": ["remove-cell"]})
    return Cell(cell.code if cell.publishes_code else "", cell.line, cell.metadata, cell.prose)


def _without_quoted_code(output: Output, code: str) -> Output:
    """A stored warning repeats the line that raised it."""
    if output.get("name") != "stderr":
        return output
    quoted = set(map(str.strip, code.splitlines()))
    lines = (line for line in output["text"].splitlines(True) if line.strip() not in quoted)
    return {**output, "text": "".join(lines)}


def cut_results(
    page: Page, results: Mapping[Step, Result], gone: Sequence[range]
) -> dict[Step, Result]:
    """`page` has been cut, and `results` are those of the whole one."""
    of_cells = {step.line: step for step in results if isinstance(step, Cell)}
    kept = {step: results[step] for step in page.steps if step in results}
    for cell in page.cells:
        if cell.line in of_cells and not within(cell.line, gone):
            whole = of_cells[cell.line]
            result = results[whole]
            # What is glued appears only where the author pastes it.
            outputs = [
                output if cell.code else _without_quoted_code(output, whole.code)
                for output in result.outputs
                if cell.publishes_output or "scrapbook" in output.get("metadata", ())
            ]
            kept[cell] = Result(outputs, files_read=result.files_read if cell.code else frozenset())
    return kept

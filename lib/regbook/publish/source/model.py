"""A page as the build sees it: prose with marks in it, and the cells between them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from regbook.publish.messages.problems import LINES_PER_CELL, Problem


@dataclass(frozen=True, eq=False)
class Expression:
    """Python in the prose: a value in a sentence, a value shown as a block, or a claim."""

    kind: Literal["value", "block", "claim"]
    code: str
    line: int
    words: str = ""


@dataclass(frozen=True)
class Edit:
    """A stretch of source, and what takes its place: fixed text, or an expression's result."""

    start: int
    end: int
    replacement: str | Expression


@dataclass(frozen=True)
class Passage:
    text: str
    line: int
    edits: tuple[Edit, ...] = ()

    @property
    def expressions(self) -> list[Expression]:
        return [edit.replacement for edit in self.edits if isinstance(edit.replacement, Expression)]

    def fill(self, results: Mapping[Expression, str]) -> str:
        """The text with its edits made. Every paragraph still starts on its own source line."""
        pieces, position, lost_lines = [], 0, 0
        for edit in (*self.edits, Edit(len(self.text), len(self.text), "")):
            kept = self.text[position : edit.start]
            if "\n\n" in kept:
                kept, lost_lines = kept.replace("\n\n", "\n" * (2 + lost_lines), 1), 0
            new = edit.replacement
            pieces += [kept, results[new] if isinstance(new, Expression) else new]
            lost_lines += self.text.count("\n", edit.start, edit.end)
            position = edit.end
        return "".join(pieces)


@dataclass(frozen=True, eq=False)
class Cell:
    code: str
    line: int  # of the first line of code
    metadata: dict[str, Any]
    prose: dict[str, Passage] = field(default_factory=dict)  # the caption and the alt text
    stored_outputs: list[dict[str, Any]] = field(default_factory=list)

    @property
    def tags(self) -> list[str]:
        return self.metadata.get("tags", [])

    @property
    def publishes_code(self) -> bool:
        return "in-notebook" in self.tags or not {"remove-cell", "remove-input"} & set(self.tags)

    @property
    def publishes_output(self) -> bool:
        return not {"remove-cell", "remove-output"} & set(self.tags)


type Step = Cell | Expression


@dataclass(frozen=True)
class Box:
    """A directive. One that is written as `name-start` … `name-end` is one box, called `name`."""

    name: str
    argument: str
    options: Mapping[str, str]
    lines: range


@dataclass(frozen=True)
class Slip:
    """A fence or a tag that ends a box where its author did not mean it to."""

    line: int
    message: str
    box: range
    is_certain: bool = True  # if not, it matters only where something is withheld


@dataclass(frozen=True)
class Page:
    docname: str
    file: str
    metadata: dict[str, Any]
    source: dict[int, str]  # the lines as the author wrote them, by number
    title: str = ""
    passages: tuple[Passage, ...] = ()
    cells: tuple[Cell, ...] = ()
    boxes: tuple[Box, ...] = ()
    labels: Mapping[str, int] = field(default_factory=dict)  # with their lines
    code_spans: tuple[tuple[int, str], ...] = ()  # in the prose, with their lines
    slips: tuple[Slip, ...] = ()
    removed: tuple[range, ...] = ()  # lines that are for no reader
    withheld: tuple[range, ...] = ()  # lines that are for the instructor alone
    roles: frozenset[str] = frozenset()  # the names of those that are left to Sphinx

    @cached_property
    def steps(self) -> list[Step]:
        """What the kernel does, in order. A caption's values follow the cell they describe."""
        in_prose = (found for passage in self.passages for found in passage.expressions)
        ordered: list[Step] = [*self.cells, *in_prose]
        return [
            part for step in sorted(ordered, key=lambda step: step.line) for part in _parts(step)
        ]

    @property
    def warnings(self) -> list[Problem]:
        certain = (slip for slip in self.slips if slip.is_certain)
        return [Problem(self.file, slip.line, slip.message, "warning") for slip in certain]

    @property
    def imports_regbook(self) -> bool:
        return any("regbook" in cell.code for cell in self.cells)

    @property
    def targets(self) -> set[str]:
        """All that a reference can name on this page, in lower case."""
        glossary = self.metadata.get("glossary") or ()
        terms = (name.strip() for names in glossary for name in str(names).split(";"))
        return {name.lower() for name in (self.docname, *self.labels, *terms)}

    def has(self, *directives: str) -> bool:
        return any(box.name in directives for box in self.boxes)

    def lines_of(self, directive: str) -> list[range]:
        return [box.lines for box in self.boxes if box.name == directive]

    def hides_output(self, cell: Cell) -> bool:
        return not cell.publishes_output or within(cell.line, (*self.removed, *self.withheld))

    def line_of(self, text: str, *, near: int) -> int:
        """The nearest line that holds `text`, if any does."""
        lines = [number for number, line in self.source.items() if text in line] if text else []
        # The parser gives the line on which a block starts, so look below before above.
        return min(
            lines,
            key=lambda found: found - near if found >= near else LINES_PER_CELL + near - found,
            default=near,
        )


def within(line: int, spans: Iterable[range]) -> bool:
    return any(line in span for span in spans)


def _parts(step: Step) -> Iterator[Step]:
    yield step
    if isinstance(step, Cell):
        for passage in step.prose.values():
            yield from passage.expressions

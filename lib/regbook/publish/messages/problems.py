"""What can be wrong with a book, and how the author is told."""

from collections.abc import Iterable
from dataclasses import dataclass
from textwrap import indent
from typing import Literal

# MyST-NB numbers line L of a notebook's cell C as C * LINES_PER_CELL + L.
LINES_PER_CELL = 10_000
# The `warnings` check turns a warning into an error. A note never stops a build.
type Severity = Literal["error", "warning", "note"]


@dataclass(frozen=True, order=True)
class Problem:
    """One fault at one place. `file` is relative to the book; `line` is 0 where there is none."""

    file: str
    line: int
    message: str
    severity: Severity = "error"

    @property
    def fatal(self) -> bool:
        return self.severity == "error"

    def __str__(self) -> str:
        first, _, rest = self.message.partition("\n")
        head = f"{place(self.file, self.line)}: {self.severity}: {first}"
        return f"{head}\n{indent(rest, '    ')}".rstrip().removeprefix(": ")


def place(file: str, line: int) -> str:
    cell, line_in_cell = divmod(line, LINES_PER_CELL)
    if cell and not file.endswith(".md"):
        return f"{file}: cell {cell}, line {line_in_cell}"
    return f"{file}:{line}" if line else file


def in_order(problems: Iterable[Problem]) -> list[Problem]:
    """The gravest come last, where a long list of the others cannot hide them."""
    return sorted(set(problems), key=lambda each: (each.fatal, each.severity != "note", each))


class BookError(Exception):
    """The book cannot be published as it is."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = in_order(problems)
        super().__init__("\n".join(map(str, self.problems)))

    @classmethod
    def at(cls, file: str, message: str, line: int = 0) -> BookError:
        return cls([Problem(file, line, message)])

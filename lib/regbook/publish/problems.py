"""What can be wrong with a book, and how the author is told."""

from collections.abc import Iterable
from dataclasses import dataclass
from textwrap import indent

# MyST-NB numbers line L of a notebook's cell C as C * LINES_PER_CELL + L.
LINES_PER_CELL = 10_000


@dataclass(frozen=True, order=True)
class Problem:
    """One fault at one place. `file` is relative to the book; `line` is 0 where there is none."""

    file: str
    line: int
    message: str
    fatal: bool = True

    @property
    def place(self) -> str:
        cell, line = divmod(self.line, LINES_PER_CELL)
        if cell and not self.file.endswith(".md"):
            return f"{self.file}: cell {cell}, line {line}"
        return f"{self.file}:{self.line}" if self.line else self.file

    def __str__(self) -> str:
        first, _, rest = self.message.partition("\n")
        head = f"{self.place}: {'error' if self.fatal else 'warning'}: {first}"
        return f"{head}\n{indent(rest, '    ')}".rstrip().removeprefix(": ")


class BookError(Exception):
    """The book cannot be published as it is."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(set(problems))
        super().__init__("\n".join(map(str, self.problems)))

    @classmethod
    def at(cls, file: str, message: str, line: int = 0) -> BookError:
        return cls([Problem(file, line, message)])

"""The one error that loading raises, and the hint that often goes with it."""

from collections.abc import Iterable
from difflib import get_close_matches


class DataError(ValueError):
    """A data file or the catalogue cannot be read safely. The message says why and what to do."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """Offer the known words nearest to a mistyped one, or all of them if none is near."""
    choices = list(known)
    if near := get_close_matches(word.lower(), choices):
        return f"Did you mean {' or '.join(map(repr, near))}?"
    return f"The choices are: {', '.join(choices) or 'none'}."


class CodePageError(DataError):
    """Text that is not Unicode and has several spellings. `choices` has a line for each."""

    def __init__(self, problem: str, choices: str) -> None:
        super().__init__(
            f"{problem}, or pass the encoding that spells its words correctly:{choices}"
        )
        self.choices = choices


class CellError(DataError):
    """A cell's fault, raised by code that does not know the cell's line."""

    def __init__(self, cell: str, problem: str) -> None:
        super().__init__(problem)
        self.cell = cell

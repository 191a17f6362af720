"""From a column of cells as typed to numbers, dates, categories or text."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import numerals
from .catalogue import Column, stored_value
from .dates import looks_like_date, read_dates
from .errors import CellError
from .options import key

_JUDGED = 500  # Distinct values enough to tell what kind a column is.
_PLACES = re.compile(r"(?i)\b(geo|iso)|country|continent")
_LETTER_CODE = re.compile(r"[A-Z]{2,4}")


@dataclass(frozen=True)
class Cells:
    """A column as its distinct cells, so that each is examined once."""

    distinct: list[str]
    codes: NDArray[np.intp]

    @classmethod
    def of(cls, column: pd.Series, missing: frozenset[str]) -> Cells:
        if column.dtype == object:
            codes, distinct = _factorized(column.to_numpy())
        else:
            # The code of a missing category is -1, which picks the empty cell at the end.
            codes, distinct = column.cat.codes.to_numpy(), [*column.cat.categories.tolist(), ""]
        cells = list(map(str.strip, distinct))
        if not all(map(str.isascii, cells)):
            cells = [unicodedata.normalize("NFC", cell) for cell in cells]
        return cls(["" if c in missing else c for c in cells] if missing else cells, codes)

    def first_row(self, cell: str) -> int:
        return int(np.argmax(self.codes == self.distinct.index(cell)))

    @cached_property
    def present(self) -> list[bool]:
        return [not numerals.is_gap(cell) for cell in self.distinct]

    @cached_property
    def values(self) -> list[str]:
        return list(compress(self.distinct, self.present))

    def sample(self) -> list[str]:
        """Values from all over the column."""
        spread = self.distinct[:: len(self.distinct) // _JUDGED + 1]
        return [cell for cell in spread if not numerals.is_gap(cell)]

    def expand(self, values: Any) -> Any:
        """A whole column from one item for each of `values`."""
        present = np.array(self.present)
        positions = np.where(present, present.cumsum() - 1, -1)[self.codes]
        return pd.api.extensions.take(values, positions, allow_fill=True)

    def are_mostly(self, test: Callable[[str], bool]) -> bool:
        """Whether the values pass, apart from a few strays that are probably mistakes."""
        sample = self.sample()
        strays = {cell for cell in sample if not test(cell)}
        if len(strays) > max(10, len(sample) / 10) or len(strays) == len(sample):
            return False
        if len(strays) * 2 < len(sample):
            return True
        rows = [self.distinct[code] for code in self.codes[:: len(self.codes) // _JUDGED + 1]]
        return sum(map(test, rows)) > sum(cell in strays for cell in rows)

    def are_numbers(self) -> bool:
        if not self.values_exist():
            return "NA" not in self.distinct
        bare, _ = numerals.without_unit(self.sample())
        numeric = all(map(numerals.looks_numeric, bare)) or self.are_mostly(numerals.looks_numeric)
        return numeric and not numerals.has_code(self.distinct)

    def values_exist(self) -> bool:
        return not all(map(numerals.is_gap, self.distinct))


def _factorized(cells: NDArray[np.object_]) -> tuple[NDArray[np.intp], list[str]]:
    head = cells[:20_000]
    if len(pd.unique(head)) == len(head):  # Identifiers: looking for repeats would gain nothing.
        return np.arange(len(cells)), cells.tolist()
    codes, distinct = pd.factorize(cells)
    return codes, distinct.tolist()


def as_numbers(cells: Cells, mark: str | None, usual_mark: str | None) -> tuple[Any, str]:
    """The column's numbers and the unit typed beside them, if any."""
    typed = cells.values
    bare, unit = numerals.without_unit(typed)
    readable = numerals.are_readable(bare, mark or ".")
    if not all(readable):
        raise _not_a_number(typed[readable.index(False)], mark or ".")
    if mark is None:
        _refuse_ambiguous(typed, bare, usual_mark)
    return cells.expand(np.array(numerals.read_numbers(bare, mark or "."), float)), unit


def as_categories(cells: Cells, column: Column) -> pd.Categorical:
    position = {key(category): code for code, category in enumerate(column.categories)}
    for cell in cells.values:
        if key(cell) not in position:
            known = ", ".join(column.categories)
            raise CellError(
                cell,
                f"is not among its categories ({known}). Correct it, or add it to the catalogue.",
            )
    codes = np.array([position.get(key(cell), -1) for cell in cells.distinct])
    stored = [stored_value(category) for category in column.categories]
    categories = stored if all(isinstance(s, int) for s in stored) else list(column.categories)
    return pd.Categorical.from_codes(codes[cells.codes], categories, column.ordered)


def as_text(cells: Cells, gaps: frozenset[str]) -> Any:
    distinct = pd.array(cells.distinct, dtype="str")
    if not gaps.isdisjoint(cells.distinct):
        distinct[distinct.isin(gaps)] = None
    return distinct.take(cells.codes)


def as_dates(cells: Cells, spelling: str | None) -> Any:
    values = cells.values
    return cells.expand(read_dates(values, spelling).array) if values else pd.NaT


def as_other(name: str, cells: Cells, date_spelling: str | None) -> Any:
    """A column that is not numbers: dates, true and false, or text."""
    if cells.are_mostly(looks_like_date):
        return as_dates(cells, date_spelling)
    if cells.values_exist() and all(
        c.lower() in ("true", "false") or numerals.is_gap(c) for c in cells.distinct
    ):
        truths = cells.expand(pd.array([c.lower() == "true" for c in cells.values], "boolean"))
        return truths if truths.isna().any() else truths.to_numpy(bool)
    return as_text(cells, numerals.MISSING_ANYWHERE | _na_as_gap(name, cells))


def _na_as_gap(name: str, cells: Cells) -> set[str]:
    """NA is Namibia or North America among places and codes, and R's missing value elsewhere."""
    others = cells.sample()
    is_value = not others or _PLACES.search(name) or any(map(_LETTER_CODE.fullmatch, others))
    return set() if is_value else {"NA"}


def _not_a_number(cell: str, mark: str) -> CellError:
    other = numerals.OTHER_MARK[mark]
    if numerals.is_number(cell, other):
        return CellError(
            cell, f"is not a number where the decimal mark is {mark!r}. Use one mark throughout."
        )
    if numerals.looks_numeric(cell):
        return CellError(cell, "is not a plain number. Write it like the others, as in -1234.5.")
    fix = f"Correct it, delete the row if it is not data, or pass missing=[{cell!r}]."
    return CellError(cell, f"is not a number. {fix}")


def _refuse_ambiguous(typed: Sequence[str], bare: Sequence[str], usual_mark: str | None) -> None:
    for cell, digits in zip(typed, bare, strict=True):
        doubtful = "," in digits or ("." in digits and usual_mark is None)
        if doubtful and numerals.is_number(digits, ","):
            point, comma = (numerals.read_numbers([digits], mark)[0] for mark in ".,")
            fix = f'Pass decimal="." for {point:g} or decimal="," for {comma:g}.'
            raise CellError(cell, f"can be read in two ways. {fix}")

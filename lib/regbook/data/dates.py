"""Dates as people type them."""

import re
from collections.abc import Sequence
from itertools import filterfalse

import pandas as pd

from .errors import CellError

CLOCK_WORDS = ("now", "today")  # pandas would read the clock for them.
_TIME = r"(?:[ T]\d\d?:\d\d.*)?"
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-zA-Z]*\.?"
_YEAR_FIRST = re.compile(rf"\d{{4}}([-/.])\d\d?\1\d\d?{_TIME}")
_YEAR_LAST = re.compile(rf"(\d\d?)([-/.])(\d\d?)\2\d{{4}}{_TIME}")
_NAMED_MONTH = re.compile(rf"(?:\d\d?[- ]{_MONTH}[- ]|{_MONTH} \d\d?,? )\d{{4}}{_TIME}")
_SHORT_YEAR = re.compile(rf"(?:\d\d?/\d\d?/|\d\d\.\d\d\.|\d\d?-{_MONTH}-)\d\d{_TIME}")
_ISO = re.compile(r"\d{4}-(0\d|1[0-2])-\d\d([ T]\d\d:\d\d[\d:.]*(Z|[-+]\d\d:\d\d)?)?")
_ZONE = re.compile(r":\d\d.*(?:Z|[-+]\d\d:?\d\d)$")


def looks_like_date(cell: str) -> bool:
    return any(p.fullmatch(cell) for p in (_YEAR_FIRST, _YEAR_LAST, _NAMED_MONTH, _SHORT_YEAR))


def is_iso_date(cell: str) -> bool:
    return bool(_ISO.fullmatch(cell))


def checked_dates(column: pd.Series, source: bytes) -> pd.Series | None:
    """A column that pandas has parsed, as `read_dates` would give it, or None if in doubt.

    pandas must have been told to take CLOCK_WORDS for missing values.
    """
    if column.dtype.kind != "M":
        return None
    if column.hasnans and any(word.encode() in source for word in CLOCK_WORDS):
        return None
    return (column.dt.tz_convert("UTC") if column.dt.tz else column).dt.as_unit("us")


def read_dates(cells: Sequence[str], spelling: str | None) -> pd.DatetimeIndex:
    """The cells as dates. `spelling` is a strptime format unless the year comes first."""
    if _YEAR_FIRST.fullmatch(cells[0]):
        # pandas would take a bare year for its first day.
        return _parsed(cells, [c if _YEAR_FIRST.fullmatch(c) else "" for c in cells], "ISO8601")
    if spelling:
        return _parsed(cells, ["" if c in CLOCK_WORDS else c for c in cells], spelling)
    for cell in cells:
        if _SHORT_YEAR.fullmatch(cell):
            fix = 'Write the year in full, or pass the spelling, such as dates="%d/%m/%y".'
            raise CellError(cell, f"does not show its century. {fix}")
    day_first = _day_comes_first(cells)
    return _parsed(cells, [_unambiguous(cell, day_first) for cell in cells], "mixed")


def from_serial_numbers(days: pd.Series) -> pd.Series | None:
    """A spreadsheet's day numbers as dates, if all fall from 1970 to 2099.

    Stata's day numbers, years and the likes of 202401 all lie outside that range.
    """
    if not 25569 <= days.min() <= days.max() <= 73050:
        return None
    return pd.to_datetime(days, unit="D", origin="1899-12-30").dt.as_unit("us")


def _day_comes_first(cells: Sequence[str]) -> bool:
    matches = [match for cell in cells if (match := _YEAR_LAST.fullmatch(cell))]
    day_first = sum(match[2] == "." or int(match[1]) > 12 for match in matches)
    month_first = sum(int(match[3]) > 12 for match in matches)
    if day_first or month_first:
        return day_first >= month_first
    for match in matches:
        if int(match[1]) != int(match[3]):
            day, month = (match[2].join([a, b, "%Y"]) for a, b in (("%d", "%m"), ("%m", "%d")))
            fix = f'Pass dates="{day}" or dates="{month}".'
            raise CellError(match[0], f"could have the day or the month first. {fix}")
    return True


def _unambiguous(cell: str, day_first: bool) -> str:
    """Put the year first, since pandas would swap day and month wherever that makes a date."""
    match = _YEAR_LAST.fullmatch(cell)
    if not match:
        return cell if looks_like_date(cell) else ""
    day, month = (match[1], match[3]) if day_first else (match[3], match[1])
    rest = cell[match.end(3) + 1 :]
    return f"{rest[:4]}-{month:0>2}-{day:0>2}{rest[4:]}" if int(month) <= 12 else ""


def _parsed(cells: Sequence[str], spelt: Sequence[str], spelling: str) -> pd.DatetimeIndex:
    zoned = bool(_ZONE.search(cells[0]))
    try:
        dates = pd.to_datetime(spelt, format=spelling, errors="coerce", utc=zoned)
    except ValueError as error:
        raise CellError(cells[0], f"starts a column that is not all dates ({error}).") from None
    if dates.hasnans:
        cell = cells[dates.isna().argmax()]
        raise CellError(cell, "is not a date in the spelling of the column. Correct it.")
    if zoned and (bare := next(filterfalse(_ZONE.search, cells), None)):
        raise CellError(bare, f"has no time zone, unlike {cells[0]!r}. Give all or none a zone.")
    return dates.as_unit("us")

"""From a file's raw table to the finished frame, checked against what the catalogue declares."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from .catalogue import Column
from .cells import Cells, as_categories, as_dates, as_numbers, as_other, as_text
from .dates import from_serial_numbers
from .errors import CellError, DataError, suggestion
from .numerals import shown_mark, without_unit
from .options import Options, RawTable, key


def finish(table: RawTable, declared: dict[str, Column], options: Options) -> pd.DataFrame:
    """Give each column its type, and drop the rows that hold nothing."""
    frame = respelt(table.frame, declared)
    cells = {
        name: Cells.of(column, options.missing)
        for name, column in frame.items()
        if column.dtype.kind == "O" and (name in declared or name not in table.categorical)
    }
    numeric = [name for name in cells if _are_numbers(name, cells[name], declared, options)]
    mark = table.decimal or shown_mark(c for n in numeric for c in without_unit(cells[n].values)[0])
    wording = dict(table.wording)
    for name, column in cells.items():
        try:
            if name in numeric:
                frame[name], unit = as_numbers(column, mark, table.usual_decimal)
                if unit:
                    wording[name] = Column(name, unit, unit.removesuffix("s")).wording()
            else:
                frame[name] = _not_numbers(name, column, declared.get(name), options)
        except CellError as error:
            place = table.place(frame.index[column.first_row(error.cell)])
            keep = "" if name in declared else f" To keep the column as text, pass text=[{name!r}]."
            raise DataError(f"{place}, column {name!r}: {error.cell!r} {error}{keep}") from None
    for name, entry in declared.items():
        # Dates that the reader has already parsed did not pass through the loop above.
        if frame[name].dtype.kind == "M" and not entry.date:
            raise DataError(f"the column {name!r} has dates. Catalogue it as `date: true`.")
    frame = _with_serial_dates(_with_integers(_without_empty_rows(frame)), declared)
    frame.attrs = {"columns": wording, "skipped": table.skipped}
    return frame


def respelt(frame: pd.DataFrame, wanted: Iterable[str]) -> pd.DataFrame:
    """Put the wanted columns first, spelt as wanted whatever their letter case in the file."""
    spelling = {}
    for name in wanted:
        found = [name] if name in frame else [c for c in frame if key(c) == key(name)]
        if not found:
            raise DataError(f"the column {name!r} is missing. {suggestion(name, frame)}")
        if len(found) > 1:
            raise DataError(f"both {found[0]!r} and {found[1]!r} could be {name!r}. Rename one.")
        spelling[found[0]] = name
    return frame[[*spelling, *(c for c in frame if c not in spelling)]].rename(columns=spelling)


def _are_numbers(name: str, cells: Cells, declared: dict[str, Column], options: Options) -> bool:
    if key(name) in options.text:
        return False
    return not declared[name].date if name in declared else cells.are_numbers()


def _not_numbers(name: str, cells: Cells, column: Column | None, options: Options) -> Any:
    if column and column.categories:
        return as_categories(cells, column)
    if key(name) in options.text:
        return as_text(cells, frozenset({""}))
    if column and column.date:
        return as_dates(cells, options.dates)
    return as_other(name, cells, options.dates)


def _without_empty_rows(frame: pd.DataFrame) -> pd.DataFrame:
    first, *others = sorted(frame, key=lambda name: frame[name].dtype.kind not in "if")
    empty = np.flatnonzero(frame[first].isna())
    for name in others:
        empty = empty[pd.isna(frame[name].array[empty])] if len(empty) else empty
    return (frame.drop(frame.index[empty]) if len(empty) else frame).reset_index(drop=True)


def _with_integers(frame: pd.DataFrame) -> pd.DataFrame:
    """Whole numbers are integers, however they were spelt and whether or not a row was blank."""
    for name, column in frame.items():
        if column.dtype == float and all(
            map(_is_whole, (column.to_numpy()[:10], column.to_numpy()))
        ):
            frame[name] = column.astype("int64")
    return frame


def _with_serial_dates(frame: pd.DataFrame, declared: dict[str, Column]) -> pd.DataFrame:
    for name in frame:
        is_date = declared[name].date if name in declared else "date" in key(name).split()
        if not is_date or frame[name].dtype.kind not in "if":
            continue
        if (dates := from_serial_numbers(frame[name])) is not None:
            frame[name] = dates
        elif name in declared:
            raise DataError(f"the column {name!r} has numbers. Write its dates as in 2024-01-31.")
    return frame


def _is_whole(values: np.ndarray) -> bool:
    return bool(((values == values.round()) & (np.abs(values) < 2**53)).all())

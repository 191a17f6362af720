"""CSV and TSV files. pandas parses columns of plain numbers or ISO dates; others stay as typed."""

import io
import re
import unicodedata
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from .dates import CLOCK_WORDS, checked_dates, is_iso_date, looks_like_date
from .encoding import find_encoding
from .errors import DataError
from .flags import LONGEST_FLAG, without_flags
from .grid import Grid
from .layout import SAMPLE_ROWS, Place, find_end, find_header, find_separator
from .numerals import FLAG, MISSING_NUMBER, OTHER_MARK, is_gap, is_number, shown_mark, without_unit
from .options import Options, RawTable, key

_RESPELT = {"\0": "", "\ufeff": "", "−": "-", "\xa0": " ", "\u202f": " "}
_LARGEST_EXACT = 1e15


def read_delimited(path: Path, options: Options) -> RawTable:
    data = path.read_bytes()
    encoding = find_encoding(data, options.encoding)
    try:
        # UTF-8 is checked as its cells are decoded.
        data = data if encoding == "utf-8" else data.decode(encoding).encode()
        grid = make_grid(data, options.sep)
        header, last = (line and grid.row(line) for line in (options.header, options.last))
        return read_grid(grid, options, lambda row: f"line {grid.line(row)}", header, last)
    except UnicodeError:
        fix = 'Save it as UTF-8, or pass its encoding, such as encoding="cp1252".'
        raise DataError(f"this is not {encoding} text throughout. {fix}") from None


def make_grid(data: bytes, sep: str | None) -> Grid:
    """`data` is UTF-8."""
    for old, new in _RESPELT.items():
        # A search for one byte is many times faster than a search for several.
        if all(byte in data for byte in old.encode()):
            data = data.replace(old.encode(), new.encode())
    if b"\r" in data:
        data = _with_unix_line_ends(data)
    return Grid(data if data.endswith(b"\n") else data + b"\n", sep or find_separator(data))


def _with_unix_line_ends(data: bytes) -> bytes:
    codes = np.frombuffer(data, np.uint8)
    after_returns = codes.take(np.flatnonzero(codes == ord("\r")) + 1, mode="clip")
    if (after_returns == ord("\n")).all():
        return data.replace(b"\r", b"")  # Twice as fast as replacing the pairs.
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def read_grid(
    grid: Grid, options: Options, place: Place, header: int | None, last: int | None
) -> RawTable:
    """The table between the rows `header` and `last`, which are found where None."""
    header = find_header(grid, place) if header is None else header
    body = range(header + 1, find_end(grid, header, place) if last is None else last + 1)
    sample = [cells for row in body[:SAMPLE_ROWS] if any(cells := grid.cells(row))]
    if not sample:
        raise DataError(f"there is no data under the column names on {place(header)}.")
    names = _names(grid, header, body, place)
    columns = {
        column: [row[column] for row in sample if column < len(row) and not is_gap(row[column])]
        for column, name in enumerate(names)
        if key(name) not in options.text
    }
    mark = options.decimal or shown_mark(c for v in columns.values() for c in without_unit(v)[0])
    frame = _parse(grid, body, len(names), columns, mark, options)
    outside = (*range(header), *range(body.stop, len(grid)))
    skipped = [" ".join(filter(None, grid.cells(row))) for row in outside]
    usual = "." if grid.sep == "," else None
    return RawTable(_named(frame, names), place, mark, usual, skipped=list(filter(None, skipped)))


def _names(grid: Grid, header: int, body: range, place: Place) -> list[str]:
    """A name or "" for each column, once every row is known to fit under them."""
    names = [unicodedata.normalize("NFC", " ".join(cell.split())) for cell in grid.cells(header)]
    for name in filter(None, names):
        if names.count(name) > 1:
            raise DataError(f"{place(header)} names two columns {name!r}. Rename one.")
    named = max((column + 1 for column, name in enumerate(names) if name), default=0)
    widths = grid.widths[body.start : body.stop]
    # Every row may end in a separator that the header lacks, or the other way round.
    usual = np.bincount(widths).argmax()
    odd = np.flatnonzero(widths != (usual if named <= usual <= len(names) else len(names)))
    for row in (odd + body.start).tolist():
        cells = grid.cells(row)
        too_long = any(cells[len(names) :]) or (len(cells) > usual >= named and any(cells[usual:]))
        if any(cells) and (len(cells) < named or too_long):
            raise DataError(
                f"{place(row)} has {len(cells)} cells, {grid.sep.join(cells)[:60]!r}, but the "
                f"header on {place(header)} has {named}. Give it a cell for each column, and put "
                f"quotes round any cell with a {grid.sep!r} in it."
            )
    return names + [""] * (widths.max() - len(names))


def _parse(
    grid: Grid,
    body: range,
    width: int,
    sample: dict[int, list[str]],
    mark: str | None,
    options: Options,
) -> pd.DataFrame:
    numeric = {
        column
        for column, cells in sample.items()
        if all(is_number(cell, mark or ".") or cell in options.missing for cell in cells)
    }
    thousands = mark and _thousands([cell for c in numeric for cell in sample[c]], mark)
    numeric -= grid.columns_with_leading_zeros(body)
    if thousands:
        numeric -= grid.columns_badly_grouped(thousands, body)
    elif not mark and grid.sep != ",":
        numeric -= grid.columns_with(".", body)
    gaps = list(MISSING_NUMBER | options.missing)
    gaps += [f"{gap} " for gap in gaps if gap] + [":" + " " * n for n in range(LONGEST_FLAG + 1)]
    # pandas reads a column of few distinct cells, such as days, fastest as a category.
    repeats = {
        column
        for column, cells in sample.items()
        if len(set(cells)) * 2 <= len(cells) or (looks_like_date(cells[0]) and ":" not in cells[0])
    }
    dated = {c for c, cells in sample.items() if cells and all(map(is_iso_date, cells))} - numeric
    worded = set(range(width)) - numeric - dated
    frame = _read_csv(
        without_flags(grid, numeric, body),
        body,
        width,
        dtype={c: "category" if c in repeats else object for c in worded},
        na_values=dict.fromkeys(numeric, gaps) | {c: [*gaps, *CLOCK_WORDS] for c in dated},
        parse_dates=sorted(dated),
        decimal=mark or ".",
        thousands=thousands,
    )
    failed = [column for column in numeric if not _holds_numbers(frame[column])]
    failed += [column for column in worded if not _holds_text(frame[column])]
    for column in dated:
        if (dates := checked_dates(frame[column], grid.data)) is None:
            failed.append(column)
        else:
            frame[column] = dates
    if failed:
        failed.sort()  # `usecols` gives the columns in the file's order.
        frame[failed] = _read_csv(grid, body, width, dtype=object, usecols=failed)
    return frame.set_axis(body)


def _read_csv(grid: Grid, body: range, width: int, **keywords: Any) -> pd.DataFrame:
    # Only under a header of the full width does pandas take no column for an index.
    if grid.widths[body.start - 1] == width:
        stream = io.BytesIO(grid.data)
        stream.seek(int(grid.starts[body.start - 1]))
    else:
        stream = io.BytesIO(f"{grid.sep.join('x' * width)}\n".encode() + grid.section(body))
    with warnings.catch_warnings():
        # A column with an impossible date, or of mixed types, is read again as text.
        warnings.filterwarnings("ignore", "Could not infer format")
        warnings.simplefilter("ignore", pd.errors.DtypeWarning)
        return pd.read_csv(
            stream,
            sep=grid.sep,
            nrows=len(body),
            header=0,
            names=range(width),
            keep_default_na=False,
            skip_blank_lines=False,
            skipinitialspace=grid.has_padding(),  # It slows the parser by a third.
            **keywords,
        )


def _thousands(cells: list[str], mark: str) -> str | None:
    found = re.search(f"[{OTHER_MARK[mark]}' ]", re.sub(FLAG, "", "".join(cells)))
    return found[0] if found else None


def _holds_numbers(column: pd.Series) -> bool:
    """False also for a column with no number at all, which may be Namibia's NA throughout."""
    return column.dtype.kind in "if" and np.fmax.reduce(np.abs(column.to_numpy())) < _LARGEST_EXACT


def _holds_text(column: pd.Series) -> bool:
    """pandas turns categories that all look like numbers into numbers."""
    return column.dtype == object or column.cat.categories.inferred_type == "string"


def _named(frame: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    """Name the columns, and drop those that have neither a name nor a value."""
    kept = [
        column
        for column, name in enumerate(names)
        if name or frame[column].dtype.kind != "O" or any(map(str.strip, frame[column].unique()))
    ]
    return frame[kept].set_axis([names[c] or f"column_{c + 1}" for c in kept], axis="columns")

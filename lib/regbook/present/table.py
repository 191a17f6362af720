"""A table of finished text, which a page, a notebook and a terminal can each show."""

import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import groupby
from typing import Any

import numpy as np
import pandas as pd

from regbook.present.format import NoValueError, decimals_for, num, p_number, show

Format = int | Callable[[Any], str]
_MOST_DECIMALS = 6
_IN_UNITS_OF_ESTIMATE = ("estimate", "std_error", "conf_low", "conf_high")
# A short column of counts can look like years.
_COUNT_NAME = re.compile(r"\b(n|count|number|rows|total)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Table:
    """Rows of text under one or more header rows. The first `stubs` columns name the row."""

    header: tuple[tuple[str, ...], ...]
    rows: tuple[tuple[str, ...], ...]
    numeric: tuple[bool, ...]
    stubs: int = 1
    rules: tuple[int, ...] = ()  # rows that have a rule above them
    note: str = ""

    def __repr__(self) -> str:
        lines = [*self.header, *self.rows]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        text = [
            "  ".join(
                cell.rjust(width) if numeric else cell.ljust(width)
                for cell, width, numeric in zip(line, widths, self.numeric, strict=True)
            ).rstrip()
            for line in lines
        ]
        return "\n".join([*text, self.note]).rstrip()

    def _repr_html_(self) -> str:
        head = "".join(self._spanning_row(row) for row in self.header[:-1])
        head += self._row(self.header[-1], "col") if any(self.header[-1]) else ""
        body = "".join(
            self._row(row, "row", ruled=position in self.rules)
            for position, row in enumerate(self.rows)
        )
        note = f'<tr><td colspan="{len(self.numeric)}">{escape(self.note)}</td></tr>'
        foot = f"<tfoot>{note}</tfoot>" if self.note else ""
        return f"<table>{head and f'<thead>{head}</thead>'}<tbody>{body}</tbody>{foot}</table>"

    def _row(self, row: Sequence[str], scope: str, *, ruled: bool = False) -> str:
        cells = []
        for position, (text, numeric) in enumerate(zip(row, self.numeric, strict=True)):
            is_heading = bool(text) and (scope == "col" or position < self.stubs)
            tag, attributes = ("th", f' scope="{scope}"') if is_heading else ("td", "")
            attributes += ' class="number"' if numeric else ""
            cells.append(f"<{tag}{attributes}>{escape(text)}</{tag}>")
        return ('<tr class="ruled">' if ruled else "<tr>") + "".join(cells) + "</tr>"

    @staticmethod
    def _spanning_row(row: Sequence[str]) -> str:
        spans = [(text, len(list(run))) for text, run in groupby(row)]
        cells = (
            f'<th colspan="{span}" class="spanner">{escape(text)}</th>'
            if text
            else f'<td colspan="{span}"></td>'
            for text, span in spans
        )
        return f"<tr>{''.join(cells)}</tr>"


def table(
    data: pd.DataFrame | pd.Series,
    formats: Format | Mapping[Hashable, Format] | None = None,
    *,
    missing: str | None = None,
    note: str = "",
) -> Table:
    """A finished table, which shows itself in a page, a notebook or a terminal.

    data     A DataFrame or a Series.
    formats  A number of decimals or a function such as `money`, for all numeric columns, or a dict
             of those by column. By default, decimals agree down a column, or along a row of `tidy`.
    missing  What to print for a missing value, which is otherwise an error.
    note     A line beneath the table.

    >>> means = rb.load("houses").groupby("pool")[["price", "sqft"]].mean()
    >>> rb.table(means, {"price": rb.money, "sqft": 0}, note="Means, without and with a pool.")
    pool     price   sqft
    0     $147,554  2,250
    1     $239,346  3,203
    Means, without and with a pool.
    """
    frame = data.to_frame(data.name or "") if isinstance(data, pd.Series) else data
    if frame.empty:
        raise NoValueError("the table is empty")
    if isinstance(formats, Mapping):
        by_name = formats
        if unknown := [name for name in by_name if name not in frame.columns]:
            raise ValueError(f"no column is named {unknown[0]!r}; there are {list(frame.columns)}")
    else:
        by_name = {} if formats is None else dict.fromkeys(frame.select_dtypes("number"), formats)

    numbered_rows = frame.index.names == [None] and pd.api.types.is_integer_dtype(frame.index)
    levels = 0 if numbered_rows else frame.index.nlevels
    stubs = [_labels(frame.index.get_level_values(level)) for level in range(levels)]
    by_row = _estimates_by_row(frame)
    columns = [
        by_row[name]
        if name in by_row and name not in by_name
        else _column(values, by_name.get(name), missing)
        for name, values in frame.items()
    ]
    header = [
        [""] * levels + _labels(frame.columns.get_level_values(level))
        for level in range(frame.columns.nlevels)
    ]
    header[-1][:levels] = [str(name or "") for name in frame.index.names[:levels]]
    if frame.columns.nlevels == 1 and frame.columns.name:  # as in a cross-table
        header.insert(0, [""] * levels + [str(frame.columns.name)] * len(columns))
    numeric = [False] * levels + [_holds_numbers(values) for _, values in frame.items()]
    rows = tuple(zip(*stubs, *columns, strict=True))
    return Table(tuple(map(tuple, header)), rows, tuple(numeric), levels, note=note)


def decimals_of_estimate(estimate: float, std_error: float) -> int | None:
    """Three digits of the larger of the two numbers, and at least two of the standard error."""
    larger = max(abs(estimate), std_error)
    decimals = max(decimals_for(larger), decimals_for(std_error, 2), 0)
    return decimals if decimals <= _MOST_DECIMALS else None


def _estimates_by_row(frame: pd.DataFrame) -> dict[Hashable, list[str]]:
    """Each term has its own units, so its standard error sets the decimals of its row."""
    names = [name for name in frame.select_dtypes("float") if name in _IN_UNITS_OF_ESTIMATE]
    if not {"estimate", "std_error"} <= set(names) or not np.isfinite(frame[names]).all(axis=None):
        return {}
    decimals = list(map(decimals_of_estimate, frame["estimate"], frame["std_error"], strict=True))
    return {name: list(map(num, frame[name], decimals, strict=True)) for name in names}


def _labels(index: pd.Index) -> list[str]:
    return [
        show(label) if isinstance(label, float) and label == label else str(label)
        for label in index
    ]


def _holds_numbers(values: pd.Series) -> bool:
    filled = [str(value) for value in values.dropna() if value != ""]
    return all(text.lstrip("−-+<>($€£ ")[:1].isdigit() for text in filled)


def _column(values: pd.Series, style: Format | None, missing: str | None) -> list[str]:
    absent = values.isna() | values.isin([np.inf, -np.inf])
    if missing is None and absent.any():
        raise NoValueError(
            f"column {values.name!r} holds {values[absent].iloc[0]} in row {absent.idxmax()!r}; "
            "if that is expected, say what to print with missing="
        )
    write = _writer(values[~absent], style)
    return [missing or "" if gap else write(x) for x, gap in zip(values, absent, strict=True)]


def _writer(values: pd.Series, style: Format | None) -> Callable[[Any], str]:
    if callable(style):
        return style
    if style is not None:
        return lambda value: num(value, style)
    if values.dtype.kind == "M" and (values == values.dt.normalize()).all():
        return lambda day: f"{day:%Y-%m-%d}"
    if values.empty or values.dtype.kind not in "iuf":
        return lambda value: value if isinstance(value, str) else show(value)
    if str(values.name).lower().replace("-", "_") in ("p", "p_value", "pvalue"):
        return p_number
    if (values % 1 == 0).all():
        is_count = _COUNT_NAME.search(str(values.name))
        return num if is_count or any(show(year) != f"{year:.0f}" for year in values) else show
    sizes = values[values != 0].abs()
    # Three digits of the typical value, and two of the smallest while that stays readable.
    typical = max(decimals_for(sizes.median()), 0)
    decimals = max(typical, min(decimals_for(sizes.min(), 2), typical + 2))
    if decimals > _MOST_DECIMALS:
        return num
    # A value that is not zero must not be printed as zero.
    return lambda value: (
        num(value, decimals) if round(value, decimals) or not value else num(value, sig=2)
    )

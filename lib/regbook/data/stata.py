"""Stata files, with their variable and value labels."""

from pathlib import Path
from typing import Any

import pandas as pd

from .options import Options, RawTable, key
from .stata_file import read_contents


def read_stata(path: Path, options: Options) -> RawTable:
    frame, labelled, labels = read_contents(path, options.encoding)
    wording: dict[str, dict[str, Any]] = {
        name: {"label": labels[name]} for name in frame if labels[name]
    }
    for name, codes in frame.items():
        names = _value_names(codes, labelled[name])
        # A 0/1 column stays numeric, as does one with labels on only some of its values.
        if names and not names.keys() <= {0, 1} and len(names) == codes.nunique():
            frame[name] = labelled[name]
            continue
        if names:
            wording.setdefault(name, {"label": name})["names"] = names
        gaps = pd.to_numeric(list(options.missing), errors="coerce")
        codes = codes.mask(codes.isin(gaps)) if len(gaps) and codes.dtype.kind in "if" else codes
        frame[name] = _widened(codes, as_text=key(name) in options.text)
    categorical = frozenset(frame.select_dtypes("category"))
    return RawTable(frame, lambda row: f"observation {row + 1}", None, ".", wording, categorical)


def _value_names(codes: pd.Series, labelled: pd.Series) -> dict[int, str]:
    if not isinstance(labelled.dtype, pd.CategoricalDtype):
        return {}
    distinct = codes.dropna().drop_duplicates().sort_values()
    pairs = zip(distinct, labelled[distinct.index], strict=True)
    return {int(code): label for code, label in pairs if isinstance(label, str)}


def _widened(column: pd.Series, as_text: bool) -> pd.Series:
    """Stata stores age in a byte, in which its square would overflow."""
    if column.dtype.kind == "M":
        return column.dt.as_unit("us")
    if column.dtype.kind in "if" and not as_text:
        return column.astype("float64")
    if column.dtype.kind in "if":
        column = column.astype("str").str.removesuffix(".0")
    return column.fillna("").astype(object)

"""The words and units for a variable: the caller's, or the catalogue's while they still apply."""

import re
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from regbook.data.catalogue import read_catalogue
from regbook.data.errors import DataError
from regbook.data.loading import load
from regbook.data.numerals import UNIT_NAMES
from regbook.present.english import capital, singular, with_article
from regbook.present.format import money, num, show
from regbook.stats.models import terms

Unit = str | tuple[str, str]
_SPELT_OUT = {
    r"I\(([^:]+)\)": r"\1",
    r"log1p\(([^()]+)\)": r"log(1 + \1)",
    r"standardize\(([^(),]+)\)": r"standardised \1",
    r"center\(([^()]+)\)": r"centred \1",
}


@dataclass(frozen=True)
class Label:
    """The fields are those of the catalogue. `is_code` marks a label that is only a name."""

    label: str
    unit: str = ""
    singular: str = ""
    note: str = ""
    names: Mapping[Hashable, str] = field(default_factory=dict)
    is_code: bool = False

    @property
    def phrase(self) -> str:
        """The label as it stands in a sentence."""
        return with_article(self.label)

    @property
    def group(self) -> str:
        """What the values identify: a country code stands for a country."""
        return self.label.removesuffix(" code")

    @property
    def axis(self) -> str:
        unit = {"percent": "%", "dollars": "$"}.get(self.unit, self.unit)
        return capital(self.label) + (f" ({unit})" if unit and unit not in self.label else "")

    def name(self, value: Any) -> str:
        names = {str(key): words for key, words in self.names.items()}
        return names.get(str(value), value if isinstance(value, str) else show(value))

    def bare(self, value: float, decimals: int | None = None) -> str:
        """A number with a currency sign, but with no word after it."""
        return money(value, decimals) if self.unit == "dollars" else num(value, decimals)

    def level(self, value: float) -> str:
        """A value of the variable: $744, 12% or 30 years."""
        if self.unit in ("", "years") and "year" in self.label.lower().split():
            return show(value)
        text = self.bare(value, None if self.unit == "dollars" else decimals_written(value))
        return f"{text}%" if self.unit == "percent" else self._with_unit(text)

    def change(self, value: float, decimals: int | None = None) -> str:
        """A difference between values: $744, 2 percentage points or 3 years."""
        text = self.bare(value, decimals)
        if self.unit == "percent":
            return f"{text} percentage point{'' if text == '1' else 's'}"
        return self._with_unit(text)

    def _with_unit(self, text: str) -> str:
        if self.unit in ("", "dollars", "proportion"):
            return text
        return f"{text} {self.singular if text == '1' else self.unit}"


def decimals_written(value: float) -> int | None:
    """As many decimals as the caller wrote, if the value is short."""
    text = show(value)
    return None if "×" in text else len(text.partition(".")[2])


def _readable(code: str) -> str:
    """A piece of formula as one would write it on paper: log(wage + 1), or wage / 1000."""
    code = re.sub(r"\b(np|numpy)\.(?=\w+\()", "", terms.unquoted(code))
    for pattern, words in _SPELT_OUT.items():
        code = re.sub(f"^{pattern}$", words, code)
    return code


@lru_cache(maxsize=2)
def _as_loaded(file: Path, modified: int, encoding: str | None) -> pd.DataFrame:
    try:
        return load(file, encoding=encoding)
    except DataError:  # it needs options that only the caller knows, so nothing vouches for it
        return pd.DataFrame()


@dataclass(frozen=True, eq=False)
class Labels:
    """Labels for the columns of one frame."""

    data: pd.DataFrame
    labels: Mapping[str, str] = field(default_factory=dict)
    units: Mapping[str, Unit] = field(default_factory=dict)
    # The share of a column's values that must be in the catalogue's file for its words to apply.
    agreement: float = 0.8
    _known: dict[str, Label] = field(default_factory=dict)

    def __getitem__(self, name: str) -> Label:
        if name not in self._known:
            self._known[name] = self._find(name)
        return self._known[name]

    def check_names(self, known: list[str]) -> None:
        if unknown := [name for name in (*self.labels, *self.units) if name not in known]:
            raise ValueError(
                f"a label or unit is given for {unknown[0]!r}, which is not in {known}"
            )

    def written(self, code: str) -> Label:
        """The label of an outcome as the formula has it, which may be the log of a column."""
        if code not in self.labels and (log := terms.logged(code)):
            base = "" if log[1] == np.e else f"base-{log[1]:.0f} "
            return Label(f"{base}log of {self[log[0]].label}")
        return self[code]

    def _find(self, name: str) -> Label:
        entry = self.data.attrs.get("columns", {}).get(name, {})
        words: dict[str, Any] = dict(entry) if entry and self._is_current(name, entry) else {}
        if name in self.labels:
            words["label"] = self.labels[name]
        elif words.get("label", name) == name:
            words |= {"label": _readable(name), "is_code": "label" not in words}
        if name in self.units:
            unit = self.units[name]
            one, many = ("", unit) if isinstance(unit, str) else unit
            words |= {"unit": UNIT_NAMES.get(many, many), "singular": one}
        words["singular"] = words.get("singular") or singular(words.get("unit", ""))
        return Label(**{key: words[key] for key in Label.__annotations__ if key in words})

    def _is_current(self, name: str, entry: Mapping[str, Any]) -> bool:
        """pandas keeps `attrs` when a column is overwritten, so look for its values in the file."""
        if name not in self.data or self.data[name].dtype.kind not in "iuf":
            return True
        files = [
            data_set.path
            for data_set in read_catalogue().values()
            if name in data_set.columns and data_set.columns[name].wording() == entry
        ]
        sample = self.data[name].iloc[:: max(1, len(self.data) // 1000)].dropna()
        encoding = self.data.attrs.get("encoding")
        tables = (_as_loaded(f, f.stat().st_mtime_ns, encoding) for f in files if f.is_file())
        return not files or any(name in t and self._comes_from(sample, t[name]) for t in tables)

    def _comes_from(self, sample: pd.Series, original: pd.Series) -> bool:
        stored = pd.to_numeric(original, errors="coerce").astype("float32")
        sample = sample.astype("float32")
        # A dummy that has been turned round keeps its values, but not in the same rows.
        same_rows = sample.index.nlevels == 1 and sample.index.isin(stored.index).all()
        if same_rows and (sample.to_numpy() == 1 - stored[sample.index].to_numpy()).all():
            return False
        return bool(sample[sample != 0].drop_duplicates().isin(stored).mean() >= self.agreement)

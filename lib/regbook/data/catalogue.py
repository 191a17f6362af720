"""The catalogue, data/catalogue.yml: what each data set and each of its columns means.

`load` hands this on as plain values in `frame.attrs`:

    {"row": "house", "rows": "houses",
     "columns": {"sqft": {"label": "floor area", "unit": "square feet", "singular": "square foot"},
                 "pool": {"label": "having a pool", "names": {0: "no pool", 1: "pool"}}}}

Every key but `label` may be absent, and a user's own file may have no entry at all, so use `.get`.

label     A noun phrase that reads well mid-sentence, without an article.
unit      The words after a number: "years", "million people". Three are special: "dollars" is
          written $744, differences in "percent" are percentage points, and "proportion" is a
          share from 0 to 1, which takes no word.
singular  The words after "one": "year", "million people". Present whenever `unit` is.
note      Detail for a caption: "2011 US$ at PPP".
names     Words for stored values: {0: "no pool", 1: "pool"} or {"bc": "blue-collar"}.

Categories and their order are in the column's dtype. A 0/1 column stays numeric.
`attrs["skipped"]` lists the title and note rows that were left out of the file.
`attrs["encoding"]` is the encoding passed to `load`, if any, for reading the file again.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from ..shipped import book_folder
from .errors import DataError, suggestion

CATALOGUE = "catalogue.yml"


@dataclass(frozen=True)
class Column:
    """A column holds numbers, unless it has `categories` or is `text` or a `date`."""

    label: str
    unit: str = ""
    singular: str = ""
    note: str = ""
    names: dict[int | str, str] = field(default_factory=dict)
    categories: tuple[str, ...] = ()
    ordered: bool = False
    text: bool = False
    date: bool = False

    def wording(self) -> dict[str, Any]:
        keys = ("label", "unit", "singular", "note", "names")
        return {key: getattr(self, key) for key in keys if getattr(self, key)}


@dataclass(frozen=True)
class DataSet:
    name: str
    path: Path
    title: str
    description: str
    row: str
    rows: str
    source: str
    credit: str
    terms: str
    columns: dict[str, Column]

    def attrs(self) -> dict[str, Any]:
        columns = {name: column.wording() for name, column in self.columns.items()}
        return {"row": self.row, "rows": self.rows, "columns": columns}


def data_folder() -> Path:
    """The nearest data/ with a catalogue, at or above the working directory, or the package's."""
    here = Path.cwd()
    folders = (root / "data" for root in (here, *here.parents))
    return next((f for f in folders if (f / CATALOGUE).is_file()), book_folder() / "data")


def read_catalogue(folder: Path | None = None) -> dict[str, DataSet]:
    """The data sets of `folder`/catalogue.yml by name, in the file's order."""
    folder = folder or data_folder()
    path = folder / CATALOGUE
    try:
        entries = _expect(yaml.load(path.read_bytes(), _Loader) or {}, dict, "the top level")
        return {name: _data_set(name, entry, folder) for name, entry in entries.items()}
    except OSError as error:
        raise DataError(f"Cannot read {path}: {error.strerror}.") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise DataError(f"{path}, line {line}: this is not valid YAML ({error.problem}).") from None
    except yaml.YAMLError:
        raise DataError(f"{path} is not plain UTF-8 text. Save it as UTF-8.") from None
    except DataError as error:
        raise DataError(f"{path}: {error}") from None


class _Loader(yaml.CBaseLoader):
    """Keeps every scalar as text, so that the category `no` is not read as False."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        mapping = super().construct_mapping(node, deep)
        if len(mapping) < len(node.value):
            keys = [key.value for key, _ in node.value]
            raise DataError(f"{max(keys, key=keys.count)!r} is listed twice. Keep one.")
        return mapping


_DATA_SET_KEYS = dict.fromkeys(("title", "description", "source", "credit", "terms", "file"), str)
_DATA_SET_KEYS_NESTED = {"row": list, "columns": dict}
_COLUMN_KEYS = dict.fromkeys(("label", "unit", "singular", "note", "ordered", "text", "date"), str)
_COLUMN_KEYS_NESTED = {"names": dict, "categories": list}
_SHAPES: dict[type, str] = {
    str: "text",
    list: "a list such as [a, b]",
    dict: "a set of `key: value` lines",
}


def _data_set(name: str, entry: Any, folder: Path) -> DataSet:
    _check_keys(entry, {**_DATA_SET_KEYS, **_DATA_SET_KEYS_NESTED}, name)
    nouns = [_expect(noun, str, f"{name}.row") for noun in entry.get("row", ["row", "rows"])]
    if len(nouns) != 2:
        raise DataError(f"{name}.row needs a singular and a plural, such as [country, countries].")
    return DataSet(
        name=name,
        path=folder / entry.get("file", f"{name}.csv"),
        title=entry.get("title", name),
        description=entry.get("description", ""),
        row=nouns[0],
        rows=nouns[1],
        source=entry.get("source", "not stated"),
        credit=entry.get("credit", "not stated"),
        terms=entry.get("terms", "not stated"),
        columns={
            key: _column(key, value, f"{name}.columns.{key}")
            for key, value in entry.get("columns", {}).items()
        },
    )


def _column(name: str, entry: Any, where: str) -> Column:
    _check_keys(entry, {**_COLUMN_KEYS, **_COLUMN_KEYS_NESTED}, where)
    categories = [_expect(c, str, f"{where}.categories") for c in entry.get("categories", [])]
    if len({category.casefold() for category in categories}) < len(categories):
        raise DataError(f"{where}.categories lists a category twice.")
    ordered = _flag(entry, "ordered", where)
    if ordered and not categories:
        raise DataError(f"{where} is ordered, so it needs `categories`, lowest first.")
    unit = entry.get("unit", "")
    return Column(
        label=entry.get("label", name),
        unit=unit,
        singular=entry.get("singular", unit.removesuffix("s")),
        note=entry.get("note", ""),
        names={
            stored_value(value): _expect(words, str, f"{where}.names")
            for value, words in entry.get("names", {}).items()
        },
        categories=tuple(categories),
        ordered=ordered,
        text=_flag(entry, "text", where),
        date=_flag(entry, "date", where),
    )


def stored_value(text: str) -> int | str:
    """A category as a frame holds it: 1 is a number, while 01 and `low` are text."""
    return int(text) if text.removeprefix("-").isdecimal() and str(int(text)) == text else text


def _flag(entry: dict[str, Any], key: str, where: str) -> bool:
    value = entry.get(key, "false").lower()
    if value not in ("true", "false"):
        raise DataError(f"{where}.{key} must be true or false, not {value!r}.")
    return value == "true"


def _check_keys(entry: Any, shapes: dict[str, type], where: str) -> None:
    for key, value in _expect(entry, dict, where).items():
        if key not in shapes:
            hint = suggestion(key, shapes) if value else "Put text that has a comma in quotes."
            raise DataError(f"{where} has the unknown key {key!r}. {hint}")
        _expect(value, shapes[key], f"{where}.{key}")


def _expect(value: Any, shape: type, where: str) -> Any:
    if not isinstance(value, shape):
        raise DataError(f"{where} must be {_SHAPES[shape]}, not {value!r}.")
    return value

"""`load`: from a name or a path to a DataFrame."""

import csv
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from .catalogue import DataSet, data_folder, read_catalogue
from .delimited import read_delimited
from .errors import DataError, suggestion
from .excel import read_excel
from .finishing import finish, respelt
from .options import Options, RawTable, key
from .stata import read_stata

# A workbook is compressed, and takes far more memory for its size.
MAX_MEGABYTES = 250
MAX_WORKBOOK_MEGABYTES = 50
_READERS = dict.fromkeys((".xlsx", ".xlsm", ".xls"), read_excel) | {".dta": read_stata}


def load(
    name_or_path: str | Path,
    *,
    columns: Iterable[str] = (),
    text: Iterable[str] = (),
    missing: Iterable[str | float] = (),
    decimal: str | None = None,
    dates: str | None = None,
    header: int | None = None,
    last: int | None = None,
    sep: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read a data set from the catalogue, or your own CSV, TSV, Excel or Stata file.

    `name_or_path` is the data set's name, or a path from the working folder or the book's root.
    Gives a DataFrame, whose `attrs` carry the labels and units that `report` uses. A file that
    could be read in two ways raises a DataError, which names the keyword to pass.

    columns   The columns to keep, spelt as you want them; the file's letter case does not matter.
    text      Columns to keep as typed.
    missing   Further values that mean "missing", such as "-" or -99.
    decimal   The decimal mark, "." or ",".
    dates     The spelling of dates, such as "%d/%m/%Y".
    header    The line with the column names, counting from 1.
    last      The last line of data.
    sep       The separator.
    sheet     The name of a workbook's sheet.
    encoding  The code page of a text or Stata file that is not Unicode, such as "cp1252".

    >>> rb.load("duncan", columns=["occupation", "income"]).head(2)
       occupation  income
    0  accountant      62
    1       pilot      72
    >>> men = rb.load("data/raw/wage_export.csv", missing=[-99])
    >>> print(men["IQ score"].min())
    50.0
    """
    path, entry = _find(name_or_path)
    declared = entry.columns if entry else {}
    worded = [name for name, column in declared.items() if column.text or column.categories]
    wanted, kept_as_text = _listed(columns), _listed(text)
    options = Options(
        text=frozenset(map(key, kept_as_text + worded)),
        missing=frozenset(_listed(missing)),
        decimal=decimal,
        dates=dates,
        header=header,
        last=last,
        sep=sep,
        sheet=sheet,
        encoding=encoding,
    )
    try:
        frame = finish(_read(path, options), declared, options)
        respelt(frame, kept_as_text)
        frame = respelt(frame, wanted)[wanted] if wanted else frame
    except (DataError, csv.Error) as error:
        raise DataError(f"{path.name}: {error}") from None
    except OSError as error:
        raise DataError(f"Cannot read {path}: {error.strerror}.") from None
    wording = frame.attrs["columns"] | (entry.attrs()["columns"] if entry else {})
    by_key = {key(name): words for name, words in wording.items()}
    described = {n: wording.get(n, by_key[key(n)]) for n in frame if key(n) in by_key}
    frame.attrs |= (entry.attrs() if entry else {}) | {"columns": described}
    if encoding:
        frame.attrs["encoding"] = encoding
    return frame


def _find(name_or_path: str | Path) -> tuple[Path, DataSet | None]:
    name, folder = str(name_or_path), data_folder()
    catalogue = read_catalogue(folder)
    if name in catalogue:
        return catalogue[name].path, catalogue[name]
    given = Path(name).expanduser()
    for path in (given, folder.parent / given):
        if path.is_file():
            entries = (e for e in catalogue.values() if e.path.name == path.name)
            return path, next((e for e in entries if e.path.resolve() == path.resolve()), None)
    if not given.suffix and len(given.parts) <= 1:
        raise DataError(f"There is no data set called {name!r}. {suggestion(name, catalogue)}")
    if given.is_absolute():
        raise DataError(f"There is no file {name!r}.")
    places = " or ".join(dict.fromkeys(map(str, (Path.cwd(), folder.parent))))
    hint = f" Did you mean 'data/{name}'?" if (folder / given).is_file() else ""
    raise DataError(f"There is no file {name!r} in {places}.{hint}")


def _read(path: Path, options: Options) -> RawTable:
    reader = _READERS.get(path.suffix.lower(), read_delimited)
    limit = MAX_WORKBOOK_MEGABYTES if reader is read_excel else MAX_MEGABYTES
    if (size := path.stat().st_size / 1e6) > limit:
        fix = "Keep fewer rows or columns, or read it with pandas."
        raise DataError(f"at {size:,.0f} MB it is over the limit of {limit} MB. {fix}")
    return reader(path, options)


def _listed(values: Iterable[str | float] | float) -> list[str]:
    """Let a single value stand for a list of one."""
    return [str(values)] if isinstance(values, str | int | float) else list(map(str, values))

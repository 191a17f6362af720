"""A Stata file's contents through pandas, with the text spelt as its author meant it."""

import re
import struct
import warnings
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

import pandas as pd

from .encoding import find_encoding
from .errors import CodePageError, DataError

_UNICODE_RELEASE = re.compile(rb"<stata_dta><header><release>(?!117)")  # Stata 14 and later


def read_contents(
    path: Path, encoding: str | None
) -> tuple[pd.DataFrame, pd.DataFrame, dict[str, str]]:
    """The stored values, the same with their value labels, and the variable labels."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UnicodeWarning)
        try:
            with pd.read_stata(path, iterator=True, convert_categoricals=False) as reader:
                frame, labels = reader.read(), reader.variable_labels()
                value_labels = reader.value_labels()
        except (ValueError, struct.error, StopIteration) as error:
            problem = f"this is not a readable Stata file ({error}). Save it again."
            raise DataError(problem) from None
        labelled = _labelled(path) if value_labels else frame
    # pandas leaves times with leap seconds (%tC) as Stata's numbers, but in a column of objects.
    frame, labelled = frame.infer_objects(), labelled.infer_objects()
    # pandas reads an older release as Latin-1, and with a warning any old text in a newer one.
    with path.open("rb") as file:
        is_unicode = _UNICODE_RELEASE.match(file.read(40))
    if is_unicode and not any(warning.category is UnicodeWarning for warning in caught):
        return frame, labelled, labels
    cells = {name: values.unique().tolist() for name, values in frame.select_dtypes("str").items()}
    texts = chain(
        labels, labels.values(), *cells.values(), *map(dict.values, value_labels.values())
    )
    meant = _as_meant(texts, encoding)

    def recoded(text: str) -> str:
        return meant.get(text, text)

    for name, distinct in cells.items():
        if not meant.keys().isdisjoint(distinct):
            frame[name] = labelled[name] = frame[name].map(recoded)
    for name, values in labelled.select_dtypes("category").items():
        labelled[name] = values.cat.rename_categories(recoded)
    labels = {recoded(name): recoded(label) for name, label in labels.items()}
    return frame.rename(columns=recoded), labelled.rename(columns=recoded), labels


def _as_meant(texts: Iterable[str], stated: str | None) -> dict[str, str]:
    """Each text that the file's own encoding spells otherwise than Latin-1, with that spelling."""
    stored = {t: t.encode("latin-1") for t in texts if not t.isascii() and max(t) <= "\xff"}
    try:
        encoding = find_encoding(b"\n".join(stored.values()), stated)
        meant = {text: data.decode(encoding) for text, data in stored.items()}
    except CodePageError as error:
        problem = "its text is not Unicode. Convert it with Stata's `unicode translate`"
        raise CodePageError(problem, error.choices) from None
    except UnicodeError:
        raise DataError(f"its text is not {encoding} throughout. Pass its encoding.") from None
    return {text: spelling for text, spelling in meant.items() if spelling != text}


def _labelled(path: Path) -> pd.DataFrame:
    try:
        return pd.read_stata(path, order_categoricals=False)
    except ValueError:
        # pandas refuses a label that two values share; the codes still tell them apart.
        return pd.read_stata(path, convert_categoricals=False)

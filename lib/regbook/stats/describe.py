"""The centre, spread and shape of one variable."""

import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike


@dataclass(frozen=True)
class Description:
    """`n` counts the values that are present. A variable that never varies has no skewness: NaN."""

    n: int
    missing: int
    mean: float
    sd: float
    minimum: float
    q1: float
    median: float
    q3: float
    maximum: float
    skewness: float
    name: Hashable = None
    attrs: Mapping[Hashable, Any] = field(default_factory=dict, compare=False, repr=False)

    @property
    def iqr(self) -> float:
        return self.q3 - self.q1

    @property
    def threshold(self) -> float:
        """2√(6/n): about two standard errors of the skewness of independent normal values."""
        return 2 * math.sqrt(6 / self.n)


def describe(series: ArrayLike) -> Description:
    """Centre, spread and shape of `series`, one numeric column, without its missing values.

    The result shows as a table, and `report` puts it in words. It has `n`, `missing`, `mean`, `sd`,
    `minimum`, `q1`, `median`, `q3`, `maximum`, `iqr`, `skewness` and the skewness's `threshold`.
    The SD divides by n − 1, quartiles are interpolated as in R and pandas, and skewness is g1.

    >>> income = rb.describe(rb.load("duncan")["income"])
    >>> income.n, income.median, income.iqr
    (45, 42.0, 43.0)
    """
    column = _numeric_column(series)
    values = column.dropna().to_numpy(dtype=float)
    if len(values) < 2:
        raise ValueError(f"{_subject(column)} needs at least 2 values, and has {len(values)}")
    if not np.isfinite(values).all():
        row = column.index[column.isin([np.inf, -np.inf])][0]
        raise ValueError(f"{_subject(column)} is infinite in row {row}")
    minimum, q1, median, q3, maximum = np.quantile(values, [0, 0.25, 0.5, 0.75, 1]).tolist()
    varies = minimum < maximum
    return Description(
        n=len(values),
        missing=len(column) - len(values),
        mean=float(values.mean()),
        sd=float(values.std(ddof=1)) if varies else 0.0,
        minimum=minimum,
        q1=q1,
        median=median,
        q3=q3,
        maximum=maximum,
        skewness=float(np.mean(((values - values.mean()) / values.std()) ** 3))
        if varies
        else math.nan,
        name=column.name,
        attrs=column.attrs,
    )


def _numeric_column(series: ArrayLike) -> pd.Series:
    if np.ndim(series) != 1:
        raise TypeError(
            f"describe takes one column, such as data['income'], got a {type(series).__name__}"
        )
    column = series if isinstance(series, pd.Series) else pd.Series(series)
    if column.dtype == object:
        column = column.convert_dtypes()
    if column.dtype.kind not in "biuf" and column.notna().any():
        raise TypeError(
            f"{_subject(column)} holds {column.dtype} values such as {column.dropna().iloc[0]!r}, "
            "not numbers; count categories with value_counts(), or convert with pd.to_numeric"
        )
    return column


def _subject(column: pd.Series) -> str:
    return "the variable" if column.name is None else repr(column.name)

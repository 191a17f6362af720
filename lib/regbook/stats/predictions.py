"""`predict`: means and probabilities at chosen values, with intervals."""

from typing import Any, Literal

import numpy as np
import pandas as pd
from scipy import special

from regbook.stats.models.adapt import adapt
from regbook.stats.models.model import Model
from regbook.stats.models.response import weighted_response
from regbook.stats.scenarios import At, extrapolated, rows_for, scenarios

_COLUMNS = ["estimate", "std_error", "conf_low", "conf_high"]


def predict(
    fit: Any,
    at: At | None = None,
    *,
    level: float = 0.95,
    interval: Literal["confidence", "prediction"] = "confidence",
) -> pd.DataFrame:
    """The predicted mean or probability at each combination of the values in `at`.

    Gives a DataFrame of `estimate`, `std_error`, `conf_low`, `conf_high` and `extrapolated`, which
    is true beyond the data. An outcome with several categories has a row for each.

    fit       A fit of statsmodels or linearmodels.
    at        A value or a list of values for each chosen variable. The others are held at their
              mean or commonest category, which the result's `.attrs["held"]` records.
    level     The confidence level of the intervals.
    interval  "confidence" covers the mean; "prediction" covers one new outcome of an OLS fit.

    >>> import statsmodels.formula.api as smf
    >>> fit = smf.logit("bad ~ int_rate", rb.load("loans")).fit(disp=False)
    >>> rb.predict(fit, {"int_rate": [6, 24]}).round(3)
              estimate  std_error  conf_low  conf_high  extrapolated
    int_rate
    6            0.015      0.001     0.012      0.018         False
    24           0.202      0.013     0.178      0.228         False
    """
    model = adapt(fit)
    _check(model, interval)
    design, settings = model.design, scenarios(model.design, at)
    typical = design.typical()
    matrix = design.at(rows_for(design, typical, settings))
    if model.categories:
        table = _probabilities(model, matrix, level)
    else:
        table = _means(model, matrix, level, interval)
    table = label_rows(model, table[_COLUMNS], settings, extrapolated(design, settings))
    table.attrs["held"] = {n: typical[n].iloc[0] for n in design.variables if n not in settings[0]}
    return table


def check_response_scale(model: Model) -> None:
    if model.has_offset and model.link != "log":
        raise ValueError("this fit has an offset, so its means depend on more than its variables")


def _check(model: Model, interval: str) -> None:
    check_response_scale(model)
    if interval not in ("confidence", "prediction"):
        raise ValueError(f'interval is "confidence" or "prediction", got {interval!r}')
    if model.kind == "fixed effects" and not model.fit.model.has_constant:
        raise ValueError('fixed effects absorb the level of the outcome: add "1 +", or use slopes')
    plain = model.kind == "linear" and model.likelihood and not model.weighted
    if interval == "prediction" and not (plain and model.errors.kind == "classical"):
        raise ValueError(
            "a prediction interval assumes one normal error variance for every row, so it needs "
            "an OLS fit with classical standard errors"
        )


def _means(model: Model, matrix: np.ndarray, level: float, interval: str) -> pd.DataFrame:
    gradient = np.pad(matrix, ((0, 0), (0, len(model.params) - matrix.shape[1])))
    table = model.infer(gradient @ model.params.to_numpy(), gradient, level)
    if interval == "prediction":
        table["std_error"] = np.sqrt(table["std_error"] ** 2 + model.fit.scale)
        margin = model.critical_value(level) * table["std_error"]
        table["conf_low"], table["conf_high"] = table.estimate - margin, table.estimate + margin
    if (link := model.inverse_link) is not None:
        # An interval made before the link is undone cannot leave the outcome's range.
        table["std_error"] *= np.abs(link.inverse_deriv(table["estimate"].to_numpy()))
        bounds = ["conf_low", "conf_high"]
        table[bounds] = np.sort(link.inverse(table[bounds].to_numpy()), axis=1)
        table["estimate"] = link.inverse(table["estimate"].to_numpy())
    return table


def _probabilities(model: Model, matrix: np.ndarray, level: float) -> pd.DataFrame:
    values, gradients = zip(
        *(weighted_response(model, row[None], np.ones(1)) for row in matrix), strict=True
    )
    table = model.infer(np.concatenate(values), np.vstack(gradients), level)
    share = table["estimate"].clip(1e-300, 1 - 1e-16)
    margin = model.critical_value(level) * table["std_error"] / (share * (1 - share))
    table["conf_low"] = special.expit(special.logit(share) - margin)
    table["conf_high"] = special.expit(special.logit(share) + margin)
    return table


def label_rows(
    model: Model, table: pd.DataFrame, settings: list[dict[str, Any]], outside: list[bool]
) -> pd.DataFrame:
    """Index by the settings, and by the outcome's category where each has its own row."""
    repeats = len(model.categories) or 1
    keys = {name: [s[name] for s in settings for _ in range(repeats)] for name in settings[0]}
    arrays, names = list(keys.values()), list(keys)
    if model.categories:
        arrays.append(pd.Categorical(model.categories * len(settings), model.categories))
        names.append("category")
    table = table.reset_index(drop=True).assign(extrapolated=np.repeat(outside, repeats))
    if len(arrays) == 1:
        return table.set_axis(pd.Index(arrays[0], name=names[0]))
    return table.set_axis(pd.MultiIndex.from_arrays(arrays, names=names)) if arrays else table

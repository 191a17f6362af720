"""`slopes` and `marginal_effects`: how the mean or probability changes with one variable."""

from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

from regbook.stats.models.adapt import adapt
from regbook.stats.models.design import Design
from regbook.stats.models.model import Model
from regbook.stats.models.response import weighted_response
from regbook.stats.predictions import check_response_scale, label_rows
from regbook.stats.scenarios import At, extrapolated, rows_for, scenarios
from regbook.stats.tidy import Step, step_size

Move = tuple[Any, Any] | None  # from one value to another; None asks for the slope


def slopes(
    fit: Any, variable: str, at: At | None = None, *, step: Step = 1, level: float = 0.95
) -> pd.DataFrame:
    """The slope on one variable at each combination of the values in `at`.

    Gives a DataFrame with the columns of `tidy`, and `extrapolated`, which is true beyond the data.

    fit       A fit of statsmodels or linearmodels.
    variable  Its squares, logs and interactions move with it. A categorical variable has a
              difference from its baseline instead of a slope.
    at        A value or a list of values for each chosen variable. The others are held at their
              mean or commonest category.
    step      Gives the slope per so many units, or per standard deviation if "sd".
    level     The confidence level of the intervals.

    >>> import statsmodels.formula.api as smf
    >>> fit = smf.ols("price ~ sqft + I(sqft**2)", rb.load("houses")).fit()
    >>> rb.slopes(fit, "sqft", {"sqft": [1500, 3000]})[["estimate", "std_error"]].round(1)
          estimate  std_error
    sqft
    1500      23.0        3.9
    3000      87.1        2.0
    """
    model = adapt(fit)
    design, settings = model.design, scenarios(model.design, at)
    design.require(variable)
    check_response_scale(model)
    rows = rows_for(design, design.typical(), settings)
    outside, tables = extrapolated(design, settings), {}
    for move in _moves(design, variable):
        (before, after), width = _two_sides(design, rows, variable, move, step)
        changes = [
            _change(model, before[[i]], after[[i]], 1 / width[[i]]) for i in range(len(rows))
        ]
        values, gradients = zip(*changes, strict=True)
        table = model.infer(np.concatenate(values), np.vstack(gradients), level)
        tables[move[1] if move else None] = label_rows(model, table, settings, outside)
    if len(tables) == 1:
        return tables.popitem()[1]
    stacked = pd.concat(tables, names=[variable])
    return stacked if settings[0] or model.categories else stacked.droplevel(1)


def marginal_effects(
    fit: Any, variables: str | Sequence[str] | None = None, *, step: Step = 1, level: float = 0.95
) -> pd.DataFrame:
    """Average marginal effects: each slope, or difference from the baseline, over the rows used.

    Gives a DataFrame with the columns of `tidy`. For a logit, they are changes in probability.

    fit        A fit of statsmodels or linearmodels.
    variables  A variable's name, or a list of them. By default, all.
    step       Gives slopes per so many units, or per standard deviation if "sd".
    level      The confidence level of the intervals.

    >>> import statsmodels.formula.api as smf
    >>> fit = smf.logit("bad ~ int_rate", rb.load("loans")).fit(disp=False)
    >>> rb.marginal_effects(fit)[["estimate", "conf_low", "conf_high"]].round(4)
              estimate  conf_low  conf_high
    term
    int_rate    0.0075    0.0066     0.0083
    """
    model = adapt(fit)
    design = model.design
    names = [variables] if isinstance(variables, str) else variables or design.variables
    if not names:
        raise ValueError("the model has no variable, only an intercept")
    tables = {}
    for name in names:
        design.require(name)
        for move in _moves(design, name):
            term = f"{name}[T.{move[1]}]" if move and name in design.coding.levels else name
            table = average_change(model, design.frame, name, move, step=step, level=level)
            tables[term] = table.set_axis(pd.Index(model.categories or [0], name="category"))
    stacked = pd.concat(tables, names=["term"])
    return stacked if model.categories else stacked.droplevel(1)


def average_change(
    model: Model,
    rows: pd.DataFrame,
    variable: str,
    move: Move,
    *,
    step: Step,
    level: float,
    in_logs: bool = False,
) -> pd.DataFrame:
    """The mean over `rows` of a slope, per unit or per log unit, or of a move between values."""
    check_response_scale(model)
    design = model.design
    own = [variable in design.reads(column) for column in design.columns]
    alone = all(len(design.reads(column)) == 1 for column in compress(design.columns, own))
    if move is not None and rows is design.frame and alone:
        # A category's own columns are the same in every row, so only one row need be built.
        ends, width = _two_sides(design, rows.iloc[:1], variable, move, step)
        before, after = (np.where(own, end, design.matrix) for end in ends)
    else:
        (before, after), width = _two_sides(design, rows, variable, move, step)
    weights = model.row_shares / width * (rows[variable].to_numpy() if in_logs else 1)
    return model.infer(*_change(model, before, after, weights), level)


def _moves(design: Design, variable: str) -> Sequence[Move]:
    levels = design.levels(variable)
    return [(levels[0], level) for level in levels[1:]] if levels else [None]


def _change(
    model: Model, before: np.ndarray, after: np.ndarray, weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    start, start_gradient = weighted_response(model, before, weights)
    end, end_gradient = weighted_response(model, after, weights)
    return end - start, end_gradient - start_gradient


def _two_sides(
    design: Design, rows: pd.DataFrame, variable: str, move: Move, step: Step
) -> tuple[list[np.ndarray], np.ndarray]:
    """The design on either side of a change in the variable, and the change's width in steps."""
    if move is not None:
        sides, width = move, np.ones(len(rows))
    else:
        sides = either_side(design, variable, rows[variable].to_numpy(float))
        width = (sides[1] - sides[0]) / step_size(step, design.frame[variable])
    return [design.at(design.assign(rows, {variable: side})) for side in sides], width


def either_side(design: Design, variable: str, x: np.ndarray) -> tuple[Any, Any]:
    """Values just below and above `x`, close enough that their difference gives the derivative."""
    if variable in design.coding.stepped:
        raise ValueError(
            f"the formula cuts {variable!r} into bands, so the fit jumps and has no one slope; "
            "compare the values of predict on either side"
        )
    observed = design.frame[variable].to_numpy(float)
    low, high = observed.min(), observed.max()
    gap = np.full(len(x), 1e-5 * observed.std())
    if low > 0:
        gap = np.where(x > 0, np.minimum(gap, 1e-4 * x), gap)  # logs bend fast near zero
    # A spline is not defined past the ends of the data.
    inside = (low <= x) & (x <= high)
    return (
        np.where(inside, np.maximum(x - gap, low), x - gap),
        np.where(inside, np.minimum(x + gap, high), x + gap),
    )

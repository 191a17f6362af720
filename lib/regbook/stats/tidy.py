"""`tidy`: one row for each term of a fitted model."""

from collections.abc import Mapping
from numbers import Real
from typing import Any, Literal

import numpy as np
import pandas as pd

from regbook.stats.models import terms
from regbook.stats.models.adapt import adapt, library_of
from regbook.stats.models.design import is_indicator
from regbook.stats.models.model import Model
lazy from regbook.stats.models.penalised import adapt_penalised

Step = float | Literal["sd"]


def tidy(
    fit: Any,
    *,
    level: float = 0.95,
    ratio: bool = False,
    step: Step | Mapping[str, Step] | None = None,
) -> pd.DataFrame:
    """A DataFrame with a row for each term of a fit.

    Its columns are `estimate`, `std_error`, `statistic`, `p_value`, `conf_low` and `conf_high`,
    from the fit's own covariance matrix. A penalised fit has `estimate` alone.

    fit    A fit of statsmodels or linearmodels, or a penalised one of scikit-learn.
    level  The confidence level of the intervals.
    ratio  True gives odds, relative risk or rate ratios, with delta-method standard errors.
    step   Gives coefficients per so many units: a number or "sd" for all terms but dummies, or a
           dict of those by term.

    >>> import statsmodels.formula.api as smf
    >>> fit = smf.ols("income ~ education", rb.load("duncan")).fit()
    >>> rb.tidy(fit).round(3)
               estimate  std_error  statistic  p_value  conf_low  conf_high
    term
    Intercept    10.603      5.198      2.040    0.048     0.120     21.087
    education     0.595      0.086      6.893    0.000     0.421      0.769
    >>> rb.tidy(fit, step=10).loc["education", "estimate"].round(2).item()
    5.95
    """
    if library_of(fit) == "sklearn":
        if ratio or step is not None:
            raise ValueError("ratio= and step= do not apply to a penalised fit")
        return _penalised(fit)
    model = adapt(fit)
    steps = np.ones(len(model.params))
    if step is not None:
        steps[: model.coefficient_count] = np.tile(_steps(model, step), model.equations)
    table = model.infer(model.params * steps, np.diag(steps), level).set_axis(model.params.index)
    if step is not None:
        table["step"] = steps
    if ratio:
        ratio_name(model)
        table = table.iloc[: model.coefficient_count].copy()
        bounds = ["estimate", "conf_low", "conf_high"]
        table[bounds] = np.exp(table[bounds])
        table["std_error"] *= table["estimate"]
    return table.rename_axis(columns=_modelled(model))


def ratio_name(model: Model) -> str:
    """What the exponential of a coefficient is, or an error if it is nothing."""
    if model.link == "logit":
        return "relative risk ratio" if model.kind == "multinomial" else "odds ratio"
    if model.link == "log":
        if model.kind == "binary" or model.event is not None:
            return "risk ratio"
        return "ratio of means" if model.kind == "glm" else "rate ratio"
    log = terms.logged(model.outcome)
    if model.link == "identity" and log and log[1] == np.e:
        return "ratio of geometric means"
    raise ValueError(
        f"coefficients under the {model.link} link are not logs of ratios; "
        "marginal_effects gives their size on the scale of the outcome"
    )


def step_size(step: Step, values: Any) -> float:
    if isinstance(step, str) and step == "sd":
        return float(np.std(values, ddof=1))
    if not isinstance(step, Real) or not np.isfinite(step) or step == 0:
        raise ValueError(f'a step is "sd" or a number other than zero, got {step!r}')
    return float(step)


def _steps(model: Model, step: Step | Mapping[str, Step]) -> list[float]:
    columns = dict(zip(model.design.columns, model.design.matrix.T, strict=True))
    if not isinstance(step, Mapping):
        step = {name: step for name, values in columns.items() if not is_indicator(values)}
    named = {terms.bare(name): name for name in columns}
    step = {named.get(name, name): size for name, size in step.items()}
    if unknown := [name for name in step if name not in columns]:
        raise ValueError(f"the model has no term {unknown[0]!r}; it has {list(columns)}")
    return [step_size(step.get(name, 1), values) for name, values in columns.items()]


def _modelled(model: Model) -> str | None:
    """The heading over the columns, which fixes the meaning of their signs."""
    if model.kind == "multinomial":
        return f"baseline: {model.categories[0]}"
    if model.kind == "binary" and model.event is not None:
        return f"event: {model.outcome} = {model.event}"
    return None


def _penalised(fit: Any) -> pd.DataFrame:
    model = adapt_penalised(fit)
    estimates = model.coefficients + 0.0  # the lasso leaves negative zeros
    if model.intercept is not None:
        estimates = pd.concat([pd.Series({"Intercept": model.intercept}), estimates])
    heading = "penalised, per SD" if model.standardised else "penalised"
    return estimates.to_frame("estimate").rename_axis(index="term", columns=heading)

"""The four checks of a linear regression: coefficients, adequacy, validity and robustness."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from statsmodels.regression.linear_model import OLS

from regbook.stats.hypothesis import HypothesisTest
from regbook.stats.least_squares import (
    error_options,
    rank,
    refit,
    require_least_squares,
    unit_columns,
)
from regbook.stats.models.model import Model

_ROUNDING = 1e-10


@dataclass(frozen=True, eq=False)
class Checks:
    """`rows` has the fitted value, residual, standardised residual, leverage and Cook's distance
    of each row used. The last two of a row with leverage 1, which sets a coefficient alone,
    are 1 and NaN. `curve` is None for a model that cannot bend, such as one of group means.
    `fit_without` is None if no row is influential, or the others cannot identify the model.
    """

    model: Model
    r2: float
    r2_is_centred: bool
    residual_sd: float
    curve: HypothesisTest | None
    funnel: HypothesisTest
    rows: pd.DataFrame
    cutoff: float
    fit_without: Any

    @property
    def fit(self) -> Any:
        return self.model.fit

    @property
    def n(self) -> int:
        return len(self.rows)

    @property
    def influential(self) -> pd.Series:
        """The Cook's distances above the cutoff, largest first."""
        distances = self.rows["cooks_distance"]
        return distances[distances > self.cutoff].sort_values(ascending=False, kind="stable")


def four_checks(
    fit: Any, names: str | Sequence[str] | None = None, *, cutoff: float | None = None
) -> Checks:
    """Check a fit's coefficients, adequacy, validity and robustness.

    The result shows as a table. It has `r2`, `residual_sd`, the tests `curve` (RESET) and `funnel`
    (Breusch-Pagan), each row's measures in `rows`, the Cook's distances of the `influential` rows,
    and the model without those, `fit_without`. A test has a `statistic`, `df` and `p_value`.

    fit     An OLS or WLS fit of statsmodels.
    names   The column or columns of the fit's data that name a row. By default, its index.
    cutoff  A row is influential if its Cook's distance is above this. By default, 4/n.

    >>> import statsmodels.formula.api as smf
    >>> fit = smf.ols("prestige ~ income + education", rb.load("duncan")).fit()
    >>> checks = rb.four_checks(fit, "occupation")
    >>> checks.influential.round(2).to_dict()
    {'minister': 0.57, 'conductor': 0.22, 'reporter': 0.1}
    >>> round(checks.funnel.p_value, 2)
    0.75
    """
    model = require_least_squares(fit, "four_checks")
    _require_residuals(fit)
    cutoff = 4 / fit.nobs if cutoff is None else cutoff
    if not cutoff > 0:
        raise ValueError(f"the cutoff for Cook's distance must be above zero, got {cutoff!r}")
    basis = np.linalg.qr(unit_columns(fit.model.wexog)).Q
    rows = _row_measures(fit, basis).set_axis(_row_names(model, names))
    return Checks(
        model=model,
        r2=float(fit.rsquared),
        r2_is_centred=bool(fit.k_constant),
        residual_sd=float(np.sqrt(fit.mse_resid)),
        curve=_reset(fit, basis),
        funnel=_breusch_pagan(fit),
        rows=rows,
        cutoff=cutoff,
        fit_without=_fit_without(fit, ~(rows["cooks_distance"] > cutoff).to_numpy()),
    )


def _require_residuals(fit: Any) -> None:
    if fit.df_model < 1:
        raise ValueError("the model has no predictor to check")
    if fit.df_resid < 2:
        raise ValueError(f"{fit.nobs:.0f} rows are too few to check {len(fit.params)} coefficients")
    if np.sqrt(fit.ssr) <= 1e-13 * np.linalg.norm(fit.model.wendog):
        raise ValueError("the model fits every row exactly, so there are no residuals to check")


def _row_measures(fit: Any, basis: NDArray) -> pd.DataFrame:
    leverage = np.einsum("ij,ij->i", basis, basis)
    room = np.where(leverage < 1 - _ROUNDING, 1 - leverage, np.nan)
    standardised = np.asarray(fit.wresid) / np.sqrt(fit.mse_resid * room)
    return pd.DataFrame(
        {
            "fitted": np.asarray(fit.fittedvalues),
            "residual": np.asarray(fit.resid),
            "standardised": standardised,
            "leverage": leverage,
            "cooks_distance": standardised**2 * leverage / (room * basis.shape[1]),
        }
    )


def _row_names(model: Model, names: str | Sequence[str] | None) -> pd.Index:
    if names is None:
        data = model.fit.model.data
        if data.row_labels is not None:
            return data.row_labels
        # Arrays have no labels, so a row is known by its place before any were dropped.
        return pd.RangeIndex(model.n + model.dropped).delete(getattr(data, "missing_row_idx", []))
    columns = [names] if isinstance(names, str) else list(names)
    if unknown := [name for name in columns if name not in model.source]:
        raise ValueError(
            f"the fit's data have no column {unknown[0]!r}; they have {list(model.source)}"
        )
    if not model.source.index.equals(model.design.index):
        raise ValueError("the data have changed since the fit; fit the model again")
    return model.source[columns].set_index(columns).index


def _reset(fit: Any, basis: NDArray) -> HypothesisTest | None:
    """Ramsey's test of the squared fitted value, with the fit's own kind of standard error.

    statsmodels' `linear_reset` drops the weights, and loses its digits on a large outcome.
    """
    fitted = np.asarray(fit.fittedvalues)
    centred = fitted - fitted.mean() if fit.k_constant else fitted
    square = fit.model.whiten(centred**2)
    bend = square - basis @ (basis.T @ square)
    if np.linalg.norm(bend) <= 1e-8 * np.linalg.norm(square):
        return None
    design = np.column_stack([basis, bend / np.linalg.norm(bend)])
    bent = OLS(np.asarray(fit.wresid), design).fit(**error_options(fit))
    df = getattr(bent, "df_resid_inference", bent.df_resid)
    statistic = bent.params[-1] ** 2 / bent.cov_params()[-1, -1]
    return HypothesisTest(float(statistic), 1, int(df)) if np.isfinite(statistic) else None


def _breusch_pagan(fit: Any) -> HypothesisTest:
    """Koenker's n R², on the weighted residuals, with a constant even if the fit has none."""
    predictors = fit.model.exog
    design = unit_columns(np.column_stack([np.ones(len(predictors)), predictors]))
    squares = np.asarray(fit.wresid) ** 2 / fit.mse_resid
    squares -= squares.mean()
    slopes, _, columns, _ = np.linalg.lstsq(design, squares)
    total = squares @ squares
    r2 = np.sum((design @ slopes) ** 2) / total if total > _ROUNDING else 0.0
    return HypothesisTest(float(len(squares) * r2), int(columns) - 1)


def _fit_without(fit: Any, keep: NDArray) -> Any:
    model = fit.model
    columns = model.exog.shape[1]
    if keep.all() or keep.sum() <= columns or rank(model.exog[keep]) < columns:
        return None
    groups = error_options(fit, keep)["cov_kwds"].get("groups")
    if groups is not None and pd.DataFrame(groups).nunique().min() < 2:
        return None
    return refit(fit, rows=keep)

"""Adapt the penalised linear models of scikit-learn, alone, in a pipeline or in a search."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn import linear_model as linear
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, RandomizedSearchCV, check_cv
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.validation import check_is_fitted

from regbook.stats.models.model import UnsoundFitError

_SELF_TUNING = (linear.LassoCV, linear.ElasticNetCV, linear.RidgeCV)
_SUPPORTED = (linear.ElasticNet, linear.Ridge, linear.LogisticRegression, *_SELF_TUNING)


@dataclass(frozen=True, eq=False)
class Penalised:
    """Shrunken coefficients, which have no standard errors."""

    fit: Any
    coefficients: pd.Series
    intercept: float | None
    mix: float  # the lasso's share of the penalty
    alpha: float  # the penalty's strength
    standardised: bool
    n: int | None
    folds: int | None  # splits of the cross-validation that chose the strength; 0 leaves one out
    event: Any = None  # the class whose log-odds a logistic model gives

    def rmse(self, x: Any, y: Any) -> float:
        if self.event is not None:
            raise ValueError("test= gives a root mean squared error, which needs a numeric outcome")
        return float(np.sqrt(np.mean((np.ravel(y) - np.ravel(self.fit.predict(x))) ** 2)))


def adapt_penalised(fit: Any) -> Penalised:
    try:
        check_is_fitted(fit)
    except NotFittedError:
        raise TypeError(f"this {type(fit).__name__} has not been fitted: call .fit first") from None
    searched = isinstance(fit, GridSearchCV | RandomizedSearchCV)
    chosen = fit.best_estimator_ if searched else fit
    *steps, last = [step for _, step in chosen.steps] if isinstance(chosen, Pipeline) else [chosen]
    steps = [step for step in steps if step not in (None, "passthrough")]
    _check(last, steps)
    logistic = isinstance(last, linear.LogisticRegression)
    scaler = steps[-1] if steps and isinstance(steps[-1], StandardScaler) else None
    return Penalised(
        fit=fit,
        coefficients=pd.Series(np.ravel(last.coef_), _names(chosen, last, steps)),
        intercept=float(np.ravel(last.intercept_)[0]) if last.fit_intercept else None,
        mix=_mix(last),
        alpha=_alpha(last),
        standardised=scaler is not None and scaler.with_std,
        n=None if scaler is None else int(np.max(scaler.n_samples_seen_)),
        folds=fit.n_splits_ if searched else _own_folds(last),
        event=last.classes_[1] if logistic else None,
    )


def _check(last: Any, steps: list[Any]) -> None:
    name = type(last).__name__
    if not isinstance(last, _SUPPORTED) or name == "LogisticRegressionCV":
        raise TypeError(
            f"scikit-learn's {name} is not supported; Ridge, Lasso, ElasticNet and "
            "LogisticRegression are. For a model with standard errors, use statsmodels"
        )
    if steps and isinstance(last, _SELF_TUNING):
        raise UnsoundFitError(
            f"{name} follows {type(steps[-1]).__name__}, which has seen the validation folds; tune "
            f"the whole pipeline: GridSearchCV(make_pipeline(..., {name[:-2]}()), ...)"
        )
    if np.size(last.coef_) != last.n_features_in_:
        raise TypeError(f"this {name} has several outcomes or classes; only one equation is read")
    if _alpha(last) == 0:
        instead = "smf.logit" if isinstance(last, linear.LogisticRegression) else "smf.ols"
        raise TypeError(f"this {name} has no penalty and no standard errors; use {instead}")
    limit = last.max_iter if hasattr(last, "max_iter") else None
    if limit and getattr(last, "n_iter_", None) is not None and np.max(last.n_iter_) >= limit:
        raise UnsoundFitError(f"{name} did not converge in {limit} iterations; raise max_iter")


def _names(chosen: Any, last: Any, steps: list[Any]) -> pd.Index:
    numbered = [f"x{position}" for position in range(last.n_features_in_)]
    if steps:
        return pd.Index(chosen[:-1].get_feature_names_out(), name="term")
    return pd.Index(getattr(last, "feature_names_in_", numbered), name="term")


def _tuned(last: Any, name: str) -> float:
    return float(np.squeeze(getattr(last, f"{name}_" if hasattr(last, f"{name}_") else name)))


def _alpha(last: Any) -> float:
    # Given the deprecated C, LogisticRegression uses its inverse and leaves alpha at the default.
    uses_c = getattr(last, "C", "deprecated") != "deprecated"
    return 1 / last.C if uses_c else _tuned(last, "alpha")


def _mix(last: Any) -> float:
    if isinstance(last, linear.Ridge | linear.RidgeCV):
        return 0.0
    if isinstance(last, linear.LassoCV):
        return 1.0
    return _tuned(last, "l1_ratio")


def _own_folds(last: Any) -> int | None:
    if not isinstance(last, _SELF_TUNING):
        return None
    if isinstance(last, linear.RidgeCV):
        return 0 if last.cv is None else check_cv(last.cv).get_n_splits()
    return last.mse_path_.shape[-1]

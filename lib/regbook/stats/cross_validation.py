"""Held-out error of several scikit-learn models, on the same repeated splits."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, clone, is_regressor
from sklearn.dummy import DummyRegressor
from sklearn.model_selection import RepeatedKFold
from sklearn.pipeline import Pipeline

from regbook.stats.tuning import Tuned, aligned, is_tunable, require_no_leak, take, tune

BASELINE = "Mean only"


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """`errors` (RMSE) and `kept` have a row for each split and a column for each model.
    `predictions` has each row's held-out prediction in each repeat. `fits` has the models fitted
    to all the rows, and `tuned` the penalties chosen for them.
    """

    n: int
    folds: int
    repeats: int
    rmse: pd.Series
    errors: pd.DataFrame
    kept: pd.DataFrame
    predictions: pd.DataFrame
    fits: Mapping[str, Any]
    tuned: Mapping[str, Tuned]
    outcome: pd.Series

    @property
    def sd(self) -> pd.Series:
        """How far one split's RMSE strays. The splits overlap, so this gives no standard error."""
        return self.errors.std()

    @property
    def beats_baseline(self) -> pd.Series:
        """The share of splits in which each model's error is below the mean's."""
        return self.errors.lt(self.errors[BASELINE] * (1 - 1e-9), axis="index").mean()


def cross_validate_models(
    models: Mapping[str, Any], X: Any, y: Any, *, folds: int = 5, repeats: int = 5, seed: int = 0
) -> CrossValidation:
    """Compare regression models, and the mean alone, by repeated nested cross-validation.

    The result shows as a table, and `report` puts it in words. By model, it has the held-out
    `rmse`, its `sd` across splits, the share of splits in which it `beats_baseline`, each split's
    `errors` and predictors `kept`, the held-out `predictions`, and the `fits` to all rows.

    models   scikit-learn regressors by name, each scaled, tuned and fitted on training rows only.
             A pipeline that ends in RidgeCV, LassoCV or ElasticNetCV is tuned by `tune`.
    X, y     The predictors and the outcome.
    folds    The number of parts into which the rows are split.
    repeats  How many times they are shuffled and split.
    seed     Fixes the shuffles.

    >>> from sklearn.linear_model import LinearRegression
    >>> jobs = rb.load("duncan")
    >>> X, y = jobs[["education", "prestige"]], jobs["income"]
    >>> rb.cross_validate_models({"OLS": LinearRegression()}, X, y).rmse.round(1).to_dict()
    {'Mean only': 24.6, 'OLS': 14.3}
    """
    X, outcome = aligned(X, y)
    _require_fair(models, X)
    models = {BASELINE: DummyRegressor(), **models}
    splits = list(RepeatedKFold(n_splits=folds, n_repeats=repeats, random_state=seed).split(X))
    predicted = np.empty((repeats, len(X), len(models)))
    errors, kept = np.empty((2, len(splits), len(models)))
    for split, (train, test) in enumerate(splits):
        for column, model in enumerate(models.values()):
            fit = _fit(model, take(X, train), outcome[train])
            held_out = fit.predict(take(X, test))
            predicted[split // folds, test, column] = held_out
            errors[split, column] = np.sqrt(np.mean((outcome[test] - held_out) ** 2))
            kept[split, column] = count_kept(fit)

    names = list(models)
    by_split = pd.MultiIndex.from_product([range(repeats), range(folds)], names=["repeat", "fold"])
    rows = X.index.to_flat_index() if isinstance(X, pd.DataFrame) else range(len(X))
    by_row = pd.MultiIndex.from_product([range(repeats), rows], names=["repeat", "row"])
    tuned = {name: tune(model, X, outcome) for name, model in models.items() if is_tunable(model)}
    return CrossValidation(
        n=len(X),
        folds=folds,
        repeats=repeats,
        rmse=pd.Series(np.sqrt(np.mean((predicted - outcome[:, None]) ** 2, axis=(0, 1))), names),
        errors=pd.DataFrame(errors, by_split, names),
        kept=pd.DataFrame(kept, by_split, names),
        predictions=pd.DataFrame(predicted.reshape(-1, len(names)), by_row, names),
        fits={
            name: tuned[name].model if name in tuned else _fit(model, X, outcome)
            for name, model in models.items()
        },
        tuned=tuned,
        outcome=y.copy() if isinstance(y, pd.Series) else pd.Series(outcome),
    )


def final_step(fit: Any) -> Any:
    """The estimator that makes a pipeline's or a search's predictions."""
    if isinstance(fit, Pipeline):
        return final_step(fit[-1])
    return final_step(fit.best_estimator_) if hasattr(fit, "best_estimator_") else fit


def count_kept(fit: Any) -> float:
    """The number of coefficients that are not zero; NaN for a model without coefficients."""
    step = final_step(fit)
    if isinstance(step, DummyRegressor):
        return 0
    if not hasattr(step, "coef_"):
        return np.nan
    return int(np.count_nonzero(step.coef_))


def _fit(model: Any, X: Any, y: NDArray) -> Any:
    return tune(model, X, y).model if is_tunable(model) else clone(model).fit(X, y)


def _require_fair(models: Mapping[str, Any], X: Any) -> None:
    if not isinstance(models, Mapping) or not models:
        raise TypeError(
            f"give the models by name, as {{'OLS': LinearRegression()}}, got {models!r}"
        )
    if BASELINE in models:
        raise ValueError(f"{BASELINE!r} names the baseline, which is always added")
    for name, model in models.items():
        if not (isinstance(model, BaseEstimator) and is_regressor(model)):
            raise TypeError(
                f"{name!r} must be a scikit-learn regressor, got {type(model).__name__}"
            )
        if not is_tunable(model):
            require_no_leak(model)
        if hasattr(model, "cv") and not hasattr(model, "estimator") and _is_standardised(X):
            raise ValueError(
                f"X was standardised on all its rows, so {name!r} would see the held-out ones; "
                "pass the raw X, and make_pipeline(StandardScaler(), ...)"
            )


def _is_standardised(X: Any) -> bool:
    values = np.asarray(X, dtype=float)
    spreads = values.std(axis=0)
    return np.allclose(values.mean(axis=0), 0) and np.allclose(spreads[spreads > 0], spreads.max())

"""Choose the penalty of a ridge, lasso or elastic net, with the scaling done inside the folds.

In `make_pipeline(StandardScaler(), LassoCV())` the scaler sees the validation rows. GridSearchCV
over the pipeline mends that, but fits every penalty afresh. Here each fold is scaled on its own
training rows, and one path through all the penalties follows.
"""

from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn import config_context
from sklearn.base import clone
from sklearn.linear_model import (
    ElasticNet,
    ElasticNetCV,
    Lasso,
    LassoCV,
    Ridge,
    RidgeCV,
    enet_path,
    ridge_regression,
)
from sklearn.model_selection import check_cv
from sklearn.pipeline import Pipeline

_PLAIN = {RidgeCV: Ridge, LassoCV: Lasso, ElasticNetCV: ElasticNet}
_SOLVER_OPTIONS = ("max_iter", "tol", "positive", "selection", "random_state")
_SQUARED_ERROR = (None, "neg_mean_squared_error")


@dataclass(frozen=True, eq=False)
class Tuned:
    """`model` is fitted to all the rows at the best penalty. `mix` is the lasso's share of the
    penalty: 0 for ridge. `errors` has the mean squared error of each mix and alpha in each fold.
    """

    model: Pipeline
    alpha: float
    mix: float
    errors: pd.DataFrame

    @property
    def folds(self) -> int:
        return self.errors.shape[1]


def is_tunable(model: Any) -> bool:
    return isinstance(model, Pipeline) and type(model[-1]) in _PLAIN


def tune(pipeline: Pipeline, X: Any, y: Any) -> Tuned:
    """Choose a penalty by cross-validation, scaling afresh in each fold so that nothing leaks.

    The result shows as a table, and `report` puts it in words. It has the chosen `alpha` and `mix`
    (0 is ridge, 1 is lasso), the `model` fitted with them to all rows, and each fold's `errors`.

    pipeline  A scikit-learn pipeline that ends in RidgeCV, LassoCV or ElasticNetCV. That step gives
              the penalties to try and the folds: five, unless its `cv` says otherwise.
    X, y      The predictors and the outcome.

    >>> from sklearn.linear_model import RidgeCV
    >>> from sklearn.pipeline import make_pipeline
    >>> from sklearn.preprocessing import StandardScaler
    >>> countries = rb.load("growth").set_index("country")
    >>> X, y = countries.drop(columns="growth"), countries["growth"]
    >>> rb.tune(make_pipeline(StandardScaler(), RidgeCV([0.1, 1, 10, 100])), X, y).alpha
    10.0
    """
    if not is_tunable(pipeline):
        raise TypeError(
            f"tune takes a pipeline that ends in RidgeCV, LassoCV or ElasticNetCV, got {pipeline!r}"
        )
    name, search = pipeline.steps[-1]
    if getattr(search, "scoring", None) not in _SQUARED_ERROR:
        raise ValueError(f"tune minimises squared error, not scoring={search.scoring!r}")
    X, y = aligned(X, y)
    prepare = Pipeline(pipeline.steps[:-1] or [("nothing", "passthrough")])
    require_no_leak(prepare)
    grids = _grids(search, _dense(clone(prepare).fit_transform(X, y)), y)
    with config_context(skip_parameter_validation=True):
        by_fold = [
            _fold_errors(prepare, search, grids, X, y, train, test)
            for train, test in check_cv(search.cv).split(X, y)
        ]
    tried = [(mix, alpha) for mix, alphas in grids.items() for alpha in alphas]
    index = pd.MultiIndex.from_tuples(tried, names=["mix", "alpha"])
    mix, alpha = tried[int(np.mean(by_fold, axis=0).argmin())]
    model = clone(Pipeline([*pipeline.steps[:-1], (name, _plain(search, mix, alpha))]))
    return Tuned(model.fit(X, y), float(alpha), mix, pd.DataFrame(np.transpose(by_fold), index))


def aligned(X: Any, y: Any) -> tuple[Any, NDArray]:
    """Predictors and an outcome that are known to describe the same rows."""
    X = X if isinstance(X, pd.DataFrame) else np.asarray(X)
    outcome = np.asarray(y, dtype=float)
    if X.ndim != 2 or outcome.shape != (len(X),):
        raise ValueError(
            f"X must be a table and y one value a row, got shapes {X.shape} and {outcome.shape}"
        )
    if isinstance(X, pd.DataFrame) and isinstance(y, pd.Series):
        if not X.index.equals(y.index):
            raise ValueError("X and y have different indexes, so their rows may not match")
        if y.name in X.columns and X[y.name].equals(y):
            raise ValueError(f"the outcome {y.name!r} is also a column of X")
    if gaps := int(np.sum(~np.isfinite(outcome))):
        raise ValueError(f"the outcome is missing or infinite in {gaps} rows; drop them first")
    return X, outcome


def require_no_leak(model: Any) -> None:
    """Refuse a model in which any step cross-validates on what an earlier step has learnt."""
    for part in _parts(model):
        later_steps = part.steps[1:] if isinstance(part, Pipeline) else []
        for inner in (inner for _, step in later_steps for inner in _parts(step)):
            if hasattr(inner, "cv"):
                raise ValueError(
                    f"{type(inner).__name__} cross-validates after an earlier step has seen its "
                    "validation rows; put the whole pipeline inside GridSearchCV instead"
                )


def _parts(model: Any) -> list[Any]:
    return [model, *model.get_params().values()] if hasattr(model, "get_params") else []


def take(X: Any, rows: NDArray) -> Any:
    return X.iloc[rows] if isinstance(X, pd.DataFrame) else X[rows]


def _dense(X: Any) -> NDArray:
    return np.asarray(X.toarray() if hasattr(X, "toarray") else X, dtype=float)


def _grids(search: Any, X: NDArray, y: NDArray) -> dict[float, NDArray]:
    """The alphas to try for each mix, largest first, so that a tie goes to the simpler model."""
    is_ridge = isinstance(search, RidgeCV)
    mixes = [0.0] if is_ridge else np.atleast_1d(getattr(search, "l1_ratio", 1.0)).tolist()
    if is_ridge or not isinstance(search.alphas, Integral):
        return dict.fromkeys(mixes, np.sort(np.atleast_1d(search.alphas).astype(float))[::-1])
    if min(mixes) <= 0:
        raise ValueError("l1_ratio=0 needs a list of alphas; or use RidgeCV")
    # scikit-learn's own grid, which starts at the smallest alpha that keeps no predictor.
    largest = np.abs(X.T @ (y - y.mean() * search.fit_intercept)).max() / len(y)
    # A hair above it, or rounding may leave a trace of one, to be counted as kept.
    shares = np.geomspace(1 + 1e-12, search.eps, int(search.alphas))
    return {mix: shares * max(largest / mix, np.finfo(float).resolution) for mix in mixes}


def _fold_errors(
    prepare: Pipeline,
    search: Any,
    grids: dict[float, NDArray],
    X: Any,
    y: NDArray,
    train: NDArray,
    test: NDArray,
) -> NDArray:
    prepare = clone(prepare)
    seen = _dense(prepare.fit_transform(take(X, train), y[train]))
    unseen = _dense(prepare.transform(take(X, test)))
    if not (np.isfinite(seen).all() and np.isfinite(unseen).all()):
        raise ValueError("X has missing values; drop those rows, or impute in the pipeline")
    x_mean, y_mean = (seen.mean(axis=0), y[train].mean()) if search.fit_intercept else (0, 0)
    paths = [_path(search, seen - x_mean, y[train] - y_mean, *grid) for grid in grids.items()]
    predicted = (unseen - x_mean) @ np.hstack(paths) + y_mean
    return np.mean((y[test, None] - predicted) ** 2, axis=0)


def _path(search: Any, X: NDArray, y: NDArray, mix: float, alphas: NDArray) -> NDArray:
    """The coefficients, one column for each alpha."""
    if isinstance(search, RidgeCV):
        copies = np.tile(y[:, None], len(alphas))
        return np.atleast_2d(ridge_regression(X, copies, alphas, solver="svd")).T
    options = {name: getattr(search, name) for name in _SOLVER_OPTIONS}
    # The input is already checked, and checking it again at each alpha costs more than the fit.
    gram = {"precompute": X.T @ X, "Xy": X.T @ y} if len(X) > X.shape[1] else {"precompute": False}
    X = np.asfortranarray(X)
    return enet_path(X, y, l1_ratio=mix, alphas=alphas, check_input=False, **gram, **options)[1]


def _plain(search: Any, mix: float, alpha: float) -> Any:
    plain = _PLAIN[type(search)]()
    chosen = {**search.get_params(deep=False), "alpha": alpha, "l1_ratio": mix, "precompute": False}
    return plain.set_params(**{name: chosen[name] for name in plain.get_params() if name in chosen})

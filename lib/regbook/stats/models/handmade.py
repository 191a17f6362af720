"""Find the variables that were made from others before the fit: squares, products and splines.

Their names say nothing, so they are found from their values: first in a sample of the rows, and
then checked in all of them.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations

import numpy as np
import pandas as pd
lazy from scipy.interpolate import Akima1DInterpolator

_SAMPLE = 400
# A recipe must leave under this share of what a straight line leaves; rounding needs the slack.
_LEFT_OVER = 1e-3
_SPARE_ROWS = 4
_WINDOW = 6


@dataclass(frozen=True)
class Recipe:
    """How to make a variable from its parents. Without `make`, they only move together."""

    parents: tuple[str, ...]
    make: Callable[..., np.ndarray] | None

    def apply(self, rows: pd.DataFrame) -> np.ndarray:
        assert self.make is not None
        return self.make(*(rows[parent] for parent in self.parents))


def spread_rows(count: int, most: int) -> np.ndarray:
    """Up to `most` row positions, in a pattern that no period in the data can match."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, most, replace=False))


def find_recipes(frame: pd.DataFrame, given: set[str]) -> dict[str, Recipe]:
    """A recipe for each column, not `given`, that others determine; parents come first."""
    sample = frame.iloc[spread_rows(len(frame), _SAMPLE)].astype(float)
    sample = sample.loc[:, sample.nunique() > 1]
    recipes: dict[str, Recipe] = {}
    for _, _, name, recipe in sorted(_algebraic(sample), key=lambda found: found[:2]):
        if name not in given and _is_new(name, recipe, recipes) and _holds(recipe, name, frame):
            recipes[name] = recipe
    values = {name: column.to_numpy() for name, column in sample.items()}
    for parent, name in _ordered_pairs(sample):
        free = name not in recipes and _is_new(name, Recipe((parent,), None), recipes)
        if free and _is_piecewise(values[parent], values[name]):
            recipes[name] = _interpolation(parent, name, frame)
    for a, b in combinations(sample.columns[((sample >= 0) & (sample <= 1)).all()], 2):
        if (
            a not in recipes
            and b not in recipes
            and _trace_a_curve(np.column_stack([values[a], values[b]]))
        ):
            recipes[a] = Recipe((b,), None)
    return dict(sorted(recipes.items(), key=lambda item: len(_ancestors(item[0], recipes))))


def _ancestors(name: str, recipes: dict[str, Recipe]) -> set[str]:
    parents = recipes[name].parents if name in recipes else ()
    return set(parents).union(*(_ancestors(parent, recipes) for parent in parents))


def _is_new(name: str, recipe: Recipe, recipes: dict[str, Recipe]) -> bool:
    return name not in recipes and all(name not in _ancestors(p, recipes) for p in recipe.parents)


def _powers(centre: float, scale: float, degree: int, x: np.ndarray) -> np.ndarray:
    return np.vander((x - centre) / scale, degree + 1, increasing=True)


def _with(curve: Callable[[np.ndarray], np.ndarray], x: np.ndarray) -> np.ndarray:
    return np.column_stack([np.ones_like(x), x, curve(x)])


def _product(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.column_stack([np.ones_like(a), a, b, a * b])


def _bases(values: dict[str, np.ndarray]) -> Iterator[tuple[int, tuple[str, ...], Callable]]:
    """Each form to try, with its rank: where two fit, the lower rank is the likelier history."""
    for name, x in values.items():
        distinct = len(np.unique(x))
        for degree in range(2, min(5, distinct - 1)):
            yield 2 * degree - 4, (name,), partial(_powers, x.mean(), x.std(), degree)
        if x.min() > 0 and distinct > 3:
            yield 3, (name,), partial(_with, np.log)
            # Each of two reciprocals makes the other; the larger is the likelier original.
            yield 5 if np.median(x) > 1 else 6, (name,), partial(_with, np.reciprocal)
    for a, b in combinations(values, 2):
        if (values[a] * values[b]).any():
            yield 1, (a, b), _product


def _algebraic(sample: pd.DataFrame) -> Iterator[tuple[int, float, str, Recipe]]:
    values = {name: column.to_numpy() for name, column in sample.items()}
    targets, names = sample.to_numpy(), list(values)
    spreads = targets.std(axis=0)
    is_binary = (sample.nunique() == 2).to_numpy()
    for rank, parents, basis in _bases(values):
        matrix = basis(*(values[parent] for parent in parents))
        if len(matrix) < matrix.shape[1] + _SPARE_ROWS:
            continue
        weights, left = _least_squares(matrix, targets)
        # A dummy cut from one variable is a treatment to be read for itself, as at a cutoff.
        close = (left < _LEFT_OVER * spreads) & ~(is_binary & (len(parents) == 1))
        close[[names.index(parent) for parent in parents]] = False
        for position in np.flatnonzero(close):
            straight = _least_squares(matrix[:, : len(parents) + 1], targets[:, [position]])[1][0]
            if left[position] < _LEFT_OVER * straight:
                recipe = Recipe(parents, partial(_combine, basis, weights[:, position]))
                yield rank, left[position] / straight, names[position], recipe


def _least_squares(matrix: np.ndarray, targets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    scale = np.abs(matrix).max(axis=0)
    weights = np.linalg.pinv(matrix / scale) @ targets / scale[:, None]
    return weights, (targets - matrix @ weights).std(axis=0)


def _combine(basis: Callable, weights: np.ndarray, *parents: pd.Series) -> np.ndarray:
    return basis(*(parent.to_numpy(float) for parent in parents)) @ weights


def _holds(recipe: Recipe, name: str, frame: pd.DataFrame) -> bool:
    """Rare dummies can agree by chance in a sample, so a recipe is tried on many more rows."""
    rows = frame.iloc[:: max(1, len(frame) // 50_000)]
    with np.errstate(all="ignore"):
        made = recipe.apply(rows)
    return bool(np.std(made - rows[name].to_numpy(float)) <= _LEFT_OVER * rows[name].std())


def _ordered_pairs(sample: pd.DataFrame) -> list[tuple[str, str]]:
    """Parent and child, trying first the parents with the most distinct values."""
    counts = sample.nunique().sort_values(ascending=False, kind="stable")
    return [
        (parent, name)
        for parent in counts.index[counts > _WINDOW + _SPARE_ROWS]
        for name in counts.index[counts > 2]
        if name != parent
    ]


def _is_piecewise(x: np.ndarray, y: np.ndarray) -> bool:
    """Whether y follows a cubic in x along most short stretches, as a spline does and noise not."""
    knots, first, inverse = np.unique(x, return_index=True, return_inverse=True)
    if len(knots) < _WINDOW + _SPARE_ROWS or not np.allclose(y, y[first][inverse], atol=0):
        return False
    windows = np.arange(len(knots) - _WINDOW + 1)[:, None] + np.arange(_WINDOW)
    windows = windows[:: max(1, len(windows) // 40)]
    xs, ys = knots[windows], y[first][windows]
    moving = (np.diff(ys, axis=1) != 0).all(axis=1)
    if moving.sum() < 2:
        return False
    xs, ys = xs[moving], ys[moving]
    local = (xs - xs[:, :1]) / np.ptp(xs, axis=1, keepdims=True)
    basis = np.linalg.qr(local[..., None] ** np.arange(4)).Q
    left = ys - np.einsum("wij,wkj,wk->wi", basis, basis, ys)
    return bool(np.mean(np.abs(left).max(axis=1) < 1e-5 * np.ptp(ys, axis=1)) > 0.5)


def _trace_a_curve(pair: np.ndarray) -> bool:
    """Whether two columns lie along one curve where both are positive, as B-spline pieces do."""
    points = np.unique(pair[(pair > 0).all(axis=1)], axis=0)
    distinct = min(len(np.unique(column)) for column in points.T)
    if distinct < max(2 * _WINDOW, 0.9 * len(points)) or not (pair == 0).any():
        return False
    points = points / points.std(axis=0)
    nearest = np.linalg.norm(points[:, None] - points, axis=2).argsort(axis=1)[:, :4]
    spread = np.linalg.svdvals(points[nearest] - points[nearest].mean(axis=1, keepdims=True))
    return bool(np.median(spread[:, 1] / spread[:, 0]) < 0.02)


def _interpolation(parent: str, name: str, frame: pd.DataFrame) -> Recipe:
    curve = frame[name].groupby(frame[parent]).agg(["min", "max"])
    if not np.allclose(curve["min"], curve["max"], atol=0):
        return Recipe((parent,), None)
    return Recipe((parent,), Akima1DInterpolator(curve.index, curve["min"], extrapolate=True))

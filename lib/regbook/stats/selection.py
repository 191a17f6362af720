"""Choosing among the terms of a least-squares fit, always on that fit's own rows."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from regbook.stats.least_squares import refit
from regbook.stats.term_design import TermDesign, triangle_of

MOST_TERMS = 20
MOST_COLUMNS = 60
# The subset search works with cross-products, which square the condition number.
_WORST_CONDITION = 1e6


@dataclass(frozen=True, eq=False)
class Elimination:
    """`steps` starts with the full model. Unless no term was left to drop, its last row is the
    step that failed to raise adjusted R², and was not `taken`.
    """

    full: Any
    terms: tuple[str, ...]
    steps: pd.DataFrame
    design: TermDesign

    @cached_property
    def fit(self) -> Any:
        """The chosen model. Its p-values ignore the search, and are too small."""
        chosen = self.design.positions[self.design.columns_of(self.terms)]
        return refit(self.full, columns=sorted([self.design.intercept, *chosen]))


@dataclass(frozen=True, eq=False)
class SubsetSearch:
    """`scores` has every model's number of coefficients `k`, adjusted R², AIC and BIC.
    `best` has the best model for each `k`, with its terms.
    """

    n: int
    scores: pd.DataFrame
    best: pd.DataFrame

    @property
    def by_aic(self) -> tuple[str, ...]:
        return self.best["terms"][self.best["aic"].idxmin()]

    @property
    def by_bic(self) -> tuple[str, ...]:
        return self.best["terms"][self.best["bic"].idxmin()]


def backward_elimination(fit: Any, keep: str | Iterable[str] = ()) -> Elimination:
    """Drop the term with the smallest classical |t|, again and again, while adjusted R² rises.

    The result shows as a table. It has the `steps`, the `terms` that are left and their `fit`.
    A category goes as a whole, and its |t| is the square root of its F statistic.

    fit   The OLS or WLS fit with every candidate term.
    keep  Terms that must stay. So do those that a remaining interaction is made of.

    >>> import statsmodels.formula.api as smf
    >>> fit = smf.ols("write ~ read + math + gender + ses + schtyp", rb.load("high_school")).fit()
    >>> rb.backward_elimination(fit).terms
    ('gender', 'schtyp', 'read', 'math')
    """
    design = _searchable(fit, "backward_elimination")
    kept = _kept(design, keep)
    terms = list(design.columns)
    adjusted, sizes = _term_sizes(design, terms)
    steps: list[tuple[str | None, float, int, float, bool]] = []
    steps.append((None, np.nan, len(terms), adjusted, True))
    while True:
        protected = kept.union(*(design.margins[term] for term in terms))
        free = [term for term in terms if term not in protected]
        if not free:
            break
        weakest = min(free, key=sizes.__getitem__)
        fewer = [term for term in terms if term != weakest]
        after, sizes_after = _term_sizes(design, fewer)
        steps.append((weakest, sizes[weakest], len(fewer), after, after > adjusted))
        if after <= adjusted:
            break
        terms, adjusted, sizes = fewer, after, sizes_after
    frame = pd.DataFrame(steps, columns=["dropped", "abs_t", "terms_left", "adj_r2", "taken"])
    return Elimination(fit, tuple(terms), frame.rename_axis("step"), design)


def _term_sizes(design: TermDesign, terms: list[str]) -> tuple[float, dict[str, float]]:
    """A model's adjusted R², and each term's |t|."""
    triangle = triangle_of(design.triangle[:, [*design.columns_of(terms), -1]])
    unexplained, k = triangle[-1, -1] ** 2, len(triangle)
    inverse = np.linalg.inv(triangle[:-1, :-1])
    slopes = inverse @ triangle[:-1, -1]
    covariance = inverse @ inverse.T * unexplained / (design.n - k)
    sizes, start = {}, 0
    for term in terms:
        width = len(design.columns[term])
        own = slice(start, start + width)
        wald = slopes[own] @ np.linalg.solve(covariance[own, own], slopes[own])
        sizes[term] = np.sqrt(wald / width)
        start += width
    return design.adjusted_r2(unexplained, k), sizes


def best_subsets(fit: Any, keep: str | Iterable[str] = ()) -> SubsetSearch:
    """The AIC and BIC, as statsmodels defines them, of every subset of up to 20 of a fit's terms.

    The result shows as a table. It has the winning terms, `by_aic` and `by_bic`, the `best` model
    of each size and the `scores` of all. A category is one term, and an interaction enters only
    with the terms that it is made of.

    fit   The OLS or WLS fit with every candidate term.
    keep  Terms that are in every model. They do not count towards the limit.

    >>> import statsmodels.formula.api as smf
    >>> fit = smf.ols("write ~ read + math + gender + ses + schtyp", rb.load("high_school")).fit()
    >>> rb.best_subsets(fit).by_bic
    ('gender', 'read', 'math')
    """
    design = _searchable(fit, "best_subsets")
    kept = _kept(design, keep)
    # The widest terms go first, while there are few models to carry them.
    free = sorted(design.columns, key=lambda term: -len(design.columns[term]))
    free = [term for term in free if term not in kept]
    if len(free) > MOST_TERMS or len(design.columns_of(free)) > MOST_COLUMNS:
        raise ValueError(
            f"best_subsets searches at most {MOST_TERMS} terms in {MOST_COLUMNS} columns, got "
            f"{len(free)} in {len(design.columns_of(free))}; name some in keep=, or use "
            "backward_elimination or the lasso"
        )
    unexplained, k = _all_subsets(design, [term for term in design.columns if term in kept], free)
    # Model number m holds the free term in place i if bit i of m is set.
    bits = {term: 1 << place for place, term in enumerate(free)}
    models = np.arange(len(k))
    for term in free:
        if needed := sum(bits.get(margin, 0) for margin in design.margins[term]):
            models = models[(models & bits[term] == 0) | (models & needed == needed)]
    deviance = design.n * np.log(unexplained / unexplained[-1]) - 2 * fit.llf
    scores = pd.DataFrame(
        {
            "k": k,
            "adj_r2": design.adjusted_r2(unexplained, k),
            "aic": deviance + 2 * k,
            "bic": deviance + np.log(design.n) * k,
        }
    ).iloc[models]
    best = scores.loc[scores.groupby("k")["aic"].idxmin()]
    best["terms"] = [
        tuple(term for term in design.columns if term in kept or model & bits[term])
        for model in best.index
    ]
    return SubsetSearch(design.n, scores.reset_index(drop=True), best.set_index("k"))


def _all_subsets(design: TermDesign, kept: list[str], free: list[str]) -> tuple[NDArray, NDArray]:
    """Each subset's 1 − R² and number of coefficients.

    Each term doubles the stack of models. A model carries only the cross-products of what is
    still to be decided, so the whole search costs a few operations a model.
    """
    columns = design.triangle[:, [*design.columns_of(kept + free), -1]]
    fixed = len(design.columns_of(kept))
    rest = triangle_of(columns)[fixed:, fixed:]
    if np.linalg.cond(rest) > _WORST_CONDITION:
        raise ValueError("the terms are too collinear, or fit too exactly, to rank their subsets")
    products, k = (rest.T @ rest)[None], np.array([1 + fixed])
    for term in free:
        width = len(design.columns[term])
        with_term = products
        for _ in range(width):
            shared = with_term[:, 1:, :1] * with_term[:, :1, 1:] / with_term[:, :1, :1]
            with_term = with_term[:, 1:, 1:] - shared
        products = np.concatenate([products[:, width:, width:], with_term])
        k = np.concatenate([k, k + width])
    return products[:, 0, 0], k


def _searchable(fit: Any, purpose: str) -> TermDesign:
    design = TermDesign.of(fit, purpose)
    if abs(design.triangle[-1, -1]) < 1e-12:
        raise ValueError("the full model fits every row exactly, so its terms cannot be ranked")
    return design


def _kept(design: TermDesign, keep: str | Iterable[str]) -> set[str]:
    names = [keep] if isinstance(keep, str) else list(keep)
    if unknown := [name for name in names if name not in design.columns]:
        raise ValueError(f"no term is named {unknown[0]!r}; there are {list(design.columns)}")
    return set(names).union(*(design.margins[name] for name in names))

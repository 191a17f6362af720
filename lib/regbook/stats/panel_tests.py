"""Fixed or random effects? The Hausman and Mundlak tests."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from linearmodels.panel import PanelOLS, RandomEffects
from numpy.typing import NDArray
from scipy.linalg import eigh
from statsmodels.regression.linear_model import OLS

from regbook.stats.hypothesis import HypothesisTest, wald_test
from regbook.stats.least_squares import rank
from regbook.stats.models.adapt import adapt

_ROUNDING = 1e-9


@dataclass(frozen=True, eq=False)
class Hausman:
    """A version of the test is None if its variance difference is not positive definite.

    `margin` is the least share of variance that random effects save on any mix of the slopes.
    `variance_gap` is the share by which the two fits' error variances differ.
    """

    slopes: pd.DataFrame
    plain: HypothesisTest | None
    common_variance: HypothesisTest | None
    margin: float
    variance_gap: float

    @property
    def plain_is_fragile(self) -> bool:
        """Whether the gap between the error variances, mere noise, outweighs the margin."""
        return self.margin < abs(self.variance_gap)


@dataclass(frozen=True, eq=False)
class Mundlak:
    """`slopes` has each tested predictor's within slope, and its entity mean's coefficient."""

    slopes: pd.DataFrame
    test: HypothesisTest
    n: int
    entities: int


def hausman(fixed: Any, random: Any) -> Hausman:
    """Compare fixed with random effects. A small p speaks against random effects.

    The result shows as a table. It has both fits' `slopes`, and linearmodels' own tests: `plain`,
    and `common_variance` (its `sigmamore=True`), to prefer when `plain_is_fragile`. A test has a
    `statistic`, `df` and `p_value`, or is None if it is undefined.

    fixed   A PanelOLS fit with entity effects and classical errors.
    random  A RandomEffects fit with an intercept, and the same rows, slopes and kind of error.

    >>> from linearmodels import PanelOLS, RandomEffects
    >>> debt = rb.load("public_debt").set_index(["iso3", "year"])
    >>> formula = "debt ~ 1 + unemployment + growth + spending"
    >>> fixed = PanelOLS.from_formula(formula + " + EntityEffects", debt).fit()
    >>> random = RandomEffects.from_formula(formula, debt).fit()
    >>> test = rb.hausman(fixed, random).common_variance
    >>> round(test.statistic, 1), test.df
    (13.8, 3)
    """
    _require_comparable(fixed, random)
    names = list(_varying(fixed.model.exog.dataframe))
    of_fixed, of_random = (fit.cov.loc[names, names].to_numpy() for fit in (fixed, random))
    ratio = random.s2 / fixed.s2
    margin = _margin(of_fixed, of_random)

    def version(margin: float, **options: bool) -> HypothesisTest | None:
        if margin <= _ROUNDING:
            return None
        found = random.hausman(fixed, **options).statistic
        return HypothesisTest(float(found.stat), int(found.df))

    return Hausman(
        slopes=pd.DataFrame({"fixed": fixed.params[names], "random": random.params[names]}),
        plain=version(margin),
        common_variance=version(_margin(of_fixed * ratio, of_random), sigmamore=True),
        margin=margin,
        variance_gap=float(ratio - 1),
    )


def _margin(larger: NDArray, smaller: NDArray) -> float:
    return 1 - float(eigh(smaller, larger, eigvals_only=True).max())


def _require_comparable(fixed: Any, random: Any) -> None:
    models = getattr(fixed, "model", None), getattr(random, "model", None)
    if tuple(map(type, models)) != (PanelOLS, RandomEffects):
        raise TypeError(
            "hausman takes a PanelOLS fit and then a RandomEffects fit, "
            f"got {type(fixed).__name__} and {type(random).__name__}"
        )
    if set(fixed.included_effects) != {"Entity"}:
        raise ValueError(
            "the fixed-effects fit must have entity effects and no others, got "
            f"{fixed.included_effects}; for time effects, use mundlak"
        )
    if not random.model.has_constant:
        raise ValueError("the random-effects fit has no intercept; start its formula with '1 +'")
    if kinds := {adapt(fit).errors.kind for fit in (fixed, random)} - {"classical"}:
        raise ValueError(f"the Hausman test needs classical errors, not {min(kinds)}; use mundlak")
    if not fixed.model.dependent.dataframe.sort_index().equals(
        random.model.dependent.dataframe.sort_index()
    ):
        raise ValueError("the two fits must have the same outcome and the same rows")
    ours, theirs = (_varying(fit.model.exog.dataframe) for fit in (fixed, random))
    if unshared := sorted(set(ours) ^ set(theirs)):
        raise ValueError(f"only one of the two fits has {', '.join(unshared)}")
    if ours.empty:
        raise ValueError("the fits have no slope to compare")


def _varying(predictors: pd.DataFrame) -> pd.DataFrame:
    """The predictors that change within some entity."""
    return predictors.loc[:, predictors.groupby(level=0).nunique().max() > 1]


def mundlak(fit: Any) -> Mundlak:
    """Test whether the entity effects of a panel fit are unrelated to its predictors.

    `fit` is an unweighted PanelOLS or RandomEffects fit. Each predictor's entity mean joins a
    pooled regression, and the means are tested together, with errors clustered by entity. The
    result shows as a table. It has the `slopes`, and the `test` with its `statistic`, `df` and
    `p_value`. A small p speaks against random effects.

    >>> from linearmodels import RandomEffects
    >>> debt = rb.load("public_debt").set_index(["iso3", "year"])
    >>> fit = RandomEffects.from_formula("debt ~ 1 + unemployment + growth + spending", debt).fit()
    >>> test = rb.mundlak(fit).test
    >>> round(test.statistic, 1), test.df
    (11.0, 3)
    """
    model = getattr(fit, "model", None)
    if not isinstance(model, PanelOLS | RandomEffects):
        raise TypeError(f"mundlak takes a PanelOLS or RandomEffects fit, got {type(fit).__name__}")
    if getattr(model, "other_effects", False) or np.ptp(model.weights.values2d) > 0:
        raise ValueError("mundlak takes an unweighted fit, with entity and time effects only")
    predictors = model.exog.dataframe
    entities = predictors.index.codes[0]
    controls = pd.DataFrame({"constant": 1.0}, predictors.index)
    if getattr(model, "time_effects", False):
        periods = pd.get_dummies(predictors.index.get_level_values(1), dtype=float)
        periods = periods.set_axis(predictors.index)
        controls = pd.concat([controls, periods, _entity_means(periods)], axis="columns")
    design, _ = _extend(np.empty((len(predictors), 0)), controls)
    design, own = _extend(design, predictors)
    # A mean that is the same in every entity, as a trend's is in a balanced panel, adds nothing.
    design, means = _extend(design, _entity_means(_varying(predictors)))
    count = len(np.unique(entities))
    if not means:
        raise ValueError("no predictor varies both within and between entities")
    if count <= len(means) + 1:
        raise ValueError(f"{count} entities are too few to test {len(means)} means by clustering")
    pooled = OLS(model.dependent.values2d, design).fit(
        method="qr", cov_type="cluster", cov_kwds={"groups": entities}
    )
    tested = list(means.values())
    slopes = {
        "within": pooled.params[[own[name] for name in means]],
        "entity_mean": pooled.params[tested],
        "std_error": pooled.bse[tested],
    }
    test = wald_test(pooled.params[tested], pooled.cov_params()[np.ix_(tested, tested)])
    return Mundlak(pd.DataFrame(slopes, list(means)), test, len(design), count)


def _entity_means(values: pd.DataFrame) -> pd.DataFrame:
    means = values.groupby(level=0).transform("mean")
    # What rounding leaves of a mean of zero is not a predictor.
    return means.loc[:, means.abs().max() > _ROUNDING * values.abs().max()]


def _extend(design: NDArray, columns: pd.DataFrame) -> tuple[NDArray, dict[Any, int]]:
    """The design with those of the columns that add something, and where each has gone."""
    places = {}
    for name, column in columns.items():
        wider = np.column_stack([design, column])
        if rank(wider) == wider.shape[1]:
            design, places[name] = wider, design.shape[1]
    return design, places

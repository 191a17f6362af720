"""What every table, figure and sentence needs to know about a fit."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd
from scipy import stats

from regbook.stats.models.design import Design

Kind = Literal[
    "linear",
    "binary",
    "ordinal",
    "multinomial",
    "poisson",
    "negative binomial",
    "glm",
    "pooled",
    "fixed effects",
    "random effects",
    "iv",
]


class UnsoundFitError(ValueError):
    """The fit holds numbers, but they are not estimates that anyone should report.

    Functions that read a fit raise it for collinear columns, separation, a search that did not
    converge and the like. Its message names the cause and the remedy.

    >>> import statsmodels.formula.api as smf
    >>> model = smf.logit("bad ~ int_rate", rb.load("loans"))
    >>> fit = model.fit(maxiter=1, disp=False, warn_convergence=False)
    >>> try:
    ...     rb.tidy(fit)
    ... except rb.UnsoundFitError as error:
    ...     print(error)
    the fit did not converge to the maximum of the likelihood; raise maxiter, rescale the variables,
    or try another method, such as "newton" or "bfgs"
    """


@dataclass(frozen=True, eq=False)
class Errors:
    """How the standard errors were really computed."""

    kind: Literal["classical", "robust", "clustered", "hac", "other"]
    detail: str = ""  # HC3, the number of lags, or the library's name for another kind
    clusters: tuple[pd.Series, ...] = ()

    @cached_property
    def cluster_counts(self) -> list[int]:
        return [groups.nunique() for groups in self.clusters]

    @classmethod
    def clustered(cls, groups: Any) -> Errors:
        """Clusters of one row each give errors that are merely robust."""
        frame = pd.DataFrame(groups)
        clusters = tuple(frame.iloc[:, position] for position in range(frame.shape[1]))
        if all(cluster.iloc[:1000].is_unique and cluster.is_unique for cluster in clusters):
            return cls("robust")
        if any((cluster == cluster.iloc[0]).all() for cluster in clusters):
            raise UnsoundFitError("every row is in one cluster, so the standard errors are void")
        return cls("clustered", clusters=clusters)


@dataclass(frozen=True)
class RSquared:
    """R² with its kind: values of different kinds are different quantities."""

    kind: Literal["centred", "uncentred", "within"]
    value: float
    adjusted: float | None = None

    @classmethod
    def of(cls, value: float, adjusted: float | None, *, has_intercept: bool) -> RSquared:
        return cls("centred" if has_intercept else "uncentred", value, adjusted)


@dataclass(frozen=True, eq=False)
class Model:
    """A fit whose estimates exist, are identified, and are the ones its method defines.

    `params` holds one coefficient for each column of the design (for each category but the first,
    in a multinomial model), and then any cutpoints or dispersion.
    """

    fit: Any
    kind: Kind
    design: Design
    outcome: str
    y: np.ndarray
    params: pd.Series
    cov: np.ndarray
    df: float  # of the t distribution for tests; infinite where the fit uses the normal
    errors: Errors
    dropped: int
    has_intercept: bool
    link: str = "identity"
    inverse_link: Any = None  # a statsmodels link; None for the identity and for categories
    family: str = ""
    categories: tuple[Hashable, ...] = ()  # in order, or with the baseline first
    event: Hashable | None = None  # the value whose probability a binary model gives
    r_squared: RSquared | None = None
    likelihood: Literal["density", "probability"] | None = None
    weighted: bool = False
    frequencies: np.ndarray | None = None
    has_offset: bool = False
    entities: int = 0
    effects: tuple[str, ...] = ()  # what a fixed-effects model absorbs
    endogenous: tuple[str, ...] = ()
    instruments: tuple[str, ...] = ()
    source: pd.DataFrame = field(default_factory=pd.DataFrame)  # the data, if the fit kept them

    @property
    def n(self) -> int:
        return len(self.y) if self.frequencies is None else round(self.frequencies.sum())

    @property
    def equations(self) -> int:
        return len(self.categories) - 1 if self.kind == "multinomial" else 1

    @property
    def coefficient_count(self) -> int:
        return self.equations * len(self.design.columns)

    @cached_property
    def mean_steepness(self) -> tuple[float, np.ndarray]:
        """The slope of the inverse link, averaged over the rows, and its gradient."""
        matrix, link = self.design.matrix, self.inverse_link
        index = matrix @ self.params.to_numpy()
        weights = self.row_shares
        return weights @ link.inverse_deriv(index), (weights * link.inverse_deriv2(index)) @ matrix

    @property
    def row_shares(self) -> np.ndarray:
        counts = np.ones(len(self.y)) if self.frequencies is None else self.frequencies
        return counts / counts.sum()

    def critical_value(self, level: float) -> float:
        if not 0.5 <= level < 1:
            raise ValueError(f"a confidence level is a share such as 0.95, got {level!r}")
        return float(stats.t.ppf((1 + level) / 2, self.df))

    def infer(self, estimate: Any, gradient: np.ndarray, level: float) -> pd.DataFrame:
        """Tests and intervals for functions of the parameters, from one gradient a row."""
        estimate = np.asarray(estimate, dtype=float)
        error = np.sqrt(np.maximum(((gradient @ self.cov) * gradient).sum(axis=1), 0))
        margin = self.critical_value(level) * error
        statistic = (pd.Series(estimate) / error).to_numpy()
        return pd.DataFrame(
            {
                "estimate": estimate,
                "std_error": error,
                "statistic": statistic,
                "p_value": 2 * stats.t.sf(np.abs(statistic), self.df),
                "conf_low": estimate - margin,
                "conf_high": estimate + margin,
            }
        )

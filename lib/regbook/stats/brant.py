"""Brant's test that an ordinal logit's slopes are the same at every cut."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from statsmodels.discrete.discrete_model import Logit

from regbook.stats.hypothesis import HypothesisTest, wald_test
from regbook.stats.models import separation
from regbook.stats.models.adapt import adapt
from regbook.stats.models.model import Model, UnsoundFitError


@dataclass(frozen=True, eq=False)
class Brant:
    """`logits` has the binary logit of being above each category but the last, by that category."""

    omnibus: HypothesisTest
    by_predictor: Mapping[str, HypothesisTest]
    logits: Mapping[str, Any]

    @property
    def slopes(self) -> pd.DataFrame:
        """A row for each predictor and a column for each cut."""
        return pd.DataFrame({cut: logit.params.iloc[1:] for cut, logit in self.logits.items()})


def brant(fit: Any) -> Brant:
    """Test the proportional odds of `fit`, an ordinal logit. A small p speaks against them.

    The result shows as a table. `omnibus` tests all slopes together and `by_predictor` each alone;
    a test has a `statistic`, `df` and `p_value`. `logits` has the binary logit at each cut, and
    `slopes` their slopes.

    >>> from statsmodels.miscmodels.ordinal_model import OrderedModel
    >>> students = rb.load("graduate_school")
    >>> model = OrderedModel.from_formula("apply ~ pared + public + gpa", students, distr="logit")
    >>> test = rb.brant(model.fit(method="newton", disp=False)).omnibus
    >>> round(test.statistic, 2), test.df, round(test.p_value, 3)
    (4.34, 3, 0.227)
    """
    model = _ordinal_logit(fit)
    names = list(model.design.columns)
    design = pd.DataFrame(model.design.matrix, columns=names)
    design.insert(0, "Intercept", 1.0)
    logits = {
        str(label): _binary_logit(model.y > cut, design, str(label))
        for cut, label in enumerate(model.categories[:-1])
    }
    slopes = np.concatenate([logit.params.iloc[1:] for logit in logits.values()])
    covariance = _joint_covariance(list(logits.values()), design.to_numpy())
    steps = np.diff(np.eye(len(logits)), axis=0)

    def test(predictors: NDArray) -> HypothesisTest:
        contrasts = np.kron(steps, predictors)
        return wald_test(contrasts @ slopes, contrasts @ covariance @ contrasts.T)

    each = np.eye(len(names))
    return Brant(test(each), dict(zip(names, map(test, each), strict=True)), logits)


def _ordinal_logit(fit: Any) -> Model:
    model = adapt(fit)
    if model.kind != "ordinal":
        raise TypeError(f"brant takes a fit of OrderedModel, got a {model.kind} model")
    if model.link != "logit":
        raise ValueError("the Brant test is for a logit; fit OrderedModel with distr='logit'")
    if len(model.categories) < 3 or not model.design.columns:
        raise ValueError("the Brant test needs a predictor and at least three categories")
    if model.has_offset or model.errors.kind != "classical":
        raise ValueError("the Brant test takes a fit with classical errors and no offset")
    return model


def _binary_logit(above: NDArray, design: pd.DataFrame, label: str) -> Any:
    outcome = pd.Series(above, dtype=float, name=f"above {label}")
    names = ["", *design.columns[1:]]
    try:
        separation.check_separation(separation.binary, design.to_numpy(), outcome.to_numpy(), names)
    except UnsoundFitError as error:
        raise UnsoundFitError(f"in the logit of being above {label!r}, {error}") from None
    return Logit(outcome, design).fit(disp=False)


def _joint_covariance(logits: list[Any], design: NDArray) -> NDArray:
    """The covariance of all the logits' slopes, which are estimated from the same rows."""
    chances = [logit.predict() for logit in logits]
    # How each row moves a logit's slopes.
    pulls = [design @ logit.cov_params().to_numpy()[:, 1:] for logit in logits]

    def block(a: int, b: int) -> NDArray:
        shared = chances[max(a, b)] * (1 - chances[min(a, b)])
        return pulls[a].T @ (shared[:, None] * pulls[b])

    cuts = range(len(logits))
    return np.block([[block(a, b) for b in cuts] for a in cuts])

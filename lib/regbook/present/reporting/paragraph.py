"""`report`: the sentences that one would write in a paper."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any, Literal

import pandas as pd

from regbook.present.labels import Labels, Unit
from regbook.present.reporting.description import description_sentence
from regbook.present.shown import Shown
from regbook.stats.describe import Description
from regbook.stats.models.adapt import adapt, library_of
from regbook.stats.scenarios import At
from regbook.stats.tidy import Step
lazy from regbook.present.reporting.model import model_sentences
lazy from regbook.present.reporting.penalised import penalised_sentences


class Report(str):
    """Plain text, which a notebook shows as a paragraph."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return f"<p>{escape(self)}</p>"


def report(
    fit: Any,
    term: str | Sequence[str] | None = None,
    *,
    step: Step | Mapping[str, Step] | None = None,
    at: At | None = None,
    level: float = 0.95,
    causal: bool | Literal["difference"] = False,
    labels: Mapping[str, str] | None = None,
    units: Mapping[str, Unit] | None = None,
    data: pd.DataFrame | None = None,
    test: tuple[Any, Any] | None = None,
) -> Report:
    """The sentences for a paper: a string, which a notebook shows as a paragraph.

    fit     A fit that `tidy` takes, or the result of `describe`, `tune` or `cross_validate_models`.
    term    The variable or interaction ("a:b") to report, or a list of them. By default all, or
            those that are instrumented.
    step    The change in the variable: a number of units, "sd", or for a logged variable a
            percentage. A dict gives each variable its own.
    at      Where to read a curve or an interaction, as {"sqft": [1500, 3000]}.
    level   The confidence level of the intervals.
    causal  True speaks of effects, which only the design of the study can justify. "difference"
            does so for an interaction alone, as in difference-in-differences.
    labels  Words for columns, as {"x": "rainfall"}. By default, those that `load` attached.
    units   Their units, each a plural or a pair, as {"x": "inches", "y": ("foot", "feet")}.
    data    The DataFrame, for its words, if the fit does not keep it, as in linearmodels.
    test    Held-out (X, y), which add the root mean squared error of a penalised fit.

    >>> import statsmodels.formula.api as smf
    >>> fit = smf.ols("price ~ sqft + age", rb.load("houses")).fit(cov_type="HC3")
    >>> rb.report(fit, "sqft", step=100)
    Holding age fixed, a rise of 100 square feet in floor area is associated with an increase of
    $9,097 in the sale price (95% CI $7,239 to $10,955; p < 0.001). The estimate comes from a linear
    regression (n = 1,080 houses; R² = 0.59), with heteroskedasticity-robust (HC3) standard errors.
    """
    if isinstance(fit, Description):
        return Report(description_sentence(fit, labels or {}, units or {}))
    if isinstance(fit, Shown):
        return Report(" ".join(fit.sentences(labels or {}, units or {})))
    if library_of(fit) == "sklearn":
        if causal or term is not None or step is not None or at is not None:
            raise ValueError("a penalised fit is reported as a whole, as a way to predict")
        return Report(" ".join(penalised_sentences(fit, test)))
    if test is not None:
        raise ValueError("test= applies only to a penalised fit")
    model = adapt(fit, data)
    words = Labels(model.source if data is None else data, labels or {}, units or {})
    names = [term] if isinstance(term, str) else term
    sentences = model_sentences(model, names, words, step=step, at=at, level=level, causal=causal)
    return Report(" ".join(sentences))

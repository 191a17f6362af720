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
    """Report a fitted model, or the result of `describe`, `tune` or `cross_validate_models`.

    `term` names the variables to report. `step` is the change in them: a number of units, "sd",
    or for a logged variable a percentage. `at` chooses where to read a curve or an interaction.
    `causal=True` speaks of effects, which only the design of the study can justify.
    `causal="difference"` does so for an interaction alone, as in difference-in-differences.

    `labels` and `units` give words by column name; a unit is a plural, or (singular, plural).
    `data` supplies the catalogue's words for a fit that does not keep its data, as those of
    linearmodels do not. `test=(X, y)` adds the held-out error of a penalised fit.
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

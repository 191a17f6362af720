"""The sentences that report a ridge, lasso or elastic-net fit."""

from collections.abc import Iterator
from typing import Any

from regbook.present.format import num, show, words
from regbook.stats.models.penalised import Penalised, adapt_penalised


def penalised_sentences(fit: Any, test: tuple[Any, Any] | None) -> Iterator[str]:
    model = adapt_penalised(fit)
    total, kept = len(model.coefficients), int((model.coefficients != 0).sum())
    noun = "standardised predictor" if model.standardised else "predictor"
    if total == 1:
        share = f"{'kept' if kept else 'dropped'} its one {noun}"
    elif kept == total:
        share = f"kept {'both' if total == 2 else f'all {num(total)}'} {noun}s"
    else:
        share = f"kept {num(kept)} of the {num(total)} {noun}s"
    sample = f" (n = {num(model.n)})" if model.n else ""
    yield f"{_method(model)}, with {_strength(model)}, {share}{sample}."
    if test is not None:
        yield (
            f"On {num(len(test[1]))} held-out rows, its root mean squared error is "
            f"{num(model.rmse(*test))}."
        )
    if model.event is None:
        yield "The coefficients are shrunk towards zero, and have no standard errors."
    else:
        yield (
            f"The coefficients are log-odds of the class “{model.event}”, shrunk towards zero: "
            "they are not maximum-likelihood estimates, and have no standard errors."
        )


def _method(model: Penalised) -> str:
    mixed = f"elastic net (mix {show(model.mix)})"
    if model.event is not None:
        penalty = {0.0: "a ridge", 1.0: "a lasso"}.get(model.mix, f"an {mixed}")
        return f"A logistic regression under {penalty} penalty"
    return {0.0: "A ridge regression", 1.0: "A lasso"}.get(model.mix, f"An {mixed}")


def _strength(model: Penalised) -> str:
    setting = f"alpha = {show(model.alpha)}"
    if model.folds is None:
        return f"the penalty fixed at {setting}"
    splitter = getattr(model.fit, "cv", None)
    if model.folds == 0:
        method = "leave-one-out cross-validation"
    elif splitter is None or isinstance(splitter, int) or type(splitter).__name__ in _K_FOLD:
        method = f"{words(model.folds)}-fold cross-validation"
    else:
        method = f"cross-validation over {words(model.folds)} splits"
    return f"the penalty ({setting}) chosen by {method}"


_K_FOLD = ("KFold", "StratifiedKFold", "GroupKFold")

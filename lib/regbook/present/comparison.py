"""`compare`: several models side by side."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any

import pandas as pd

from regbook.present.english import capital
from regbook.present.format import listing, num
from regbook.present.labels import Labels
from regbook.present.reporting.method import R_SQUARED_NAMES, cluster_name
from regbook.present.table import Table, decimals_of_estimate
from regbook.stats.comparability import why_incomparable
from regbook.stats.models.adapt import adapt
from regbook.stats.models.model import Model
from regbook.stats.tidy import ratio_name, tidy

STATISTICS = ("n", "r2", "adj_r2", "aic", "bic")
Row = tuple[str, ...]


def named_models(fits: Any, data: pd.DataFrame | None = None) -> dict[str, Model]:
    """Fits from a dict by their keys, or from a list as (1), (2) and so on."""
    if not isinstance(fits, Mapping):
        fits = fits if isinstance(fits, list | tuple) else [fits]
        fits = {f"({position})": fit for position, fit in enumerate(fits, 1)}
    if not fits:
        raise ValueError("there are no models to show")
    return {str(name): adapt(fit, data) for name, fit in fits.items()}


def estimates_by_term(model: Model, **options: Any) -> pd.DataFrame:
    """`tidy` with one name a row, and one name for the intercept."""
    table = tidy(model, **options).rename(index={"const": "Intercept"})
    if table.index.nlevels > 1:
        table.index = pd.Index([f"{category}: {term}" for category, term in table.index])
    return table


def choose_terms(tables: Sequence[pd.DataFrame], terms: Sequence[str] | None) -> list[Any]:
    present = list(dict.fromkeys(term for table in tables for term in table.index))
    chosen = present if terms is None else [terms] if isinstance(terms, str) else list(terms)
    if unknown := [term for term in chosen if term not in present]:
        raise ValueError(f"no model has the term {unknown[0]!r}; they have {present}")
    return chosen


def compare(
    fits: Mapping[str, Any] | Sequence[Any],
    terms: Sequence[str] | None = None,
    *,
    statistics: Sequence[str] = ("n", "r2", "adj_r2"),
    ratio: bool = False,
    labels: Mapping[Hashable, str] | None = None,
    data: pd.DataFrame | None = None,
) -> Table:
    """A table of estimates, with standard errors in brackets, and one column for each model.

    fits        A list of fits, or a dict whose keys head the columns.
    terms       The terms to show, in order. By default, all.
    statistics  The rows at the foot, from "n", "r2", "adj_r2", "aic" and "bic". The last two are
                refused unless all the models explain the same outcome in the same rows.
    ratio       True gives odds, relative risk or rate ratios.
    labels      Words for terms, outcomes, fixed effects and clusters, by name.
    data        The DataFrame, for its words, if the fits do not keep it, as in linearmodels.

    >>> import statsmodels.formula.api as smf
    >>> jobs = rb.load("duncan")
    >>> short = smf.ols("income ~ education", jobs).fit()
    >>> long = smf.ols("income ~ education + prestige", jobs).fit()
    >>> rb.compare({"Short": short, "Long": long}, ["education", "prestige"], statistics=["n"])
                 Short     Long
    education    0.595    0.032
               (0.086)  (0.132)
    prestige              0.624
                        (0.125)
    n               45       45
    Outcome: income. Standard errors (classical) are in brackets.
    """
    models = named_models(fits, data)
    statistics = [statistics] if isinstance(statistics, str) else statistics
    names = {str(name): label for name, label in (labels or {}).items()}
    if unknown := [name for name in statistics if name not in STATISTICS]:
        raise ValueError(f"unknown statistic {unknown[0]!r}; choose from {STATISTICS}")
    tables = [estimates_by_term(model, ratio=ratio) for model in models.values()]
    chosen = choose_terms(tables, terms)
    body = [row for term in chosen for row in _term_rows(term, tables, labels or {})]
    errors = [_errors(model, names) for model in models.values()]
    foot = [*_method_rows(list(models.values()), names, unnamed=not isinstance(fits, Mapping))]
    if len(set(errors)) > 1:
        foot.append(("Standard errors", *errors))
    foot += [row for name in statistics for row in _statistic_rows(name, models)]
    outcomes = [_outcome(model, names) for model in models.values()]
    header: list[Row] = [("", *models)]
    notes = list(_notes(list(models.values()), outcomes, errors, ratio))
    if {"r2", "adj_r2"} & set(statistics):
        notes += _r_squared_notes([model for model in models.values() if model.r_squared])
    if len(set(outcomes)) > 1:
        header.insert(0, ("", *outcomes))
    if any(term not in chosen and term != "Intercept" for t in tables for term in t.index):
        notes.append("Some terms are not shown.")
    numeric = (False, *[True] * len(models))
    rules = (len(body),) if foot else ()
    return Table(tuple(header), (*body, *foot), numeric, rules=rules, note=" ".join(notes))


def _term_rows(term: str, tables: list[pd.DataFrame], labels: Mapping[Hashable, str]) -> list[Row]:
    cells = [_cell(table.loc[term]) if term in table.index else ("", "") for table in tables]
    return [(labels.get(term, term), *(c[0] for c in cells)), ("", *(c[1] for c in cells))]


def _cell(row: pd.Series) -> tuple[str, str]:
    shown = decimals_of_estimate(row.estimate, row.std_error)
    return num(row.estimate, shown), f"({num(row.std_error, shown)})"


def _outcome(model: Model, names: Mapping[str, str]) -> str:
    outcome = names.get(model.outcome, model.outcome)
    if model.kind == "binary" and model.event is not None:
        return f"{outcome} = {model.event}"
    if model.kind == "multinomial":
        return f"{outcome} (baseline {model.categories[0]})"
    return outcome


def _errors(model: Model, names: Mapping[str, str]) -> str:
    errors, words = model.errors, Labels(model.source, names)
    groups = [cluster_name(model, each, words) for each in errors.clusters]
    if groups and all(groups):
        return f"clustered by {listing(groups)}"
    return "HAC" if errors.kind == "hac" else errors.detail or errors.kind


def _effects(model: Model, names: Mapping[str, str]) -> str:
    return ", ".join(Labels(model.source, names)[name].group for name in model.effects) or "none"


def _method(model: Model) -> str:
    if model.kind in ("binary", "ordinal", "multinomial"):
        return f"{model.kind} {model.link}".removeprefix("binary ")
    if model.kind == "linear":
        return "WLS" if model.weighted else "OLS"
    return {"iv": "IV", "glm": f"{model.family} GLM", "poisson": "Poisson"}.get(
        model.kind, model.kind
    )


def _method_rows(models: list[Model], names: Mapping[str, str], *, unnamed: bool) -> Iterator[Row]:
    if unnamed and len(set(map(_method, models))) > 1:
        yield ("Model", *map(_method, models))
    if any(model.effects for model in models):
        yield ("Fixed effects", *(_effects(model, names) for model in models))


def _statistic_rows(name: str, models: Mapping[str, Model]) -> Iterator[Row]:
    if name == "n":
        yield ("n", *(num(model.n) for model in models.values()))
        if any(model.dropped for model in models.values()):
            yield ("Rows dropped", *(num(model.dropped) for model in models.values()))
    elif name in ("aic", "bic"):
        if reason := why_incomparable(models):
            raise ValueError(f"{name.upper()} cannot be compared: {reason}")
        yield (name.upper(), *(num(_criterion(name, model), 1) for model in models.values()))
    else:
        yield from _r_squared_rows(list(models.values()), adjusted=name == "adj_r2")


def _criterion(name: str, model: Model) -> float:
    # A GLM's own `bic` may be based on the deviance.
    return model.fit.aic if name == "aic" else getattr(model.fit, "bic_llf", None) or model.fit.bic


def _r_squared_rows(models: list[Model], *, adjusted: bool) -> Iterator[Row]:
    """Each kind of R² has its own row, so that nobody reads one against another."""
    for kind, title in R_SQUARED_NAMES.items():
        found = [m.r_squared if m.r_squared and m.r_squared.kind == kind else None for m in models]
        values = [(r.adjusted if adjusted else r.value) if r else None for r in found]
        if any(value is not None for value in values):
            cells = ("" if value is None else num(value, 3) for value in values)
            yield (capital(f"adjusted {title}" if adjusted else title), *cells)


def _notes(
    models: list[Model], outcomes: list[str], errors: list[str], ratio: bool
) -> Iterator[str]:
    if len(set(outcomes)) == 1:
        yield f"Outcome: {outcomes[0]}."
    if ratio:
        yield f"Each estimate is the {listing(dict.fromkeys(map(ratio_name, models)), 'or')}."
    kinds = set(errors)
    yield f"Standard errors{f' ({kinds.pop()})' if len(kinds) == 1 else ''} are in brackets."


def _r_squared_notes(models: list[Model]) -> Iterator[str]:
    if len({model.r_squared.kind for model in models if model.r_squared}) > 1:
        yield "Different kinds of R² cannot be compared."
    differences: dict[str, set[object]] = {
        "outcomes": {model.outcome for model in models},
        "samples": {model.n for model in models},
        "weights": {model.weighted for model in models},
    }
    if differing := [what for what, kinds in differences.items() if len(kinds) > 1]:
        yield f"R² cannot be compared across different {listing(differing, 'or')}."

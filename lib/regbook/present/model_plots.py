"""Plots of a fitted model's coefficients, predictions and slopes, with their intervals."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Literal

import numpy as np
import pandas as pd
from matplotlib import pyplot as plt
from matplotlib import ticker
from matplotlib.axes import Axes

from regbook.present.comparison import choose_terms, estimates_by_term, named_models
from regbook.present.english import capital
from regbook.present.format import show
from regbook.present.labels import Labels, Unit
from regbook.present.reporting.outcome import event
from regbook.present.style import COLOURS, DASHES, GREY, MARKERS
from regbook.stats.models.adapt import adapt
from regbook.stats.models.model import Model
from regbook.stats.predictions import predict
from regbook.stats.scenarios import At
from regbook.stats.slopes import slopes
from regbook.stats.tidy import Step, ratio_name

_GRID_POINTS = 101
_MOST_SERIES = len(COLOURS)


def plot_coefficients(
    fits: Any,
    terms: Sequence[str] | None = None,
    *,
    ratio: bool = False,
    step: Step | Mapping[str, Step] | None = None,
    level: float = 0.95,
    labels: Mapping[str, str] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw estimates and their intervals, and return the axes.

    fits    A fit, a list of fits, or a dict whose keys name them in the legend.
    terms   The terms to draw, in order. By default, all but the intercept.
    ratio   True draws odds, relative risk or rate ratios, on a log scale.
    step    Draws coefficients per so many units: a number, "sd", or a dict of those by term.
    level   The confidence level of the intervals.
    labels  Words for the terms, by name.
    ax      The axes to draw on. By default, those of a new figure.

    >>> import statsmodels.formula.api as smf
    >>> fit = smf.logit("bad ~ int_rate + revol_util", rb.load("loans")).fit(disp=False)
    >>> rb.plot_coefficients(fit, ratio=True, step="sd").get_xlabel()
    'Odds ratio per standard deviation, with 95% interval'
    """
    models = named_models(fits)
    _check_series(len(models))
    tables = [
        estimates_by_term(model, ratio=ratio, step=step, level=level)[: model.coefficient_count]
        for model in models.values()
    ]
    chosen = choose_terms(tables, terms)
    if terms is None:
        chosen = [term for term in chosen if term.rpartition(": ")[2] != "Intercept"]
    ax = ax or plt.subplots(figsize=(6.0, 0.9 + (0.2 + 0.12 * len(models)) * len(chosen)))[1]
    for position, (name, table) in enumerate(zip(models, tables, strict=True)):
        rows = table.reindex(chosen)
        heights = np.arange(len(chosen)) + _offset(position, len(models))
        ax.errorbar(rows["estimate"], heights, xerr=_arms(rows), label=name, **_dots(position))
    ax.axvline(1 if ratio else 0, color=GREY, linewidth=0.8, linestyle="-", zorder=0)
    ax.set_yticks(range(len(chosen)), [_plain((labels or {}).get(t, t)) for t in chosen])
    ax.set_ylim(len(chosen) - 0.5, -0.5)
    if ratio:
        _ratio_axis(ax)
    titles = dict.fromkeys(_coefficient_title(model, ratio) for model in models.values())
    title = next(iter(titles)) if len(titles) == 1 else "ratio" if ratio else "coefficient"
    per = " per standard deviation" if step == "sd" else ""
    ax.set_xlabel(_plain(f"{capital(title)}{per}, with {show(round(100 * level, 4))}% interval"))
    if len(models) > 1:
        ax.legend()
    return ax


def _coefficient_title(model: Model, ratio: bool) -> str:
    if ratio:
        return ratio_name(model)
    if model.link != "identity":
        return (
            "change in log-odds" if model.link == "logit" else f"coefficient ({model.link} scale)"
        )
    outcome = Labels(model.source).written(model.outcome)
    unit = "percentage points" if outcome.unit == "percent" else outcome.unit
    return f"change in {outcome.label}" + (f" ({unit})" if unit else "")


def _ratio_axis(ax: Axes) -> None:
    """A log scale, on which halving and doubling are equally far from no change."""
    ax.set_xscale("log")
    low, high = ax.get_xlim()
    wide = ticker.LogLocator(subs=(1, 2, 5) if high / low < 1000 else (1,))
    ax.xaxis.set_major_locator(wide if high / low > 8 else ticker.MaxNLocator(6))
    ax.xaxis.set_major_formatter(lambda value, _: f"{value:g}")
    ax.xaxis.set_minor_locator(ticker.NullLocator())


def plot_predictions(
    fit: Any,
    over: str,
    at: At | None = None,
    *,
    level: float = 0.95,
    interval: Literal["confidence", "prediction"] = "confidence",
    labels: Mapping[str, str] | None = None,
    units: Mapping[str, Unit] | None = None,
    data: pd.DataFrame | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw predictions and their intervals over one variable, and return the axes.

    Beyond the data a line is faint and has no band.

    fit       A fit of statsmodels or linearmodels.
    over      The variable along the horizontal axis.
    at        Values of other variables, with a line for each combination; the rest are held at
              their mean or commonest category. It may also give the values of `over`.
    level     The confidence level of the intervals.
    interval  "confidence" covers the mean; "prediction" covers one new outcome of an OLS fit.
    labels    Words for columns, by name. By default, those that `load` attached.
    units     Their units, by name.
    data      The DataFrame, for its words, if the fit does not keep it, as in linearmodels.
    ax        The axes to draw on. By default, those of a new figure.

    >>> import statsmodels.formula.api as smf
    >>> fit = smf.ols("earnings ~ age * gender", rb.load("earnings")).fit()
    >>> ax = rb.plot_predictions(fit, "age", {"gender": ["female", "male"]})
    >>> [line.get_label() for line in ax.lines]
    ['female', 'male']
    """
    model = adapt(fit, data)
    words = Labels(model.source if data is None else data, labels or {}, units or {})
    table = predict(model, _grid(model, over, at), level=level, interval=interval)
    ax = _draw(table, model, over, words, ax)
    if _is_probability(model):
        ax.set_ylabel(_plain(capital(_probability(model, words))))
    else:
        per = " per unit of exposure" if model.has_offset else ""
        ax.set_ylabel(_plain(words.written(model.outcome).axis + per))
    return ax


def plot_slopes(
    fit: Any,
    variable: str,
    over: str | None = None,
    at: At | None = None,
    *,
    level: float = 0.95,
    labels: Mapping[str, str] | None = None,
    units: Mapping[str, Unit] | None = None,
    data: pd.DataFrame | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the slope on one variable, with its interval, and return the axes.

    fit       A fit of statsmodels or linearmodels.
    variable  The variable whose slope is drawn, as in `slopes`.
    over      The variable along the horizontal axis. By default, `variable` itself.
    at        Values of other variables, with a line for each combination; the rest are held at
              their mean or commonest category. It may also give the values of `over`.
    level     The confidence level of the intervals.
    labels    Words for columns, by name. By default, those that `load` attached.
    units     Their units, by name.
    data      The DataFrame, for its words, if the fit does not keep it, as in linearmodels.
    ax        The axes to draw on. By default, those of a new figure.

    >>> import statsmodels.formula.api as smf
    >>> fit = smf.ols("price ~ sqft + I(sqft**2)", rb.load("houses")).fit()
    >>> print(rb.plot_slopes(fit, "sqft").get_ylabel())
    Change in sale price (dollars)
    per square foot of floor area
    """
    model, over = adapt(fit, data), over or variable
    words = Labels(model.source if data is None else data, labels or {}, units or {})
    table = slopes(model, variable, _grid(model, over, at), level=level)
    ax = _draw(table, model, over, words, ax)
    ax.axhline(0, color=GREY, linewidth=0.8, linestyle="-", zorder=0)
    outcome, label = words.written(model.outcome), words[variable]
    what = _probability(model, words) if _is_probability(model) else outcome.label
    unit = "" if _is_probability(model) else outcome.unit.replace("percent", "percentage points")
    if levels := model.design.levels(variable):
        per = f"for {label.label}, against {label.name(levels[0])}"
    else:
        one = {"percent": "percentage point", "": "unit"}.get(label.unit, label.singular)
        per = f"per {one} of {label.label}"
    ax.set_ylabel(_plain(f"Change in {what}{f' ({unit})' if unit else ''}\n{per}"))
    return ax


def _is_probability(model: Model) -> bool:
    return bool(model.categories) or model.kind == "binary" or model.event is not None


def _probability(model: Model, words: Labels) -> str:
    return "probability" if model.categories else f"probability {event(model, words)}"


def _grid(model: Model, over: str, at: At | None) -> dict[str, Any]:
    design = model.design
    design.require(over)
    values = design.levels(over) or np.linspace(
        design.frame[over].min(), design.frame[over].max(), _GRID_POINTS
    )
    return {over: values} | dict(at or {})


def _draw(table: pd.DataFrame, model: Model, over: str, words: Labels, ax: Axes | None) -> Axes:
    keys = [n for n in table.index.names if n != over and table.index.unique(n).size > 1]
    series = list(table.groupby(keys, sort=False, observed=True)) if keys else [((), table)]
    _check_series(len(series))
    ax = ax or plt.subplots()[1]
    for position, (key, rows) in enumerate(series):
        name = ", ".join(_series_name(model, words, *pair) for pair in zip(keys, key, strict=True))
        x = rows.index.get_level_values(over)
        if model.design.levels(over):
            places = np.arange(len(x)) + _offset(position, len(series))
            ax.errorbar(places, rows["estimate"], _arms(rows), label=name, **_dots(position))
            ax.set_xticks(range(len(x)), [_plain(words[over].name(value)) for value in x])
            ax.set_xlim(-0.5, len(x) - 0.5)
        else:
            _curve(ax, rows.set_axis(x).sort_index(), position, name)
    ax.set_xlabel(_plain(words[over].axis))
    if not model.design.levels(over) and table["extrapolated"].any():
        ax.plot([], [], color=GREY, linestyle="-", label="Beyond the data", **_FAINT)
    if ax.get_legend_handles_labels()[0]:
        ax.legend()
    return ax


_FAINT: dict[str, Any] = {"alpha": 0.45, "linewidth": 1.0}


def _curve(ax: Axes, rows: pd.DataFrame, position: int, name: str) -> None:
    style: dict[str, Any] = {"color": COLOURS[position], "linestyle": DASHES[position]}
    inside = rows.where(~rows["extrapolated"])
    if rows["extrapolated"].any():
        ax.plot(rows.index, rows["estimate"], **style, **_FAINT)
    ax.plot(rows.index, inside["estimate"], label=name, **style)
    low, high = inside["conf_low"], inside["conf_high"]
    ax.fill_between(rows.index, low, high, color=COLOURS[position], alpha=0.16, linewidth=0)


def _series_name(model: Model, words: Labels, name: Hashable, value: Any) -> str:
    if name == "category" and model.categories:
        return _plain(words[model.outcome].name(value))
    label = words[str(name)]
    if label.names or isinstance(value, str):
        return _plain(label.name(value))
    return _plain(f"{label.label} = {label.level(value)}")


def _check_series(count: int) -> None:
    if count > _MOST_SERIES:
        raise ValueError(f"{count} series are too many to tell apart; the limit is {_MOST_SERIES}")


def _offset(position: int, count: int) -> float:
    return (position - (count - 1) / 2) * 0.6 / max(count, 3)


def _arms(rows: pd.DataFrame) -> list[pd.Series]:
    return [rows["estimate"] - rows["conf_low"], rows["conf_high"] - rows["estimate"]]


def _dots(position: int) -> dict[str, Any]:
    return {"color": COLOURS[position], "marker": MARKERS[position], "linestyle": "none"}


def _plain(text: str) -> str:
    """Matplotlib reads text between two dollar signs as mathematics."""
    return text.replace("$", r"\$")

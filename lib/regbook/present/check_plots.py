"""The pictures behind the four checks. Each draws on `ax`, or on a new figure."""

import numpy as np
from matplotlib import pyplot as plt
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from scipy.stats import norm

from regbook.present.checks import row_name
from regbook.present.format import num
from regbook.present.labels import Label, Labels
from regbook.present.style import BLUE, GREY, MARKERS, ORANGE
from regbook.stats.checks import Checks


def plot_residuals(checks: Checks, ax: Axes | None = None) -> Axes:
    """Residuals against fitted values: look for a curve or a funnel.

    `checks` is the result of `four_checks`. Draws on `ax`, or a new figure, and returns the axes.

    >>> import statsmodels.formula.api as smf
    >>> fit = smf.ols("price ~ sqft", rb.load("houses")).fit()
    >>> rb.plot_residuals(rb.four_checks(fit)).get_xlabel()
    'Fitted sale price ($)'
    """
    model = checks.model
    ax = _scatter(
        checks.rows["fitted"], (checks.fit.wresid if model.weighted else checks.fit.resid), ax
    )
    ax.axhline(0, color=GREY, linewidth=1, zorder=3)
    outcome = Labels(model.source).written(model.outcome)
    residual = Label("weighted residual") if model.weighted else Label("residual", outcome.unit)
    ax.set_xlabel(Label(f"fitted {outcome.label}", outcome.unit).axis, parse_math=False)
    ax.set_ylabel(residual.axis, parse_math=False)
    return ax


def plot_qq(checks: Checks, ax: Axes | None = None) -> Axes:
    """Standardised residuals against normal quantiles: normal errors follow the line.

    `checks` is the result of `four_checks`. Draws on `ax`, or a new figure, and returns the axes.

    >>> import statsmodels.formula.api as smf
    >>> fit = smf.ols("price ~ sqft", rb.load("houses")).fit()
    >>> rb.plot_qq(rb.four_checks(fit)).get_ylabel()
    'Standardised residual'
    """
    ordered = np.sort(checks.rows["standardised"].dropna())
    ax = _scatter(norm.ppf((np.arange(len(ordered)) + 0.5) / len(ordered)), ordered, ax)
    ax.axline((0, 0), slope=1, color=GREY, linewidth=1, linestyle="-")
    ax.set(xlabel="Normal quantile", ylabel="Standardised residual")
    return ax


def plot_influence(checks: Checks, ax: Axes | None = None, *, named: int = 3) -> Axes:
    """Cook's distance against leverage, with the cutoff and the `named` most influential rows.

    `checks` is the result of `four_checks`. Draws on `ax`, or a new figure, and returns the axes.

    >>> import statsmodels.formula.api as smf
    >>> fit = smf.ols("prestige ~ income + education", rb.load("duncan")).fit()
    >>> ax = rb.plot_influence(rb.four_checks(fit, "occupation"), named=2)
    >>> [name.get_text() for name in ax.texts]
    ['minister', 'conductor']
    """
    rows = checks.rows.dropna().sort_values("cooks_distance", ascending=False)
    leverage, distance = rows["leverage"].to_numpy(), rows["cooks_distance"].to_numpy()
    count = len(checks.influential)
    ax = _scatter(leverage[count:], distance[count:], ax)
    ax.scatter(leverage[:count], distance[:count], color=ORANGE, marker=MARKERS[1])
    cutoff = f"Cutoff, {num(checks.cutoff, sig=2)}"
    line = ax.axhline(checks.cutoff, color=GREY, linewidth=1, linestyle="--", label=cutoff)
    ax.legend(handles=[line], loc="lower right", bbox_to_anchor=(1, 1), borderaxespad=0)
    ax.set(xlabel="Leverage", ylabel="Cook's distance")
    for position in range(min(named, count)):
        side = -1 if leverage[position] > np.mean(ax.get_xlim()) else 1
        ax.annotate(
            row_name(rows.index[position]),
            (leverage[position], distance[position]),
            xytext=(6 * side, 0),
            textcoords="offset points",
            ha="right" if side < 0 else "left",
            va="center",
            fontsize="small",
            parse_math=False,
        )
    return ax


def _scatter(x: ArrayLike, y: ArrayLike, ax: Axes | None) -> Axes:
    ax = ax or plt.subplots()[1]
    ax.scatter(x, y, color=BLUE, alpha=0.6)
    return ax

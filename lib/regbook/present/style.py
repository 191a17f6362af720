"""The one look of the book's figures and tables."""

import io
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import matplotlib as mpl
import pandas as pd
from cycler import cycler
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import Collection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text
lazy import IPython
lazy from matplotlib import pyplot as plt

from regbook.present.format import num
from regbook.present.table import table

# Okabe and Ito's palette, which readers with any common colour blindness can tell apart.
BLUE, ORANGE, GREEN, PURPLE, YELLOW, SKY = (
    "#0072B2",
    "#D55E00",
    "#009E73",
    "#CC79A7",
    "#E69F00",
    "#56B4E9",
)
GREY, INK = "#8A8F98", "#24292F"
COLOURS = (BLUE, ORANGE, GREEN, PURPLE, YELLOW, SKY)
# Series differ in these too, so that a greyscale print keeps them apart.
DASHES = ("-", "--", "-.", ":", (0, (6, 1.5, 1, 1.5, 1, 1.5)), (0, (8, 3)))
MARKERS = ("o", "^", "s", "D", "v", "P")

FONTS = Path(__file__).with_name("fonts")
_MOST_VECTOR_POINTS = 1500
_MOST_ROWS = 60

_SETTINGS = {
    "figure.figsize": (6.0, 3.4),
    "figure.constrained_layout.use": True,
    "font.family": ["Source Sans Pro", "DejaVu Sans"],
    "font.size": 10.5,
    "mathtext.fontset": "stixsans",
    "text.color": INK,
    "axes.prop_cycle": cycler(color=COLOURS, linestyle=DASHES),
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10.5,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.formatter.useoffset": False,
    "axes.formatter.limits": (-6, 9),
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "xtick.labelsize": 9.5,
    "ytick.labelsize": 9.5,
    "lines.linewidth": 1.8,
    "lines.markersize": 4.5,
    "scatter.edgecolors": "none",
    "legend.frameon": False,
    "legend.fontsize": 9.5,
    "svg.hashsalt": "regbook",
}


def use_style() -> None:
    """Draw later figures in the book's style and, in a notebook, show DataFrames as its tables.

    Call it once, at the top of a notebook. It changes matplotlib's settings, and returns nothing.

    >>> rb.use_style()
    >>> ax = rb.load("duncan").plot.scatter("education", "income")
    >>> ax.figure.get_size_inches().tolist()
    [6.0, 3.4]
    """
    for font in FONTS.glob("*.ttf"):
        font_manager.fontManager.addfont(font)
    _format_notebook_output()
    mpl.rcParams.update(_SETTINGS)  # type: ignore[arg-type]


def _format_notebook_output() -> None:
    shell = IPython.get_ipython() if "IPython" in sys.modules else None
    if shell is None:
        return
    plt.close(plt.figure())  # the backend installs its own formats when it starts
    if "inline" in mpl.get_backend():
        plt.uninstall_repl_displayhook()  # it would draw each figure once more, for no window
    formatters = shell.display_formatter.formatters
    formatters["image/png"].pop(Figure, None)
    formatters["image/svg+xml"].for_type(Figure, to_svg)
    for kind in (pd.DataFrame, pd.Series):
        formatters["text/html"].for_type(kind, _as_table)


def _as_table(data: pd.DataFrame | pd.Series) -> str | None:
    if data.empty or len(data) > _MOST_ROWS:
        return None
    return table(data, missing="missing")._repr_html_()


def to_svg(figure: Figure) -> str:
    """A figure as SVG on no background. Only a crowd of points is stored as pixels."""
    _keep_money_as_text(figure)
    for axes in figure.axes:
        _group_thousands(axes.xaxis)
        _group_thousands(axes.yaxis)
        marks: list[Collection | Line2D] = [*axes.collections]
        marks += (line for line in axes.lines if line.get_marker() != "None")
        if sum(map(_point_count, marks)) > _MOST_VECTOR_POINTS:
            for mark in marks:
                mark.set_rasterized(_point_count(mark) > 100)
    svg = io.StringIO()
    with _laid_out(figure):
        figure.savefig(svg, format="svg", dpi=220, transparent=True, metadata={"Date": None})
    return svg.getvalue()


@contextmanager
def _laid_out(figure: Figure) -> Iterator[None]:
    """While a figure has a layout engine, `savefig` draws it twice."""
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    with mpl.rc_context({"figure.constrained_layout.use": False, "figure.autolayout": False}):
        figure.set_layout_engine(None)
    try:
        yield
    finally:
        figure.set_layout_engine(engine or "none")


def _keep_money_as_text(figure: Figure) -> None:
    """Matplotlib would read "$5 to $10" as maths."""
    texts: list[Text] = []
    for part in (*figure.get_children(), *(p for axes in figure.axes for p in axes.get_children())):
        if isinstance(part, Axis):  # asking for tick labels is slow, and numbers have no dollars
            texts += [part.label, *([] if _has_default_format(part) else part.get_ticklabels())]
        elif not isinstance(part, Axes):
            texts += part.findobj(Text)
    for text in texts:
        if "$" in text.get_text() and not re.search(r"\$(?!\d)", text.get_text()):
            text.set_parse_math(False)


def _point_count(mark: Collection | Line2D) -> int:
    points = mark.get_xydata() if isinstance(mark, Line2D) else mark.get_offsets()
    return len(points)  # type: ignore[arg-type]


def _has_default_format(axis: Axis) -> bool:
    return type(axis.get_major_formatter()) is mpl.ticker.ScalarFormatter


def _group_thousands(axis: mpl.axis.Axis) -> None:
    """Write 20,000 for 20000 on an axis that has no format of its own and cannot hold years."""
    low, high = sorted(axis.get_view_interval())
    if _has_default_format(axis) and high - low >= 1000:
        axis.set_major_formatter(lambda value, _: num(value, 0))

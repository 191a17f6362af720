"""What the chapters of Reading Regression import: load data, check models, present results.

Each name has an example in its help, as in `help(rb.report)`, after `import regbook as rb`.
"""

# Imported on first use, so that the command starts at once.
lazy from .data.loading import load
lazy from .present.brant import brant
lazy from .present.check_plots import plot_influence, plot_qq, plot_residuals
lazy from .present.checks import four_checks
lazy from .present.comparison import compare
lazy from .present.cross_validation import cross_validate_models, tune
lazy from .present.describe import describe
lazy from .present.explore import explore
lazy from .present.format import listing, money, num, pct, pval, signed, words
lazy from .present.model_plots import plot_coefficients, plot_predictions, plot_slopes
lazy from .present.panel_tests import hausman, mundlak
lazy from .present.reporting.paragraph import report
lazy from .present.selection import backward_elimination, best_subsets
lazy from .present.style import use_style
lazy from .present.table import table
lazy from .stats.models.model import UnsoundFitError
lazy from .stats.predictions import predict
lazy from .stats.slopes import marginal_effects, slopes
lazy from .stats.tidy import tidy
lazy from .stats.vif import vif

__all__ = [
    "UnsoundFitError",
    "backward_elimination",
    "best_subsets",
    "brant",
    "compare",
    "cross_validate_models",
    "describe",
    "explore",
    "four_checks",
    "hausman",
    "listing",
    "load",
    "marginal_effects",
    "money",
    "mundlak",
    "num",
    "pct",
    "plot_coefficients",
    "plot_influence",
    "plot_predictions",
    "plot_qq",
    "plot_residuals",
    "plot_slopes",
    "predict",
    "pval",
    "report",
    "signed",
    "slopes",
    "table",
    "tidy",
    "tune",
    "use_style",
    "vif",
    "words",
]

"""The one way in: any supported fit becomes a checked `Model` or a `Penalised` fit."""

from typing import Any

import pandas as pd

from regbook.stats.models.model import Model
lazy from regbook.stats.models import from_linearmodels, from_statsmodels


def library_of(fit: Any) -> str:
    """The package that defines the object, which tells us what to import, and nothing more."""
    return type(fit).__module__.partition(".")[0]


def adapt(fit: Any, data: pd.DataFrame | None = None) -> Model:
    """A statsmodels or linearmodels fit, checked. `data` is for fits that do not keep theirs."""
    if isinstance(fit, Model):
        return fit
    library, name = library_of(fit), type(fit).__name__
    if library == "sklearn":
        raise TypeError(
            f"a scikit-learn {name} has no standard errors, so it gives no tests or intervals; "
            "tidy and report describe it, and statsmodels fits models for inference"
        )
    if library not in ("statsmodels", "linearmodels"):
        raise TypeError(f"expected a model fitted by statsmodels or linearmodels, got a {name}")
    if hasattr(fit, "fit") and not hasattr(fit, "params"):
        raise TypeError(f"this {name} has not been fitted: pass the result of its .fit()")
    adapter = from_statsmodels if library == "statsmodels" else from_linearmodels
    return adapter.adapt_fit(fit, data)

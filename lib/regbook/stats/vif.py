"""How much collinearity inflates the variance of each term's coefficients."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from regbook.stats.term_design import TermDesign


def vif(fit: Any) -> pd.DataFrame:
    """The variance inflation factor of each term of `fit`, an OLS or WLS fit with an intercept.

    Gives a DataFrame of `vif`, `df` and `se_factor`. A term of several columns (`df`), such as a
    category, gets one generalised factor, which does not depend on its baseline. `se_factor`,
    vif ** (1 / (2 df)), is comparable across all terms.

    >>> import statsmodels.formula.api as smf
    >>> fit = smf.ols("income ~ education + prestige", rb.load("duncan")).fit()
    >>> rb.vif(fit).round(2)
                vif  df  se_factor
    term
    education  3.65   1       1.91
    prestige   3.65   1       1.91
    """
    design = TermDesign.of(fit, "vif")
    predictors = design.triangle[:, :-1]
    whole = _log_volume(predictors)
    factors = {
        term: _log_volume(predictors[:, own]) + _log_volume(np.delete(predictors, own, 1)) - whole
        for term, own in design.columns.items()
    }
    result = pd.DataFrame({"vif": np.exp(pd.Series(factors))}).rename_axis("term")
    result["df"] = [len(own) for own in design.columns.values()]
    result["se_factor"] = result["vif"] ** (0.5 / result["df"])
    return result


def _log_volume(columns: NDArray) -> float:
    """The log determinant of the columns' correlations, without squaring their condition."""
    return 2 * float(np.log(np.linalg.svd(columns, compute_uv=False)).sum())

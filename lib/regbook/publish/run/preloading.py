"""What to import once, before any kernel is forked, given the code that the kernels will run."""

import re
from collections.abc import Iterable

import regbook

_AGENT = ("regbook.publish.run.agent.watching", "regbook.publish.run.agent.values")
# Libraries that are safe to import before a fork, and what each loads later by itself.
_PRELOADABLE = {
    "numpy": ["numpy.random"],
    "scipy": [],
    "pandas": ["pandas.io.formats.html", "pandas.io.formats.string", "pandas.plotting"],
    "matplotlib": ["matplotlib.backends.backend_agg", "matplotlib.backends.backend_svg"],
    "statsmodels": [],
    "patsy": [],
    "sklearn": [],
    "linearmodels": [],
    "seaborn": [],
    "myst_nb": [],
    "chardet": [],
    "yaml": [],
}
_NEEDED_BY_REGBOOK = "import numpy, pandas, scipy.stats, matplotlib.pyplot, chardet, yaml"
_LOADED_LATER = ("regbook.stats.models.from_statsmodels", "regbook.present.reporting.model")
_IMPORT = re.compile(r"^[ \t]*(?:from ([\w.]+) import ([\w, ]*)|import ([\w., ]+))", re.MULTILINE)


def modules_to_preload(sources: Iterable[str]) -> list[str]:
    code = "\n".join(sources)
    names: set[str] = set()
    for package, members, plain in _IMPORT.findall(
        f"{code}\n{_NEEDED_BY_REGBOOK if 'regbook' in code else ''}"
    ):
        parts = [part.split()[0] for part in (members or plain).split(",") if part.strip()]
        names |= {package, *(f"{package}.{part}" for part in parts)} if package else set(parts)
    libraries = {name.partition(".")[0] for name in names} & set(_PRELOADABLE)
    # Importing from sklearn.experimental changes what sklearn offers to every chapter.
    safe = {n for n in names if n.partition(".")[0] in libraries and ".experimental" not in n}
    return sorted(safe.union(*(_PRELOADABLE[library] for library in libraries)))


def regbook_to_preload(sources: Iterable[str]) -> list[str]:
    """The parts of this package that the code names. A preview must load them anew instead."""
    words = set(re.findall(r"\w+", "\n".join(sources)))
    used = words.intersection(dir(regbook)) if "regbook" in words else set()
    later = _LOADED_LATER if used & {"report", "tidy"} and "statsmodels" in words else ()
    return [*_AGENT, *(f"regbook.{name}" for name in sorted(used)), *later]

"""Sending Python's warnings to the build, and not to the page."""

import logging
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from IPython.display import display

from regbook.publish.run.agent import FACTS_TYPE


def report_warnings() -> None:
    warnings.showwarning = partial(_show, _publish)
    # Python hides these unless the library blames the right line, which many do not.
    warnings.filterwarnings("always", category=DeprecationWarning)
    logging.lastResort = _LoggedWarnings(logging.WARNING)


@contextmanager
def gathered_warnings() -> Iterator[list[str]]:
    raised: list[str] = []
    with warnings.catch_warnings():
        warnings.showwarning = partial(_show, raised.append)
        yield raised


def _publish(text: str) -> None:
    display({FACTS_TYPE: {"warning": text}}, raw=True)


def _show(
    send: Callable[[str], None], message: Warning | str, category: type[Warning], *_: Any, **__: Any
) -> None:
    if not issubclass(category, DeprecationWarning) or _is_the_books_doing():
        send(f"{category.__name__}: {message}")


def _is_the_books_doing() -> bool:
    """Whether the book called the library that warns. No author can mend one that calls another."""
    libraries: set[str] = set()
    frame: Any = sys._getframe(1)
    while frame:
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        if package == "__main__":
            return len(libraries) <= 1 and not libraries & {"IPython", "ipykernel"}
        is_library = "site-packages" in frame.f_code.co_filename or package == "importlib"
        if is_library and package != "regbook":
            libraries.add(package)
        frame = frame.f_back
    return False


class _LoggedWarnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Matplotlib says this once on a new machine, and it is no fault of the book's.
        if "building the font cache" not in record.getMessage():
            _publish(f"UserWarning: {record.getMessage()}")

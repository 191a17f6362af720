"""Watching each cell run: what it reads, how much it shows, and what its last value is."""

import os
import sys
from collections.abc import Callable, Iterable
from functools import partial
from types import ModuleType
from typing import Any

from IPython import get_ipython

from regbook.publish.run.agent import FACTS_TYPE, READ_AT_IMPORT
from regbook.publish.run.agent.cautions import report_warnings
from regbook.publish.run.limits import MOST_OUTPUT, size_of

_PLOTTING = ("matplotlib", "mpl_toolkits", "seaborn")
# It compares a frame with every catalogued file that has the same columns.
_READS_FOR_ITSELF = "regbook.present.labels"


def prepare(watch_files: bool) -> None:
    # Bytecode is matched to source by size and second, so a quick edit could go unseen.
    sys.dont_write_bytecode = True
    report_warnings()
    watcher = _Watcher(get_ipython())
    if watch_files:
        sys.addaudithook(watcher.note_file)


def modules() -> None:
    """A module loaded from bytecode never opens its source."""
    loaded = (each for each in list(sys.modules.values()) if isinstance(each, ModuleType))
    files = (vars(module).get("__file__") for module in loaded)
    facts = {"read": _outside_libraries(file for file in files if isinstance(file, str))}
    get_ipython().display_pub.publish({FACTS_TYPE: facts})


def _outside_libraries(files: Iterable[str]) -> list[str]:
    return [file for file in files if "site-packages" not in file or "regbook" in file]


class _Watcher:
    def __init__(self, shell: Any) -> None:
        self._publisher = shell.display_pub  # which %%capture replaces for a while
        names = os.environ.pop(READ_AT_IMPORT, "").split()
        self._environment = {name: os.environ.get(name) for name in names}
        self._files: dict[str, set[str]] = {"read": set(), "written": set()}
        self._written = 0
        self._streams: list[Any] = [sys.stdout, sys.stderr]
        for sender in (shell.display_pub, shell.displayhook):
            sender.register_hook(self._unless_huge)
        shell.events.register("pre_run_cell", self._before_cell)
        shell.events.register("post_run_cell", self._after_cell)

    def _report(self, **facts: Any) -> None:
        if known := {name: fact for name, fact in facts.items() if fact}:
            self._publisher.publish({FACTS_TYPE: known})

    def _before_cell(self, _: object) -> None:
        # IPython puts each stream's own `write` back after every cell.
        self._written = 0
        for stream in self._streams:
            if getattr(stream.write, "func", None) != self._write:
                stream.write = partial(self._write, stream.write)

    def _write(self, write: Callable[[str], int], text: str) -> int:
        """The build counts too, but a flood must not be gathered into one message first."""
        was_within = self._written <= MOST_OUTPUT
        self._written += len(text)
        if self._written <= MOST_OUTPUT:
            return write(text)
        self._report(too_much=was_within)
        return len(text)

    def _unless_huge(self, message: dict[str, Any]) -> dict[str, Any] | None:
        if size_of(message["content"]) <= MOST_OUTPUT:
            return message
        self._report(too_much=True)
        return None

    def note_file(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event not in ("open", "sqlite3.connect") or isinstance(arguments[0], int):
            return
        frame: Any = sys._getframe(1)
        while frame and frame.f_globals.get("__name__") != _READS_FOR_ITSELF:
            frame = frame.f_back
        if frame is None:
            is_written = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
            path = os.path.abspath(os.fsdecode(arguments[0]))  # noqa: PTH100
            self._files["written" if is_written else "read"].add(path)

    def _after_cell(self, outcome: Any) -> None:
        files = {use: _outside_libraries(names) for use, names in self._files.items()}
        self._files = {"read": set(), "written": set()}
        self._report(
            **files,
            ends_in_plot=outcome is not None and _is_part_of_a_plot(outcome.result),
            needs_own_imports=any(os.environ.get(k) != v for k, v in self._environment.items()),
        )


def _is_part_of_a_plot(value: object, depth: int = 3) -> bool:
    """Plotting calls return their artists, alone or in lists, arrays and dicts."""
    if any(kind.__module__.partition(".")[0] in _PLOTTING for kind in type(value).__mro__):
        return True
    if type(value).__name__ == "ndarray" and value.dtype == object:  # type: ignore[attr-defined]
        value = list(value.flat[:1])  # type: ignore[attr-defined]
    if isinstance(value, dict):
        value = list(value.values())
    parts = (*value[:2], *value[-2:]) if depth and isinstance(value, list | tuple) else ()
    return any(_is_part_of_a_plot(part, depth - 1) for part in parts)

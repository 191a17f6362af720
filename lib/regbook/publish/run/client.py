"""nbclient, made to hear the agent, to keep to the limit, and to contain private cells."""

from collections.abc import Callable
from typing import Any

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

from regbook.publish.run.agent import FACTS_TYPE
from regbook.publish.run.kernels import SILENT
from regbook.publish.run.limits import LEAST_COUNTED, MOST_OUTPUT, size_of

_PATIENCE = 60  # seconds for output that is still on its way when a cell ends


class Client(NotebookClient):
    def __init__(self, manager: AsyncKernelManager, timeout: int, kill: Callable[[], None]) -> None:
        super().__init__(
            nbformat.v4.new_notebook(),
            manager,
            timeout=timeout,
            iopub_timeout=_PATIENCE,
            raise_on_iopub_timeout=True,
            record_timing=False,
            log=SILENT,
        )
        self._kill = kill
        self._public_displays: set[str] = set()
        self.begin()

    def begin(self, *, is_private: bool = False, shows_warnings: bool = False) -> None:
        """Call before each cell."""
        self._is_private, self._shows_warnings = is_private, shows_warnings
        self._size, self._earlier_widgets = 0, set(self.widget_state if is_private else ())
        self.facts: dict[str, Any] = {}
        self.warnings: dict[str, None] = {}

    def process_message(
        self, msg: dict[str, Any], cell: nbformat.NotebookNode, cell_index: int
    ) -> nbformat.NotebookNode | None:
        kind, content = msg["msg_type"], msg["content"]
        if kind in ("status", "execute_input"):
            return super().process_message(msg, cell, cell_index)
        if kind == "clear_output":
            self._size = 0
        facts = dict(content.get("data", {}).get(FACTS_TYPE, {}))
        if warning := facts.pop("warning", None):
            if self._shows_warnings and warning not in self.warnings:
                cell.outputs.append(nbformat.v4.new_output("stream", text=f"{warning}\n"))
            self.warnings[warning] = None
        for name, fact in facts.items():
            self.facts[name] = self.facts.get(name, []) + fact if isinstance(fact, list) else fact
        if not (facts or warning):
            self._size += max(size_of(content), LEAST_COUNTED if "display" in kind else 0)
        if self._size > MOST_OUTPUT or self.facts.get("too_much"):
            self.facts["too_much"] = True
            self._kill()
        elif not (facts or warning or self._reaches_out(content)):
            return super().process_message(msg, cell, cell_index)
        return None

    def _reaches_out(self, content: dict[str, Any]) -> bool:
        """A cell can update what an earlier one showed. A private one would publish itself so."""
        display = (content.get("transient") or {}).get("display_id")
        if display and not self._is_private:
            self._public_displays.add(display)
        is_shared = (
            display in self._public_displays or content.get("comm_id") in self._earlier_widgets
        )
        return self._is_private and is_shared

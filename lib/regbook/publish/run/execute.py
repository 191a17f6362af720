"""Taking one page's steps through a kernel."""

import re
import time
from functools import partial
from itertools import groupby
from typing import Any

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from regbook.publish.run import agent
from regbook.publish.run.client import Client
from regbook.publish.run.kernels import PYTHON, kill_kernel
from regbook.publish.run.limits import MOST_TEXT, TOO_MUCH
from regbook.publish.run.outputs import steady_bundle, steady_outputs, text_length, without_colours
from regbook.publish.run.results import Output, Result, Run
from regbook.publish.source.model import Cell, Expression, Page

_LINE_IN_CELL = re.compile(r"Cell In\[\d+\], line (\d+)")
_LONGEST_CAUSE = 6  # lines


class NeedsOwnImports(Exception):
    """A cell set a variable that a library had read before the kernel was forked."""


class _StepFailed(Exception):
    def __init__(self, cause: str, line: int = 0) -> None:
        self.result = Result(error=cause, error_line=line)


class Conversation:
    """One page's talk with one kernel."""

    def __init__(self, manager: AsyncKernelManager, timeout: int) -> None:
        self._is_python = manager.kernel_name == PYTHON
        self._client = Client(manager, timeout, partial(kill_kernel, manager))
        self._kernel = self._client.kc = manager.client()
        self._run = Run()

    async def connect(self) -> None:
        self._kernel.allow_stdin = False
        self._kernel.start_channels(stdin=False, hb=False, control=False)
        await self._kernel.wait_for_ready(timeout=self._client.startup_timeout)  # type: ignore[attr-defined]

    def close(self) -> None:
        self._kernel.stop_channels()

    async def run(self, page: Page, *, watch_files: bool, watch_modules: bool) -> Run:
        run, started = self._run, time.perf_counter()
        try:
            if self._is_python:
                await self._ask("watching", f"prepare({watch_files})")
            for _, group in groupby(page.steps, key=type):
                steps = list(group)
                for cell in (step for step in steps if isinstance(step, Cell)):
                    run.results.append(await self._run_cell(cell, page.hides_output(cell)))
                if expressions := [step for step in steps if isinstance(step, Expression)]:
                    run.results += await self._evaluate(expressions)
            if self._is_python and watch_modules:
                await self._ask("watching", "modules()")
        except _StepFailed as failure:
            run.results.append(failure.result)
        # Outputs are read last, since a later cell may update an earlier one's display.
        for result in run.results:
            result.outputs = steady_outputs(result.outputs)
        self._client.set_widgets_metadata()
        run.widgets = self._client.nb.metadata.get("widgets", {})
        run.seconds = time.perf_counter() - started
        return run

    async def _run_cell(self, cell: Cell, is_private: bool) -> Result:
        shows_warnings = "show-warnings" in cell.tags
        self._client.begin(is_private=is_private, shows_warnings=shows_warnings)
        outputs = await self._execute(cell.code, cell.tags, store_history=True)
        facts = self._client.facts
        if text_length(outputs) > MOST_TEXT:
            raise _StepFailed(TOO_MUCH)
        if facts.get("ends_in_plot"):
            _drop_last_value(outputs)
        warnings = [] if shows_warnings else list(self._client.warnings)
        return Result(outputs, warnings=warnings, files_read=frozenset(facts.get("read", ())))

    async def _evaluate(self, expressions: list[Expression]) -> list[Result]:
        if not self._is_python:
            raise _StepFailed("values and claims need a Python kernel")
        requests = [(expression.kind, expression.code) for expression in expressions]
        await self._ask("values", f"evaluate({requests!r})")
        results = [Result(**fields) for fields in self._client.facts["results"]]
        for result in results:
            result.bundle = steady_bundle(result.bundle)
        return results

    async def _ask(self, module: str, call: str) -> None:
        self._client.begin(is_private=True)
        await self._execute(
            f"__import__('importlib').import_module('{agent.__name__}.{module}').{call}"
        )

    async def _execute(
        self, code: str, tags: list[str] | None = None, *, store_history: bool = False
    ) -> list[Output]:
        metadata = {"tags": tags or []}
        cell = nbformat.from_dict(
            {"cell_type": "code", "source": code, "metadata": metadata, "outputs": []}
        )
        cells = self._client.nb.cells
        cells.append(cell)
        try:
            await self._client.async_execute_cell(cell, len(cells) - 1, store_history=store_history)
        except CellExecutionError as error:
            cause = f"{error.ename}: {without_colours(error.evalue).strip()}".splitlines()
            line = _LINE_IN_CELL.search(without_colours(error.traceback))
            offset = int(line[1]) - 1 if line and store_history else 0
            raise _StepFailed("\n".join(cause[:_LONGEST_CAUSE]), offset) from error
        except CellTimeoutError as error:
            limit = f"{self._client.timeout} s (execute.timeout in _config.yml)"
            raise _StepFailed(f"timed out after {limit}") from error
        except DeadKernelError as error:
            raise _StepFailed("the kernel died: it crashed or ran out of memory") from error
        finally:
            self._heed(self._client.facts)
        return cell.outputs

    def _heed(self, facts: dict[str, Any]) -> None:
        """These facts come before any failure, which they may have caused."""
        self._run.files_read |= set(facts.get("read", ()))
        self._run.files_written |= set(facts.get("written", ()))
        if facts.get("needs_own_imports"):
            raise NeedsOwnImports
        if facts.get("too_much"):
            raise _StepFailed(TOO_MUCH)


def _drop_last_value(outputs: list[Output]) -> None:
    """Beside its figure, the value of a plotting call tells the reader nothing."""
    bundles = [output.get("data", {}) for output in outputs]
    if any(mime.startswith("image/") for bundle in bundles for mime in bundle):
        for output in outputs:
            if output["output_type"] == "execute_result" and set(output["data"]) == {"text/plain"}:
                output["data"] = {}

"""Taking one page's steps through a kernel."""

import re
import time
from itertools import groupby
from typing import Any

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from regbook.publish.run.kernels import PYTHON, SILENT
from regbook.publish.run.outputs import cell_result, steady_bundle
from regbook.publish.run.preloading import AGENT
from regbook.publish.run.results import RESULTS_TYPE, Result, Run
from regbook.publish.source.model import Cell, Expression, Step

_AGENT = f"__import__('importlib').import_module({AGENT!r})"
_ANSI = re.compile(r"\x1b\[[\d;]*m")
_LINE_IN_CELL = re.compile(r"Cell In\[\d+\], line (\d+)")
_LONGEST_CAUSE = 6  # lines


class _StepFailed(Exception):
    def __init__(self, cause: str, line: int = 0) -> None:
        self.result = Result(error=cause, error_line=line)


class Conversation:
    """One page's talk with one kernel."""

    def __init__(self, manager: AsyncKernelManager, timeout: int | None) -> None:
        self._is_python = manager.kernel_name == PYTHON
        self._client = NotebookClient(
            nbformat.v4.new_notebook(), manager, timeout=timeout, record_timing=False, log=SILENT
        )
        self._client.kc = manager.client()

    async def connect(self) -> None:
        assert self._client.kc is not None
        self._client.kc.allow_stdin = False
        self._client.kc.start_channels(stdin=False, hb=False, control=False)
        await self._client.kc.wait_for_ready(timeout=self._client.startup_timeout)  # type: ignore[attr-defined]

    def close(self) -> None:
        assert self._client.kc is not None
        self._client.kc.stop_channels()

    async def run(self, steps: list[Step], *, track_files: bool) -> Run:
        run, started = Run(), time.perf_counter()
        try:
            if self._is_python:
                await self._execute(f"{_AGENT}.prepare({track_files})")
            for is_cell, group in groupby(steps, key=lambda step: isinstance(step, Cell)):
                if is_cell:
                    for cell in group:
                        run.results.append(await self._run_cell(cell))  # type: ignore[arg-type]
                else:
                    run.results += await self._evaluate(list(group))  # type: ignore[arg-type]
            if self._is_python and track_files:
                files = await self._ask("report_files()")
                run.files_read, run.files_written = (
                    frozenset(files["read"]),
                    frozenset(files["written"]),
                )
        except _StepFailed as failure:
            run.results.append(failure.result)
        # Outputs are read last, since a later cell may update an earlier one's display.
        run.results = [self._settled(*pair) for pair in zip(steps, run.results, strict=False)]
        self._client.set_widgets_metadata()
        run.metadata, run.seconds = self._client.nb.metadata, time.perf_counter() - started
        return run

    @staticmethod
    def _settled(step: Step, result: Result) -> Result:
        if isinstance(step, Cell) and not result.error:
            return cell_result(result.outputs, show_warnings="show-warnings" in step.tags)
        return result

    async def _run_cell(self, cell: Cell) -> Result:
        return Result(await self._execute(cell.code, cell.tags, store_history=True))

    async def _evaluate(self, expressions: list[Expression]) -> list[Result]:
        if not self._is_python:
            raise _StepFailed("values and claims need a Python kernel")
        requests = [(expression.kind, expression.code) for expression in expressions]
        answer = await self._ask(f"evaluate({requests!r})")
        results = [Result(**fields) for fields in answer["results"]]
        for result in results:
            result.bundle = steady_bundle(result.bundle)
        return results

    async def _ask(self, call: str) -> dict[str, Any]:
        bundles = (output.get("data", {}) for output in await self._execute(f"{_AGENT}.{call}"))
        return next(bundle[RESULTS_TYPE] for bundle in bundles if RESULTS_TYPE in bundle)

    async def _execute(
        self, code: str, tags: list[str] | None = None, *, store_history: bool = False
    ) -> list[dict[str, Any]]:
        metadata = {"tags": tags or []}
        cell = nbformat.from_dict(
            {"cell_type": "code", "source": code, "metadata": metadata, "outputs": []}
        )
        cells = self._client.nb.cells
        cells.append(cell)
        try:
            await self._client.async_execute_cell(cell, len(cells) - 1, store_history=store_history)
        except CellExecutionError as error:
            cause = f"{error.ename}: {_ANSI.sub('', error.evalue).strip()}".splitlines()
            line = _LINE_IN_CELL.search(_ANSI.sub("", error.traceback))
            offset = int(line[1]) - 1 if line and store_history else 0
            raise _StepFailed("\n".join(cause[:_LONGEST_CAUSE]), offset) from error
        except CellTimeoutError as error:
            limit = f"{self._client.timeout} s (execute.timeout in _config.yml)"
            raise _StepFailed(f"timed out after {limit}") from error
        except DeadKernelError as error:
            raise _StepFailed("the kernel died: it crashed or ran out of memory") from error
        return cell.outputs

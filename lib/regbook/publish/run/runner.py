"""Running many pages at once, in the background, while Sphinx reads those that are done."""

import asyncio
import os
import threading
from collections.abc import Callable, Collection
from concurrent.futures import Future
from contextlib import AbstractAsyncContextManager, closing, nullcontext
from pathlib import PurePosixPath
from typing import Any, Self

from jupyter_client.kernelspec import NoSuchKernel
from zmq import ZMQError

from regbook.publish.project.files import nested
from regbook.publish.project.opening import Project
from regbook.publish.run.execute import Conversation, NeedsOwnImports
from regbook.publish.run.forking import CAN_FORK, Zygote
from regbook.publish.run.kernels import PYTHON, fresh_kernel, kernel_environment
from regbook.publish.run.outputs import steady_outputs
from regbook.publish.run.preloading import modules_to_preload, regbook_to_preload
from regbook.publish.run.results import Result, Run
from regbook.publish.source.model import Cell, Page

_DEFAULT_TIMEOUT = 30  # seconds a cell, as in Jupyter Book


class Runner:
    """A context manager. Leaving it, for any reason, ends every kernel."""

    def __init__(
        self, project: Project, on_done: Callable[[Page, Run], None], *, is_preview: bool = False
    ) -> None:
        self._project, self._on_done, self._is_preview = project, on_done, is_preview
        forks = CAN_FORK and project.settings.kernels == "forked"
        self._zygote = Zygote(kernel_environment()) if forks else None
        workers = project.settings.workers or os.process_cpu_count() or 1
        self._working = asyncio.Semaphore(workers)
        # A starting kernel mostly waits, so one starts ahead of its turn.
        self._started = asyncio.Semaphore(workers + 1 if workers > 1 else 1)
        self._unfinished, self._last_round = 0, 2 * workers
        self._loop = asyncio.SelectorEventLoop()  # the kind that ZeroMQ needs on Windows
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        asyncio.run_coroutine_threadsafe(self._cancel_all(), self._loop).result()
        if self._zygote is not None:
            self._zygote.close()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def prepare(self, pages: Collection[Page]) -> None:
        """Call once, before any page is submitted."""
        code = [cell.code for page in pages for cell in page.cells]
        # Watching costs every cell a little, and only the zip and a preview need it.
        self._watches_files = self._is_preview or any(page.imports_regbook for page in pages)
        if self._zygote is not None:
            own = [] if self._is_preview else regbook_to_preload(code)
            self._zygote.preload(modules_to_preload(code) + own)

    def submit(self, page: Page) -> Future[Run]:
        return asyncio.run_coroutine_threadsafe(self._run(page), self._loop)

    async def _cancel_all(self) -> None:
        # nbclient turns a cancellation into a dead kernel, so ask until every task has ended.
        while tasks := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks, timeout=1)

    async def _run(self, page: Page) -> Run:
        if not page.steps:
            return Run()
        if self._is_excluded(page):
            run = _stored(page)
        else:
            self._unfinished += 1
            try:
                run = await self._in_any_kernel(page)
            except NoSuchKernel as error:
                run = Run([Result(error=f"the kernel {error.name} is not installed")])
            except (RuntimeError, OSError, ValueError, ZMQError) as error:
                run = Run([Result(error=f"the kernel did not start: {error}")])
            finally:
                self._unfinished -= 1
        self._on_done(page, run)
        return run

    async def _in_any_kernel(self, page: Page) -> Run:
        async with self._started:
            try:
                return await self._in_kernel(page, self._zygote)
            except NeedsOwnImports:
                return await self._in_kernel(page, None)

    async def _in_kernel(self, page: Page, zygote: Zygote | None) -> Run:
        in_temp = self._option(page, "execution_in_temp", "run_in_temp")
        cwd = None if in_temp else (self._project.root / page.file).parent
        timeout = nested(page.metadata, "execution", "timeout") or self._option(
            page, "execution_timeout", "timeout"
        )
        async with fresh_kernel(_kernel_name(page), cwd, zygote) as kernel:
            with closing(Conversation(kernel, int(timeout or _DEFAULT_TIMEOUT))) as talk:
                await talk.connect()
                async with self._turn():
                    return await talk.run(
                        page, watch_files=self._watches_files, watch_modules=self._is_preview
                    )

    def _turn(self) -> AbstractAsyncContextManager[None]:
        """The last pages share the cores, so that one does not run on alone."""
        if self._unfinished <= self._last_round and not self._project.settings.workers:
            return nullcontext()
        return self._working

    def _is_excluded(self, page: Page) -> bool:
        path = PurePosixPath((self._project.root / page.file).as_posix())
        patterns = self._option(page, "execution_excludepatterns", "exclude_patterns") or ()
        is_off = self._option(page, "execution_mode", "execute_notebooks") in ("off", False)
        return is_off or any(path.match(pattern) for pattern in patterns)

    def _option(self, page: Page, mystnb_name: str, execute_name: str) -> Any:
        """An execution option, from the places that Jupyter Book reads, in its order."""
        found = (
            nested(page.metadata, "mystnb", mystnb_name),
            self._project.option("sphinx", "config", f"nb_{mystnb_name}"),
            self._project.option("execute", execute_name),
        )
        return next((value for value in found if value is not None), None)


def _kernel_name(page: Page) -> str:
    spec = page.metadata.get("kernelspec") or {}
    is_python = str(spec.get("language", "python")).lower().startswith(("python", "ipython"))
    return PYTHON if is_python else str(spec.get("name"))


def _stored(page: Page) -> Run:
    not_run = Result(error="this page is excluded from execution, so it has no values")
    results = [
        Result(steady_outputs(step.stored_outputs)) if isinstance(step, Cell) else not_run
        for step in page.steps
    ]
    return Run(results, page.metadata.get("widgets") or {}, was_run=False)

"""Print the CPU seconds that a book's own code takes: each page in a new Python, imports aside."""

import contextlib
import io
import multiprocessing
import os
import pkgutil
import sys
import time
from pathlib import Path

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from regbook.present.format import IN_PROSE
from regbook.publish.project.opening import open_project
from regbook.publish.run.kernels import kernel_environment
from regbook.publish.run.preloading import modules_to_preload, regbook_to_preload
from regbook.publish.source.model import Cell, Step
from regbook.publish.source.pages import read_pages


def seconds(folder: Path, steps: list[Step]) -> float:
    code = [step.code for step in steps]
    for name in modules_to_preload(code) + regbook_to_preload(code):
        with contextlib.suppress(ImportError, AttributeError):
            pkgutil.resolve_name(name)
    os.chdir(folder)
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.display_formatter.active_types = shell.display_formatter.format_types
    shell.enable_gui = lambda gui=None: None  # a shell with no event loop
    shell.enable_matplotlib("inline")
    started = time.process_time()
    with contextlib.redirect_stdout(io.StringIO()):
        for step in steps:
            if isinstance(step, Cell):
                result = shell.run_cell(step.code, store_history=True)
                assert result.success or "raises-exception" in step.tags, step.code
            else:
                eval(step.code, IN_PROSE | shell.user_ns)
    return time.process_time() - started


def main(root: Path) -> None:
    # Idle BLAS threads would count as CPU time.
    os.environ.update({k: v for k, v in kernel_environment().items() if k.endswith("_THREADS")})
    pages = read_pages(open_project(root)).values()
    work = [((root / page.file).parent, page.steps) for page in pages if page.steps]
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        print(sum(pool.starmap(seconds, work, chunksize=1)))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())

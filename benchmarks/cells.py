"""Print the CPU seconds that a book's own code takes, in one process, imports aside."""

import contextlib
import gc
import io
import os
import pkgutil
import sys
import time
from pathlib import Path

from regbook.publish.run.kernels import kernel_environment

os.environ.update(kernel_environment())  # before NumPy starts its threads


def main(root: Path) -> None:
    from IPython.core.interactiveshell import InteractiveShell
    from matplotlib import pyplot as plt
    from traitlets.config import Config

    from regbook.present.format import IN_PROSE
    from regbook.publish.project import open_project
    from regbook.publish.run.preloading import modules_to_preload, regbook_to_preload
    from regbook.publish.source.model import Cell
    from regbook.publish.source.pages import read_pages

    pages = read_pages(open_project(root)).values()
    code = [cell.code for page in pages for cell in page.cells]
    for name in modules_to_preload(code) + regbook_to_preload(code):
        with contextlib.suppress(ImportError, AttributeError):
            pkgutil.resolve_name(name)
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.display_formatter.active_types = shell.display_formatter.format_types
    shell.enable_gui = lambda gui=None: None  # a shell with no event loop
    shell.enable_matplotlib("inline")
    plt.close(plt.figure())
    gc.freeze()  # as in a forked kernel
    gc.set_threshold(20_000)
    seconds = 0.0
    with contextlib.redirect_stdout(io.StringIO()):
        for page in pages:
            os.chdir((root / page.file).parent)
            shell.reset()
            seconds -= time.process_time()
            for step in page.steps:
                if isinstance(step, Cell):
                    result = shell.run_cell(step.code, store_history=True)
                    assert result.success or "raises-exception" in step.tags, step.code
                else:
                    eval(step.code, IN_PROSE | shell.user_ns)
            seconds += time.process_time()
    print(seconds)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())

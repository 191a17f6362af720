"""A process that imports the scientific stack once, and forks a fresh kernel on each request.

It runs as a script and imports only what it is told to, so every kernel loads the book's own code
anew. When its input closes, because the build ended or was killed, it kills its kernels.
"""

import contextlib
import gc
import json
import os
import pkgutil
import signal
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NoReturn

_KERNEL_MODULES = (
    "ipykernel.kernelapp",
    "ipykernel.debugger",
    "IPython.core.completerlib",
    "IPython.core.magics",
    "IPython.core.pylabtools",
    "IPython.extensions.storemagic",
    "psutil",
)


def serve() -> None:
    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    gc.set_threshold(0)  # importing makes no garbage
    _load(_KERNEL_MODULES)  # while the build reads the pages, to learn what they import
    os.environ["REGBOOK_READ_AT_IMPORT"] = " ".join(
        _load_watching(json.loads(sys.stdin.readline()))
    )
    with contextlib.suppress(Exception):  # Matplotlib's first formula compiles a grammar.
        sys.modules["matplotlib.mathtext"].MathTextParser("path").parse("$x$")
    gc.freeze()
    gc.set_threshold(20_000)  # a figure is thousands of small objects
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # ended kernels leave no zombies
    kernels: set[int] = set()
    try:
        for request in map(json.loads, sys.stdin):
            if "ended" in request:
                kernels.discard(request["ended"])
                continue
            pid = os.fork()
            if pid == 0:
                replies.close()
                _become_kernel(request)
            kernels.add(pid)
            print(pid, file=replies)
    finally:
        for pid in kernels:
            for kill in (os.killpg, os.kill):
                with contextlib.suppress(ProcessLookupError):
                    kill(pid, signal.SIGKILL)


def _load(names: Iterable[str]) -> None:
    for name in names:
        # A chapter that imports a broken module meets the error itself, at its own line.
        with contextlib.suppress(Exception):
            pkgutil.resolve_name(name)


def _load_watching(names: Iterable[str]) -> set[str]:
    """The variables that the imports read. A forked kernel's cell would set them too late."""
    read = {name for name in os.environ if name.endswith("_THREADS")}  # by compiled code, unseen
    plain = type(os.environ)

    def look_up(environment: Any, name: str) -> str:
        read.add(name)
        return plain.__getitem__(environment, name)

    os.environ.__class__ = type("Watched", (plain,), {"__getitem__": look_up})
    _load(names)
    os.environ.__class__ = plain
    return read


def _become_kernel(request: dict[str, Any]) -> NoReturn:
    try:
        os.setsid()
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        os.chdir(request["cwd"])
        os.environ.update(request["env"])
        if numpy_random := sys.modules.get("numpy.random"):
            numpy_random.seed()
        if "matplotlib" in sys.modules and Path("matplotlibrc").is_file():
            sys.modules["matplotlib"].rc_file("matplotlibrc")
        sys.argv = ["ipykernel_launcher", *request["arguments"]]
        app = sys.modules["ipykernel.kernelapp"].IPKernelApp
        app.launch_instance(parent_handle=os.getppid())
    finally:
        os._exit(1)


if __name__ == "__main__":
    # Not `python -P`, which would also stop IPython from adding a chapter's own folder.
    sys.path[:] = [entry for entry in sys.path if Path(entry) != Path(__file__).resolve().parent]
    serve()

"""A fresh kernel in the current environment, which leaves nothing behind."""

import contextlib
import logging
import os
import signal
import sys
from collections.abc import AsyncIterator
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import zmq
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager

from regbook.publish.run.forking import ForkingProvisioner, Zygote

PYTHON = "regbook-python"
# Failures reach the author as problems, so the libraries' own logs would only repeat them.
SILENT = logging.Logger("regbook.kernels", logging.CRITICAL + 1)
_LONGEST_SOCKET_PATH = zmq.IPC_PATH_MAX_LEN - len("-10")
_THREAD_LIMITS = ("OMP", "OPENBLAS", "MKL", "BLIS", "NUMEXPR")


def kernel_environment() -> dict[str, str]:
    """One thread a kernel, and a fixed order for sets: the same digits on any number of cores."""
    defaults = {f"{library}_NUM_THREADS": "1" for library in _THREAD_LIMITS}
    defaults |= {"VECLIB_MAXIMUM_THREADS": "1", "PYTHONHASHSEED": "0"}
    # Otherwise glibc hands each large array's memory back to the system, and faults it in again.
    defaults |= {"MALLOC_MMAP_THRESHOLD_": str(2**25), "MALLOC_TRIM_THRESHOLD_": str(2**26)}
    return {
        **defaults,
        **os.environ,
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
        "PYDEVD_DISABLE_FILE_VALIDATION": "1",
    }


class _CurrentPython(KernelSpecManager):
    """Python means this interpreter, whatever kernels are installed or JUPYTER_PATH names."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        if kernel_name != PYTHON:
            return super().get_kernel_spec(kernel_name)
        command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        return KernelSpec(argv=[*command, "--HistoryManager.enabled=False"], language="python")


@contextlib.asynccontextmanager
async def fresh_kernel(
    name: str, cwd: Path | None, zygote: Zygote | None
) -> AsyncIterator[AsyncKernelManager]:
    """A started kernel. Without a `cwd` it works in an empty folder."""
    with TemporaryDirectory(prefix="regbook-", ignore_cleanup_errors=True) as scratch:
        manager = AsyncKernelManager(
            kernel_name=name,
            kernel_spec_manager=_CurrentPython(),
            connection_file=str(Path(scratch, "kernel.json")),
            log=SILENT,
        )
        socket = Path(scratch, "socket")
        # Where a socket's path would be too long, Jupyter's own way serves: ports on loopback.
        if name == PYTHON and os.name == "posix" and len(bytes(socket)) < _LONGEST_SOCKET_PATH:
            manager.transport, manager.ip = "ipc", str(socket)
        if zygote is not None and name == PYTHON:
            provisioner = ForkingProvisioner(kernel_spec=manager.kernel_spec, parent=manager)
            provisioner.zygote = zygote
            manager.provisioner = provisioner
        # The author's IPython start-up files are not part of the book.
        environment = kernel_environment() | {"IPYTHONDIR": scratch}
        with Path(os.devnull).open("w") as nowhere:
            try:
                await manager.start_kernel(
                    cwd=str(cwd or scratch), env=environment, stdout=nowhere, stderr=nowhere
                )
                yield manager
            finally:
                kill_kernel(manager)
                if manager.provisioner is not None:
                    await manager.provisioner.wait()
                await manager.cleanup_resources()


def kill_kernel(manager: AsyncKernelManager) -> None:
    """With every process that it started."""
    if (pid := getattr(manager.provisioner, "pid", None)) is None:
        return
    with contextlib.suppress(psutil.NoSuchProcess):
        kernel = psutil.Process(pid)
        for process in (*kernel.children(recursive=True), kernel):
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
    if sys.platform != "win32":
        # A kernel that crashed has orphans, which only its process group still holds.
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)

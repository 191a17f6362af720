"""Starting kernels by forking, through jupyter_client's provisioner interface."""

import asyncio
import contextlib
import json
import subprocess
import sys
import threading
from pathlib import Path
from tempfile import gettempdir
from typing import Any

import psutil
from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.provisioning import LocalProvisioner

# macOS system libraries do not survive a fork, and Windows has none.
CAN_FORK = sys.platform == "linux"


class Zygote:
    """The build's end of `zygote.py`."""

    def __init__(self, environment: dict[str, str]) -> None:
        self._process = subprocess.Popen(
            [sys.executable, Path(__file__).with_name("zygote.py")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=gettempdir(),
            env=environment,
            text=True,
            bufsize=1,
            start_new_session=True,
        )
        self._turn = threading.Lock()

    def preload(self, names: list[str]) -> None:
        """Call once, before the first fork."""
        with contextlib.suppress(OSError):
            self._send(names)

    def fork(self, arguments: list[str], cwd: str, env: dict[str, str]) -> int:
        with self._turn:
            self._send({"arguments": arguments, "cwd": cwd, "env": env})
            assert self._process.stdout is not None
            if reply := self._process.stdout.readline():
                return int(reply)
        raise RuntimeError("the process that starts kernels has ended")

    def forget(self, pid: int) -> None:
        with contextlib.suppress(OSError):
            self._send({"ended": pid})

    def close(self) -> None:
        """Call once every kernel has ended."""
        self._process.kill()
        with contextlib.suppress(OSError):
            self._process.communicate()

    def _send(self, request: object) -> None:
        assert self._process.stdin is not None
        self._process.stdin.write(json.dumps(request) + "\n")


class _ForkedProcess(psutil.Process):
    """As much of `Popen` as the provisioner uses, for a process that is not our child."""

    stdin = stdout = stderr = None

    def poll(self) -> int | None:
        return None if self.is_running() else 0


class ForkingProvisioner(LocalProvisioner):
    zygote: Zygote

    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> KernelConnectionInfo:
        arguments = cmd[cmd.index("-f") :]
        pid = await asyncio.to_thread(self.zygote.fork, arguments, kwargs["cwd"], kwargs["env"])
        self.process = _ForkedProcess(pid)  # type: ignore[assignment]
        self.pid = self.pgid = pid
        return self.connection_info

    async def cleanup(self, restart: bool = False) -> None:
        if self.pid:
            self.zygote.forget(self.pid)
        await super().cleanup(restart)

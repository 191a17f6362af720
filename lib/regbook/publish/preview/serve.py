"""The loop of `regbook serve`: watch, rebuild, announce."""

import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from regbook.publish.messages.progress import progress
from regbook.publish.preview.rebuild import Preview
from regbook.publish.preview.server import Server
from regbook.publish.preview.watching import changes


def serve(root: Path, port: int) -> None:
    """Runs until interrupted. The preview has its own folder, apart from the published site."""
    (root / "_build").mkdir(exist_ok=True)
    with TemporaryDirectory(prefix=".preview-", dir=root / "_build") as scratch:
        workspace = Path(scratch, "site")
        server = Server(workspace / "html", port)
        with closing(Preview(root, workspace)) as preview:
            for changed in changes(root):
                started = time.perf_counter()
                problems = preview.update(changed)
                server.announce(problems)
                for problem in problems:
                    progress(str(problem))
                outcome = "Failed" if any(problem.fatal for problem in problems) else "Built"
                seconds = time.perf_counter() - started
                progress(f"{outcome} in {seconds:.1f} s. Serving {server.address} (Ctrl-C stops)")

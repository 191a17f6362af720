"""Building beside the published site, and replacing it only with a whole one."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from regbook.publish.messages.progress import progress
from regbook.publish.output.linked import publish_into


@contextmanager
def workspace(build_folder: Path) -> Iterator[Path]:
    """An empty folder that no other build uses until this one has ended."""
    build_folder.mkdir(exist_ok=True)
    lock = FileLock(build_folder / ".lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        progress("Waiting for another build of this book to end")
        lock.acquire()
    folder = build_folder / ".work"
    try:
        _clear(folder)  # of a build that was killed
        folder.mkdir()
        yield folder
    finally:
        _clear(folder)
        lock.release()


def publish(folder: Path, name: str) -> None:
    """Move `name` out of the workspace, in place of the last one, which goes in any case."""
    new, published = folder / name, folder.parent / name
    if published.is_symlink():
        if new.is_dir():
            publish_into(new, published.resolve())
        elif new.exists():
            shutil.copyfile(new, published)
        return
    if published.exists():
        published.rename(folder / f"{name}.replaced")
    if new.exists():
        new.rename(published)


def _clear(folder: Path) -> None:
    # Stopped between the two renames, a build has left the last good copy in here.
    for replaced in folder.glob("*.replaced"):
        published = folder.parent / replaced.stem
        if (folder / replaced.stem).exists() and not published.exists():
            replaced.rename(published)
    shutil.rmtree(folder, ignore_errors=True)

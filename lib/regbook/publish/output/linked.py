"""Publishing through a link, into a folder that may hold files of the user's own."""

import shutil
from pathlib import Path

from regbook.publish.messages.progress import progress

_MANIFEST = ".regbook-files"


def publish_into(new: Path, target: Path) -> None:
    """Only the files that a build wrote there are ever deleted."""
    names = sorted(file.relative_to(new).as_posix() for file in new.rglob("*") if file.is_file())
    manifest = target / _MANIFEST
    earlier = manifest.read_text(encoding="utf-8").splitlines() if manifest.is_file() else []
    # The target may be on another disk, so all is copied before anything is replaced.
    staged = target / ".regbook-new"
    shutil.rmtree(staged, ignore_errors=True)
    try:
        shutil.copytree(new, staged)
        manifest.write_text("\n".join(sorted({*earlier, *names})), encoding="utf-8")
        for name in names:
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            (staged / name).replace(target / name)
    finally:
        shutil.rmtree(staged, ignore_errors=True)
    for name in set(earlier).difference(names):
        if (target / name).resolve().is_relative_to(target):
            (target / name).unlink(missing_ok=True)
    manifest.write_text("\n".join(names), encoding="utf-8")
    present = (file.relative_to(target).as_posix() for file in target.rglob("*") if file.is_file())
    if others := sorted(name for name in set(present).difference(names) if name[0] != "."):
        progress(f"{target} also holds {len(others)} files that are not the book's, as {others[0]}")

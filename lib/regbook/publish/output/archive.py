"""Zip files whose bytes depend on their contents alone."""

from collections.abc import Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


def files_under(folder: Path, prefix: str, leave_out: tuple[str, ...] = ()) -> dict[str, bytes]:
    names = (file.relative_to(folder) for file in folder.rglob("*") if file.is_file())
    return {
        f"{prefix}/{name.as_posix()}": (folder / name).read_bytes()
        for name in names
        if name.parts[0] not in leave_out and "__pycache__" not in name.parts
    }


def write_zip(destination: Path, files: Mapping[str, bytes]) -> None:
    with ZipFile(destination, "w") as archive:
        for name in sorted(files):
            entry = ZipInfo(name)  # dated 1980
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, files[name], ZIP_DEFLATED)

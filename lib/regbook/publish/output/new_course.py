"""`regbook new`: a copy of the book to make one's own."""

import base64
import hashlib
from importlib.metadata import distribution
from pathlib import Path

import regbook
from regbook.publish.messages.problems import BookError
from regbook.publish.output.archive import files_under, write_zip
from regbook.shipped import book_folder

# pyproject.toml puts the same parts into the wheel.
PARTS = (
    "book",
    "data",
    "reference",
    "_config.yml",
    "_toc.yml",
    "requirements.txt",
    "LICENSE-TEXT",
    ".github/workflows/pages.yml",
)
_THIS_PACKAGE = b"-e ."  # the line of requirements.txt that installs regbook from its checkout
_WHEEL = b"Wheel-Version: 1.0\nGenerator: regbook\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def new_course(folder: Path) -> None:
    shipped = _shipped_files()
    wheel = f"wheels/regbook-{distribution('regbook').version}-py3-none-any.whl"
    files = {**shipped, ".gitignore": b"_build/\n.venv/\n"}
    files["requirements.txt"] = files["requirements.txt"].replace(
        _THIS_PACKAGE, f"./{wheel}".encode()
    )
    for name in (*files, wheel):
        path = folder / name
        blocked = [each for each in path.parents if each.exists() and not each.is_dir()]
        if blocked or path.exists() or path.is_symlink():
            taken = blocked[0] if blocked else path
            raise BookError.at(
                "", f"{taken} already exists, so nothing was written; choose another folder"
            )
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    (folder / wheel).parent.mkdir(exist_ok=True)
    write_zip(folder / wheel, _wheel_files(shipped))


def _shipped_files() -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for part in PARTS:
        path = book_folder() / part
        files |= files_under(path, part) if path.is_dir() else {part: path.read_bytes()}
    return files


def _wheel_files(shipped: dict[str, bytes]) -> dict[str, bytes]:
    """This regbook, packed again: no index has it, and the course's workflow must install it."""
    installed = distribution("regbook")
    info = f"regbook-{installed.version}.dist-info"
    files = files_under(Path(regbook.__file__).parent, "regbook", leave_out=("starter",))
    files |= {f"regbook/starter/{name}": content for name, content in shipped.items()}
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE", "licenses/LICENSE-TEXT"):
        files[f"{info}/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{info}/WHEEL"] = _WHEEL
    record = "".join(
        f"{name},sha256={_digest(content)},{len(content)}\n"
        for name, content in sorted(files.items())
    )
    return {**files, f"{info}/RECORD": f"{record}{info}/RECORD,,\n".encode()}


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")

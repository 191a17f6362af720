"""Calling Typst. Run as a module, it reads a job on standard input and writes the PDF."""

import pickle
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import typst


class TypesettingError(Exception):
    pass


@dataclass(frozen=True)
class Job:
    source: str
    root: Path
    font_folders: tuple[Path, ...]
    with_system_fonts: bool
    accessible: bool

    def run(self) -> bytes:
        fonts = load_fonts(self.font_folders, with_system=self.with_system_fonts)
        compiler = typst.Compiler(self.source.encode(), root=self.root, font_paths=fonts)
        try:
            pdf = compiler.compile(pdf_standards=["ua-1"] if self.accessible else [], timestamp=0)
        except typst.TypstError as error:
            raise TypesettingError("\n".join([error.message, *error.hints])) from error
        assert isinstance(pdf, bytes)
        return pdf

    def run_apart(self) -> bytes:
        """Typst keeps about a megabyte a page until its process ends."""
        command = [sys.executable, "-P", "-m", __name__]
        done = subprocess.run(command, input=pickle.dumps(self), capture_output=True)
        if done.returncode:
            raise TypesettingError(
                done.stderr.decode().strip() or "it ran out of memory or was ended"
            )
        return done.stdout


@cache
def load_fonts(folders: tuple[Path, ...], *, with_system: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=with_system, font_paths=list(folders))


if __name__ == "__main__":
    try:
        sys.stdout.buffer.write(pickle.load(sys.stdin.buffer).run())
    except Exception as error:
        sys.stderr.buffer.write(str(error).encode())
        sys.exit(1)

"""Telling the author what the build is doing."""

import sys


def progress(message: str) -> None:
    # One write, since pages finish on another thread.
    sys.stdout.write(f"{message}\n")
    sys.stdout.flush()

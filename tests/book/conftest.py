import os

import pytest
from filelock import FileLock

from courses import Course


@pytest.fixture(scope="session")
def book(tmp_path_factory):
    """This book, in every edition, built once for all the tests and all their processes."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with FileLock(shared / "book.lock"):
        if not (shared / "book").exists():
            done = Course.of_this_book(shared / "book").attempt("all")
            (shared / "book/said.txt").write_text(done.stderr, encoding="utf-8")
    # Not so much as a note, such as that a notebook lacks removed code.
    assert (shared / "book/said.txt").read_text(encoding="utf-8") == ""
    return Course(shared / "book")

"""A course that was copied in format 1 builds unchanged."""

import io
import subprocess
import tarfile

import pytest

from courses import CHECKOUT, Course

FORMAT_1 = "bec3658"


@pytest.mark.slow
def test_the_book_as_it_was_released_builds(tmp_path):
    parts = ("book", "data", "reference", "_config.yml", "_toc.yml")
    archive = subprocess.run(
        ["git", "archive", FORMAT_1, *parts], cwd=CHECKOUT, capture_output=True
    )
    if archive.returncode:
        pytest.skip("needs the repository's history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path)
    course = Course(tmp_path)
    course.edit("_config.yml", "solutions: []", "solutions: [book/causes/discontinuity]")
    said = course.build("pdf", "notebooks").stderr
    assert "discontinuity.md:263: note: DeprecationWarning" in said
    assert "discontinuity.md:388: note: in the notebook, this cell lacks" in said
    assert (tmp_path / "_build/solutions.pdf").is_file()

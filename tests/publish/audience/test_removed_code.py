"""Removed code is in no notebook, and the author is told which cell needs it."""

import pytest

from courses import Course, cell
from regbook.publish.audience.needs import unmet_needs
from regbook.publish.project.opening import open_project
from regbook.publish.source.pages import read_pages


@pytest.mark.parametrize(
    ("before", "removed", "after", "lacks"),
    [
        ("", "low = 1", "print(low)", "low"),
        ("", "%matplotlib inline\nimport numpy as np", "np.pi", "np"),
        ("", "from math import *", "print(tau)", "tau"),
        ("", "def f(): pass", "def g(): return f()", "f"),
        ("", "n = 1", "n = n + 1", "n"),
        ("", "n = 1", "n += 1", "n"),
        ("rows = {}", "rows['a'] = 1", "rows", "rows"),
        ("rows = load()", "rows.dropna(inplace=True)", "rows", "rows"),
        ("", "low = 1", "low = 2\nprint(low)", None),
        ("", "x = 1", "[x for x in range(3)], lambda x: x", None),
        ("import os", "import os", "os.sep", None),
        ("", "from math import *", "print(len([]))", None),
    ],
)
def test_what_a_cell_lacks(tmp_path, before, removed, after, lacks):
    Course.of(tmp_path, {"one": cell(before) + cell(removed, tags="[remove-cell]") + cell(after)})
    notes = unmet_needs(read_pages(open_project(tmp_path))["one"])
    assert [note.message.split("`")[1] for note in notes] == ([lacks] if lacks else [])


def test_a_tag_puts_removed_code_in_the_notebook_alone(tmp_path):
    page = (
        cell("offered = 1", tags="[remove-cell, in-notebook]")
        + cell("kept_back = 2\nprint('Its', 'output')", tags="[remove-input]")
        + cell("offered + kept_back")
    )
    course = Course.of(tmp_path, {"one": page}, {"checks": ["warnings"]})
    assert course.build("notebooks").stderr == (
        "one.md:17: note: in the notebook, this cell lacks `kept_back` from one.md:11, which is "
        "removed; tag that cell `in-notebook` to publish its code there\n"
    )
    code, prose = course.notebook("one")
    assert code == ["offered = 1", "offered + kept_back"]
    assert "Its output" in prose
    assert course.text("one").endswith("Its output offered + kept_back 3")
    assert "offered = 1" not in course.text("one")

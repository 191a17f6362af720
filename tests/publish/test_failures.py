"""Every fault stops the build, at its own file and line, and the last good site stays."""

import pytest

from courses import ALL_CHECKS, Course, cell, files_in, messages

# Each page has its title on line 1. Its fault is on the line given.
FAULTS = {
    "raises": (cell("a = 1\na / 0"), 5, "ZeroDivisionError: division by zero"),
    "value": ("\nIt is\n{eval}`nothing`.", 4, "NameError: name 'nothing' is not defined"),
    "nan": ("\n{eval}`float('nan')`", 3, "nan"),
    "infinite": ("\n{eval}`num(float('inf'))`", 3, "inf"),
    "empty": ("\n{eval}`''`", 3, "empty"),
    "claim": (
        cell("mean, median = 1, 2") + "{claim}`The mean is higher | mean > median`",
        7,
        'the claim "The mean is higher" does not hold\n    mean > median\n'
        "    mean is 1\n    median is 2",
    ),
    "formula": ("\nText\n$\\nonesuch x$", 4, "this formula cannot be read"),
    "reference": ("\nSee {numref}`fig-nowhere`.", 3, "fig-nowhere"),
    "solution": ("\n:::{solution} ex-none\nText.\n:::", 3, "ex-none"),
    "eqref": ("\nSee $\\eqref{nowhere}$.", 3, "nowhere"),
    "eqref_inside": ("\nSo $x = \\eqref{a}$.", 3, "must stand outside"),
    "link": ("\nSee [this](nowhere.md).", 3, "nowhere"),
    "directive": ("\n```{nonesuch}\n```", 3, "nonesuch"),
    "typed": ("\nThe slope\nis 0.59.", 4, '"0.59" is typed'),
    "typed_maths": ("\n$$\ny = 0.59 x\n$$", 4, '"0.59" is typed'),
    "alt": (cell("import matplotlib.pyplot as p; p.plot([1]);", caption="A."), 3, "alt text"),
    "warning": (cell("import warnings; warnings.warn('careful')"), 4, "UserWarning: careful"),
    "deprecated": (
        cell(
            "import statsmodels.formula.api as smf\nsmf.ols('y ~ x', {'y': [1, 2], 'x': [0, 1]});"
        ),
        4,
        "DeprecationWarning: Using dict",
    ),
    "glue": ("\nIt is {glue}`nothing`.", 3, "nothing"),
    "hangs": (cell("import time; time.sleep(600)"), 4, "timed out after 8 s"),
    "crashes": (cell("import os; os.kill(os.getpid(), 9)"), 4, "the kernel died"),
    "data": (cell("import regbook; regbook.load('dunkan')"), 4, "duncan"),
}


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    """A good build, then two of the same book with a fault on every page."""
    root = tmp_path_factory.mktemp("faults")
    course = Course.of(root, dict.fromkeys(FAULTS, "Sound."))
    course.build()
    good = files_in(course.site)
    pages = {name: text for name, (text, _, _) in FAULTS.items()}
    Course.of(root, pages, ALL_CHECKS, execute={"timeout": 8, "allow_errors": True})
    return course, good, course.errors(), course.errors()


@pytest.mark.parametrize("name", FAULTS)
def test_one_run_reports_every_fault_at_its_line(story, name):
    _, line, cause = FAULTS[name]
    [message] = messages(story[2], f"{name}.md")
    assert message.startswith(f"{name}.md:{line}: error: ")
    assert cause in message
    assert message.count("\n") < 7


def test_a_second_run_fails_again(story):
    assert story[3] == story[2]


def test_the_last_good_site_is_untouched(story):
    course, good, _, _ = story
    assert files_in(course.site) == good


def test_without_the_checks_a_warning_is_printed_and_kept_off_the_page(tmp_path):
    page = cell("import warnings; warnings.warn('care' + 'ful')") + "The slope is 0.59."
    course = Course.of(tmp_path, {"one": page})
    assert "one.md:4: warning: UserWarning: careful" in course.build().stderr
    assert "careful" not in course.text("one")

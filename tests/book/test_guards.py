"""The claims guard the story: other data fail the build, while a small change moves the numbers."""

import re
import shutil
import sys

import numpy as np
import pandas as pd
import pytest
import yaml

from courses import CHAPTERS, CHECKOUT, Course, run


def shuffled(column):
    return np.random.default_rng(0).permutation(column)


def reflected(column):
    """Each slope changes sign, and the values keep their range."""
    return column.max() + column.min() - column


# For each data set: a chapter that uses it, a column, and the change that tells another story.
STORIES = {
    "anscombe": ("simple-regression", "y2", reflected),
    "arrests": ("counts", "narr86", shuffled),
    "crime": ("formulas", "crmrte", shuffled),
    "drinking_age": ("discontinuity", "deaths", reflected),
    "duncan": ("multiple-regression", "income", shuffled),
    "earnings": ("interactions", "earnings", shuffled),
    "engel": ("checking-assumptions", "foodexp", shuffled),
    "europe_gdp": ("describing", "gdp_pc", reflected),
    "filip": ("multiple-regression", "y", shuffled),
    "filip_certified": ("multiple-regression", "coefficient", shuffled),
    "graduate_school": ("ordinal", "apply", shuffled),
    "growth": ("choosing-regressors", "growth", shuffled),
    "high_school": ("multinomial", "prog", shuffled),
    "houses": ("curves", "price", shuffled),
    "injury": ("difference-in-differences", "durat", shuffled),
    "job_training": ("experiments", "re78", reflected),
    "job_training_survey": ("experiments", "re78", lambda earnings: earnings / 10),
    "loans": ("logit", "int_rate", reflected),
    "longley": ("omitted-variables", "GNP", shuffled),
    "public_debt": ("panels", "debt", shuffled),
    "schooling": ("instruments", "wage", shuffled),
    "us_macro": ("omitted-variables", "unemp", shuffled),
}
# The lesson of these is an exact identity, which no change leaves standing.
EXACT = {"filip", "filip_certified"}


def chapter_named(stem):
    return next(chapter for chapter in CHAPTERS if chapter.endswith(f"/{stem}"))


def change(course, data_set, column, how):
    path = course.root / "data" / f"{data_set}.csv"
    frame = pd.read_csv(path, keep_default_na=False, na_values=[""])
    present = frame[column].notna()
    frame.loc[present, column] = how(frame.loc[present, column])
    frame.to_csv(path, index=False)


def nudged(column):
    """The middle value rises a little or, if it is a category, becomes another."""
    values, middle = column.to_numpy().copy(), len(column) // 2
    if values.dtype.kind == "f":
        values[middle] *= 1.001
    elif values.dtype.kind == "i":
        values[middle] += max(1, values[middle] // 1000)
    else:
        values[middle] = values[values != values[middle]][0]
    return values


def test_every_data_set_has_a_story():
    catalogue = yaml.safe_load((CHECKOUT / "data" / "catalogue.yml").read_text(encoding="utf-8"))
    assert set(catalogue) == set(STORIES)


@pytest.fixture(scope="module")
def errors(tmp_path_factory):
    """Of one book, in which each story is a copy of its chapter beside its own changed data."""
    root = tmp_path_factory.mktemp("stories")
    pages = {}
    for data_set, (stem, column, how) in STORIES.items():
        shutil.copytree(CHECKOUT / "data", root / data_set / "data")
        change(Course(root / data_set), data_set, column, how)
        pages[f"{data_set}/{stem}"] = (CHECKOUT / f"{chapter_named(stem)}.md").read_text("utf-8")
    return Course.of(root, pages, execute={"timeout": 120}).errors()


@pytest.mark.parametrize("data_set", STORIES)
def test_another_story_fails_on_a_claim(errors, data_set):
    page = f"{data_set}/{STORIES[data_set][0]}"
    assert re.search(rf'^{page}\.md:\d+: error: the claim ".*" does not hold', errors, re.MULTILINE)


@pytest.mark.slow
def test_small_changes_only_move_the_numbers(book, tmp_path):
    course = Course.of_this_book(tmp_path)
    course.write("_build/values.json", (book.root / "_build/values.json").read_text("utf-8"))
    for data_set in STORIES.keys() - EXACT:
        change(course, data_set, STORIES[data_set][1], nudged)
    assert run(sys.executable, tmp_path / "reference/wage_export.py").returncode == 0
    course.build()
    moved = (tmp_path / "_build" / "changes.txt").read_text(encoding="utf-8")
    assert [stem for stem, _, _ in STORIES.values() if f"/{stem}.md:" not in moved] == []


@pytest.mark.slow
def test_the_claims_hold_for_other_seeds(tmp_path):
    course, seeds = Course.of_this_book(tmp_path), 0
    for chapter in CHAPTERS:
        text = (tmp_path / f"{chapter}.md").read_text(encoding="utf-8")
        text, count = re.subn(r"(default_rng\(|random_state=)(?=\d)", r"\g<1>1000 + ", text)
        course.write(f"{chapter}.md", text)
        seeds += count
    assert seeds > len(CHAPTERS)
    course.build()

"""Speed changes nothing: stock Jupyter Book with ordinary kernels, one at a time, agrees."""

import lxml.html
import pytest

from courses import PAGES, SCRIPTS, Course, cell, files_in, holders, run


@pytest.mark.slow
def test_jupyter_book_build_with_ordinary_kernels_gives_the_same_pages(book, tmp_path):
    stock = Course.of_this_book(tmp_path)
    stock.edit("_config.yml", "regbook:\n", "regbook:\n  kernels: ordinary\n  workers: 1\n")
    done = run(SCRIPTS / "jupyter-book", "build", tmp_path)
    assert done.returncode == 0, done.stderr
    for name in PAGES:
        assert lxml.html.tostring(stock.article(name)) == lxml.html.tostring(book.article(name))
    assert files_in(stock.site / "_images") == files_in(book.site / "_images")


def test_jupyter_book_build_withholds_too(tmp_path):
    page = ":::{exercise}\n:label: ex\nWork.\n:::\n\n:::{solution} ex\nZanzibar\n:::"
    course = Course.of(
        tmp_path,
        {"one": page, "teaching": "Zanzibar"},
        {"withhold_solutions": ["one"], "instructor_only": ["teaching"], "checks": ["warnings"]},
        sphinx={"extra_extensions": ["regbook.publish.extension"]},
    )
    done = run(SCRIPTS / "jupyter-book", "build", tmp_path)
    assert done.returncode == 0, done.stderr
    assert "Work." in course.text("one")
    assert [holders(files_in(course.site), word) for word in ("Zanzibar", "teaching")] == [[], []]


def test_jupyter_book_build_fails_on_a_claim_too(tmp_path):
    page = cell("slope = -1") + "{claim}`It rises | slope > 0`"
    Course.of(tmp_path, {"one": page}, sphinx={"extra_extensions": ["regbook.publish.extension"]})
    for _ in range(2):
        done = run(SCRIPTS / "jupyter-book", "build", tmp_path)
        assert done.returncode != 0
        assert 'one.md:7: error: the claim "It rises" does not hold' in done.stderr

"""Formulas as Chromium draws them with the theme's style sheet."""

from pathlib import Path

import pytest

import regbook
from regbook.publish.maths.mathml import MathReader

PACKAGE = Path(regbook.__file__).parent


@pytest.fixture
def boxes(open_page, tmp_path):
    file = tmp_path / "page.html"
    styles = next(PACKAGE.rglob("maths.css"))
    font = next(PACKAGE.rglob("libertinus-math.woff2"))
    head = f"""<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="{styles.as_uri()}">
        <style>@font-face {{ font-family: "Book Math"; src: url({font.as_uri()}) }}</style>"""

    def measure(tex, selector):
        file.write_text(head + MathReader({}).mathml(tex, display=True), encoding="utf-8")
        page = open_page(file.as_uri())
        page.evaluate("document.fonts.ready")
        return [each.bounding_box() for each in page.locator(selector).all()]

    return measure


@pytest.mark.parametrize("script", ["", "^2", "_i", "_i^2"])
def test_a_pair_of_big_brackets_is_equal(boxes, script):
    plain, _, opening, closing = boxes(rf"(x) \Big( x \Big){script}", "mo")
    assert opening["height"] == closing["height"] > 1.5 * plain["height"]


def test_a_cancelled_term_is_struck_from_end_to_end(boxes):
    term, stroke = boxes(r"\cancel{x + y}", "menclose, menclose > [class]")
    assert stroke == term


def test_a_short_row_does_not_break_off_a_rule(boxes):
    cells = boxes(r"\begin{array}{cc|} a & b \\ \hline c \end{array}", "mtd[style*=border-top]")
    assert len(cells) == 2

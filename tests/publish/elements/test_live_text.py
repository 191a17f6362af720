"""Computed values, wherever they stand and in every edition."""

import json

import pytest

from courses import ALL_CHECKS, Course, cell, pdf_text, text_of

AWKWARD = r'<b>bold</b> $5 and $6 #x a_b* @ref [y] \z "q" `c`'

CHAPTER = (
    cell(
        f"""
        import numpy as np, pandas as pd, matplotlib.pyplot as plt, regbook as rb
        rb.use_style()
        slope, rows, awkward = np.float64(-86118.3), np.float64(45), {AWKWARD!r}
        """,
        tags="[remove-cell]",
    )
    + "After a removed cell, {eval}`rows` rows.\n"
    + cell("rows;")
    + r"""After a semicolon, {eval}`money(slope)` and {eval}`pval(1e-9)` and {eval}`num(-1e-9, 2)`.

$$ \hat y = {eval}`num(slope)` x $$

Inline \(z = {eval}`rows`\) at a {given}`5%` level, where {claim}`it falls | slope < 0`.

| Name | Value |
|---|---|
| rows | {eval}`rows` |

:::{slide} A label
Label {eval}`awkward` ends, and $y = {eval}`awkward`$.
:::

See {numref}`fig-line` and {numref}`tab-rows`.
"""
    + cell(
        "plt.scatter(*np.random.default_rng(0).normal(size=(2, 10_000))); top = 7",
        label="fig-line",
        caption="Up to {eval}`top`.",
        alt="A cloud of {eval}`top` things",
    )
    + cell("pd.DataFrame({awkward: [1.5]})", label="tab-rows", caption="Of {eval}`rows` rows.")
    + cell(
        """
        import statsmodels.formula.api as smf
        smf.ols("income ~ education", rb.load("duncan")).fit().summary()
        """
    )
)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Course.of(tmp_path_factory.mktemp("live"), {"one": CHAPTER}, ALL_CHECKS)
    course.build("all")
    return course


@pytest.mark.parametrize(
    "words",
    [
        "After a removed cell, 45 rows.",
        "After a semicolon, −$86,118 and p < 0.001 and 0.00.",
        "at a 5% level, where it falls.",
        "See Figure 1.1 and Table 1.1.",
        "Up to 7.",
        "Of 45 rows.",
    ],
)
def test_the_site_and_the_pdf_print_the_same_values(course, words):
    assert words in course.text("one")
    assert words in pdf_text(course.site / "book.pdf")


def test_values_stand_in_maths_tables_and_alt_text(course):
    article = course.article("one")
    formulas = [formula.strip() for formula in article.xpath("//@data-tex")]
    assert formulas[:2] == [r"\hat y = -86{,}118 x", "z = 45"]
    assert [text_of(each) for each in article.xpath("(//table)[1]//td")] == ["rows", "45"]
    assert article.xpath("//img/@alt") == ["A cloud of 7 things"]


def test_a_label_stays_text_in_every_edition(course):
    sentence = f"Label {AWKWARD} ends"
    assert sentence in course.text("one")
    assert sentence in course.text("one.slides")
    assert sentence in pdf_text(course.site / "book.pdf")
    assert text_of(course.article("one").xpath("//figure//th")[0]) == AWKWARD
    assert not course.article("one").xpath("//b")
    notebook = json.loads((course.site / "one.ipynb").read_bytes())
    prose = "".join(c["source"] for c in notebook["cells"] if c["cell_type"] == "markdown")
    assert r"Label &lt;b>bold&lt;/b> <span>\$</span>5 and <span>\$</span>6 \#x a\_b\*" in prose


def test_ten_thousand_points_make_a_small_vector_figure(course):
    [figure] = (course.site / "_images").iterdir()
    assert figure.suffix == ".svg"
    assert figure.stat().st_size < 400_000


def test_a_summary_has_no_clock(course):
    [summary] = [pre.text_content() for pre in course.article("one").xpath("//pre")[-1:]]
    assert "OLS Regression Results" in summary
    assert "Date:" not in summary
    assert "Time:" not in summary

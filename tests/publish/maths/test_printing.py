"""Formulas in a PDF, judged by where its glyphs and lines are."""

import pytest

from regbook.publish.maths.typst import UnprintableMaths, to_typst

TERMS = [f"b_{{{number}}}x" for number in range(10, 50)]
SUM = " + ".join(TERMS)
SUM_AS_TEXT = "+".join(f"b{number}x" for number in range(10, 50))


@pytest.mark.parametrize("display", [True, False])
@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"a \hspace{.5in} b \kern-2pt c", "abc"),
        (r"\boxed{a} \colorbox{yellow}{b} \bbox[border: 1px solid red]{c}", "abc"),
        (r"a \rlap{b} \llap{c} \vphantom{d} \phantom{} \rule{1em}{1pt}", "abc"),
        (r"\begin{array}{|c||c|} \hline a & c \\ \hline b \\ \hline \end{array}", "abc"),
        (r"\textbf{a} \textsf{b} \texttt{c}", "abc"),
        (r"\text{#panic() \$ */ }\unicode{34}\unicode{92}", '#panic()$*/"\\'),
    ],
)
def test_a_formula_prints_under_one_tag(printed, tex, text, display):
    page = printed(tex, display=display)
    assert page.text == text
    assert page.formula_tags() == 1


@pytest.mark.parametrize(
    ("tex", "lines"),
    [
        (r"\begin{array}{cc} a & b \\ c & d \end{array}", 0),
        (r"\begin{array}{c|c} a & b \\ \hline c & d \end{array}", 2),
        (r"\begin{array}{c} \hline a \\ \hline b \\ \hline \end{array}", 3),
        (r"\begin{array}{c||c} a & b \end{array}", 2),
        (r"\genfrac{}{}{1pt}{}{a}{b}", 1),
        (r"{a \atop b}", 0),
        (r"\xcancel{a}", 2),
    ],
)
def test_every_rule_is_drawn(printed, tex, lines):
    assert printed(tex).rules() == lines


def test_each_column_keeps_its_alignment(printed):
    page = printed(r"\begin{array}{rl} 1111 & 2222 \\ 3 & 4 \end{array}")
    assert page.at("3").x > page.at("1").x + 10
    assert page.at("4").x == pytest.approx(page.at("2").x)


def test_a_negative_space_moves_back(printed):
    def gap(tex):
        page = printed(tex)
        return page.at("b").x - page.at("a").x

    assert gap(r"a \kern2em b") - gap(r"a \kern2em \kern-1em b") == pytest.approx(11, abs=0.01)


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (f"y = {SUM}", f"y={SUM_AS_TEXT}"),
        (rf"\displaystyle \color{{blue}} y = {SUM}", f"y={SUM_AS_TEXT}"),
        (rf"y = \log\left({SUM}\right)^2", f"y=log({SUM_AS_TEXT})2"),
        (rf"y = \left.{SUM}\right]", f"y={SUM_AS_TEXT}]"),
        (rf"y &= {SUM} \\ \\ &= z", f"y={SUM_AS_TEXT}=z"),
        (rf"{SUM} &= y \\ &= z", f"{SUM_AS_TEXT}=y=z"),
        (rf"y = {SUM} \\ z", f"y={SUM_AS_TEXT}z"),
    ],
    ids=["sum", "styled", "brackets", "one bracket", "aligned", "long left side", "gathered"],
)
def test_a_long_display_is_broken_at_full_size(printed, tex, text):
    page = printed(tex, "(99.99)")
    number = page.at("(99.99)")
    assert page.text == f"{text}(99.99)"
    assert {run.size for run in page.runs if run.text.startswith("b")} == {11}
    assert all(0 <= run.x < number.x - 5 for run in page.runs if run is not number)
    assert page.formula_tags() == 1


def test_a_wide_fraction_goes_under_its_left_side(printed):
    page = printed(rf"\text{{the chance of the event}} &= \frac{{{' + '.join(TERMS[:11])}}}{{2}}")
    assert page.at("=").y < page.at("the").y
    assert page.at("the").size == 11


def test_a_line_starts_with_its_operator(printed):
    lines = {}
    for run in printed(f"y = {SUM}").runs:
        if run.size == 11:
            lines.setdefault(round(run.y), run.text[0])
    first, *others = lines.values()
    assert (first, set(others)) == ("y", {"+"})


def test_a_display_that_fits_stays_on_one_line(printed):
    page = printed("y = " + " + ".join(TERMS[:9]))
    assert len({round(run.y) for run in page.runs if run.size == 11}) == 1


def test_a_wide_matrix_shrinks_to_fit(printed):
    page = printed(rf"\begin{{matrix}} {' & '.join(TERMS)} \end{{matrix}}")
    assert page.text == SUM_AS_TEXT.replace("+", "")
    assert all(0 <= run.x < 420 and run.size < 11 for run in page.runs)


@pytest.mark.parametrize(
    "tex", [r"\sideset{_a}{'}\sum", r"\sqrt" * 100 + " x", r"\rlap{a" * 12 + "}" * 12]
)
def test_what_typst_cannot_set_is_refused(read, tex):
    with pytest.raises(UnprintableMaths):
        to_typst(read(tex))

"""Questions check themselves in the browser, reading numbers as students type them."""

import pytest

from courses import Course

PAGE = """
:::{question} number
A share?

- [x] {eval}`num(0.5937, 2)` | Well done.
- [ ] {eval}`num(-0.52, 2)` | That is the log-odds.
:::

:::{question} number
An amount?

- [x] {eval}`money(1111.2)` | Well done.
:::

:::{question} number
A percentage?

- [x] {eval}`pct(0.59)` | Well done.
:::

:::{question}
Which?

- [ ] This | Not this one.
- [x] That | Well done.
:::
"""
SHARE, AMOUNT, PERCENTAGE, CHOICE = range(4)
RIGHT, WRONG = "Right. Well done.", "Not quite. Try again"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Course.of(tmp_path_factory.mktemp("questions"), {"one": PAGE})
    course.build()
    return course


def test_typed_answers(course, open_page):
    page = open_page(course.address("one"))
    for position, typed, feedback in [
        *((SHARE, each, RIGHT) for each in ("0.59", "0,59", ".594", "59%", " 59,4 % ")),
        *((SHARE, each, WRONG) for each in ("59", "0.62", "-0.59")),
        (SHARE, "0.59%", "Do you mean the percent sign?"),
        (SHARE, "−0,52", "Not quite. That is the log-odds."),
        (SHARE, "about half", "That is not a number I can read."),
        *((AMOUNT, each, RIGHT) for each in ("1,111", "1.111", "$1 111", "1.111,2", "1110")),
        *((AMOUNT, each, WRONG) for each in ("1,11", "1150")),
        *((PERCENTAGE, each, RIGHT) for each in ("59", "59%", "0.59")),
        (PERCENTAGE, "0.59%", "Do you mean the percent sign?"),
    ]:
        question = page.locator(".question").nth(position)
        question.get_by_label("Your answer").fill(typed)
        page.keyboard.press("Enter")
        assert question.get_by_role("status").inner_text().startswith(feedback), typed


def test_a_choice_gets_its_own_explanation(course, open_page):
    question = open_page(course.address("one")).locator(".question").nth(CHOICE)
    for option, feedback in [("This", "Not quite. Not this one."), ("That", RIGHT)]:
        question.get_by_label(option).check()
        question.get_by_role("button", name="Check").click()
        assert question.get_by_role("status").inner_text() == feedback


def test_a_wrong_answer_that_would_count_as_right_fails_the_build(tmp_path):
    course = Course.of(tmp_path, {"one": PAGE.replace("-0.52", "0.59")})
    assert "the wrong answer 0.59 would count as right" in course.errors()

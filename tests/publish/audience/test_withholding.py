import pytest

from courses import ALL_CHECKS, Course, cell, holders, pdf_text, published


def chapter(word):
    """Its solution, answer, code, output and figure all hold `word`, and nothing else does."""
    drawing = cell(
        f"import matplotlib.pyplot as plt, regbook; regbook.use_style()\nplt.title('{word}');",
        caption=f"A {word} caption.",
        alt=f"A {word} picture",
        tags="[slide]",
    )
    return f"""
:::{{question}} number
How many?

- [x] {{eval}}`{len(word)} * 111` | The {word} reason.
:::

:::{{exercise}}
:label: ex-{len(word)}
Work it out.
:::

::::{{solution}} ex-{len(word)}
The {word} solution.[^aside]

[^aside]: A {word} footnote.
{cell(f"print('{word}')")}{drawing}{cell(f"'{word}'", tags="[remove-cell]")}
::::

```{{solution-start}} ex-{len(word)}
```
A gated {word} solution.
{cell(f"print('gated {word}')")}
```{{solution-end}}
```
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    pages = {"closed": chapter("zanzibar"), "open": chapter("tuvalu")}
    course = Course.of(tmp_path_factory.mktemp("withheld"), pages, ALL_CHECKS)
    course.build("all")
    Course.of(course.root, pages, {**ALL_CHECKS, "withhold_solutions": ["closed"]})
    course.build("all")
    return course


def test_no_published_file_holds_a_withheld_solution(course):
    files = published(course.site)
    assert holders(files, "zanzibar") == []
    assert b"888" not in files["closed.html"]
    assert "Work it out." in course.text("closed")


def test_other_chapters_keep_theirs(course):
    found = holders(published(course.site), "tuvalu")
    assert {"open.html", "text of open.pdf", "text of book.pdf"} <= set(found)


def test_the_instructor_gets_them_outside_the_site(course):
    solutions = pdf_text(course.root / "_build" / "solutions.pdf")
    for words in (
        "The zanzibar solution",
        "A gated zanzibar",
        "888",
        "A zanzibar caption",
        "zanzibar footnote",
    ):
        assert words in solutions

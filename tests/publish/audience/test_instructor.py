"""What the instructor gets, and what a published page may not refer to."""

import pytest

from courses import Course, cell, holders, messages, pdf_text, published

DRAW = "import matplotlib.pyplot as plt\nplt.plot([1, 2]);"
CLOSED = f"""
:::{{exercise}}
:label: ex-a
Redraw {{numref}}`fig-after` and {{numref}}`fig-next`.
:::

::::{{solution}} ex-a
:label: sol-a
{cell(DRAW, label="fig-secret", caption="Redrawn.")}
::::
{cell(DRAW, label="fig-after", caption="After.")}
"""
SETTINGS = {"withhold_solutions": ["closed"], "instructor_only": ["teaching"]}
TEACHING = "\n(plan)=\n## Plan\n\nStart with {numref}`fig-next`.\n"


def test_the_instructors_pages_cite_the_students_numbers(tmp_path):
    following = cell(DRAW, label="fig-next", caption="Next.") + "Compare {ref}`sol-a`."
    pages = {"closed": CLOSED, "teaching": TEACHING, "next": following}
    course = Course.of(tmp_path, pages, SETTINGS)
    assert course.build("pdf").stderr == ""
    assert "Redraw Figure 1.1 and Figure 2.1." in course.text("closed")
    assert course.text("next").endswith("Compare the solution.")
    solutions = pdf_text(tmp_path / "_build/solutions.pdf")
    assert "Redraw Figure 1.1 and Figure 2.1." in solutions
    assert "Figure S1 Redrawn." in solutions
    assert "Start with Figure 2.1." in pdf_text(tmp_path / "_build/instructor.pdf")


REFUSED = {
    "figure": ("See {numref}`fig-secret`.", "fig-secret is in a withheld solution (closed.md:11)"),
    "page": ("See [this](teaching.md).", "teaching.md, which is for the instructor alone"),
    "section": ("See {ref}`plan`.", "teaching.md, which is for the instructor alone"),
    "download": ("Get {download}`teaching.md`.", "teaching.md is for the instructor alone"),
    "quoted": ("```{literalinclude} closed.md\n```", "includes closed.md, which may hold what is"),
    "raw": ("```{raw} html\n:file: closed.md\n```", "includes closed.md"),
    "misspelt": (":::{solutoin} ex-a\nA\n:::", "there is no directive {solutoin}"),
    "mislabelled": (":::{solution} ex_a\nA\n:::", "no exercise has the label ex_a"),
}


@pytest.fixture(scope="module")
def errors(tmp_path_factory):
    pages = {name: f"\n{text}" for name, (text, _) in REFUSED.items()}
    pages |= {"closed": CLOSED, "teaching": TEACHING}
    config = {"config": {"html_extra_path": ["teaching.md"]}}
    return Course.of(tmp_path_factory.mktemp("refused"), pages, SETTINGS, sphinx=config).errors()


@pytest.mark.parametrize("name", REFUSED)
def test_what_would_publish_a_secret_is_an_error_at_its_line(errors, name):
    [message] = messages(errors, f"{name}.md")
    assert message.startswith(f"{name}.md:{4 if name == 'raw' else 3}: error: ")
    assert REFUSED[name][1] in message


def test_a_solution_by_its_class_is_withheld_or_refused(tmp_path):
    page = "\n:::{note}\n:class: Solution, dropdown\nFirst\n:::\n"
    course = Course.of(tmp_path, {"one": page}, {"withhold_solutions": ["one"]})
    course.build()
    assert "First" not in course.text("one")
    course.write("one.md", '# One\n\n<div class="solution">Second</div>')
    assert "one.md:3: error: this solution cannot be withheld as it is written" in course.errors()


def test_neither_a_twin_nor_a_link_under_a_private_page_is_published(tmp_path):
    pages = {"one": "{download}`one.ipynb`", "teaching": ""}
    course = Course.of(tmp_path, pages, {"instructor_only": ["teaching"]})
    course.write("one.ipynb", "zanzibar")
    course.edit(
        "_toc.yml", "file: teaching", "file: teaching\n  sections:\n  - url: https://zanzibar"
    )
    course.build()
    assert holders(published(course.site), "zanzibar") == []


def test_a_private_source_cannot_be_copied_into_the_site(errors):
    assert "_config.yml: error: html_extra_path would publish teaching.md" in errors

"""A slip in a book's set-up gets one clear message."""

import pytest

from courses import SCRIPTS, Course, run

TOC = "format: jb-book\nroot: index\nchapters:\n"


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("_config.yml", "title: A\nauthor: B: C\n", "_config.yml:2: error: this is not valid YAML"),
        ("_config.yml", "regbook: {papper: a4}", "did you mean regbook.paper?"),
        ("_config.yml", "regbook: {paper: a5}", "must be one of a4, us-letter"),
        ("_config.yml", "regbok: {paper: a4}", "did you mean regbook?"),
        ("_config.yml", "withhold_solutions: [one]", "belongs under `regbook:`"),
        ("_config.yml", "regbook: {withhold_solutions: [onee]}", "did you mean one?"),
        ("_config.yml", "regbook: {withhold_solutions: one}", "must be a list"),
        (
            "_config.yml",
            "regbook:\n  withhold_solutions: [one]\n  withhold_solutions: []",
            "_config.yml:3: error: withhold_solutions is set twice",
        ),
        ("_config.yml", "execute: {timeout: soon}", "timeout"),
        ("_config.yml", "sphinx: {extra_extensions: [nonesuch]}", "nonesuch"),
        ("_config.yml", "regbook: {instructor_only: [onee]}", "did you mean one?"),
        ("_config.yml", "regbook: {instructor_only: [index]}", "cannot name the front page"),
        ("_toc.yml", "format: jb-book\nroot: two", "_toc.yml:2: error: two is listed, but there"),
        ("_toc.yml", f"{TOC}- fiel: one\n", "_toc.yml: error:"),
        ("_toc.yml", "", "_toc.yml: error:"),
        ("one.md", "---\nglossary: [a\n---\n# One", "error: this is not valid YAML"),
        ("one.md", "---\nglossary: [a]\n---\n# One", "glossary"),
        ("one.md", "# One\n{claim}`no condition`", "one.md:2: error: a claim is written"),
    ],
)
def test_a_mistake_is_named(tmp_path, file, text, message):
    course = Course.of(tmp_path, {"one": "{eval}`1 + 1`"})
    course.write(file, text)
    errors = course.errors()
    assert message in errors
    assert errors.count("error:") == 1


def test_a_listed_page_that_is_missing_is_a_warning_as_in_jupyter_book(tmp_path):
    course = Course.of(tmp_path, {"one": ""})
    course.write("_toc.yml", f"{TOC}- file: two\n- file: one\n")
    assert (
        course.build().stderr == "_toc.yml:4: warning: two is listed, but there is no such file\n"
    )
    course.write("_config.yml", "regbook: {checks: [warnings]}")
    assert "_toc.yml:4: error: two is listed, but there is no" in course.errors()


def test_a_folder_that_is_no_book(tmp_path):
    assert "is not a book: it has no _toc.yml" in Course(tmp_path).errors()


def test_jupyter_book_2_in_the_environment(tmp_path):
    course = Course.of(tmp_path / "book", {"one": ""})
    Course(tmp_path).write("jupyter_book-2.1.0.dist-info/METADATA", "Version: 2.1.0\n")
    done = course.attempt(env={"PYTHONPATH": str(tmp_path)})
    assert done.returncode == 1
    assert done.stderr.splitlines() == [
        "error: Jupyter Book 2.1.0 is installed, but regbook needs version 1: "
        'pip install "jupyter-book<2"'
    ]


def test_new_never_overwrites(tmp_path):
    (tmp_path / "_toc.yml").write_text("mine")
    done = run(SCRIPTS / "regbook", "new", tmp_path)
    assert done.returncode == 1
    assert "_toc.yml already exists, so nothing was written" in done.stderr
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("_toc.yml", "mine")]


def test_a_chapter_builds_without_the_reference_pages(tmp_path):
    course = Course.of_this_book(tmp_path)
    course.keep_only("book/fitting/describing")
    course.build("pdf")
    assert "Works cited in this book Feenstra" in course.text("book/fitting/describing")

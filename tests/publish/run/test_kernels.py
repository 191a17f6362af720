"""Each chapter has a fresh kernel of its own, however it was started."""

import json
import re
import sys

import pytest

from courses import Course, cell, files_in, has_ended, wait_for

IMPORTS = "import os, random, sys, numpy as np, pandas as pd, matplotlib as mpl\n"
MEDDLES = cell(
    f"{IMPORTS}secret = 1\nnp.random.seed(0); random.seed(0); np.marked = True\n"
    "pd.options.display.max_rows = 3; mpl.rcParams['lines.linewidth'] = 9"
)
LOOKS = cell(IMPORTS) + (
    "State: {eval}`'secret' in dir() or hasattr(np, 'marked')`, "
    "{eval}`pd.options.display.max_rows`, {eval}`mpl.rcParams['lines.linewidth']`.\n\n"
    "Shell: {eval}`type(get_ipython()).__name__` in {eval}`sys.prefix`.\n\n"
    "Drew {eval}`str(np.random.rand())` {eval}`str(random.random())` in {eval}`str(os.getpid())`"
)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("kernels")
    course = Course.of(root, {"first": MEDDLES, "a": LOOKS, "b": LOOKS}, {"workers": 1})
    spec = {"argv": ["false"], "language": "python", "display_name": "Another environment"}
    course.write("elsewhere/kernels/python3/kernel.json", json.dumps(spec))
    for unlisted in ("draft.md", ".venv/lib/example.md", "env/site-packages/example.md"):
        course.write(unlisted, "# Unlisted\n" + cell(f"open({str(root / 'ran')!r}, 'w')"))
    course.build(env={"JUPYTER_PATH": str(root / "elsewhere")})
    return course


def test_nothing_leaks_between_chapters(course):
    assert "State: False, 60, 1.5." in course.text("a")


def test_unseeded_numbers_and_processes_differ(course):
    a, b = (re.search(r"Drew (\S+) (\S+) in (\d+)", course.text(name)).groups() for name in "ab")
    assert len({*a, *b}) == 6


def test_the_kernel_is_jupyters_and_in_this_environment(course):
    assert f"Shell: ZMQInteractiveShell in {sys.prefix}." in course.text("a")


def test_unlisted_files_are_neither_run_nor_published(course):
    assert not (course.root / "ran").exists()
    assert not any(b"Unlisted" in content for content in files_in(course.site).values())


def test_changed_data_and_code_are_picked_up(tmp_path):
    page = cell("import helper\nrate = helper.FACTOR * int(open('rate.txt').read())")
    course = Course.of(tmp_path, {"one": page + "The rate is {eval}`rate`. It is steady."})
    course.write("helper.py", "FACTOR = 2")
    course.write("rate.txt", "3")
    course.build()
    course.write("helper.py", "FACTOR = 5")
    course.write("rate.txt", "7")
    printed = course.build().stdout
    assert "The rate is 35." in course.text("one")
    assert "one.md:8: 6 → 35\n    The rate is 35.\n" in printed
    assert "No number has moved" in course.build().stdout


def test_no_more_chapters_run_at_once_than_the_author_allows(tmp_path):
    code = """
        import os, pathlib, time
        (mine := pathlib.Path(f".running-{os.getpid()}")).touch()
        time.sleep(0.5)
        running = len(list(pathlib.Path().glob(".running-*")))
        mine.unlink()
        """
    pages = dict.fromkeys("abcd", cell(code) + "Running: {eval}`running`.")
    course = Course.of(tmp_path, pages, {"workers": 2})
    course.build()
    assert {course.text(name)[-2] for name in pages} <= {"1", "2"}


def test_a_figure_in_the_books_style_is_drawn_once(tmp_path):
    code = """
        import matplotlib.pyplot as plt, regbook
        regbook.use_style()
        draws = []
        plt.plot([1, 2])
        plt.gcf().canvas.mpl_connect("draw_event", draws.append);
        """
    course = Course.of(tmp_path, {"one": cell(code) + "Draws: {eval}`len(draws)`."})
    course.build()
    assert "Draws: 1." in course.text("one")
    assert course.article("one").find(".//img").get("src").endswith(".svg")


def test_a_crashed_kernel_leaves_no_child_behind(tmp_path):
    code = """
        import os, subprocess, sys
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
        with open("pid", "w") as file: file.write(str(child.pid))
        os._exit(1)
        """
    assert "one.md:4: error: the kernel died" in Course.of(tmp_path, {"one": cell(code)}).errors()
    wait_for(lambda: has_ended(int((tmp_path / "pid").read_text())), seconds=20)


def test_a_variable_set_in_a_cell_reaches_the_library_that_reads_it_on_import(tmp_path):
    code = """
        import os
        os.environ["SM_FORMULA_ENGINE"] = "formulaic"
        import pandas as pd, statsmodels.formula.api as smf
        model = smf.ols("y ~ x", pd.DataFrame({"y": [1, 2, 4], "x": [1, 2, 3]}))
        """
    page = cell(code) + "By {eval}`type(model.data.model_spec).__module__.split('.')[0]`."
    once = cell("import os\nos.environ['MINE'] = '1'\nopen('runs', 'a').write('x');")
    course = Course.of(tmp_path, {"one": page, "once": once})
    course.build()
    assert course.text("one").endswith("By formulaic.")
    assert (tmp_path / "runs").read_text() == "x"


def test_a_long_temporary_folder(tmp_path):
    (long := tmp_path / ("t" * 150)).mkdir()
    course = Course.of(tmp_path / "book", {"one": "It is {eval}`1 + 1`."})
    course.build(env={"TMPDIR": str(long)})
    assert course.text("one").endswith("It is 2.")


def test_a_deprecation_counts_only_where_the_book_calls_the_library(tmp_path):
    course = Course.of(
        tmp_path, {"direct": cell("import old; old.f()"), "deep": cell("import new; new.g()")}
    )
    course.write(
        "site-packages/old.py", "import warnings\ndef f(): warnings.warn('f', DeprecationWarning)"
    )
    course.write("site-packages/new.py", "import old\ndef g(): old.f()")
    said = course.build(env={"PYTHONPATH": str(tmp_path / "site-packages")}).stderr
    assert said == "direct.md:4: warning: DeprecationWarning: f\n"

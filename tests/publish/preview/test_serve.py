"""`regbook serve`, followed in a real browser."""

import http.client
import re
import shutil
import signal
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from courses import CHECKOUT, Course, cell

PATIENCE = 90_000  # milliseconds
COUNTS_RUNS = "with open('.runs', 'a') as runs: runs.write({!r})\n"
PAGES = {
    "a": cell(COUNTS_RUNS.format("a") + "import helper\nrate = int(open('rate.csv').read())")
    + "Filler.\n\n" * 80
    + "The rate is {eval}`rate * helper.FACTOR`.",
    "b": cell(COUNTS_RUNS.format("b")) + "Other words.",
}


@contextmanager
def served(course):
    server = course.start("serve", "--port=0")
    try:
        line = next(line for line in server.stdout if "Serving" in line)
        yield re.search(r"http://\S+", line)[0]
    finally:
        server.send_signal(signal.SIGINT)
        printed, _ = server.communicate(timeout=60)
    assert "Traceback" not in printed
    assert list((course.root / "_build").iterdir()) == []


@pytest.fixture
def preview(tmp_path):
    course = Course.of(tmp_path, PAGES)
    course.write("rate.csv", "3")
    course.write("helper.py", "FACTOR = 1")
    with served(course) as address:
        yield course, address


def test_edits_reach_the_open_page_and_run_only_what_they_affect(preview, open_page):
    course, address = preview
    page = open_page(f"{address}a.html")

    def shows(words):
        page.get_by_text(words).wait_for(timeout=PATIENCE)
        return "".join(sorted((course.root / ".runs").read_text()))

    [other] = course.root.glob("_build/.preview-*/site/html/b.html")
    written = other.stat().st_mtime_ns
    page.evaluate("scrollTo(0, 900)")
    course.edit("a.md", "The rate is", "The rate was")
    assert shows("The rate was 3.") == "ab"
    page.wait_for_function("scrollY === 900")
    assert other.stat().st_mtime_ns == written

    course.write("rate.csv", "4")
    assert shows("The rate was 4.") == "aab"
    course.write("helper.py", "FACTOR = 2")
    assert shows("The rate was 8.") == "aaab"

    course.edit("a.md", "import helper", "import helpr")
    shows("a.md:5: error: ModuleNotFoundError")
    course.edit("a.md", "import helpr", "import helper")
    page.get_by_role("alert").wait_for(state="detached", timeout=PATIENCE)

    course.edit("_config.yml", "title: Notes", "title: [Notes")
    shows(re.compile(r"_config.yml:\d+: error"))
    course.edit("_config.yml", "title: [Notes", "title: Renamed")
    shows("Renamed.")

    course.edit("b.md", "# b", "# Second thoughts")
    page.get_by_label("Contents").get_by_text("Second thoughts").wait_for(timeout=PATIENCE)


def test_an_edit_to_the_library_itself_is_picked_up(tmp_path, monkeypatch, open_page):
    code = "from regbook import use_style\nfrom regbook.present.style import BLUE"
    course = Course.of(tmp_path, {"a": cell(code) + "Blue is {eval}`BLUE`."})
    shutil.copytree(CHECKOUT / "lib", tmp_path / "lib")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "lib"))
    with served(course) as address:
        page = open_page(f"{address}a.html")
        course.edit("lib/regbook/present/style.py", "#0072B2", "#000080")
        page.get_by_text("Blue is #000080.").wait_for(timeout=PATIENCE)
    course.build()
    assert "Blue is #000080." in course.text("a")


def test_only_the_site_is_served_and_only_by_a_loopback_name(preview):
    _, address = preview
    server = urlsplit(address)

    def status(path, host):
        connection = http.client.HTTPConnection(server.hostname, server.port)
        connection.request("GET", path, headers={"Host": host})
        return connection.getresponse().status

    assert server.hostname == "127.0.0.1"
    assert status("/a.html", server.netloc) == 200
    assert status("/a.html", "example.org") == 404
    assert status("/../../../../rate.csv", server.netloc) == 403

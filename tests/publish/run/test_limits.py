"""A cell that shows too much is refused, in little memory."""

import sys

import pytest

from courses import SCRIPTS, Course, cell, messages, run

FLOODS = {
    "at_once": "print('x' * 200_000_000)",
    "endless": "while True: print('x' * 1_000_000)",
    "lines": "for i in range(300_000): print('line', i)",
    "html": "from IPython.display import HTML\nHTML('x' * 100_000_000)",
    "many": "while True: display(1)",
}
CAP = 700_000  # kilobytes of data for each process


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on memory")
def test_a_flood_is_refused_under_a_memory_cap(tmp_path):
    pages = {name: cell(code) for name, code in FLOODS.items()}
    pages["bar"] = cell("for i in range(30_000): print('\\r', 'x' * 70, i, end='')")
    Course.of(tmp_path, pages, execute={"timeout": 300})
    capped = f'ulimit -d {CAP}; exec "$0" build --only site "$1"'
    done = run("sh", "-c", capped, SCRIPTS / "regbook", tmp_path)
    assert done.returncode == 1
    for name in FLOODS:
        [message] = messages(done.stderr, f"{name}.md")
        assert message.startswith(f"{name}.md:4: error: this shows more than a page can hold")
        assert "1 MB of text, 25 MB of output in all" in message
    assert messages(done.stderr, "bar.md") == []

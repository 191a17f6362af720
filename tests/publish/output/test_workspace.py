"""Stopping a build, and building twice."""

import os
import signal
import sys

import pytest

from courses import Course, cell, files_in, has_ended, wait_for

STUCK = cell(
    """
    import os, pathlib, subprocess, sys, time
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
    pathlib.Path("pids.tmp").write_text(f"{os.getpid()} {child.pid}")
    os.rename("pids.tmp", "pids")
    time.sleep(600)
    """
)
FIGURES = cell(
    """
    import matplotlib.pyplot as plt, pandas as pd, regbook as rb
    rb.use_style()
    plt.scatter([1, 2], [3, 4])
    display(object(), {"a", "b", "c", "d"}, pd.DataFrame({"a": [1]}).style)
    """,
    tags="[slide]",
)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("kernels", ["forked", "ordinary"])
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_stopped_build_leaves_the_site_and_no_process(tmp_path, stop, kernels):
    course = Course.of(tmp_path, {"one": STUCK}, {"kernels": kernels})
    course.write("_build/html/index.html", "the last good site")
    build = course.start("build", "--only=site")
    wait_for((tmp_path / "pids").exists)
    build.send_signal(getattr(signal, stop))
    printed, _ = build.communicate(timeout=60)
    assert build.returncode != 0
    assert "Traceback" not in printed
    assert files_in(course.site) == {"index.html": b"the last good site"}
    kernel, child = map(int, (tmp_path / "pids").read_text().split())
    wait_for(lambda: has_ended(kernel), seconds=20)
    if (stop, kernels) == ("SIGKILL", "ordinary"):
        os.kill(child, signal.SIGKILL)  # nothing of the build is left to end it
    wait_for(lambda: has_ended(child), seconds=20)


def test_a_build_killed_between_its_two_renames_is_recovered(tmp_path):
    course = Course.of(tmp_path, {"one": cell("1 / 0")})
    course.write("_build/.work/html.replaced/index.html", "the last good site")
    course.write("_build/.work/html/index.html", "the next one")
    course.errors()
    assert files_in(course.site) == {"index.html": b"the last good site"}


def test_two_builds_at_once_give_the_bytes_that_one_gives_in_another_folder(tmp_path):
    alone = Course.of(tmp_path / "alone", {"one": FIGURES})
    alone.build("all")
    shared = Course.of(tmp_path / "cours d'été", {"one": FIGURES})
    builds = [shared.start("build"), shared.start("build")]
    printed = [build.communicate()[0] for build in builds]
    assert [build.returncode for build in builds] == [0, 0], printed
    assert files_in(shared.site) == files_in(alone.site)


def test_a_linked_site_stays_a_link_and_keeps_the_users_own_files(tmp_path):
    course = Course.of(tmp_path / "book", {"one": "", "two": ""})
    Course(tmp_path).write("www/CNAME", "mine")
    course.site.parent.mkdir()
    course.site.symlink_to(tmp_path / "www")
    course.build()
    assert (tmp_path / "www/two.html").is_file()
    Course.of(course.root, {"one": "Anew."}).build()
    assert course.site.is_symlink()
    assert course.text("one").endswith("Anew.")
    assert not (tmp_path / "www/two.html").exists()
    assert (tmp_path / "www/CNAME").read_text() == "mine"

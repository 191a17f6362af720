"""Time regbook beside stock Jupyter Book, and print the table of docs/speed.md.

Name some of plain, book, pdf, preview, weight and growth to run only those.
"""

import compileall
import os
import re
import shutil
import signal
import site
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname, urlopen

import nbclient
import nbformat
import psutil
from myst_nb.core.read import read_myst_markdown_notebook
from plain_book import write_plain_book
lazy from playwright.sync_api import sync_playwright

CHECKOUT, SCRIPTS = Path(__file__).parents[1], Path(sys.executable).parent
REGBOOK, STOCK = SCRIPTS / "regbook", SCRIPTS / "jupyter-book"
CHAPTERS, REPEATS = 16, int(os.environ.get("REPEATS", 3))
Rows = Iterator[tuple[str, str, str, str]]


def output(*command: object) -> bytes:
    return subprocess.run(list(map(str, command)), check=True, capture_output=True).stdout


def seconds(*command: object) -> float:
    started = time.perf_counter()
    output(*command)
    return time.perf_counter() - started


def from_nothing(command: Path, root: Path, *options: str) -> float:
    shutil.rmtree(root / "_build", ignore_errors=True)
    return seconds(command, "build", root, *options)


def cold(command: Path, root: Path, *options: str) -> float:
    return statistics.median(from_nothing(command, root, *options) for _ in range(REPEATS))


def row(work: str, baseline: float, ours: float, unit: str = "s") -> tuple[str, str, str, str]:
    return work, f"{baseline:.3g} {unit}", f"{ours:.3g} {unit}", f"{baseline / ours:.1f}x"


@cache
def stock_built(scratch: Path) -> tuple[Path, float]:
    root = write_plain_book(scratch / "stock", CHAPTERS)
    return root, cold(STOCK, root)


def plain(scratch: Path) -> Rows:
    ours = cold(REGBOOK, write_plain_book(scratch / "plain", CHAPTERS), "--only=site")
    yield row("Site of the plain book", stock_built(scratch)[1], ours)


def book(scratch: Path) -> Rows:
    root, serial = scratch / "book", scratch / "serial"
    for folder in (root, serial):
        seconds(REGBOOK, "new", folder)
    config, settings = serial / "_config.yml", "regbook:\n  kernels: ordinary\n  workers: 1\n"
    config.write_text(config.read_text("utf-8").replace("regbook:\n", settings), "utf-8")
    # Taking turns, all four meet the same load on the machine.
    rounds = [
        (
            from_nothing(STOCK, serial),
            from_nothing(REGBOOK, root, "--only=site"),
            float(output(sys.executable, CHECKOUT / "benchmarks/cells.py", root)),
            from_nothing(REGBOOK, root),
        )
        for _ in range(REPEATS)
    ]
    stock, ours, cells, every_edition = map(statistics.median, zip(*rounds, strict=True))
    yield row("Site of this book, against serial kernels", stock, ours)
    share = cells / os.process_cpu_count()
    yield (
        "… against its cells' CPU time per core",
        *row("", share, ours)[1:3],
        f"{ours / share:.2f}",
    )
    yield "Every edition of this book", "", f"{every_edition:.3g} s", ""


def pdf(scratch: Path) -> Rows:
    if not shutil.which("latexmk"):
        yield "PDF: the baseline needs latexmk and XeLaTeX", "", "", ""
        return
    root = write_plain_book(scratch / "already-run", CHAPTERS)
    for chapter in root.glob("chapter*.md"):
        notebook = read_myst_markdown_notebook(chapter.read_text())
        nbformat.write(nbclient.execute(notebook, cwd=root), chapter.with_suffix(".ipynb"))
        chapter.unlink()
    (root / "_config.yml").write_text("title: Notes\nexecute: {execute_notebooks: 'off'}\n")
    stock = cold(STOCK, root, "--builder=pdflatex")
    yield row("PDF of the plain book, already run", stock, cold(REGBOOK, root, "--only=pdf"))


def _after_edits(root: Path, wait: Callable[[str], object]) -> float:
    def once(words: str) -> float:
        started = time.perf_counter()
        with (root / "chapter7.md").open("a") as chapter:
            chapter.write(f"\n{words}\n")
        wait(words)
        taken = time.perf_counter() - started
        time.sleep(1)
        return taken

    return statistics.median(once(f"Edit {letter} is here.") for letter in "abcde")


def preview(scratch: Path) -> Rows:
    built, _ = stock_built(scratch)
    stock = _after_edits(built, lambda _: seconds(STOCK, "build", built))
    root = write_plain_book(scratch / "preview", CHAPTERS)
    command = [REGBOOK, "serve", root, "--port=0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        # It prints its address whenever it has told the browser to reload.
        addresses = (found[0] for line in server.stdout if (found := re.search(r"http\S+", line)))

        def fetch(words: str) -> None:
            assert words in urlopen(f"{next(addresses)}chapter7.html").read().decode()

        fetch("Chapter 7")
        ours = _after_edits(root, fetch)
        server.send_signal(signal.SIGINT)
    yield row("From a prose edit to the page", stock, ours)


def weight(scratch: Path) -> Rows:
    root = write_plain_book(scratch / "weight", CHAPTERS)
    seconds(REGBOOK, "build", root, "--only=site")
    megabytes = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for each in (stock_built(scratch)[0], root):
            page, requests = browser.new_page(offline=True), []
            page.on("request", lambda request, seen=requests: seen.append(urlsplit(request.url)))
            page.goto((each / "_build/html/chapter1.html").as_uri(), wait_until="networkidle")
            files = {Path(url2pathname(url.path)) for url in requests if url.scheme == "file"}
            loaded = (file for file in files if file.is_file() and file.parent.name != "_images")
            megabytes.append(sum(file.stat().st_size for file in loaded) / 1e6)
    yield row("A page's first load, figures aside", *megabytes, unit="MB")


def _time_and_memory(root: Path) -> tuple[float, float]:
    """Seconds, and the peak gigabytes of all the build's processes, shared pages counted once."""
    started, peak = time.perf_counter(), 0
    build = psutil.Popen([REGBOOK, "build", root], stdout=subprocess.DEVNULL)
    while build.poll() is None:
        with suppress(psutil.NoSuchProcess):
            processes = (build, *build.children(recursive=True))
            peak = max(peak, sum(process.memory_full_info().pss for process in processes))
        time.sleep(0.5)
    assert build.returncode == 0
    return time.perf_counter() - started, peak / 1e9


def growth(scratch: Path) -> Rows:
    (short, small), (long, large) = (
        _time_and_memory(write_plain_book(scratch / f"growth{n}", n * CHAPTERS)) for n in (1, 10)
    )
    work = "Every edition of the plain book, then of one ten times as long"
    yield work, f"{short:.3g} s", f"{long:.3g} s", f"{long / short:.1f}"
    yield "… peak memory", f"{small:.2f} GB", f"{large:.2f} GB", ""


def main(names: list[str]) -> None:
    for folder in (*site.getsitepackages(), CHECKOUT / "lib"):
        compileall.compile_dir(folder, quiet=2)
    os.environ["PATH"] = f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"  # stock's kernel is `python`
    print("| Work | Baseline | regbook | Ratio |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        for measure in (plain, book, pdf, preview, weight, growth):
            for cells in measure(Path(scratch)) if measure.__name__ in names or not names else ():
                print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])

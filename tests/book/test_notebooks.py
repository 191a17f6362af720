"""The notebooks, as a student gets them."""

import json
import re
import sys
import venv
import zipfile
from concurrent.futures import ThreadPoolExecutor

import nbformat
import pytest

from courses import CHAPTERS, CHECKOUT, SCRIPTS, run


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_notebook_is_clean(book, chapter):
    notebook = nbformat.read(book.site / f"{chapter}.ipynb", as_version=4)
    nbformat.validate(notebook)
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert not re.search(r"\{[a-z:]+\}`|:::|```\{|^\(.*\)=$|[\ue000-\uf8ff]", prose, re.MULTILINE)
    article = book.article(chapter)
    assert article.xpath("//section/p/span[@class='value numeric']")[0].text.strip("$") in prose
    empty = [cell for cell in notebook.cells if cell.cell_type == "code" and not cell.source]
    assert len(empty) == len(article.find_class("exercise"))
    assert "Solution to" not in prose


@pytest.mark.slow
def test_each_runs_to_its_end_with_only_the_zips_requirements(book, tmp_path):
    with zipfile.ZipFile(book.site / "notebooks.zip") as bundle:
        bundle.extractall(tmp_path)
    folder, python = tmp_path / "notebooks", tmp_path / "env" / SCRIPTS.name / "python"
    venv.create(tmp_path / "env")
    pins = tmp_path / "pins.txt"
    pins.write_text((CHECKOUT / "requirements.txt").read_text().replace("-e .\n", ""))
    pip = (sys.executable, "-m", "pip", "--python", python)
    installed = run(*pip, "install", "-r", folder / "requirements.txt", "-c", pins)
    assert installed.returncode == 0, installed.stderr
    assert "No module named 'sphinx'" in run(python, "-c", "import sphinx").stderr

    kernel = tmp_path / "kernels" / "student"
    kernel.mkdir(parents=True)
    argv = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    (kernel / "kernel.json").write_text(json.dumps({"argv": argv, "language": "python"}))

    def execute(notebook):
        settings = {"JUPYTER_PATH": str(tmp_path), "OPENBLAS_NUM_THREADS": "1"}
        return run(SCRIPTS / "jupyter-execute", "--kernel_name=student", notebook, env=settings)

    notebooks = sorted(folder.glob("*.ipynb"))
    assert len(notebooks) >= len(CHAPTERS)
    with ThreadPoolExecutor(2) as pool:
        runs = dict(zip(notebooks, pool.map(execute, notebooks), strict=True))
    assert {file.name: done.stderr[-600:] for file, done in runs.items() if done.returncode} == {}

"""Writing the notebooks, and the zip that holds them with their data and helpers."""

import json
import re
from collections.abc import Iterator
from importlib.metadata import requires
from pathlib import Path

import regbook
from regbook.data.catalogue import CATALOGUE, read_catalogue
from regbook.publish.archive import files_under, write_zip
from regbook.publish.book import Book, Download
from regbook.publish.notebooks.notebook import notebook
from regbook.shipped import book_folder

BUNDLE = "notebooks.zip"
# Of regbook's dependencies, those that a chapter and the helpers need.
STUDENT_PACKAGES = (
    "chardet",
    "ipykernel",
    "linearmodels",
    "matplotlib",
    "numpy",
    "pandas",
    "python-calamine",
    "pyyaml",
    "scikit-learn",
    "scipy",
    "statsmodels",
)
_README = """\
Unzip this folder and keep its parts together: the notebooks read data/ and import regbook/.
With Python 3.15 or later, in this folder:

    python -m pip install -r requirements.txt jupyterlab
    python -m jupyterlab
"""


def downloads(book: Book) -> list[Download]:
    links = [
        Download("Notebook", f"{name}.ipynb", name)
        for name, page in book.pages.items()
        if page.cells
    ]
    uses_helpers = any(
        "regbook" in cell.code for page in book.pages.values() for cell in page.cells
    )
    return [*links, Download("Notebooks and data, zipped", BUNDLE)] if uses_helpers else links


def write(book: Book, workspace: Path) -> None:
    site = workspace / "html"
    bundled, code = {}, []
    for article in book.in_order():
        name, page = article.entry.docname, book.pages.get(article.entry.docname)
        if page and page.cells:
            content = notebook(article, page, site)
            code += [cell["source"] for cell in content["cells"] if cell["cell_type"] == "code"]
            text = json.dumps(content, indent=1, ensure_ascii=False).encode()
            (site / f"{name}.ipynb").write_bytes(text)
            prefix = (
                f"{article.number.zfill(2)}-{Path(name).name}"
                if article.number
                else name.replace("/", "-")
            )
            bundled[f"{prefix}.ipynb"] = text
    if any(download.path == BUNDLE for download in book.downloads):
        package = Path(regbook.__file__).parent
        bundled |= files_under(package, "regbook", leave_out=("publish", "starter"))
        bundled |= dict(_data_files(book.project.root, "\n".join(code)))
        bundled |= {"requirements.txt": _requirements().encode(), "README.txt": _README.encode()}
        write_zip(
            site / BUNDLE, {f"notebooks/{name}": content for name, content in bundled.items()}
        )


def _data_files(root: Path, code: str) -> Iterator[tuple[str, bytes]]:
    """What the catalogue lists or a notebook names. Anything else in data/ stays private."""
    folder = root / "data"
    if not (folder / CATALOGUE).is_file():
        folder = book_folder() / "data"
    listed = {folder / CATALOGUE, *(data_set.path for data_set in read_catalogue(folder).values())}
    named = {
        file
        for file in (root / "data").rglob("*")
        if re.search(rf"[\"'/]{re.escape(file.name)}[\"']", code)
    }
    for file in sorted(listed | named):
        base = folder if file in listed else root / "data"
        if file.is_file() and ".." not in file.parts and file.is_relative_to(base):
            yield f"data/{file.relative_to(base).as_posix()}", file.read_bytes()


def _requirements() -> str:
    lines = requires("regbook") or []
    return "".join(f"{line}\n" for line in lines if re.split("[<>=;]", line)[0] in STUDENT_PACKAGES)

"""Writing the notebooks, and the zip that holds them with their data and helpers."""

import json
import re
from importlib.metadata import requires
from pathlib import Path

import yaml

import regbook
from regbook.data.catalogue import CATALOGUE
from regbook.data.errors import DataError
from regbook.publish.articles.article import Site
from regbook.publish.audience.book import Book, Download
from regbook.publish.audience.data import public_data
from regbook.publish.messages.problems import BookError
from regbook.publish.output.archive import files_under, write_zip
lazy from regbook.publish.editions.notebooks.notebook import notebook

BUNDLE = "notebooks.zip"
# Of regbook's dependencies, those that a chapter and the helpers need.
STUDENT_PACKAGES = (
    "chardet",
    "cycler",
    "ipykernel",
    "ipython",
    "linearmodels",
    "matplotlib",
    "numpy",
    "pandas",
    "patsy",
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
    pages = [page for page in book.pages.values() if any(cell.code for cell in page.cells)]
    links = [Download("Notebook", f"{page.docname}.ipynb", page.docname) for page in pages]
    if any(page.imports_regbook for page in pages):
        links.append(Download("Notebooks and data, zipped", BUNDLE))
    return links


def write(site: Site) -> None:
    bundled, wanted = {}, {download.path for download in site.book.downloads}
    for article in site.articles:
        name = article.entry.docname
        if f"{name}.ipynb" in wanted:
            content = notebook(article, site.book.pages[name], site.folder)
            text = json.dumps(content, indent=1, ensure_ascii=False).encode()
            (site.folder / f"{name}.ipynb").write_bytes(text)
            numbered = f"{article.number.zfill(2)}-{Path(name).name}"
            bundled[f"{numbered if article.number else name.replace('/', '-')}.ipynb"] = text
    if BUNDLE in wanted:
        package = Path(regbook.__file__).parent
        bundled |= files_under(package, "regbook", leave_out=("publish", "starter"))
        bundled |= {f"data/{name}": content for name, content in _data(site).items()}
        bundled |= {"requirements.txt": _requirements().encode(), "README.txt": _README.encode()}
        write_zip(site.folder / BUNDLE, {f"notebooks/{name}": bundled[name] for name in bundled})


def _data(site: Site) -> dict[str, bytes]:
    try:
        data = public_data(site.book)
    except DataError as error:
        raise BookError.at("", str(error)) from error
    for docname, line, name in data.outside:
        message = f"{name} leads out of data/, so it is not in {BUNDLE}; to publish it, copy it in"
        site.findings.note(docname, line, message)
    # Written anew, so that neither another set's entry nor a comment comes along.
    entries = yaml.load(data.catalogue.read_bytes(), yaml.CBaseLoader)
    published = {used.data_set.name: entries[used.data_set.name] for used in data.sets if used.file}
    catalogue = yaml.dump(published, Dumper=yaml.CSafeDumper, sort_keys=False, allow_unicode=True)
    files = {name: path.read_bytes() for name, path in data.files.items()}
    return files | {CATALOGUE: catalogue.encode()}


def _requirements() -> str:
    lines = requires("regbook") or []
    return "".join(f"{line}\n" for line in lines if re.split("[<>=;]", line)[0] in STUDENT_PACKAGES)

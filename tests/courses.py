"""Books made for one test, and built through the command line as a user builds them."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
import zipfile
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

import lxml.html
import psutil
import pypdf
import yaml

CHECKOUT = Path(__file__).parents[1]
SCRIPTS = Path(sys.executable).parent
ALL_CHECKS = {"checks": ["typed_numbers", "alt_text", "warnings"]}


def cell(code, **options):
    head = "".join(f":{name}: {value}\n" for name, value in options.items())
    return f"\n```{{code-cell}}\n{head}{dedent(code).strip()}\n```\n\n"


def text_of(element):
    return " ".join(element.text_content().split())


def pdf_text(path):
    return " ".join(" ".join(page.extract_text() for page in pypdf.PdfReader(path).pages).split())


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def published(site):
    """Every byte that a reader can get: the files, what the zips hold, and the PDFs' text."""
    files = files_in(site)
    for archive in site.rglob("*.zip"):
        with zipfile.ZipFile(archive) as bundle:
            files |= {name: bundle.read(name) for name in bundle.namelist()}
    return files | {
        f"text of {name}": pdf_text(site / name).encode() for name in files if name.endswith(".pdf")
    }


def holders(files, words):
    return sorted(
        name for name, content in files.items() if words.encode() in name.encode() + content
    )


def messages(printed, file):
    """What a build said of one file, each message with its further lines."""
    return [each for each in re.split(r"\n(?! )", printed) if each.startswith(f"{file}:")]


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return found


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def run(*command, env=None, **options):
    return subprocess.run(
        list(map(str, command)),
        capture_output=True,
        text=True,
        env={**os.environ, **(env or {})},
        **options,
    )


@dataclass(frozen=True)
class Course:
    root: Path

    @classmethod
    def of(cls, root, pages, regbook=None, **config):
        """A book whose chapters are `pages`, by name. Each gets its name as its title."""
        course = cls(root)
        course.write("index.md", "# Front\n")
        for name, text in pages.items():
            course.write(f"{name}.md", text if text.startswith("---") else f"# {name}\n{text}")
        chapters = [{"file": name} for name in pages]
        toc = {"format": "jb-book", "root": "index", "options": {"numbered": True}}
        course.write("_toc.yml", yaml.safe_dump({**toc, "chapters": chapters}))
        course.write(
            "_config.yml", yaml.safe_dump({"title": "Notes", "regbook": regbook, **config})
        )
        return course

    @classmethod
    def of_this_book(cls, root):
        for folder in ("book", "data", "reference"):
            shutil.copytree(CHECKOUT / folder, root / folder)
        for file in ("_config.yml", "_toc.yml"):
            shutil.copy(CHECKOUT / file, root)
        return cls(root)

    @property
    def site(self):
        return self.root / "_build" / "html"

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, encoding="utf-8")

    def edit(self, name, old, new):
        text = (self.root / name).read_text(encoding="utf-8")
        assert old in text
        self.write(name, text.replace(old, new))

    def keep_only(self, *pages):
        chapters = [{"file": page} for page in pages]
        toc = {"format": "jb-book", "root": "book/index", "options": {"numbered": True}}
        self.write("_toc.yml", yaml.safe_dump({**toc, "chapters": chapters}))

    def attempt(self, *editions, env=None):
        """Build the site and the named editions; "all" makes every one."""
        only = [] if "all" in editions else [f"--only={name}" for name in ("site", *editions)]
        return run(SCRIPTS / "regbook", "build", self.root, *only, env=env)

    def build(self, *editions, env=None):
        done = self.attempt(*editions, env=env)
        assert done.returncode == 0, done.stderr
        return done

    def errors(self, *editions):
        """What a build that must fail tells its author."""
        done = self.attempt(*editions)
        assert done.returncode == 1, done.stdout
        assert "Traceback" not in done.stderr, done.stderr
        return done.stderr

    def start(self, command, *arguments):
        return subprocess.Popen(
            [SCRIPTS / "regbook", command, self.root, *arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def article(self, name):
        return lxml.html.parse(self.site / f"{name}.html").find(".//article")

    def text(self, name):
        return text_of(self.article(name))

    def notebook(self, name):
        """Its code cells, and its prose."""
        cells = json.loads((self.site / f"{name}.ipynb").read_bytes())["cells"]
        code = [each["source"] for each in cells if each["cell_type"] == "code"]
        return code, "\n".join(each["source"] for each in cells if each["cell_type"] != "code")

    def address(self, name):
        return (self.site / f"{name}.html").as_uri()


def _listed_pages():
    toc = yaml.safe_load((CHECKOUT / "_toc.yml").read_text(encoding="utf-8"))
    pages = [(part, chapter["file"]) for part in toc["parts"] for chapter in part["chapters"]]
    chapters = [page for part, page in pages if part.get("numbered")]
    return chapters, [toc["root"], *(page for _, page in pages)]


CHAPTERS, PAGES = _listed_pages()  # of this book

"""Markers planted in the private places of generated books are in no published byte."""

import json
import random
import string

import pytest
from nbformat import v4

from courses import Course, cell, holders, pdf_text, published

SETUP = """
import ipywidgets as w, matplotlib.pyplot as plt, pandas as pd, regbook as rb
from IPython.display import HTML, Markdown
from myst_nb import glue
plt.rcParams["svg.fonttype"] = "none"
%config InlineBackend.figure_formats = ["svg"]
shared, handle = w.Output(), display("Nothing yet", display_id=True)
shared
"""


class Planter:
    """Writes a book. Each private place gets a marker of its own."""

    def __init__(self, root, seed):
        self.course, self.random = Course(root), random.Random(seed)
        self.secrets, self.catalogue, self.works = {}, {}, []

    def secret(self, place):
        marker = "zq" + "".join(self.random.choices(string.ascii_lowercase[6:], k=9))
        self.secrets[marker] = place
        return marker

    def file(self, name, text):
        self.course.write(name, text)
        return name

    def data_set(self, place):
        name = self.secret(f"the name of a set in {place}")
        self.file(f"data/{name}.csv", f"x,word\n1,{self.secret(f'a set in {place}')}\n")
        self.catalogue[name] = {"title": name, "columns": {"word": {"text": True}}}
        return name

    def prose(self, place):
        """Things that Sphinx would copy, list or index, or move elsewhere on the page."""

        def mark(what):
            return self.secret(f"{what} in {place}")

        work, note, link = mark("a citation"), mark("a footnote's name"), mark("a link's name")
        self.works.append(
            f"@book{{{work}, author={{{work}}}, title={{T}}, year=1990, publisher={{P}}}}"
        )
        svg = f'<svg xmlns="http://www.w3.org/2000/svg"><text>{mark("a picture")}</text></svg>'
        return [
            f"Words {mark('prose')}, and $\\text{{{mark('maths')}}}$.",
            f"({mark('a label')})=\n## {mark('a heading')}",
            f"See {{cite}}`{work}` and [^{note}].\n\n[^{note}]: {mark('a footnote')}",
            f"[Here][{link}]\n\n[{link}]: https://example.org/{link}",
            f"{{download}}`It <{self.file(mark('a file') + '.txt', mark('a download'))}>`",
            f"![{mark('alt text')}]({self.file(mark('a file') + '.svg', svg)})",
            f'<img src="{self.file(mark("a file") + ".svg", svg)}"> <!-- {mark("a comment")} -->',
            f"{{index}}`{mark('an index entry')}`, {{eval}}`'{mark('a value')}'`",
            f":::{{slide}} {mark('a slide')}\nOn a slide.\n:::",
            f"```{{glossary}}\n{mark('a term')}\n  Its meaning.\n```",
            f"```{{prf:theorem}}\n:label: {mark('a theorem')}\nIt holds.\n```",
            f"Load `rb.load('{self.data_set(place)}')`.",
        ]

    def code(self, place):
        def mark(what):
            return self.secret(f"{what} in {place}")

        return [
            f"print('{mark('printed text')}')",
            f"plt.title('{mark('a figure')}');",
            f"HTML('</div></details><b>{mark('HTML')}</b>')",
            f"Markdown('# {mark('Markdown')}')",
            f"w.Label('{mark('a widget')}')",
            f"with shared: print('{mark('an earlier widget')}')",
            f"handle.update('{mark('an earlier display')}')",
            f"glue('{mark('a key')}', '{mark('glue')}', display=False)",
            f"rb.load('{self.data_set(place)}')",
            f"open('{self.file('data/' + mark('a file') + '.txt', mark('a file read'))}').read()",
        ]

    def content(self, place):
        parts = self.prose(place) + [cell(code) for code in self.code(place)]
        return "\n\n".join(self.random.sample(parts, len(parts)))

    def solution(self, label, place):
        text, form = self.content(place), self.random.choice(["colons", "ticks", "gated"])
        if form == "gated":
            return f"```{{solution-start}} {label}\n```\n\n{text}\n\n```{{solution-end}}\n```"
        fence = ":::::" if form == "colons" else "`````"
        box = f"{fence}{{solution}} {label}\n{text}\n{fence}"
        return self.random.choice(
            [
                box,
                f"::::::::{{tab-set}}\n:::::::{{tab-item}} A\n{box}\n:::::::\n::::::::",
                "- An item.\n\n  " + box.replace("\n", "\n  "),
                "> " + box.replace("\n", "\n> "),
            ]
        )

    def write(self):
        def exercise(label):
            return f":::{{exercise}}\n:label: {label}\nDo {label}.\n:::"

        def removed(tag):
            return [cell(code, tags=f"[{tag}]") for code in self.code(f"a cell tagged {tag}")]

        question = (
            f":::{{question}}\nWhich?\n\n- [x] This | {self.secret('a reason')}[^why]\n"
            f"- [ ] That | No.\n:::\n\n[^why]: {self.secret('the footnote of a reason')}"
        )
        closed = [self.solution("ex-a", "its chapter"), question, *map(exercise, ["ex-a", "ex-b"])]
        closed += map(exercise, ["ex-c", "ex-d", "ex-e"])
        closed.append(f"<!--\n:::{{solution}} ex-a\n{self.secret('a comment')}\n:::\n-->")
        included = f":::{{solution}} ex-c\n{self.secret('an included file')}\n:::\n"
        elsewhere = [
            self.solution("ex-b", "another page"),
            f"```{{include}} {self.file('part.txt', included)}\n```",
            f"```{{eval-rst}}\n.. solution:: ex-d\n\n   {self.secret('reStructuredText')}\n```",
            *removed(self.random.choice(["remove-cell", "remove_cell"])),
            cell(f"1 + 1  # {self.secret('removed input')}", tags="[remove-input]"),
            cell(f"2  # {self.secret('by a setting')}", mystnb="{remove_code_source: true}"),
            f'+++ {{"tags": ["remove-cell"]}}\n\n{self.secret("removed prose")}\n\n+++',
            cell("rb.load('data/open/marks.csv')"),
            "```{data-cards}\n```",
        ]
        self.file("data/open/marks.csv", "x\n1\n")
        self.file("data/closed/marks.csv", self.secret("a file of the same name"))
        self.data_set("no page")
        teaching = self.secret("the name of the instructor's page")
        pages = {
            name: cell(SETUP) + "\n\n".join(self.random.sample(parts, len(parts)))
            for name, parts in {"closed": closed, "elsewhere": elsewhere}.items()
        }
        pages |= {teaching: cell(SETUP) + self.content("the instructor's page"), "lab": ""}
        order = self.random.sample(list(pages), len(pages))
        Course.of(
            self.course.root,
            {name: pages[name] for name in order},
            {"withhold_solutions": ["closed"], "instructor_only": [teaching]},
            bibtex_bibfiles=["works.bib"],
            sphinx={"extra_extensions": ["sphinx_proof"]},
        )
        self.write_notebook()
        self.file("index.md", "# Front\n\n```{tableofcontents}\n```\n\n```{bibliography}\n```")
        self.file("works.bib", "\n".join(self.works))
        self.file(
            "data/catalogue.yml", f"# {self.secret('a comment')}\n{json.dumps(self.catalogue)}"
        )

    def write_notebook(self):
        cells = [
            v4.new_markdown_cell("# Lab\n\nOr {download}`download it <lab.ipynb>`."),
            v4.new_code_cell(SETUP),
            v4.new_markdown_cell("```{solution-start} ex-e\n```"),
            *map(v4.new_code_cell, self.code("a notebook")),
            *map(v4.new_markdown_cell, self.prose("a notebook")),
            v4.new_markdown_cell("```{solution-end}\n```\n\nThe lab ends."),
        ]
        (self.course.root / "lab.md").unlink()
        self.file("lab.ipynb", v4.writes(v4.new_notebook(cells=cells)))


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
def test_no_marker_is_published_and_the_instructor_gets_the_prose(tmp_path, seed):
    planter = Planter(tmp_path, seed)
    planter.write()
    course = planter.course
    course.build("all")
    files = published(course.site)
    leaks = {place: holders(files, marker) for marker, place in planter.secrets.items()}
    assert len(planter.secrets) > 100
    assert {place: found for place, found in leaks.items() if found} == {}

    # The search would have found them: it finds what is public, in every edition.
    found = set(holders(files, "The lab ends"))
    assert {"lab.html", "searchindex.js", "text of book.pdf", "lab.ipynb"} <= found
    assert "notebooks/data/open/marks.csv" in files
    private = "".join(
        pdf_text(tmp_path / "_build" / f) for f in ("solutions.pdf", "instructor.pdf")
    )
    for marker, place in planter.secrets.items():
        if place.startswith(("prose", "printed text in its", "a reason", "an included", "reStr")):
            assert marker in private.replace(" ", "").replace("-", "").replace("\xad", ""), place

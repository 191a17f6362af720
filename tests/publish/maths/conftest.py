import io
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import matplotlib
import pytest
import typst
from lxml import html
from pypdf import PdfReader

import regbook
from regbook.publish.maths.mathml import MathReader
from regbook.publish.maths.speech import spoken
from regbook.publish.maths.tex import display_tex
from regbook.publish.maths.typst import to_typst
from regbook.publish.typst_source import string

PACKAGE = Path(regbook.__file__).parent
PAGE = """
#set document(title: "Formulas")
#set page(width: 420pt, height: auto, margin: (x: 0pt, y: 10pt))
#set text(size: 11pt)
#show math.equation: set text(font: ("Libertinus Math", "New Computer Modern Math"))
"""


@dataclass(frozen=True)
class Run:
    text: str
    x: float
    y: float
    size: float


class Printed:
    def __init__(self, pdf):
        self._reader = PdfReader(io.BytesIO(pdf))
        page = self._reader.pages[0]
        self._operations = page.get_contents().operations
        self.runs = []
        page.extract_text(visitor_text=self._note)

    def _note(self, text, page_matrix, text_matrix, font, size):
        if text.strip():
            x = page_matrix[4] + text_matrix[4] * page_matrix[0]
            y = page_matrix[5] + text_matrix[5] * page_matrix[3]
            self.runs.append(Run(unicodedata.normalize("NFKC", text).strip(), x, y, size))

    @property
    def text(self):
        return "".join("".join(run.text for run in self.runs).split())

    def at(self, text):
        return next(run for run in self.runs if text in run.text)

    def rules(self):
        """The paths that are stroked or filled."""
        return sum(name in (b"S", b"f") for _, name in self._operations)

    def formula_tags(self):
        def count(node):
            node = node.get_object()
            if isinstance(node, list):
                return sum(map(count, node))
            if not isinstance(node, dict):
                return 0
            return (node.get("/S") == "/Formula") + (count(node["/K"]) if "/K" in node else 0)

        return count(self._reader.root_object["/StructTreeRoot"])


@pytest.fixture(scope="session")
def read():
    def element(tex, macros=None, *, display=True):
        tex = display_tex(tex) if display else tex
        return html.fragment_fromstring(MathReader(macros or {}).mathml(tex, display=display))

    return element


@pytest.fixture(scope="session")
def printed(read):
    folders = {font.parent for font in PACKAGE.rglob("*.[ot]tf")}
    folders.add(Path(matplotlib.get_data_path(), "fonts", "ttf"))
    fonts = typst.Fonts(include_system_fonts=False, font_paths=sorted(folders))
    template = next(PACKAGE.rglob("formulas.typ")).read_text(encoding="utf-8")

    def typeset(tex, number="", *, display=True):
        formula = read(tex, display=display)
        arguments = f"{string(spoken(formula) or 'blank')}, ${to_typst(formula)}$"
        call = f'#displayed({arguments}, "{number}", [])' if display else f"#formula({arguments})"
        compiler = typst.Compiler((template + PAGE + call).encode(), font_paths=fonts)
        return Printed(compiler.compile(pdf_standards=["ua-1"]))

    return typeset

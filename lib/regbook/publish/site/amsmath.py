"""Equations numbered and cited as in LaTeX, with `\\label`, `\\tag` and `\\eqref`."""

from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform

from regbook.publish.maths.tex import LABEL, REFERENCE, TAG, numbered_rows


class LatexNumbering(SphinxTransform):
    default_priority = 205  # before Sphinx links targets to their equations

    def apply(self, **kwargs: Any) -> None:
        for block in list(self.document.findall(nodes.math_block)):
            rows = numbered_rows(block.astext())
            if "amsmath" in block["classes"] and block.get("label"):
                self._forget_label(block)  # MyST's is random
                self._replace(block, rows, numbered=True)
            elif not block.get("label") and (len(rows) > 1 or LABEL.search(rows[0])):
                self._replace(block, rows, numbered=False)
        for formula in list(self.document.findall(nodes.math)):
            if cited := REFERENCE.fullmatch(formula.astext().strip()):
                formula.replace_self(self._reference(cited[1], formula))
        for text in list(self.document.findall(nodes.Text)):
            if isinstance(text.parent, nodes.paragraph) and REFERENCE.search(text):
                pieces: list[Any] = REFERENCE.split(text)
                pieces[::2] = map(nodes.Text, pieces[::2])
                pieces[1::2] = [self._reference(label, text.parent) for label in pieces[1::2]]
                text.parent.replace(text, pieces)

    def _forget_label(self, block: nodes.math_block) -> None:
        del self.env.domaindata["math"]["objects"][block["label"]]
        block.parent.remove(block.parent[block.parent.index(block) - 1])

    def _replace(self, block: nodes.math_block, rows: list[str], *, numbered: bool) -> None:
        equations = []
        for row in rows:
            equation = nodes.math_block(row, row, nowrap=True, number=None)
            equation.source, equation.line = block.source, block.line
            label = LABEL.search(row)
            # Sphinx cannot cite a tag, so a reference to a tagged row fails the build.
            if (label or numbered) and not TAG.search(row):
                serial = f"{self.env.docname}-{self.env.new_serialno('amsmath')}"
                self._number(equation, label[1] if label else serial)
            equations.append(equation)
        block.parent.replace(block, equations)

    def _number(self, equation: nodes.math_block, label: str) -> None:
        domain: Any = self.env.get_domain("math")
        domain.note_equation(self.env.docname, label, location=equation)
        equation["label"], equation["docname"] = label, self.env.docname
        equation["number"] = domain.get_equation_number_for(label)
        equation["ids"] = [nodes.make_id(f"equation-{label}")]

    def _reference(self, label: str, place: nodes.Element) -> addnodes.pending_xref:
        reference = addnodes.pending_xref(
            "",
            nodes.literal("", label),
            refdomain="math",
            reftype="eq",
            reftarget=label,
            refdoc=self.env.docname,
            refwarn=True,
        )
        reference.source, reference.line = place.source, place.line
        return reference


def setup(app: Sphinx) -> None:
    app.add_transform(LatexNumbering)

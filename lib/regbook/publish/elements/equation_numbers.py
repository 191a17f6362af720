"""Equations numbered and cited as in LaTeX, with `\\label`, `\\tag` and `\\eqref`."""

from typing import Any

from docutils import nodes
from sphinx import addnodes

from regbook.publish.maths.tex import LABEL, REFERENCE, TAG, numbered_rows
from regbook.publish.site.context import Tree
from regbook.publish.site.upstream import forget_equation


def number_as_latex_does(tree: Tree) -> None:
    for block in tree.all(nodes.math_block):
        rows = numbered_rows(block.astext())
        if "amsmath" in block["classes"] and block.get("label"):
            forget_equation(tree.env, block["label"])  # MyST's label is random
            block.parent.remove(block.parent[block.parent.index(block) - 1])
            _replace(tree, block, rows, numbered=True)
        elif not block.get("label") and (len(rows) > 1 or LABEL.search(rows[0])):
            _replace(tree, block, rows, numbered=False)
    for formula in tree.all(nodes.math):
        if cited := REFERENCE.fullmatch(formula.astext().strip()):
            formula.replace_self(_reference(tree, cited[1], formula))
    for text in tree.all(nodes.Text):
        if isinstance(text.parent, nodes.paragraph) and REFERENCE.search(text):
            pieces: list[Any] = REFERENCE.split(text)
            pieces[::2] = map(nodes.Text, pieces[::2])
            pieces[1::2] = [_reference(tree, label, text.parent) for label in pieces[1::2]]
            text.parent.replace(text, pieces)


def _replace(tree: Tree, block: nodes.math_block, rows: list[str], *, numbered: bool) -> None:
    equations = []
    for row in rows:
        equation = nodes.math_block(row, row, nowrap=True, number=None)
        equation.source, equation.line = block.source, block.line
        label = LABEL.search(row)
        # Sphinx cannot cite a tag, so a reference to a tagged row is a dead one.
        if (label or numbered) and not TAG.search(row):
            serial = f"{tree.docname}-{tree.env.new_serialno('amsmath')}"
            _number(tree, equation, label[1] if label else serial)
        equations.append(equation)
    block.parent.replace(block, equations)


def _number(tree: Tree, equation: nodes.math_block, label: str) -> None:
    domain: Any = tree.env.get_domain("math")
    domain.note_equation(tree.docname, label, location=equation)
    equation["label"], equation["docname"] = label, tree.docname
    equation["number"] = domain.get_equation_number_for(label)
    equation["ids"] = [nodes.make_id(f"equation-{label}")]


def _reference(tree: Tree, label: str, place: nodes.Element) -> addnodes.pending_xref:
    reference = addnodes.pending_xref(
        "",
        nodes.literal("", label),
        refdomain="math",
        reftype="eq",
        reftarget=label,
        refdoc=tree.docname,
        refwarn=True,
    )
    reference.source, reference.line = place.source, place.line
    return reference

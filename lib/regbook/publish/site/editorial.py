"""The checks that `regbook.checks` switches on: no typed result, and no figure without alt text."""

from collections.abc import Iterator

from docutils import nodes
from sphinx import addnodes

from regbook.publish.articles.parts import Part
from regbook.publish.site.context import Tree
from regbook.publish.source import typed_numbers

_NOT_PROSE = (
    nodes.literal,
    nodes.literal_block,
    nodes.comment,
    nodes.raw,
    nodes.label,
    nodes.footnote_reference,
    nodes.citation,
    nodes.docinfo,
    nodes.system_message,
    addnodes.pending_xref,
)
# Text that the build wrote, from the data or from the catalogue.
_COMPUTED_CLASSES = {Part.CELL, Part.EXPLORER, Part.GENERATED}
_SHORTEST_ALT = 3  # words


def check(tree: Tree) -> None:
    checks = tree.book.project.settings.checks
    if "typed_numbers" in checks:
        for node, number in _typed(tree.document):
            advice = "compute it with {eval}, or mark it with {given} if it is not a result"
            tree.report("error", node, f'"{number}" is typed: {advice}', number)
    if "alt_text" in checks:
        for image in tree.all(nodes.image):
            if len(image.get("alt", "").split()) < _SHORTEST_ALT:
                tree.report("error", image, "this figure needs alt text that says what it shows")


def _typed(node: nodes.Node) -> Iterator[tuple[nodes.Node, str]]:
    if isinstance(node, nodes.Text):
        is_address = isinstance(node.parent, nodes.reference) and "://" in node
        yield from ((node.parent, n) for n in typed_numbers.in_prose(node) if not is_address)
    elif isinstance(node, nodes.math | nodes.math_block):
        yield from ((node, number) for number in typed_numbers.in_maths(node.astext()))
    elif isinstance(node, nodes.Element) and not isinstance(node, _NOT_PROSE):
        is_computed = _COMPUTED_CLASSES & set(node["classes"]) or "nb_element" in node
        if is_computed or isinstance(node, nodes.image):
            for image in node.findall(nodes.image):
                yield from ((image, n) for n in typed_numbers.in_prose(image.get("alt", "")))
        else:
            for child in node.children:
                yield from _typed(child)

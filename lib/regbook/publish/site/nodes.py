"""A node that becomes one HTML element, for the structures that docutils has no name for."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator


class html_element(nodes.General, nodes.Element):
    pass


def element(tag: str, class_: str, *children: nodes.Node, **data: str) -> html_element:
    """`<tag class="…" data-…="…">` around `children`."""
    return html_element("", *children, tag=tag, classes=class_.split(), data=data)


def _visit(translator: HTML5Translator, node: html_element) -> None:
    attributes = {f"data-{name}": value for name, value in node["data"].items()}
    translator.body.append(translator.starttag(node, node["tag"], "", **attributes))


def _depart(translator: HTML5Translator, node: html_element) -> None:
    translator.body.append(f"</{node['tag']}>")


def _pass(translator: nodes.NodeVisitor, node: html_element) -> None:
    """Other builders show the content alone."""


def install(app: Sphinx, _: object) -> None:
    app.add_node(html_element, html=(_visit, _depart), latex=(_pass, _pass), text=(_pass, _pass))

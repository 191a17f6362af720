"""Markup that Sphinx would drop or stumble over. The reader gets what the author wrote."""

from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives, languages, roles
from docutils.utils import new_document
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxRole

from regbook.publish.site.context import BookDirective, Build, Mistake, Tree
from regbook.publish.source.model import Page

_HANDLED_BEFORE_SPHINX = {"eval-rst", "raw-cell", "eval", "eval:figure"}
_MAY_BE_SECRET = "; it may hold what is withheld, so it must be mended"


class _AnyOption(dict[str, object]):
    def __missing__(self, name: str) -> object:
        return directives.unchanged

    def __bool__(self) -> bool:
        return True


class _Unknown(BookDirective):
    optional_arguments = 1
    final_argument_whitespace = True
    has_content = True
    option_spec: ClassVar = _AnyOption()  # type: ignore[assignment]

    def make(self) -> list[nodes.Node]:
        unknown = f"there is no directive {{{self.name}}}"
        if self.build.book.project.has_secrets:
            raise Mistake(unknown + _MAY_BE_SECRET)
        self.report("warning", f"{unknown}, so the page shows its source")
        options = (f":{name}: {value}" for name, value in self.options.items())
        lines = [" ".join([f"{{{self.name}}}", *self.arguments]), *options]
        if "{code-cell}" not in self.block_text:
            return [_as_source("\n".join([*lines, *self.content]))]
        return [_as_source("\n".join(lines)), *self.parse_content_to_nodes()]


class _UnknownRole(SphinxRole):
    def __init__(self, build: Build) -> None:
        self._findings = build.findings

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        role = f"{{{self.name}}}"
        message = f"there is no role {role}, so the page shows its source"
        self._findings.warning(self.env.docname, self.lineno, message, role)
        return [nodes.literal("", f"{role}`{self.text}`")], []


def stand_in_for_the_unknown(app: Sphinx, build: Build, page: Page) -> None:
    scratch, english = new_document(""), languages.get_language("en")
    for name in sorted({box.name for box in page.boxes} - _HANDLED_BEFORE_SPHINX):
        if directives.directive(name, english, scratch)[0] is None:
            app.add_directive(name, _Unknown.of(build))
    for name in sorted(page.roles):
        if roles.role(name, english, 0, scratch.reporter)[0] is None:
            app.add_role(name, _UnknownRole(build))


def show_what_failed(tree: Tree) -> None:
    """docutils keeps a failed directive's content only inside its message, which Sphinx drops."""
    for message in tree.all(nodes.system_message):
        for content in [child for child in message if isinstance(child, nodes.literal_block)]:
            if tree.book.project.has_secrets:
                cause = f"this box cannot be read{_MAY_BE_SECRET}"
                tree.build.findings.error(tree.docname, message.get("line"), cause)
            elif content.astext().strip() and not isinstance(message.parent, nodes.TextElement):
                message.parent.insert(message.parent.index(message), _as_source(content.astext()))


def _as_source(text: str) -> nodes.literal_block:
    return nodes.literal_block(text, text, language="none")


def plain_rules(tree: Tree) -> None:
    """Markdown allows a rule anywhere, and docutils only between two paragraphs of a section."""
    for rule in tree.all(nodes.transition):
        rule.replace_self(nodes.raw("", '<hr class="docutils">', format="html"))

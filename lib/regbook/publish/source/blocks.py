"""markdown-it's reading of a page's blocks, at any depth of boxes, tabs and lists."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin

# Tables stay paragraphs, since the bar in a claim would divide a row.
_PARSER = (
    MarkdownIt("commonmark")
    .use(colon_fence_plugin)
    .use(myst_block_plugin)
    .use(dollarmath_plugin)
    .use(amsmath_plugin)
    .use(deflist_plugin)
    .use(footnote_plugin, move_to_end=False)
    .disable(["inline", "text_join"])
)
# Directives whose content is not Markdown.
_LITERAL = {"code", "code-block", "code-cell", "sourcecode", "literalinclude", "raw", "raw-cell"}
_LITERAL |= {"eval-rst", "math", "mermaid", "graphviz"}
OPTIONS = re.compile(
    r"-{3,}[ \t]*\n(?P<yaml>(?s:.*?))^-{3,}[ \t]*$\n?|(?:[ \t]*:(?!::).*\n(?:[ \t]+\S.*\n)*)*",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Block:
    token: Token
    lines: range
    outer: Block | None  # the fence that it stands in

    @property
    def is_fence(self) -> bool:
        return self.token.type in ("fence", "colon_fence")

    @property
    def is_closed(self) -> bool:
        return len(self.lines) == self.token.content.count("\n") + 2

    @cached_property
    def directive(self) -> str:
        name = next(iter(self.token.info.split()), "") if self.is_fence else ""
        return name[1:-1].lower() if name.startswith("{") and name.endswith("}") else ""

    @property
    def argument(self) -> str:
        return self.token.info.partition("}")[2].strip()

    @property
    def options(self) -> dict[str, str]:
        head = next(OPTIONS.finditer(self.token.content))[0]
        pairs = (line.strip().removeprefix(":").partition(":") for line in head.splitlines())
        return {name.strip(): value.strip(" \"'") for name, colon, value in pairs if colon}

    @property
    def holds_markdown(self) -> bool:
        if self.directive:
            return self.directive not in _LITERAL
        return self.token.type == "colon_fence"


def blocks(text: str, first_line: int, outer: Block | None = None) -> Iterator[Block]:
    """In reading order. `text` ends in a line break."""
    for token in _PARSER.parse(text):
        if token.map is not None:
            start, end = (first_line + line for line in token.map)
            block = Block(token, range(start, max(end, start + 1)), outer)
            yield block
            if block.holds_markdown:
                yield from blocks(token.content, start + 1, block)

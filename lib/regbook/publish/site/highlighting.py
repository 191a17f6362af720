"""Colouring the cells' code while the first kernels start, when a core is idle."""

from functools import cache
from typing import Any

from pygments import highlight
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.highlighting import PygmentsBridge

from regbook.publish.site.current import current_book


class _Remembering(PygmentsBridge):
    def __init__(self, highlighter: PygmentsBridge) -> None:
        vars(self).update(vars(highlighter))
        lexer, formatter = self.get_lexer("", "ipython3", force=True), self.get_formatter()
        self.cell = cache(lambda code: highlight(code, lexer, formatter))

    def highlight_block(self, source: str, lang: str, *arguments: Any, **options: Any) -> str:
        is_plain = not any(options.get(name) for name in ("opts", "linenos", "hl_lines"))
        if lang == "ipython3" and is_plain:
            return self.cell(source)
        return super().highlight_block(source, lang, *arguments, **options)


def _colour_ahead(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    builder: Any = app.builder
    if builder.format == "html":
        builder.highlighter = _Remembering(builder.highlighter)
        for page in filter(None, map(current_book.get().pages.get, docnames)):
            for cell in page.cells:
                builder.highlighter.cell(cell.code)


def setup(app: Sphinx) -> None:
    app.connect("env-before-read-docs", _colour_ahead)

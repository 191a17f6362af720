"""Maths as MathML, made at build time. Each formula keeps its TeX for the other editions."""

from html import escape
from weakref import WeakKeyDictionary

from docutils import nodes
from docutils.utils import get_source_line
from sphinx.application import Sphinx
from sphinx.util.math import get_node_equation_number
from sphinx.writers.html5 import HTML5Translator

from regbook.publish.maths.mathml import MathReader, UnreadableMaths
from regbook.publish.maths.tex import TAG, display_tex
from regbook.publish.project import nested
from regbook.publish.site.current import current_book

_READERS: WeakKeyDictionary[HTML5Translator, MathReader] = WeakKeyDictionary()


def _mathml(translator: HTML5Translator, node: nodes.Element, tex: str, *, display: bool) -> str:
    if translator not in _READERS:
        given = nested(getattr(translator.config, "mathjax3_config", None), "tex", "macros") or {}
        _READERS[translator] = MathReader(given)
    try:
        return _READERS[translator].mathml(tex, display=display)
    except UnreadableMaths as error:
        current_book.get().report(
            translator.builder.current_docname,
            get_source_line(node)[1],
            f"this formula cannot be read: {error}\n{tex}",
            quoting=error.culprit,
        )
        return escape(tex)


def _visit_inline(translator: HTML5Translator, node: nodes.math) -> None:
    tex = node.astext()
    mathml = _mathml(translator, node, tex, display=False)
    translator.body.append(f'<span class="math" data-tex="{escape(tex)}">{mathml}</span>')
    raise nodes.SkipNode


def _visit_block(translator: HTML5Translator, node: nodes.math_block) -> None:
    tex, tag = display_tex(node.astext()), TAG.search(node.astext())
    number = tag[1] if tag else node.get("number") and get_node_equation_number(translator, node)
    translator.body += [
        translator.starttag(node, "div", "", CLASS="math", **{"data-tex": tex}),
        f'<div class="formula">{_mathml(translator, node, tex, display=True)}</div>',
        f'<span class="eqno">({escape(number)})</span></div>' if number else "</div>",
    ]
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (_visit_inline, None), (_visit_block, None))  # type: ignore[arg-type]

"""Maths as MathML, made at build time. Each formula keeps its TeX for the other editions."""

from html import escape

from docutils import nodes
from docutils.utils import get_source_line
from lxml.html import HtmlElement
from sphinx.application import Sphinx
from sphinx.util.math import get_node_equation_number
from sphinx.writers.html5 import HTML5Translator

from regbook.publish.articles.markup import text_of
from regbook.publish.articles.parts import Part
from regbook.publish.elements.element import Element
from regbook.publish.maths.mathml import MathReader, UnreadableMaths
from regbook.publish.maths.tex import TAG, display_tex
from regbook.publish.project.files import nested
from regbook.publish.site.context import Build
from regbook.publish.typst_source import string
lazy from regbook.publish.editions.pdf.typesetter import Typesetter
lazy from regbook.publish.maths.speech import spoken
lazy from regbook.publish.maths.typst import UnprintableMaths, to_typst


class _Renderer:
    def __init__(self, build: Build) -> None:
        self._findings = build.findings
        self._page: tuple[HTML5Translator, MathReader] | None = None

    def inline(self, translator: HTML5Translator, node: nodes.math) -> None:
        tex = node.astext()
        mathml = self._mathml(translator, node, tex, display=False)
        span = f'<span class="{Part.FORMULA}" data-tex="{escape(tex)}">{mathml}</span>'
        translator.body.append(span)
        raise nodes.SkipNode

    def block(self, translator: HTML5Translator, node: nodes.math_block) -> None:
        tex, tag = display_tex(node.astext()), TAG.search(node.astext())
        number = (
            tag[1] if tag else node.get("number") and get_node_equation_number(translator, node)
        )
        translator.body += [
            translator.starttag(node, "div", "", CLASS=Part.FORMULA.value, **{"data-tex": tex}),
            f'<div class="formula">{self._mathml(translator, node, tex, display=True)}</div>',
            f'<span class="{Part.EQUATION_NUMBER}">({escape(number)})</span>' if number else "",
            "</div>",
        ]
        raise nodes.SkipNode

    def _mathml(
        self, translator: HTML5Translator, node: nodes.Element, tex: str, *, display: bool
    ) -> str:
        if self._page is None or self._page[0] is not translator:
            settings = getattr(translator.config, "mathjax3_config", None)
            self._page = translator, MathReader(nested(settings, "tex", "macros") or {})
        try:
            return self._page[1].mathml(tex, display=display)
        except UnreadableMaths as error:
            docname, (_, line) = translator.builder.current_docname, get_source_line(node)
            message = f"this formula cannot be read, so the page shows its source: {error}\n{tex}"
            self._findings.warning(docname, line, message, error.culprit)
            return f"<code>{escape(tex)}</code>"


def _install(app: Sphinx, build: Build) -> None:
    renderer = _Renderer(build)
    app.add_html_math_renderer("mathml", (renderer.inline, None), (renderer.block, None))  # type: ignore[arg-type]


def printed(typesetter: Typesetter, part: HtmlElement) -> str:
    """`part` is one of our formulas, or a `<math>` that the author wrote."""
    formula, tex = next(part.iter("math"), None), part.get("data-tex")
    if formula is None:
        return typesetter.by_tag(part)
    number = "".join(map(text_of, Part.EQUATION_NUMBER.within(part)))
    try:
        arguments = f"{string(spoken(formula) or 'blank')}, ${to_typst(formula)}$"
    except UnprintableMaths as error:
        source = tex or text_of(part)
        message = f"this formula cannot be printed, so the PDF shows its source: {error}\n{source}"
        typesetter.report("warning", part, message, source.strip().partition("\n")[0])
        return f"{typesetter.anchors()}#raw({string(source)}) {typesetter.text(number)}"
    if part.tag != "div":
        return f"{typesetter.anchors()}#formula({arguments})"
    return f"#displayed({arguments}, {string(number)}, [{typesetter.anchors()}])"


ELEMENT = Element(install=_install, in_print={Part.FORMULA: printed})

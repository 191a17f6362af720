"""Every element. To add one, write its module and name it here."""

from pathlib import Path

from lxml.html import HtmlElement
from sphinx.application import Sphinx

from regbook.publish.elements import (
    box,
    cell,
    data_cards,
    exercise,
    explorer,
    formula,
    furniture,
    glossary,
    output,
    question,
    r_comparison,
    slide,
    value,
)
from regbook.publish.elements.element import Forms, PrintedForms
from regbook.publish.site.context import Build

# Where two claim one piece of HTML in print, as a question and a box do, the first has it.
ELEMENTS = tuple(
    module.ELEMENT
    for module in (
        question,
        exercise,
        slide,
        explorer,
        cell,
        output,
        box,
        formula,
        value,
        glossary,
        data_cards,
        r_comparison,
        furniture,
    )
)
GATHERING = [name for element in ELEMENTS if element.gathers for name in element.directives]
ON_SITE: Forms = {part: form for each in ELEMENTS for part, form in each.on_site.items()}
IN_SEARCH: Forms = {part: form for each in ELEMENTS for part, form in each.in_search.items()}
IN_NOTEBOOK: Forms = {part: form for each in ELEMENTS for part, form in each.in_notebook.items()}
ON_SLIDES: Forms = {part: form for each in ELEMENTS for part, form in each.on_slides.items()}
IN_PRINT: PrintedForms = {part: form for each in ELEMENTS for part, form in each.in_print.items()}


def reshape(article: HtmlElement, forms: Forms) -> None:
    """One search finds every part. The forms then act in the order in which they are listed."""
    likely = " or ".join(f"contains(., '{part}')" for part in forms)
    candidates = article.xpath(f"//@class[{likely}]/parent::*")
    for part, form in forms.items():
        for found in filter(part.marks, candidates):
            form(found)


def _write_scripts_and_styles(app: Sphinx) -> None:
    static = Path(app.outdir, "_static")
    static.mkdir(parents=True, exist_ok=True)
    for suffix in (".js", ".css"):
        files = sorted(Path(__file__).parent.glob(f"*{suffix}"))
        (static / f"elements{suffix}").write_bytes(b"\n".join(map(Path.read_bytes, files)))


def install(app: Sphinx, build: Build) -> None:
    for element in ELEMENTS:
        for name, directive in element.directives.items():
            app.add_directive(name, directive.of(build), override=True)
        if element.install:
            element.install(app, build)
    app.connect("builder-inited", _write_scripts_and_styles)

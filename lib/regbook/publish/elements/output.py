"""What cells show beyond text and pictures: HTML, Markdown, JSON, widgets and Plotly's figures."""

import json
import shutil
from collections.abc import Mapping
from functools import partial
from html import escape
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from lxml.html import HtmlElement
from sphinx.application import Sphinx

from regbook.publish.articles.markup import inner_html, parse_foreign
from regbook.publish.articles.parts import Part
from regbook.publish.audience.widgets import WIDGET_STATE, WIDGET_VIEW
from regbook.publish.elements.element import Element
from regbook.publish.elements.explorer import EXPLORER_TYPE
from regbook.publish.site.context import Build
from regbook.publish.source.roles import with_prices_escaped
lazy from regbook.publish.editions.pdf.typesetter import Typesetter

_PLOTLY = "application/vnd.plotly.v1+json"
_PLOTLY_SCRIPT = "plotly.min.js"
_RICH = {"text/html", "text/latex", "text/markdown", "application/javascript", WIDGET_VIEW}
_RICH |= {"image/png", "image/jpeg", "image/gif", "image/svg+xml", EXPLORER_TYPE}


def showable(bundle: Mapping[str, Any], widgets: Mapping[str, Any]) -> dict[str, Any]:
    """The forms of one output that MyST-NB can put on a page. It warns of any other."""
    forms = dict(bundle)
    models = widgets.get(WIDGET_STATE, {}).get("state", ())
    if WIDGET_VIEW in forms and forms[WIDGET_VIEW].get("model_id") not in models:
        del forms[WIDGET_VIEW]  # saved without its state, it would be a blank
    if _PLOTLY in forms and _plotly_script():
        figure = escape(json.dumps(forms[_PLOTLY], separators=(",", ":")), quote=False)
        forms = {"text/html": f'<div class="{Part.PLOTLY}"><code hidden>{figure}</code></div>'}
    elif "text/html" in forms:
        # So that every tag is closed, and none is stray.
        forms["text/html"] = inner_html(parse_foreign(forms["text/html"]))
    if "text/markdown" in forms:
        forms["text/markdown"] = with_prices_escaped(forms["text/markdown"])
    if "application/json" in forms:
        forms["text/plain"] = json.dumps(
            forms.pop("application/json"), indent=1, ensure_ascii=False
        )
    return {mime: form for mime, form in forms.items() if mime in _RICH} or forms


def _plotly_script() -> Path | None:
    """Plotly's package holds it, so a page needs no outside request."""
    package = find_spec("plotly")
    if package is None or package.origin is None:
        return None
    script = Path(package.origin).with_name("package_data") / _PLOTLY_SCRIPT
    return script if script.is_file() else None


def _copy_plotly(build: Build, app: Sphinx, exception: Exception | None) -> None:
    is_used = any(f'class="{Part.PLOTLY}"' in each.html for each in build.articles.values())
    if is_used and (script := _plotly_script()):
        shutil.copyfile(script, Path(app.outdir, "_static", _PLOTLY_SCRIPT))


def _install(app: Sphinx, build: Build) -> None:
    app.connect("build-finished", partial(_copy_plotly, build))


def _pointer(what: str, typesetter: Typesetter, part: HtmlElement) -> str:
    return typesetter.pointer_to_site(part, what)


def _pointer_in_notebook(part: HtmlElement) -> None:
    tail = part.tail
    part.clear()
    part.tag, part.text, part.tail = "p", "[This figure is on the book's site.]", tail


ELEMENT = Element(
    install=_install,
    in_notebook={Part.PLOTLY: _pointer_in_notebook},
    in_print={
        Part.PLOTLY: partial(_pointer, "interactive figure"),
        Part.DIAGRAM: partial(_pointer, "diagram"),
    },
)

"""The last touches to a page's HTML, alike for what Sphinx wrote and what cells showed."""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from lxml.html import HtmlElement
from PIL import Image

from regbook.publish.articles.markup import wrap
from regbook.publish.articles.parts import Part
from regbook.publish.articles.tables import polish_table

_SVG_SIZE = re.compile(rb'<svg[^>]*?width="([\d.]+)pt" height="([\d.]+)pt"')
_PIXELS_PER_POINT = 1.6  # brings a figure's lettering to the size of its caption
_USUAL_COLUMNS = 80  # wider output is set smaller
_SHORT_TEX = 30  # characters


def polish(article: HtmlElement, image_files: Mapping[str, Path]) -> None:
    for link in article.xpath(f"//a[{Part.PERMALINK.test}][not(parent::h2 or parent::h3)]"):
        link.drop_tree()
    folded = f"{Part.TOGGLE.test} or ({Part.BOX.test} and {Part.DROPDOWN.test})"
    for box in article.xpath(f"//div[{folded}]"):
        fold(box)
    for summary in article.xpath("//summary[@aria-label]"):
        del summary.attrib["aria-label"]
    for work in article.xpath("//*[@role='doc-biblioentry']"):  # a role that ARIA has dropped
        work.set("role", "listitem")
    for image in article.iter("img"):
        _reserve_space(image, image_files)
    for output in article.xpath(f"//div[{Part.OUTPUT.test}]//pre"):
        _fit_output(output)
    for formula in article.xpath(f"//span[@data-tex][string-length(@data-tex) < {_SHORT_TEX}]"):
        _keep_punctuation(formula)
    for table in list(article.iter("table")):
        polish_table(table)
    for caption in article.xpath(f"//figure[{Part.TABLE.test}]/figcaption"):
        caption.getparent().insert(0, caption)


def fold(box: HtmlElement) -> None:
    box.tag = "details"
    if len(box) and Part.BOX_TITLE.marks(box[0]):
        box[0].tag = "summary"
        for link in box[0].findall("a"):
            link.drop_tag()
    else:
        summary = box.makeelement("summary")
        summary.text = "Show"
        box.insert(0, summary)


def _fit_output(output: HtmlElement) -> None:
    text = output.text_content()
    columns = max(map(len, text.splitlines()), default=0)
    if columns > _USUAL_COLUMNS:
        output.set("style", f"--columns:{columns}" if "  " in text else "white-space:pre-wrap")


def _keep_punctuation(formula: HtmlElement) -> None:
    """A browser would break the line between a formula and its full stop."""
    if marks := re.match(r"[.,;:?)]+", formula.tail or ""):
        kept = wrap(formula, "span", **{"class": "unbroken"})
        formula.tail, kept.tail = marks[0], kept.tail[marks.end() :]


def _reserve_space(image: HtmlElement, files: Mapping[str, Path]) -> None:
    image.set("loading", "lazy")
    file = files.get(PurePosixPath(unquote(image.get("src", ""))).name)
    if file is None or image.get("style") or image.get("width"):
        return
    with suppress(OSError, Image.DecompressionBombError):  # print will name such a file
        image.attrib.update(zip(("width", "height"), map(str, _size(file)), strict=False))


def _size(file: Path) -> list[int]:
    if file.suffix != ".svg":
        with Image.open(file) as picture:
            return list(picture.size)
    with file.open("rb") as svg:
        points = _SVG_SIZE.search(svg.read(1000))
    return [round(float(side) * _PIXELS_PER_POINT) for side in points.groups()] if points else []

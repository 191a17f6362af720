"""Pictures in print. A file's format is what its bytes say, whatever its name."""

import hashlib
import io
import re
from urllib.parse import unquote
from urllib.request import DataHandler, Request

from lxml import etree
from lxml.html import HtmlElement
from PIL import Image

from regbook.publish.articles.links import site_path
from regbook.publish.articles.markup import text_of
from regbook.publish.articles.parts import Part
from regbook.publish.typst_source import string
lazy from regbook.publish.editions.pdf.typesetter import Typesetter

_SITE_MEASURE = 691  # pixels
_FORMATS = {"PNG": "png", "JPEG": "jpg", "MPO": "jpg", "GIF": "gif", "WEBP": "webp"}
_WIDTH = re.compile(r"(?<![\w-])width: ?(\d+(?:\.\d+)?)(%|px|;|$)")
_HEIGHT = re.compile(r"(?<![\w-])height: ?(\d+(?:\.\d+)?)px")
# HTML ignores case, so its parser has lowered these. SVG does not.
_SVG_NAMES = """viewBox preserveAspectRatio clipPath clipPathUnits linearGradient radialGradient
gradientUnits gradientTransform spreadMethod patternUnits patternContentUnits patternTransform
markerWidth markerHeight markerUnits refX refY maskUnits maskContentUnits textPath textLength
lengthAdjust startOffset foreignObject filterUnits feGaussianBlur feOffset feBlend feColorMatrix
feComposite feFlood feMerge feMergeNode feDropShadow stdDeviation pathLength"""
_SVG_CASE = {name.lower(): name for name in _SVG_NAMES.split()}
_NAMESPACES = {"xmlns": "http://www.w3.org/2000/svg", "xmlns:xlink": "http://www.w3.org/1999/xlink"}


def picture(typesetter: Typesetter, image: HtmlElement) -> str:
    address, alt = image.get("src", ""), image.get("alt", "")
    path, name = site_path(typesetter.docname, address), unquote(address).rpartition("/")[2]
    if not address:
        return ""  # a script fills it in
    if path is None and not address.startswith("data:"):
        named = f" ({alt[:80]})" if alt and alt != address else ""
        return typesetter.pointer_to_site(image, f"picture from the web{named}", address)
    try:
        if path is None:
            content = DataHandler().data_open(Request(address)).read()
        else:
            content = (typesetter.site.folder / path.lstrip("/")).read_bytes()
        return _placed(typesetter, image, *_printable(content), alt)
    except FileNotFoundError:
        pass  # the site has said so
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        message = f"{name[:60]} cannot be read as a picture ({type(error).__name__})"
        typesetter.report("warning", image, message, name)
    return f"#emph[{typesetter.text(f'[Picture: {alt or name[:60]}]')}]"


def drawing(typesetter: Typesetter, svg: HtmlElement) -> str:
    """An `<svg>` that stands in the page itself."""
    if svg.get("aria-hidden") == "true" or not svg.xpath("*[not(self::defs or self::symbol)]"):
        return ""  # an icon
    source = etree.tostring(svg, encoding="unicode", with_tail=False)
    source = re.sub(
        r"(?<=[</\s])[a-z]+(?=[\s/>=])(?![^<>]*<)", lambda n: _SVG_CASE.get(n[0], n[0]), source
    )
    absent = "".join(f' {key}="{uri}"' for key, uri in _NAMESPACES.items() if key not in svg.attrib)
    content = source.replace("<svg", f"<svg{absent}", 1).encode()
    try:
        alt = svg.get("aria-label") or text_of(svg) or "A drawing"
        return _placed(typesetter, svg, *_printable(content), alt)
    except SyntaxError:
        return typesetter.pointer_to_site(svg, "drawing", "<svg")


def _printable(content: bytes) -> tuple[bytes, str]:
    """The picture in a format that Typst reads, and that format's name."""
    if content.startswith(b"%PDF"):
        return content, "pdf"
    if content.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        root = etree.fromstring(content.lstrip(), etree.XMLParser(huge_tree=True))
        if etree.QName(root).localname != "svg":
            raise ValueError("not SVG")
        return content.lstrip(), "svg"
    with Image.open(io.BytesIO(content)) as opened:
        if opened.format in _FORMATS:
            opened.verify()
            return content, _FORMATS[opened.format]
        opened.convert("RGBA").save(converted := io.BytesIO(), "png")
    return converted.getvalue(), "png"


def _placed(
    typesetter: Typesetter, element: HtmlElement, content: bytes, kind: str, alt: str
) -> str:
    name = f"pictures/{hashlib.sha256(content).hexdigest()[:20]}.{kind}"
    file = typesetter.site.folder.parent / name
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(content)
    width = _WIDTH.search(f"{element.get('style', '')};width:{element.get('width', 'x')}")
    share = float(width[1]) / (100 if width[2] == "%" else _SITE_MEASURE) if width else 0
    height = None if width else _HEIGHT.search(element.get("style", ""))
    tallest = f", height: {min(float(height[1]) / _SITE_MEASURE, 1):.3f}" if height else ""
    source = f"picture({string('/' + name)}, {string(alt)}, {min(share, 1):.3f}{tallest})"
    parent = element.getparent()
    words = "".join(parent.xpath("text() | *[not(self::svg)]//text()")).strip()
    if parent.tag in ("p", "a", "span") and words and not Part.DRAWN.marks(element):
        return f"#box({source})"
    return f"#centred[{typesetter.anchors()}#{source}]"

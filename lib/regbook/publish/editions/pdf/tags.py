"""The printed form of each HTML tag."""

import re
from collections.abc import Callable
from itertools import takewhile

from lxml.html import HtmlElement

from regbook.publish.articles.links import link_target, site_path
from regbook.publish.articles.markup import text_of
from regbook.publish.articles.parts import Part
from regbook.publish.editions.pdf import code, exhibits, pictures
from regbook.publish.elements import formula
from regbook.publish.typst_source import boolean, string
lazy from regbook.publish.editions.pdf.typesetter import Typesetter, anchor_name

type _Form = Callable[[Typesetter, HtmlElement], str]

_FUNCTIONS = {
    **dict.fromkeys(("em", "i", "cite", "var", "dfn"), "emph"),
    **dict.fromkeys(("strong", "b"), "strong"),
    **dict.fromkeys(("s", "del", "strike"), "strike"),
    **dict.fromkeys(("u", "ins"), "underline"),
    **dict.fromkeys(("summary", "label"), "rubric"),
    "sub": "sub",
    "sup": "super",
    "mark": "highlight",
    "blockquote": "quotation",
    "dl": "terms-list",
    "dd": "term-meaning",
}
_BLOCKS = {"article", "section", "div", "nav", "center", "details", "figcaption", "aside"}
_BLOCKS |= {"header", "footer", "main", "caption", "li", "address", "tr"}
_SILENT = {"style", "button", "link", "meta", "source", "noscript", "colgroup", "title", "template"}
_ONLY_ON_SITE = {
    **dict.fromkeys(("script", "canvas", "form", "select", "textarea"), "interactive content"),
    **dict.fromkeys(("iframe", "object", "embed"), "embedded page or video"),
    "video": "video",
    "audio": "recording",
}
_HEADINGS = "h1 | h2 | h3 | h4 | h5 | h6"
_HIDDEN = re.compile(r"display:\s*none")
_LINKED = re.compile(r"(?!data:|javascript:)\S.{0,4000}", re.IGNORECASE)


def printed(typesetter: Typesetter, element: HtmlElement) -> str:
    """A tag that HTML does not know shows its text, as it does in a browser."""
    tag = element.tag
    if tag in _SILENT or "hidden" in element.attrib or _HIDDEN.search(element.get("style", "")):
        return ""
    if tag in _FUNCTIONS:
        return f"#{_FUNCTIONS[tag]}[{typesetter.content(element)}]"
    if tag in _BLOCKS:
        return f"\n\n{typesetter.content(element)}\n\n"
    if tag in _ONLY_ON_SITE:
        quoting = element.get("src", "").rpartition("/")[2].partition("?")[0] or f"<{tag}"
        return typesetter.pointer_to_site(element, _ONLY_ON_SITE[tag], quoting)
    return _FORMS[tag](typesetter, element) if tag in _FORMS else typesetter.content(element)


def title(typesetter: Typesetter) -> str:
    """For a page that has no heading of its own."""
    article = typesetter.article
    head = f"{max(article.entry.depth, 1)}, {string(article.number)}, [{typesetter.anchors()}]"
    return f"\n\n#section({head})[{typesetter.text(article.title)}]\n\n"


def _heading(typesetter: Typesetter, heading: HtmlElement) -> str:
    section = heading.getparent()
    # A heading that the author wrote in HTML opens no section.
    if section.tag != "section" or section.xpath(_HEADINGS)[0] is not heading:
        return f"#rubric[{typesetter.content(heading)}]"
    for link in heading.xpath(f".//a[not({Part.PERMALINK.test})]"):
        link.drop_tag()  # the contents make the whole heading a link
    depth = len(heading.xpath("ancestor::section")) + max(typesetter.article.entry.depth - 1, 0)
    if heading.xpath("ancestor::section[last()]/preceding-sibling::section"):
        depth += 1  # under a second title on one page
    number = "".join(map(text_of, Part.SECTION_NUMBER.within(heading)))
    head = f"{depth}, {string(number)}, [{typesetter.anchors()}]"
    return f"\n\n#section({head})[{typesetter.content(heading).strip()}]\n\n"


def _paragraph(typesetter: Typesetter, paragraph: HtmlElement) -> str:
    content, following = typesetter.content(paragraph), paragraph.getnext()
    before_formula = following is not None and following.get("data-tex") is not None
    leads_in = text_of(paragraph).endswith(":") or before_formula
    return f"#lead-in[{content}]" if leads_in else f"\n\n{content}\n\n"


def _term(typesetter: Typesetter, term: HtmlElement) -> str:
    """Other names for a term share its line."""
    if _is_term(term.getprevious()):
        return ""
    names = [typesetter.content(term)]
    for other in takewhile(_is_term, term.itersiblings()):
        typesetter.expect(other)
        names.append(typesetter.content(other))
    return f"#term-name[{']['.join(names)}]"


def _is_term(element: HtmlElement | None) -> bool:
    return element is not None and element.tag == "dt"


def _code(typesetter: Typesetter, element: HtmlElement) -> str:
    return f"{typesetter.anchors()}#raw({string(text_of(element))})"


def _link(typesetter: Typesetter, link: HtmlElement) -> str:
    content, address = typesetter.content(link), link.get("href", "")
    if Part.FOOTNOTE_MARK.marks(link):
        content = f"#super[{content}]"
    if not address or (not text_of(link) and link.find(".//img") is None):
        return content
    if site_path(typesetter.docname, address) is None:
        return f"#link({string(address)})[{content}]" if _LINKED.fullmatch(address) else content
    if (target := link_target(typesetter.docname, address)) is None:  # a download
        return content
    name = string(anchor_name(*target))
    page = f"#on-page({name})" if target[1].startswith(f"{Part.TAUGHT}-") else ""
    return f"#go({name}, quiet: {boolean(Part.TERM.within(link))})[{content}]{page}"


def _list(typesetter: Typesetter, element: HtmlElement) -> str:
    items, before = list[str](), typesetter.text(element.text)
    for child in element:
        # HTML as people write it nests a list beside its item, and not inside.
        if child.tag == "li" or not items:
            items.append("")
        items[-1] += typesetter.element(child) + typesetter.text(child.tail)
    content = "".join(f"[{item.strip()}]" for item in items)
    if element.tag == "ul" or not items:
        return before + (f"#list{content}" if items else "")
    is_lettered = {Part.OPTIONS, "loweralpha"} & set(element.classes)
    start = int(element.get("start")) if element.get("start", "").isdecimal() else 1
    numbering = string("(a)" if is_lettered else "1.")
    return f"{before}#enum(numbering: {numbering}, start: {start}){content}"


def _input(typesetter: Typesetter, element: HtmlElement) -> str:
    is_task = element.get("type") == "checkbox" and element.xpath("ancestor::li")
    return typesetter.text("☑ " if "checked" in element.attrib else "☐ ") if is_task else ""


_FORMS: dict[str, _Form] = {
    **dict.fromkeys(_HEADINGS.split(" | "), _heading),
    **dict.fromkeys(("code", "kbd", "tt", "samp"), _code),
    **dict.fromkeys(("ul", "ol"), _list),
    "p": _paragraph,
    "dt": _term,
    "a": _link,
    "input": _input,
    "br": lambda *_: "#linebreak()",
    "hr": lambda *_: "#divider-line;",
    "pre": code.listing,
    "img": pictures.picture,
    "svg": pictures.drawing,
    "math": formula.printed,
    "figure": exhibits.figure,
    "table": exhibits.table,
}

"""An article's HTML as Typst source that calls the functions of `template.typ`."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from lxml.html import HtmlElement

from regbook.publish.book import Article, Book
from regbook.publish.links import link_target, site_path
from regbook.publish.markup import parse, text_of
from regbook.publish.maths import typst as maths
from regbook.publish.maths.speech import spoken
from regbook.publish.pdf.code import is_folded_code, typst_listing
from regbook.publish.pdf.tables import typst_table
from regbook.publish.problems import Problem
from regbook.publish.typst_source import boolean, running_text, string

_FUNCTIONS = {
    **dict.fromkeys(("em", "i", "cite", "var", "dfn"), "emph"),
    **dict.fromkeys(("strong", "b"), "strong"),
    **dict.fromkeys(("s", "del", "strike"), "strike"),
    **dict.fromkeys(("u", "ins"), "underline"),
    "sub": "sub",
    "sup": "super",
    "mark": "highlight",
    "blockquote": "quotation",
    "dl": "terms-list",
    "dd": "term-meaning",
}
_INLINE = {"span", "abbr", "small", "big", "font", "time", "q", "picture", "bdi", "wbr"}
_BLOCKS = {"article", "section", "div", "nav", "center", "details", "figcaption", "aside"}
_BLOCKS |= {"header", "footer", "main", "caption", "li", "address"}
_SILENT = {"style", "input", "button", "link", "meta", "source", "svg", "noscript", "colgroup"}
_ONLY_ON_SITE = {"script", "iframe", "video", "audio", "canvas", "object", "embed", "form"}
_NOT_PRINTED = {
    "headerlink",
    "slide-title",
    "toctree-wrapper",
    "backrefs",
    "linenos",
    "section-number",
    "sd-stretched-link",
}
_BOX_KINDS = {
    **dict.fromkeys(("report", "tip", "hint"), "report"),
    **dict.fromkeys(("mistake", "warning", "caution", "danger", "error", "attention"), "mistake"),
    "question": "question",
    "exercise": "exercise",
}
_INSIDE_A_BOX = (
    "ancestor::*[contains(@class, 'admonition') or contains(@class, 'sd-')"
    " or self::li or self::td or self::aside]"
)
_PICTURE_TYPES = (".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".pdf")
_SHORT_BOX = 900  # characters; a longer box may break across pages
_SHORT_TABLE, _LONG_TABLE = 11, 24  # rows; one between these floats, and a long one breaks
_SITE_MEASURE = 691  # pixels


@dataclass
class Chapter:
    """One article, ready to be placed in any printed edition."""

    article: Article
    body: str = ""
    solutions: list[str] = field(default_factory=list)
    anchors: set[str] = field(default_factory=set)
    solution_anchors: set[str] = field(default_factory=set)
    links: set[str] = field(default_factory=set)


def anchor_name(docname: str, id_: str = "") -> str:
    return f"{docname}#{id_}"


def convert(book: Book, article: Article, site: Path) -> Chapter:
    return _Converter(book, article, site).chapter()


class _Converter:
    def __init__(self, book: Book, article: Article, site: Path) -> None:
        self._book, self._site, self._docname = book, site, article.entry.docname
        self._chapter = Chapter(article)
        self._root = parse(article.html)
        self._waiting: list[str] = []  # ids to be set at the next printed thing
        self._placed = self._chapter.anchors
        self._solutions = {
            box.get("data-exercise"): box.get("id") for box in self._root.find_class("solution")
        }

    def chapter(self) -> Chapter:
        self._waiting.append("")
        self._chapter.body = self._content(self._root) + self._anchors()
        return self._chapter

    def _content(self, element: HtmlElement) -> str:
        parts = [self._text(element.text)]
        for child in element:
            parts += [self._element(child), self._text(child.tail)]
        return "".join(parts)

    def _text(self, text: str | None) -> str:
        source = running_text(text)
        return f"{self._anchors()}{source}" if source.strip() else source

    def _anchors(self) -> str:
        """Set beside printed content, an anchor stays on that content's page."""
        names = [anchor_name(self._docname, id_) for id_ in self._waiting]
        self._waiting.clear()
        fresh = [name for name in names if name not in self._placed]
        self._placed.update(fresh)
        return "".join(f"#anchor({string(name)})" for name in fresh)

    def _element(self, element: HtmlElement) -> str:
        if not isinstance(element.tag, str):  # a comment
            return ""
        classes = set(element.get("class", "").split())
        if classes & _NOT_PRINTED or element.tag in _SILENT or is_folded_code(element):
            return ""
        if "solution" in classes:
            return self._solution(element)
        if "state" in classes and "shown" not in classes:
            return ""
        if element.get("id"):
            self._waiting.append(element.get("id"))
        return self._handler(element, classes)(element)

    def _handler(self, element: HtmlElement, classes: set[str]) -> Callable[[HtmlElement], str]:
        if "math" in classes and element.get("data-tex") is not None:
            return self._formula
        if (
            classes & {"admonition", "sidebar", "topic", "sd-card", "sd-dropdown"}
            and "hide" not in classes
        ):
            return self._box
        if classes & {"citation", "footnote"} and element.tag in ("div", "aside"):
            return self._note
        if element.tag in _FUNCTIONS or classes & {"taught", "lead"}:
            function = _FUNCTIONS.get(element.tag, "strong")
            return lambda e: f"#{function}[{self._content(e)}]"
        if element.tag in _INLINE:
            return self._value if "numeric" in classes else self._content
        if element.tag in _BLOCKS:
            return lambda e: f"\n\n{self._content(e)}\n\n"
        if element.tag in _ONLY_ON_SITE:
            return self._only_on_site
        return getattr(self, f"_tag_{re.sub(r'^h[1-6]$', 'heading', element.tag)}", self._unknown)

    def _unknown(self, element: HtmlElement) -> str:
        self._warn(
            f"<{element.tag}> has no printed form, so the PDF has its text alone", f"<{element.tag}"
        )
        return self._content(element)

    def _only_on_site(self, element: HtmlElement) -> str:
        self._warn(
            f"<{element.tag}> cannot be printed, so the PDF points to the site", f"<{element.tag}"
        )
        return "\n\n#emph[This part is shown on the site only.]\n\n"

    def _warn(self, message: str, quoting: str = "") -> None:
        fatal = "warnings" in self._book.project.settings.checks
        page, file = self._book.pages.get(self._docname), self._chapter.article.entry.file
        self._book.problems.append(
            page.problem(0, message, quoting=quoting, fatal=fatal)
            if page
            else Problem(file, 0, message, fatal)
        )

    def _value(self, element: HtmlElement) -> str:
        return self._text(element.text_content().replace(" ", "\u00a0"))

    def _tag_p(self, element: HtmlElement) -> str:
        classes, content = set(element.classes), self._content(element)
        if classes & {"rubric", "caption"}:
            return f"#rubric[{content}]"
        if "reading" in classes:
            return f"#reading[{content}]"
        leads_in = text_of(element).endswith(":") or _next_is_formula(element)
        return f"#lead-in[{content}]" if leads_in else f"\n\n{content}\n\n"

    def _tag_heading(self, element: HtmlElement) -> str:
        if element.getparent().tag != "section":
            return self._tag_label(element)
        for link in element.xpath(".//a[not(@class='headerlink')]"):
            link.drop_tag()  # the contents make the whole heading a link
        depth = len(element.xpath("ancestor::section")) + max(
            self._chapter.article.entry.depth - 1, 0
        )
        number = "".join(map(text_of, element.find_class("section-number")))
        anchors = self._anchors()
        title = self._content(element).strip()
        return f"\n\n#section({depth}, {string(number)}, [{anchors}])[{title}]\n\n"

    def _tag_label(self, element: HtmlElement) -> str:
        is_prompt = element.tag == "summary" and "hide" in element.getparent().classes
        return "" if is_prompt else f"#rubric[{self._content(element)}]"

    _tag_summary = _tag_label

    def _tag_dt(self, element: HtmlElement) -> str:
        """Other names for a term share its line."""
        if _is_term(element.getprevious()):
            return ""
        names = [self._content(element)]
        for other in takewhile(_is_term, element.itersiblings()):
            self._waiting += filter(None, [other.get("id")])
            names.append(self._content(other))
        return f"#term-name[{']['.join(names)}]"

    def _tag_br(self, element: HtmlElement) -> str:
        return "#linebreak()"

    def _tag_hr(self, element: HtmlElement) -> str:
        return "#divider-line"

    def _tag_code(self, element: HtmlElement) -> str:
        return f"{self._anchors()}#raw({string(text_of(element))})"

    _tag_kbd = _tag_tt = _tag_samp = _tag_code

    def _tag_pre(self, element: HtmlElement) -> str:
        return typst_listing(element, self._anchors())

    def _tag_a(self, element: HtmlElement) -> str:
        content, address = self._content(element), element.get("href", "")
        if "footnote-reference" in element.classes:
            content = f"#super[{content}]"
        if not text_of(element) and element.find(".//img") is None:
            return content
        if address and site_path(self._docname, address) is None:
            return f"#link({string(address)})[{content}]"
        target = link_target(self._docname, address) if address else None
        if target is None:  # a download
            return content
        self._chapter.links.add(anchor_name(*target))
        is_term = bool(element.find_class("std-term"))
        name = string(anchor_name(*target))
        page = f"#on-page({name})" if target[1].startswith("taught-") else ""
        return f"#go({name}, quiet: {boolean(is_term)})[{content}]{page}"

    def _tag_ul(self, element: HtmlElement) -> str:
        items = "".join(f"[{self._element(item).strip()}]" for item in element.findall("li"))
        if element.tag == "ul":
            return f"#list{items}" if items else ""
        lettered = {"options", "loweralpha"} & set(element.classes)
        numbering = string("(a)" if lettered else "1.")
        return f"#enum(numbering: {numbering}, start: {int(element.get('start', 1))}){items}"

    _tag_ol = _tag_ul

    def _tag_img(self, element: HtmlElement) -> str:
        address, alt = element.get("src", ""), element.get("alt", "")
        path = site_path(self._docname, address)
        if not (path and path.lower().endswith(_PICTURE_TYPES) and (self._site / path).is_file()):
            self._warn(
                f"the picture {address[:60]} is not a file of the book, so the PDF names it",
                address,
            )
            return f"#emph[{self._text(f'[Picture: {alt or address[:60]}]')}]"
        width = re.search(
            r"width: ?([\d.]+)(%|px)",
            element.get("style", "") + f"width:{element.get('width', 'x')}px",
        )
        share = float(width[1]) / (100 if width[2] == "%" else _SITE_MEASURE) if width else 0
        picture = f"picture({string('/' + path)}, {string(alt)}, {min(share, 1):.3f})"
        in_line = element.getparent().tag in ("p", "a") and text_of(element.getparent())
        return f"#box({picture})" if in_line else f"#centred[{self._anchors()}#{picture}]"

    def _tag_figure(self, element: HtmlElement) -> str:
        number, words = "", ""
        captions = element.findall("figcaption")
        for caption in captions:
            caption.drop_tree()
        body = self._content(element).strip()
        for caption in captions:
            for span in caption.find_class("caption-number"):
                number = text_of(span)
                span.drop_tree()
            words = self._content(caption).strip()
        rows = len(element.xpath(".//tr"))
        stays = element.xpath(_INSIDE_A_BOX) or 0 < rows < _SHORT_TABLE or rows > _LONG_TABLE
        flags = {
            "is-table": "table" in element.classes,
            "floats": number and not stays,
            "long": rows > _LONG_TABLE,
        }
        options = ", ".join(f"{name}: {boolean(value)}" for name, value in flags.items())
        return f"\n\n#exhibit({options}, {string(number)}, [{words}])[{body}]\n\n"

    def _tag_table(self, element: HtmlElement) -> str:
        table = typst_table(element, lambda cell: self._content(cell).strip())
        is_long = boolean(len(element.xpath(".//tr")) > _LONG_TABLE)
        return (
            table
            if element.xpath("ancestor::figure")
            else f"#table-in-text(long: {is_long})[{table}]"
        )

    def _formula(self, element: HtmlElement) -> str:
        formula = element.find(".//math")
        try:
            source = maths.to_typst(formula)
        except maths.UnprintableMaths as error:
            tex = element.get("data-tex")
            self._book.report(
                self._docname, 0, f"this formula cannot be printed: {error}\n{tex}", quoting=tex
            )
            return ""
        arguments = f"{string(spoken(formula) or 'blank')}, ${source}$"
        if element.tag == "span":
            return f"{self._anchors()}#formula({arguments})"
        number = "".join(map(text_of, element.find_class("eqno")))
        return f"#displayed({arguments}, {string(number)}, [{self._anchors()}])"

    def _title(self, box: HtmlElement) -> str:
        titles = box.xpath("*[contains(@class, '-title') or contains(@class, 'sd-card-header')][1]")
        source = self._content(titles[0]).strip() if titles else ""
        for title in titles:
            title.drop_tree()
        return source

    def _box(self, element: HtmlElement) -> str:
        kind = next((_BOX_KINDS[name] for name in element.classes if name in _BOX_KINDS), "note")
        name = "".join(map(text_of, element.xpath("p/span[@class='caption-number']")))
        title = self._title(element)
        for answer in element.xpath("details[@class='answer']"):
            outcomes = " ".join(self._content(p) for p in answer.xpath("div/p"))
            title += f"#footnote[#emph[{running_text(name + '.')}] {outcomes}]"
            answer.drop_tree()
        if solution := self._solutions.get(element.get("id")):
            title += f"#see-page({string(anchor_name(self._docname, solution))})[Solution]"
        is_long = len(text_of(element)) > _SHORT_BOX or bool(element.xpath(".//img | .//table"))
        body = self._content(element)
        return f"#callout({string(kind)}, long: {boolean(is_long)}, [{title}])[{body}]"

    def _solution(self, element: HtmlElement) -> str:
        """Solutions leave the chapter for the appendix."""
        self._placed = self._chapter.solution_anchors
        self._waiting.append(element.get("id", "solution"))
        exercise = string(anchor_name(self._docname, element.get("data-exercise", "")))
        title = f"{self._title(element)}#see-page({exercise})[Exercise]"
        self._chapter.solutions.append(f"#solution[{title}]\n{self._content(element)}\n\n")
        self._placed = self._chapter.anchors
        return ""

    def _note(self, element: HtmlElement) -> str:
        for label in element.xpath("span[@class='label']"):
            label.tail = f" {label.tail or ''}"
        for paragraph in element.findall("p")[:1]:
            paragraph.drop_tag()
        return f"#hanging[{self._content(element)}]"


def _is_term(element: HtmlElement | None) -> bool:
    return element is not None and element.tag == "dt"


def _next_is_formula(element: HtmlElement) -> bool:
    following = element.getnext()
    return following is not None and following.get("data-tex") is not None

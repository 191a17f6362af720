"""`{question}`: a short question that checks itself in the browser.

Its answers are a list, `- [x] answer | why`, with `[ ]` for a wrong one. With the argument
`number` the reader types a number, and the wrong answers are the usual slips.
"""

import re
from dataclasses import dataclass
from itertools import starmap
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from lxml.html import HtmlElement
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

from regbook.publish.articles.markup import text_of
from regbook.publish.articles.parts import Part
from regbook.publish.elements import box
from regbook.publish.elements.element import Element, bold_in_notebook, bold_in_print
from regbook.publish.site.context import BookDirective, Build, Mistake
from regbook.publish.site.nodes import element
from regbook.publish.source.inline import divided
from regbook.publish.source.placeholders import unsealed
from regbook.publish.source.printed import read_printed
from regbook.publish.typst_source import running_text
lazy from regbook.publish.editions.pdf.typesetter import Typesetter

_MARK = r"[ \t]*[-*+] +\[ *([xX]?) *\] "
_ANSWER = re.compile(rf"^{_MARK}(?P<words>.*(?:\n(?!{_MARK})[ \t]+\S.*)*)", re.MULTILINE)
_RELATIVE_TOLERANCE = 0.01  # readers work from the rounded numbers on the page


class question(nodes.Admonition, nodes.Element):
    pass


@dataclass(frozen=True)
class _Answer:
    is_right: bool
    text: str
    why: str
    line: int


class _Question(BookDirective):
    optional_arguments = 1
    has_content = True
    option_spec: ClassVar = {"tolerance": float, "name": directives.unchanged}

    def make(self) -> list[nodes.Node]:
        if self.arguments not in ([], ["number"]):
            raise Mistake("write {question} for a choice, or {question} number")
        text = "\n".join(self.content)
        answers = [self._answer(text, found) for found in _ANSWER.finditer(text)]
        if (
            sum(answer.is_right for answer in answers) != 1
            or len(answers) + len(self.arguments) < 2
        ):
            raise Mistake("a question lists one answer as `- [x]`, and wrong ones as `- [ ]`")
        start = next(_ANSWER.finditer(text)).start()
        if "{code-cell}" in text[start:]:
            raise Mistake("a cell must stand above a question's answers")
        if stray := _ANSWER.sub("", text[start:]).strip():
            self.report("warning", f"this follows the answers, and is left out: {unsealed(stray)}")
        node = question("", nodes.title(), classes=[Part.QUESTION.value])
        self.set_source_info(node)
        self.add_name(node)
        node["ids"] = node["ids"] or [f"question-{self.env.new_serialno('question') + 1}"]
        self.state.nested_parse(
            self.content[: text.count("\n", 0, start)], self.content_offset, node
        )
        if self.arguments:
            data = self._numbers(answers)
        else:
            options = (element("li", "", self._inline(each.text, each)) for each in answers)
            node += element("ol", Part.OPTIONS, *options)
            data = [{"letter": _letter(position)} for position in range(len(answers))]
        book = self.build.book
        # A withheld answer is never parsed, so no footnote, citation or picture of it is kept.
        if book.is_for_instructor or self.env.docname not in book.project.withheld:
            pairs = sorted(zip(answers, data, strict=True), key=lambda pair: not pair[0].is_right)
            summary = element("summary", "", nodes.inline("", "Answer"))
            node += element("details", Part.ANSWER, summary, *starmap(self._outcome, pairs))
        return [node]

    def _answer(self, text: str, found: re.Match[str]) -> _Answer:
        answer, why = divided(" ".join(found["words"].split()))
        if not why:
            raise Mistake("each answer needs its reason: `- [ ] answer | why`")
        return _Answer(
            bool(found[1]), answer, why, self.lineno + text.count("\n", 0, found.start())
        )

    def _inline(self, text: str, answer: _Answer, class_: str = "") -> nodes.inline:
        return nodes.inline("", "", *self.inline(text, answer.line), classes=class_.split())

    def _outcome(self, answer: _Answer, data: dict[str, str]) -> nodes.Element:
        name = f"({data['letter']})" if "letter" in data else f"{answer.text}."
        lead = name if answer.is_right else f"Not {name}"
        parts = (
            self._inline(lead, answer, Part.LEAD),
            nodes.Text(" "),
            self._inline(answer.why, answer, "why"),
        )
        classes = f"{Part.OUTCOME} right" if answer.is_right else Part.OUTCOME
        return element("div", classes, nodes.paragraph("", "", *parts), **data)

    def _numbers(self, answers: list[_Answer]) -> list[dict[str, str]]:
        numbers = [self._number(answer) for answer in answers]
        value, tolerance, _ = next(n for n, a in zip(numbers, answers, strict=True) if a.is_right)
        book, docname = self.build.book, self.env.docname
        has_values = not (docname in book.pages and book.executed(docname).failed)
        for answer, (other, _, _) in zip(answers, numbers, strict=True):
            if has_values and not answer.is_right and abs(other - value) <= tolerance:
                raise Mistake(f"the wrong answer {unsealed(answer.text)} would count as right")
        return [{"value": repr(v), "tolerance": f"{t:.6g}", "unit": unit} for v, t, unit in numbers]

    def _number(self, answer: _Answer) -> tuple[float, float, str]:
        """An answer's value, how far off a reader may be, and its percent sign, if it has one."""
        number = read_printed(unsealed(answer.text))
        if number is None:
            raise Mistake(f"the answer {unsealed(answer.text)!r} does not start with a number")
        last_digit = 10.0**-number.decimals if number.decimals else 0.5
        usual = max(last_digit, _RELATIVE_TOLERANCE * abs(number.value))
        return number.value, self.options.get("tolerance", usual), "%" * number.is_percent


def _letter(position: int) -> str:
    return chr(ord("a") + position)


def _visit(translator: HTML5Translator, node: question) -> None:
    translator.body.append(translator.starttag(node, "div", CLASS=Part.BOX.value))


def _depart(translator: HTML5Translator, node: question) -> None:
    translator.body.append("</div>")


def _install(app: Sphinx, build: Build) -> None:
    # Sphinx numbers only what has a title, and a question's number is all of its title.
    app.add_enumerable_node(question, "question", lambda _: "Question", html=(_visit, _depart))


def _lettered_by_hand(options: HtmlElement) -> None:
    """Markdown cannot letter a list."""
    if options.tag == "ol":
        options.tag = "ul"
        for position, option in enumerate(options):
            option.text = f"({_letter(position)}) {option.text or ''}"


def _printed(typesetter: Typesetter, part: HtmlElement) -> str:
    """The answer goes to the foot of the page."""
    name = "".join(map(text_of, part.xpath(f"p/span[{Part.CAPTION_NUMBER.test}]")))
    title = box.printed_title(typesetter, part)
    for answer in part.xpath(f"details[{Part.ANSWER.test}][div[{Part.OUTCOME.test}]]"):
        outcomes = " ".join(map(typesetter.content, answer.xpath("div/p")))
        title += f"#footnote[#emph[{running_text(name + '.')}] {outcomes}]"
        answer.drop_tree()
    return box.callout(typesetter, part, "question", title)


ELEMENT = Element(
    directives={"question": _Question},
    install=_install,
    in_notebook={Part.OPTIONS: _lettered_by_hand, Part.LEAD: bold_in_notebook},
    in_print={Part.QUESTION: _printed, Part.LEAD: bold_in_print},
)

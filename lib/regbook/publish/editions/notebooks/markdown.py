"""An article's prose as the plain Markdown that Jupyter shows."""

import re
from typing import Any

from markdownify import ATX, MarkdownConverter

from regbook.publish.articles.parts import Part

# Jupyter reads maths between any two dollar signs, escaped or not, but never across an element.
_DOLLAR = r"<span>\$</span>"


class _Converter(MarkdownConverter):
    def escape(self, text: str, parent_tags: set[str]) -> str:
        text = re.sub(r"<(?=[A-Za-z/!?])", "&lt;", re.sub(r"&(?=#?\w+;)", "&amp;", text))
        return re.sub(r"[\\`*_\[\]|~#]", r"\\\g<0>", text).replace("$", _DOLLAR)

    def convert_span(self, element: Any, text: str, parent_tags: set[str]) -> str:
        if element.has_attr("data-tex"):
            return f"${' '.join(element['data-tex'].split())}$"
        return text

    def convert_div(self, element: Any, text: str, parent_tags: set[str]) -> str:
        if element.has_attr("data-tex"):
            number = element.find(class_=Part.EQUATION_NUMBER.value)
            tag = rf" \tag{{{number.get_text().strip('()')}}}" if number else ""
            return f"\n\n$$\n{element['data-tex']}{tag}\n$$\n\n"
        return f"\n\n{text.strip()}\n\n"

    def convert_details(self, element: Any, text: str, parent_tags: set[str]) -> str:
        return f"\n\n<details>{text.strip()}\n\n</details>\n\n"

    def convert_summary(self, element: Any, text: str, parent_tags: set[str]) -> str:
        return f"<summary>{text.strip()}</summary>\n\n"


def to_markdown(html: str) -> str:
    markdown = _Converter(heading_style=ATX, bullets="-", wrap=True, wrap_width=None).convert(html)
    return re.sub(r"\n{3,}", "\n\n", markdown).strip()

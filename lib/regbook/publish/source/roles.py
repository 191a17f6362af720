"""Finding `{eval}`, `{claim}` and `{given}` in prose, maths, captions and alt text alike."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from regbook.publish.messages.problems import BookError
from regbook.publish.source.inline import PROSE, VERBATIM, Mark, divided, marks
from regbook.publish.source.model import Edit, Expression, Passage
from regbook.publish.source.placeholders import seal

_DELIMITERS = {"maths": ("{math}`", "`"), "display": ("$$", "$$")}


def read_passage(file: str, text: str, line: int) -> Passage:
    """Text that holds no blocks, such as a caption."""
    return Passage(text, line, tuple(RoleFinder(file, text, line).edits(0, len(text))))


def with_prices_escaped(markdown: str) -> str:
    """For Markdown that a cell shows, in which `$5 and $6` is money too."""
    paragraphs = markdown.split("\n\n")
    for place, text in enumerate(paragraphs):
        prices = (
            (mark for mark in marks(text, PROSE) if mark.kind == "price") if "$" in text else ()
        )
        edits = tuple(Edit(mark.start, mark.end, r"\$") for mark in prices)
        paragraphs[place] = Passage(text, 1, edits).fill({})
    return "\n\n".join(paragraphs)


class RoleFinder:
    def __init__(self, file: str, text: str, first_line: int) -> None:
        self._file, self._text = file, text
        self._counted = (0, first_line)
        self.code_spans: list[tuple[int, str]] = []
        self.others: set[str] = set()  # the names of the roles that are not ours

    def edits(self, start: int, end: int, parser: MarkdownIt = PROSE) -> Iterator[Edit]:
        stretch = self._text[start:end]
        if any(sign in stretch for sign in "`\\$"):
            for mark in marks(stretch, parser):
                yield from self._edits(mark, start + mark.start, start + mark.end)

    def _edits(self, mark: Mark, start: int, end: int) -> Iterator[Edit]:
        inside = start + len(mark.kind) + (end - start - len(mark.kind) - len(mark.content)) // 2
        body = (inside, inside + len(mark.content))  # if it is a role
        match mark.kind:
            case "maths" | "display":
                opening, closing = _DELIMITERS[mark.kind]
                yield Edit(start, start + 2, opening)
                yield from self.edits(start + 2, end - 2, VERBATIM)
                yield Edit(end - 2, end, closing)
            case "price":
                yield Edit(start, end, r"\$")
            case "code_inline":
                self.code_spans.append((self._line(start), mark.content))
            case "{math}":
                yield from self.edits(*body, VERBATIM)
            case "{given}":
                yield Edit(start, end, seal(self._joined(*body)))
            case "{eval}":
                yield Edit(start, end, Expression("value", self._joined(*body), self._line(start)))
            case "{claim}":
                yield from self._claim(start, end, *body)
            case kind if kind.startswith("{"):
                self.others.add(kind.strip("{}").lower())

    def _claim(self, start: int, end: int, opened: int, closed: int) -> Iterator[Edit]:
        line = self._line(start)
        words, code = divided(self._text[opened:closed])
        if not code:
            message = "a claim is written {claim}`the words | the Python condition`"
            raise BookError.at(self._file, message, line)
        divider = opened + len(words)
        words, code = self._joined(opened, divider), self._joined(closed - len(code), closed)
        yield Edit(start, opened, "")
        yield from self.edits(opened, divider)
        yield Edit(divider, end, Expression("claim", code, line, words))

    def _joined(self, start: int, end: int) -> str:
        """A role's text on one line, without the margin of a block quote."""
        in_quote = self._text[self._text.rfind("\n", 0, start) + 1 : start].lstrip().startswith(">")
        margin = r"\s*\n[\s>]*" if in_quote else r"\s*\n\s*"
        return re.sub(margin, " ", self._text[start:end]).strip()

    def _line(self, position: int) -> int:
        # Positions only grow, so each line is counted once.
        counted_to, line = self._counted
        self._counted = (position, line + self._text.count("\n", counted_to, position))
        return self._counted[1]

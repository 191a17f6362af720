"""Boxes that end before their author meant them to, which would publish the rest."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from html.parser import HTMLParser
from itertools import pairwise

from regbook.publish.messages.problems import LINES_PER_CELL
from regbook.publish.source.blocks import Block
from regbook.publish.source.model import Box, Slip

# A comment, or a tag that takes in the rest of the page if it is left open.
_SWALLOWING = re.compile(
    r"<!--.*?(?:-->|\Z)|<(?P<end>/)?(?P<tag>table|title|style|textarea)(?=[\s>])", re.I | re.S
)
_GATED = ("exercise", "solution")
# A page's boxes are made of these, so a stray end tag of another kind ends nothing.
_ENCLOSING_TAGS = {"div", "details", "section", "article", "aside", "figure"}


def paired(boxes: Sequence[Box], last_line: int) -> tuple[list[Box], list[Slip]]:
    """The boxes, with each `name-start` and its `name-end` made one."""
    whole, slips, opened = [], [], dict[str, Box]()

    def close(name: str, stop: int) -> range:
        first = opened.pop(name)
        whole.append(Box(name, first.argument, first.options, range(first.lines.start, stop)))
        return whole[-1].lines

    def never_ended(name: str, stop: int) -> None:
        lines = close(name, stop)
        slips.append(Slip(lines.start, f"this {{{name}-start}} has no {{{name}-end}}", lines))

    for box in boxes:
        name, _, gate = box.name.rpartition("-")
        if name not in _GATED or gate not in ("start", "end"):
            whole.append(box)
        elif gate == "start":
            if name in opened:
                never_ended(name, box.lines.start)
            opened[name] = box
        elif name in opened:
            close(name, box.lines.stop)
        else:
            message = f"this {{{name}-end}} has no {{{name}-start}}"
            slips.append(Slip(box.lines.start, message, box.lines))
    for name in list(opened):
        never_ended(name, last_line + 1)
    return sorted(whole, key=lambda box: box.lines.start), slips


def fence_slips(blocks: Sequence[Block], source: Mapping[int, str]) -> Iterator[Slip]:
    fences = [block for block in blocks if block.is_fence]
    for fence in fences:
        outer, marker = fence.outer, fence.token.markup
        if fence.is_closed:
            continue
        if outer and outer.is_closed and marker.startswith(outer.token.markup):
            message = (
                f"this fence ends the box of line {_shown(outer)}, while the one of line "
                f"{_shown(fence)} is still open; give the outer box a longer fence"
            )
            yield Slip(outer.lines[-1], message, outer.lines)
        else:
            message = f"this {marker} is never closed, or closes nothing"
            yield Slip(fence.lines.start, message, fence.lines, is_certain=False)
    # Code without a language, fenced like its box, ends that box and leaves every fence paired.
    siblings = defaultdict[int, list[Block]](list)
    for fence in fences:
        siblings[id(fence.outer)].append(fence)
    for box, after in (pair for group in siblings.values() for pair in pairwise(group)):
        is_bare = not after.token.info.strip() and after.token.markup == box.token.markup
        runs_on = source.get(box.lines.stop, "").strip() or not after.token.content.strip()
        may_be_private = box.directive in ("solution", "question")
        if (
            is_bare
            and box.holds_markdown
            and (after.holds_markdown or (may_be_private and runs_on))
        ):
            message = (
                f"this fence ends the box of line {_shown(box)}, and the one of line "
                f"{_shown(after)} starts another; give the outer box a longer fence, or the code "
                "a language"
            )
            yield Slip(box.lines[-1], message, box.lines, is_certain=False)


def _shown(block: Block) -> int:
    return block.lines.start % LINES_PER_CELL


def tag_slips(markup: Mapping[int, str], boxes: Sequence[Box]) -> Iterator[Slip]:
    """`markup` is the page's raw HTML, by the line on which each piece starts."""
    yield from _never_closed(markup)
    for box in boxes:
        tags = _Tags()
        for line in (line for line in markup if line in box.lines):
            for offset, tag in tags.stray_ends(markup[line]):
                message = f"this </{tag}> has no <{tag}> in its box, so it would end the box"
                yield Slip(line + offset, message, box.lines)


def _never_closed(markup: Mapping[int, str]) -> Iterator[Slip]:
    opened: dict[str, list[int]] = defaultdict(list)
    for line, text in markup.items():
        for found in _SWALLOWING.finditer(text):
            name, at = (
                found["tag"] and found["tag"].lower(),
                line + text.count("\n", 0, found.start()),
            )
            if found["end"]:
                del opened[name][-1:]
            elif name or not found[0].endswith("-->"):
                opened[name].append(at)
    for name, lines in opened.items():
        what = f"<{name}> is never closed" if name else "comment does not end in its paragraph"
        yield from (
            Slip(line, f"this {what}, which spoils what follows", range(0)) for line in lines
        )


class _Tags(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self._open = Counter[str]()
        self._stray: list[tuple[int, str]] = []

    def stray_ends(self, markup: str) -> list[tuple[int, str]]:
        self.reset()
        self._stray = []
        self.feed(markup)
        return self._stray

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._open[tag] += 1

    def handle_endtag(self, tag: str) -> None:
        if self._open[tag]:
            self._open[tag] -= 1
        elif tag in _ENCLOSING_TAGS:
            self._stray.append((self.getpos()[0] - 1, tag))

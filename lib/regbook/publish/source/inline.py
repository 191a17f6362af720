"""markdown-it's reading of a line of prose, with the place of each token that we act on."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, backtick
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.myst_role.index import myst_role

type _Rule = Callable[[StateInline, bool], bool]

# Syntax that MyST lacks, as rules of the same parser.
_OWN_SYNTAX = {
    "comment": r"<!--.*?-->",
    "maths": r"(?<!\$)\\\(.+?\\\)",
    "display": r"\\\[(?=\s|[^\n]*[\\=^_]\w).+?\\\](?=[ \t]*$)",
    # No later dollar sign can close a price as maths, since the next one starts something.
    "price": r"""(?<![^\s(\[“"'*/–−-])\$(?=\d[^$]*(?:\$\d|[\s(\\]\$[^\s.,;:)]))""",
    "divider": r"(?<=\s)\|(?=\s)",
}


@dataclass(frozen=True)
class Mark:
    """A role, by its name in braces; a `code_inline`; or a piece of our own syntax."""

    kind: str
    start: int
    end: int
    content: str


def _placed(rule: _Rule) -> _Rule:
    def place(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens)
        if found := rule(state, silent):
            for token in state.tokens[count:][-1:]:
                token.meta["place"] = (start, state.pos)
        return found

    return place


def _own(kind: str) -> _Rule:
    pattern = re.compile(_OWN_SYNTAX[kind], re.DOTALL | re.MULTILINE)

    def rule(state: StateInline, silent: bool) -> bool:
        found = pattern.match(state.src, state.pos)
        if not found or (kind == "display" and state.src[: state.pos].rpartition("\n")[2].strip()):
            return False
        state.push(kind, "", 0).content, state.pos = found[0], found.end()
        return True

    return _placed(rule)


def _parser(*kinds: str) -> MarkdownIt:
    parser = MarkdownIt("zero").enable(["escape", "backticks"])
    parser.inline.ruler.at("backticks", _placed(backtick))
    parser.inline.ruler.before("backticks", "myst_role", _placed(myst_role))
    for kind in kinds:
        parser.inline.ruler.before("escape", kind, _own(kind))
    return parser


# Dollar maths is left unparsed in these two, so that the roles inside it are found.
PROSE = _parser("comment", "maths", "display", "price")
VERBATIM = _parser("comment")  # TeX and HTML, in which only roles are ours
_DIVIDED = _parser("maths", "price", "divider").use(dollarmath_plugin, double_inline=True)
_DIVIDED.disable("text")  # that rule would run on over a bar


def marks(text: str, parser: MarkdownIt) -> list[Mark]:
    found = []
    for token in parser.inline.parse(text, parser, {}, []):
        if "place" in token.meta and token.type != "text":
            kind = f"{{{token.meta['name']}}}" if token.type == "myst_role" else token.type
            start, end = token.meta["place"]
            found.append(Mark(kind, start, end, token.content))
    return found


def divided(text: str) -> tuple[str, str]:
    """What stands before and after the first ` | ` that is outside maths and code."""
    if text.count("|") == 1 and not any(sign in text for sign in "$`\\"):  # as nearly all are
        before, after = (*re.split(r"\s\|\s", text), "")[:2]
        return before.rstrip(), after.lstrip()
    bar = next((mark for mark in marks(text, _DIVIDED) if mark.kind == "divider"), None)
    return (text[: bar.start].rstrip(), text[bar.end :].lstrip()) if bar else (text, "")

"""A displayed equation's tags, labels and rows, which Sphinx numbers."""

import re

from regbook.publish.maths.environments import INNER, rows_of, stacked_as
from regbook.publish.maths.tokens import Tokens, nesting, spelled, tokenise

TAG = re.compile(r"\\tag\*?\s*\{([^{}]*)\}")
LABEL = re.compile(r"\\label\s*\{([^{}]*)\}")
REFERENCE = re.compile(r"\\(?:eq)?ref\{([^{}]*)\}")
_UNNUMBERING = re.compile(rf"\\(?:nonumber|notag)\b|{LABEL.pattern}|{TAG.pattern}")
_OUTER = re.compile(rf"\\(begin|end)\{{({'|'.join(INNER)}|eqnarray)\*?\}}")
_COLUMN_COUNT = re.compile(r"(?<=\\begin)(\{x?alignat\*?\})\s*\{\d+\}")


def numbered_rows(source: str) -> list[str]:
    """A displayed formula shows one number, so one with several tags or labels is cut up."""
    if source.count(r"\tag") + source.count(r"\label") < 2:
        return [source]
    body = _OUTER.sub("", _COLUMN_COUNT.sub(r"\1", source))
    rows = ["".join(row) for row in rows_of(tokenise(body)) if spelled(row)]
    is_several = sum(bool(TAG.search(row) or LABEL.search(row)) for row in rows) > 1
    return rows if is_several else [source]


def display_tex(source: str) -> str:
    """One formula that needs no numbering, from whatever a displayed equation may hold."""

    def inner(outer: re.Match[str]) -> str:
        name = INNER.get(outer[2], "eqnarray*")
        return f"\\{outer[1]}{{{name}}}" if name else ""

    # A blank line parts equations, as in Sphinx, but one that a label leaves behind does not.
    tokens = tokenise(source.strip())
    if r"\begin" not in source:
        tokens = _blank_lines_as_rows(tokens)
    tex = _OUTER.sub(inner, _UNNUMBERING.sub(" ", "".join(tokens)))
    tex = re.sub(r"\n\s*\n", "\n", tex).strip()
    name = stacked_as(tokenise(tex))
    return rf"\begin{{{name}}} {tex} \end{{{name}}}" if name else tex


def _blank_lines_as_rows(tokens: Tokens) -> Tokens:
    result, depth = [], 0
    for token in tokens:
        depth += nesting(token)
        result += [" ", r"\\", " "] if depth == 0 and token.count("\n") > 1 else [token]
    return result

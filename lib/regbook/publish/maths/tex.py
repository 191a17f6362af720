"""TeX as authors write it for MathJax, restated in what the MathML converter reads."""

import re

TAG = re.compile(r"\\tag\*?\{([^{}]*)\}")
LABEL = re.compile(r"\\label\{([^{}]*)\}")
REFERENCE = re.compile(r"\\(?:eq)?ref\{([^{}]*)\}")
_UNNUMBERING = re.compile(rf"\\(?:nonumber|notag)\b|{LABEL.pattern}")
# Sphinx numbers equations, so the environments that would number themselves become inner ones.
_OUTER_ENVIRONMENT = re.compile(
    r"\\(begin|end)\{(equation|align|flalign|eqnarray|gather|multline|split)\*?\}"
)
_INNER_ENVIRONMENT = {"equation": "", "gather": "gathered", "multline": "gathered"}
_ENVIRONMENT = re.compile(r"\\begin\{(\w+\*?)\}.*\\end\{\1\}", re.DOTALL)
_ROW_END = re.compile(r"\\\\(?:\[[^\]]*\])?")

MACROS = {
    **dict.fromkeys(("mbox", "hbox", "textnormal"), r"\text{#1}"),
    **dict.fromkeys(("smash", "mathclap", "mathnormal"), "{#1}"),
    "pmb": r"\boldsymbol{#1}",
    "mathbbm": r"\mathbb{#1}",
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    "dotsc": r"\ldots",
    "LaTeX": r"\text{LaTeX}",
}
_LAYOUT_ONLY = (
    r"\\(?:tiny|scriptsize|footnotesize|small|normalsize|[lL]arge|LARGE|[hH]uge|hfill|strut)\b"
)
_RESTATEMENTS = (
    (rf"{_LAYOUT_ONLY}|\\(?:require|vspace\*?)\{{[^}}]*\}}", ""),
    (r"\\hspace\*", r"\\hspace"),
    (r"\\cr\b", r"\\\\"),
    (r"\{smallmatrix\}", "{matrix}"),
    (r"\{alignedat\}(\{\d+\})?", "{aligned}"),
    (r"\\operatorname(?=\{\\math)", r"\\mathop"),
    (
        r"\\DeclareMathOperator(\*?)\{(\\\w+)\}\{((?:[^{}]|\{[^{}]*\})*)\}",
        r"\\newcommand{\2}{\\operatorname\1{\3}}",
    ),
)
_TEXT = re.compile(r"(\\(?:text\w{0,2}|mbox))\{([^{}]*)\}")


def supported(tex: str) -> str:
    for pattern, replacement in reversed(_RESTATEMENTS):
        tex = re.sub(pattern, replacement, tex)
    return _TEXT.sub(_plain_text, tex)


def _plain_text(text: re.Match[str]) -> str:
    """Within `\\text`, MathJax takes `_` as it stands and `$…$` as maths again."""
    pieces = re.split(r"(?<!\\)\$", text[2])
    pieces[::2] = [
        text[1] + "{" + re.sub(r"(?<!\\)[_%#&]", r"\\\g<0>", piece) + "}" for piece in pieces[::2]
    ]
    return "".join(pieces)


def numbered_rows(source: str) -> list[str]:
    """A displayed formula shows one number, so one with several tags or labels is cut up."""
    body = _OUTER_ENVIRONMENT.sub("", source)
    masked = _ENVIRONMENT.sub(lambda inner: " " * len(inner[0]), body)
    breaks = [place for found in _ROW_END.finditer(masked) for place in found.span()]
    edges = [0, *breaks, len(body)]
    rows = [body[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    is_several = sum(bool(re.search(r"\\(tag|label)\b", row)) for row in rows) > 1
    return [row for row in rows if row.strip()] if is_several else [source]


def display_tex(source: str) -> str:
    """One formula that needs no numbering, from whatever a displayed equation may hold."""

    def inner(outer: re.Match[str]) -> str:
        name = _INNER_ENVIRONMENT.get(outer[2], "aligned")
        return f"\\{outer[1]}{{{name}}}" if name else ""

    tex = _OUTER_ENVIRONMENT.sub(inner, _UNNUMBERING.sub("", TAG.sub("", source))).strip()
    if not _ENVIRONMENT.search(tex):
        tex = re.sub(r"\n\s*\n", r" \\\\ ", tex)
    loose = _ENVIRONMENT.sub("", tex)
    if re.search(r"(?<!\\)&", loose):
        return rf"\begin{{aligned}} {tex} \end{{aligned}}"
    return (
        rf"\begin{{gathered}} {tex} \end{{gathered}}"
        if "\\\\" in loose and "substack" not in loose
        else tex
    )

"""Environments and rows, restated as those that the MathML converter knows."""

import re

from regbook.publish.maths.tokens import LENGTH, Stream, Tokens, UnreadableMaths, spelled, split

# Sphinx numbers equations, so the environments that would number themselves become inner ones.
INNER = {
    **dict.fromkeys(("equation", "displaymath"), ""),
    **dict.fromkeys(("gather", "multline", "multlined"), "gathered"),
    **dict.fromkeys(("align", "flalign", "split"), "aligned"),
    **dict.fromkeys(("alignat", "xalignat"), "alignedat"),
}
_RULES = (r"\hline", r"\hdashline")
_SPACING = re.compile(r"(\s|~|\\[ ,:;!]|\\q?quad|\\hspace\{[^{}]*\})*")


def stacked_as(tokens: Tokens) -> str:
    """The environment that loose rows or columns need, if there are any."""
    if "&" in tokens and len(split(tokens, ("&",))) > 1:
        return "aligned"
    return "gathered" if r"\\" in tokens and len(split(tokens, (r"\\",))) > 1 else ""


def rows_of(body: Tokens) -> list[Tokens]:
    """The rows, without the spacing of `\\\\[2pt]` or a blank one at the end."""
    rows = split(body, (r"\\",))
    for row in rows[1:]:
        if row[:1] == ["*"]:
            del row[0]
        if row[:1] == ["["] and "]" in row and LENGTH.fullmatch(spelled(row[1 : row.index("]")])):
            del row[: row.index("]") + 1]
    return rows[:-1] if len(rows) > 1 and not spelled(rows[-1]) else rows


def parts(name: str, body: Tokens) -> tuple[str, str, list[list[Tokens]]]:
    """An environment's name for the converter, its column specification, and its cells."""
    name = INNER.get(name.rstrip("*"), name)
    stream, columns = Stream(body), ""
    if name in ("aligned", "alignedat", "gathered", "array") and stream.peek() == "[":
        position = stream.until("]") if "]" in body else []
        if position and spelled(position) not in ("[t", "[b", "[c"):
            stream.push([*position, "]"])
    if name == "alignedat":
        name, _ = "aligned", stream.argument()
    elif name in ("array", "darray", "subarray"):
        columns = f"{{{_columns(Stream(stream.argument())) or 'c'}}}"
    cells = [split(_single_rule(row), ("&",)) for row in rows_of(list(stream))]
    if name.startswith("eqnarray"):
        name = "aligned"
        for row in cells:
            row[1:3] = [[token for cell in row[1:3] for token in cell]]
    elif name.endswith("cases*"):
        name = name.rstrip("*")
        for row in cells:
            row[1:] = [[r"\text", "{", *_trimmed(cell), "}"] for cell in row[1:]]
    return name, columns, cells


def _trimmed(tokens: Tokens) -> Tokens:
    return tokens[1:] if tokens and tokens[0].isspace() else tokens


def _single_rule(row: Tokens) -> Tokens:
    stream, rule = Stream(row), []
    while stream.peek() in _RULES:
        rule = [stream.take()]
    return [*rule, *stream]


def _columns(stream: Stream) -> str:
    columns = ""
    for token in stream:
        if token == "*":
            count, repeated = spelled(stream.argument()), _columns(Stream(stream.argument()))
            if not re.fullmatch("[0-9]{1,2}", count) or len(repeated) > 99:
                raise stream.fault("a small number of columns")
            columns += int(count) * repeated
        elif token in ("p", "m", "b"):
            stream.argument()
            columns += "l"
        elif token in ("@", "!"):
            if not _SPACING.fullmatch(between := spelled(stream.argument())):
                raise UnreadableMaths("Only spaces can stand between columns.", between)
        elif not token.isspace():
            columns += token
    return columns

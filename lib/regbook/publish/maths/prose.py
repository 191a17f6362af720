"""The words within `\\text` and its kin, where `_` stands for itself and `$…$` is maths again."""

from collections.abc import Iterator

from regbook.publish.maths.tokens import TEXT_STYLES, Stream, Tokens, is_word

# The braces keep a space that follows, which the converter would drop.
_LITERALS = {
    **{prefix + sign: rf"{{\{sign}}}" for sign in "_%#&$" for prefix in ("", "\\")},
    **{sign: f"{{{sign}}}" for sign in (r"\{", r"\}")},
    "^": r"{\textasciicircum}",
    r"\\": " ",
}
_SWITCHES = {r"\bf": r"\textbf", r"\it": r"\textit", r"\em": r"\textit", r"\rm": ""}
_SWITCHES |= {r"\tt": r"\texttt", r"\sf": r"\textsf"}
_LETTERS = {rf"\{name}" for name in ("c", "v", "u", "H", "r", "o", "O", "ss", "ae", "aa", "l")}


def as_maths(tokens: Tokens, styles: tuple[str, ...] = ()) -> Tokens:
    """Each run of words as one finished `\\text{…}` token, and the maths between them."""
    result: Tokens = []
    run = ""
    for piece in (*_pieces(Stream(tokens), styles), []):
        if isinstance(piece, str):
            run += piece
            continue
        if run:
            commands = [r"\text", *filter(None, styles)]
            result.append("{".join([*commands, run]) + "}" * len(commands))
        result += piece
        run = ""
    return result


def _pieces(stream: Stream, styles: tuple[str, ...]) -> Iterator[str | Tokens]:
    for token in stream:
        if token in ("$", r"\("):
            yield ["{", *stream.until("$" if token == "$" else r"\)"), "}"]
        elif token == '"':  # the converter would close the quotation at both ends
            yield [r"\unicode", "{", "34", "}"]
        elif token == "{":
            yield as_maths(stream.until("}"), styles)
        elif token in TEXT_STYLES:
            yield as_maths(stream.argument(), (*styles, TEXT_STYLES[token]))
        elif token in _SWITCHES:
            stream.peek()
            yield as_maths(list(stream), (*styles, _SWITCHES[token]))
        elif token in (r"\color", r"\textcolor"):
            yield [token, "{", *stream.argument(), "}"]
            if token == r"\textcolor":
                yield ["{", *as_maths(stream.argument(), styles), "}"]
        elif token in _LETTERS or token.startswith(r"\text") or token[1:] in list("'`^\"~=."):
            yield (
                f"{token} " if not stream.touches("{") else f"{token} {''.join(stream.argument())}"
            )
        elif is_word(token):
            yield [token]
            while stream.touches("{"):
                yield ["{", *as_maths(stream.argument(), styles), "}"]
        elif token[0] == "#":
            yield token.replace("#", _LITERALS["#"])
        else:
            yield _LITERALS.get(token, token)

"""TeX as authors write it for MathJax, restated in what the MathML converter reads.

What the converter has no command for is made apart. A stand-in keeps its place until the end.
"""

import re
import unicodedata
from collections.abc import Callable

from math_core import LatexToMathML

from regbook.publish.maths import environments, prose
from regbook.publish.maths.colours import hex_digits
from regbook.publish.maths.tokens import LENGTH, TEXT_STYLES, Stream, Tokens, is_word, spelled

_CONVERTER = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
_FIRST_STAND_IN = 0xF0000  # private-use characters
_STAND_IN = re.compile(
    "<mtext>([\U000f0000-\U000fffff])</mtext>|<mi[^>]*>([\U000f0000-\U000fffff])</mi>"
)
_DELIMITERS = {"<": r"\langle", ">": r"\rangle", r"\lt": r"\langle", r"\gt": r"\rangle"}
_DELIMITERS |= {r"\mid": "|", r"\parallel": r"\|", r"\arrowvert": "|", r"\Arrowvert": r"\|"}
_UNSPACED = {r"\implies": r"\Longrightarrow", r"\impliedby": r"\Longleftarrow"}
_UNSPACED |= {r"\iff": r"\Longleftrightarrow"}
_SIZES = [rf"\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", *"lrm")]
_SPACES = (r"\hspace", r"\mspace", r"\kern", r"\mkern", r"\hskip", r"\mskip")
_SMALL_MATRIX = re.compile("([pbBvV]?)smallmatrix")
_BORDER = "border:0.05em solid"


class Restater:
    def __init__(self, colours: dict[str, str], *, display: bool) -> None:
        self._colours = colours  # that the page has defined
        self._display = display
        self._made_apart: dict[str, str] = {}

    def mathml(self, tokens: Tokens) -> str:
        return self._converted(self._rows(tokens) if self._display else self._line(tokens))

    def _converted(self, tex: str) -> str:
        mathml = _CONVERTER.convert_with_local_state(tex, displaystyle=self._display)
        if not self._made_apart:
            return mathml
        return _STAND_IN.sub(lambda found: self._made_apart[found[1] or found[2]], mathml)

    def _fragment(self, tex: str) -> str:
        return self._converted(tex).partition(">")[2].removesuffix("</math>")

    def _stand_in(self, mathml: str, command: str = r"\text") -> str:
        character = chr(_FIRST_STAND_IN + len(self._made_apart))
        self._made_apart[character] = mathml
        return f"{command}{{{character}}}"

    def _line(self, tokens: Tokens) -> str:
        stream, tex = Stream(tokens), []
        for token in stream:
            if token in _COMMANDS:
                tex.append(_COMMANDS[token](self, stream))
            elif token.startswith(r"\begin{"):
                name = token[7:-1]
                tex.append(self._environment(name, stream.until(rf"\end{{{name}}}", token)))
            else:
                tex.append(f"{token} " if is_word(token) else token)
        return "".join(tex)

    def _rows(self, tokens: Tokens) -> str:
        name = environments.stacked_as(tokens)
        return self._environment(name, tokens) if name else self._line(tokens)

    def _argument(self, stream: Stream) -> str:
        return self._rows(stream.argument())

    def _environment(self, name: str, body: Tokens) -> str:
        if environments.INNER.get(name.rstrip("*")) == "":
            return self._rows(body)
        name, columns, cells = environments.parts(name, body)
        rows = r"\\".join("&".join(map(self._line, row)) for row in cells)
        if small := _SMALL_MATRIX.fullmatch(name):
            matrix = self._fragment(rf"\begin{{{small[1]}matrix}}{rows}\end{{{small[1]}matrix}}")
            return self._stand_in(matrix.replace('scriptlevel="0"', 'scriptlevel="1"', 1))
        return rf"\begin{{{name}}}{columns}{rows}\end{{{name}}}"

    def _fenced(self, stream: Stream) -> str:
        opening, content = _delimiter(stream), stream.until(r"\right", r"\left")
        return rf"\left{opening} {self._rows(content)}\right{_delimiter(stream)} "

    def _sized(self, stream: Stream) -> str:
        delimiter = _delimiter(stream)
        return "{}" if delimiter == "." else f"{stream.command}{delimiter} "

    def _text(self, stream: Stream) -> str:
        return self._words(stream.argument(), TEXT_STYLES[stream.command])

    def _words(self, tokens: Tokens, style: str = "") -> str:
        return f"{{{self._line(prose.as_maths(tokens, (style,)))}}}"

    def _space(self, stream: Stream) -> str:
        stream.skip("*")
        ems = stream.ems()
        return "" if stream.command == r"\vspace" else rf"\hspace{{{ems:.4f}em}}"

    def _rule(self, stream: Stream) -> str:
        stream.optional()
        size = f'width="{abs(stream.ems())}em" height="{abs(stream.ems())}em"'
        return self._stand_in(f'<mspace {size} style="background:currentcolor"/>')

    def _smash(self, stream: Stream) -> str:
        stream.optional()
        return f"{{{self._argument(stream)}}}"

    def _lap(self, stream: Stream) -> str:
        content = self._fragment(self._argument(stream))
        shift = ' class="leftwards"' if stream.command == r"\llap" else ""
        return self._stand_in(f'<mpadded width="0"><mrow{shift}>{content}</mrow></mpadded>')

    def _negation(self, stream: Stream) -> str:
        while stream.skip(r"\!"):
            pass
        stream.push([_UNSPACED.get(token, token) for token in stream.argument()])
        return r"\not "

    def _unicode(self, stream: Stream) -> str:
        while stream.optional() is not None:
            pass
        code = re.fullmatch("0?[xX]([0-9a-fA-F]{1,5})|([0-9]{1,6})", spelled(stream.argument()))
        character = chr(int(code[1], 16) if code[1] else int(code[2])) if code else "\0"
        if unicodedata.category(character)[0] == "C":
            raise stream.fault("the number of a character")
        if character.isascii():
            return self._stand_in(f"<mtext>&#{ord(character)};</mtext>")
        stream.push([character])
        return ""

    def _operator(self, stream: Stream) -> str:
        is_named = stream.command == r"\operatorname"
        command = r"\operatorname" + "*" * (not is_named or stream.skip("*"))
        name = self._argument(stream)
        if is_named and re.fullmatch(r"([a-zA-Z0-9 ]|\\[ ,:;])+", name):
            return f"{command}{{{name}}}"
        content = self._fragment(rf"\mathrm{{{name}}}" if is_named else name)
        return self._stand_in(f"<mrow>{content}</mrow>", command)

    def _bold(self, stream: Stream) -> str:
        """The converter leaves digits light, and letters of other alphabets such as `\\mathcal`."""
        if stream.peek().startswith(r"\math"):
            stream.push(["{", stream.take(), "{", *stream.argument(), "}", "}"])
        tex = rf"\boldsymbol{{{self._argument(stream)}}}"
        if not re.search(r"\d|\\(math|rm|cal)", tex):
            return tex
        content = re.sub(r"<[^>]*>|&#?\w+;|(\w)", _emboldened, self._fragment(tex))
        return self._stand_in(f"<mrow>{content}</mrow>")

    def _hex(self, colour: str, model: str = "") -> str:
        return self._colours.get(colour) or hex_digits(colour, model)

    def _read_colour(self, stream: Stream) -> str:
        model = spelled(stream.optional())
        return self._hex(spelled(stream.argument()), model)

    def _colour(self, stream: Stream) -> str:
        switch = rf"\color[HTML]{{{self._read_colour(stream)}}}"
        return switch if stream.command == r"\color" else f"{{{switch}{self._argument(stream)}}}"

    def _define_colour(self, stream: Stream) -> str:
        name, model, colour = (spelled(stream.argument()) for _ in range(3))
        self._colours[name] = hex_digits(colour, model)
        return ""

    def _box(self, styles: list[str], tex: str) -> str:
        if not styles:
            return f"{{{tex}}}"
        return self._stand_in(f'<mrow style="{";".join(styles)}">{self._fragment(tex)}</mrow>')

    def _colour_box(self, stream: Stream) -> str:
        is_framed = stream.command == r"\fcolorbox"
        styles = [f"{_BORDER} #{self._read_colour(stream)}"] if is_framed else []
        styles += [f"background:#{self._read_colour(stream)}", "padding:0.2em"]
        return self._box(styles, self._words(stream.argument()))

    def _styled(self, stream: Stream) -> str:
        """Of the CSS in `\\bbox` and `\\style`, colours, borders and bold are kept."""
        is_box = stream.command == r"\bbox"
        css = spelled(stream.optional() if is_box else stream.argument())
        styles, tex = [], self._argument(stream)
        for declaration in re.split(r"[;,](?![^()]*\))", css):
            name, _, value = (part.strip() for part in declaration.rpartition(":"))
            if name == "color":
                tex = rf"\color[HTML]{{{self._hex(value)}}}{tex}"
            elif name == "font-weight" and value == "bold":
                tex = rf"\boldsymbol{{{tex}}}"
            elif name == "border" and value not in ("", "0", "none"):
                colour = re.sub(r"(?<!\S)([\d.]+\w*|solid|dashed|dotted|double)(?!\S)", "", value)
                styles.append(
                    _BORDER + (f" #{self._hex(colour.strip())}" if colour.strip() else "")
                )
            elif name in ("background", "background-color") or (is_box and value and not name):
                styles += [] if LENGTH.fullmatch(value) else [f"background:#{self._hex(value)}"]
        return self._box([*styles, "padding:0.2em"] if styles else [], tex)


def _delimiter(stream: Stream) -> str:
    delimiter = spelled(stream.argument()) or "."
    return _DELIMITERS.get(delimiter, delimiter)


def _emboldened(found: re.Match[str]) -> str:
    name = unicodedata.name(found[1], "") if found[1] else ""
    plain = re.sub("MATHEMATICAL |LATIN |GREEK |LETTER ", "", name)
    try:
        return unicodedata.lookup(f"MATHEMATICAL BOLD {plain}")
    except KeyError:
        return found[0]


_COMMANDS: dict[str, Callable[[Restater, Stream], str]] = {
    "{": lambda restater, stream: f"{{{restater._rows(stream.until('}'))}}}",
    "⫫": lambda *_: r"\mathrel{\perp\!\!\!\perp}",  # the site's font lacks it
    r"\left": Restater._fenced,
    **dict.fromkeys((*_SIZES, r"\middle"), Restater._sized),
    **dict.fromkeys(TEXT_STYLES, Restater._text),
    **dict.fromkeys((*_SPACES, r"\vspace"), Restater._space),
    **dict.fromkeys((r"\rlap", r"\llap"), Restater._lap),
    **dict.fromkeys((r"\operatorname", r"\mathop"), Restater._operator),
    **dict.fromkeys((r"\color", r"\textcolor"), Restater._colour),
    **dict.fromkeys((r"\colorbox", r"\fcolorbox"), Restater._colour_box),
    **dict.fromkeys((r"\bbox", r"\style"), Restater._styled),
    r"\definecolor": Restater._define_colour,
    r"\boldsymbol": Restater._bold,
    r"\not": Restater._negation,
    r"\rule": Restater._rule,
    r"\smash": Restater._smash,
    r"\unicode": Restater._unicode,
}

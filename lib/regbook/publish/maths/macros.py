"""Macros: the book's, the page's own, and those that stand for MathJax's commands."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from regbook.publish.maths.tokens import Stream, Tokens, UnreadableMaths, spelled, tokenise
from regbook.publish.maths.vocabulary import DEFINITIONS

_MOST_TOKENS = 100_000  # that the macros of one formula may give
_ONE_ARGUMENT = (
    "hat widehat bar overline underline tilde widetilde vec dot ddot check breve sqrt boxed cancel "
    "overbrace underbrace mathbf mathrm mathit mathsf mathcal mathbb boldsymbol phantom"
)
_TWO_ARGUMENTS = "frac dfrac tfrac cfrac binom dbinom tbinom overset underset stackrel"
_ARGUMENT_COUNTS = {
    rf"\{name}": count
    for count, names in ((1, _ONE_ARGUMENT), (2, _TWO_ARGUMENTS))
    for name in names.split()
}


class _Primitive(str):
    """A command as it was when `\\let` copied it, whatever its name has come to mean."""


@dataclass(frozen=True)
class _Macro:
    body: Tokens
    # What must follow the name, and then what must follow each argument.
    delimiters: list[Tokens] = field(default_factory=lambda: [[]])
    default: Tokens | None = None  # of the first argument, if that is optional

    def applied(self, stream: Stream) -> Tokens:
        arguments = {}
        for number, delimiter in enumerate(self.delimiters):
            if number == 1 and self.default is not None:
                given = stream.optional()
                arguments["#1"] = self.default if given is None else given
            elif number and delimiter:
                arguments[f"#{number}"], delimiter = stream.until(delimiter[0]), delimiter[1:]
            elif number:
                arguments[f"#{number}"] = stream.argument()
            if not all(map(stream.skip, delimiter)):
                raise stream.fault(f'its "{spelled(delimiter)}"')
        tokens: Tokens = []
        for token in self.body:
            tokens += [token[1:]] if token.startswith("##") else arguments.get(token, [token])
            if len(tokens) > _MOST_TOKENS:
                break
        return tokens


def _undelimited(count: object) -> list[Tokens]:
    if str(count) not in list("0123456789"):
        raise UnreadableMaths(f"A macro takes 0 to 9 arguments, not {count}.")
    return [[] for _ in range(int(str(count)) + 1)]


def _name(stream: Stream) -> str:
    name = spelled(stream.argument())
    if len(tokenise(name)) != 1 or name[0] != "\\":
        raise stream.fault("the name of a command")
    return name


def _plain_definition(stream: Stream) -> tuple[str, _Macro]:
    name = _name(stream)
    delimiters: list[Tokens] = [[]]
    while (token := stream.take()) != "{":
        if token == f"#{len(delimiters)}":
            delimiters.append([])
        else:
            delimiters[-1].append(token)
    return name, _Macro(stream.until("}"), delimiters)


def _latex_definition(stream: Stream) -> _Macro:
    count, default = spelled(stream.optional()) or 0, stream.optional()
    return _Macro(stream.argument(), _undelimited(count), default)


def _configured(setting: Any) -> _Macro | None:
    """One of `mathjax3_config.tex.macros`, or None if it is in none of MathJax's forms."""
    try:
        match setting:
            case str(body) | [str(body)]:
                return _Macro(tokenise(body))
            case [str(body), count]:
                return _Macro(tokenise(body), _undelimited(count))
            case [str(body), count, str(default)]:
                return _Macro(tokenise(body), _undelimited(count), tokenise(default))
            case [str(body), count, list(template)]:
                delimiters = [tokenise(str(each or "")) for each in template]
                blanks = _undelimited(count)
                return _Macro(tokenise(body), (delimiters + blanks)[: len(blanks)])
    except UnreadableMaths:
        pass
    return None


_BUILT_IN = dict(
    _plain_definition(Stream(tokenise(f"{head}{{{body}}}"))) for head, body in DEFINITIONS.items()
)


class Macros:
    def __init__(self, configured: Mapping[str, Any]) -> None:
        self._known: dict[str, _Macro | None] = dict(_BUILT_IN)
        for name, setting in configured.items():
            self._known["\\" + str(name).removeprefix("\\")] = _configured(setting)

    def expand(self, tokens: Tokens) -> Tokens:
        """Learn the definitions among the tokens, and replace every macro."""
        if self._known.keys().isdisjoint(tokens) and _DEFINERS.keys().isdisjoint(tokens):
            return tokens
        stream, expanded, spent = Stream(tokens), [], 0
        for token in stream:
            if token in self._known and not isinstance(token, _Primitive):
                if not (macro := self._known[token]):
                    raise UnreadableMaths(f'The book\'s macro "{token}" is malformed.', token)
                following = macro.applied(stream)
            elif token in _DEFINERS:
                _DEFINERS[token](self, stream)
                continue
            else:
                expanded.append(token)
                if token not in _ARGUMENT_COUNTS:
                    continue
                following = self._braced_arguments(stream, _ARGUMENT_COUNTS[token])
            stream.push(following)
            if (spent := spent + len(following) + 1) > _MOST_TOKENS:
                raise UnreadableMaths(f'"{token}" expands without end.', token)
        return expanded

    def _braced_arguments(self, stream: Stream, count: int) -> Tokens:
        """In `\\bar\\macro`, the argument is all that the macro stands for."""
        tokens = []
        for _ in range(count):
            macro = self._known.get(stream.peek())
            if stream.peek() == "{" or (macro and macro.delimiters == [[]] and macro.body[1:]):
                tokens += ["{", *stream.argument(), "}"]
            elif stream.peek().isalnum():
                tokens.append(stream.take())
            elif stream.peek().startswith("\\") and not macro:
                tokens += [stream.take(), " "]
        return tokens

    def _def(self, stream: Stream) -> None:
        name, macro = _plain_definition(stream)
        self._known[name] = macro

    def _let(self, stream: Stream) -> None:
        name = _name(stream)
        stream.skip("=")
        original = stream.take()
        self._known[name] = self._known.get(original, _Macro([_Primitive(original)]))

    def _command(self, stream: Stream) -> None:
        stream.skip("*")
        name = _name(stream)
        self._known[name] = _latex_definition(stream)

    def _fallback(self, stream: Stream) -> None:
        name = _name(stream)
        self._known.setdefault(name, _latex_definition(stream))

    def _environment(self, stream: Stream) -> None:
        name = spelled(stream.argument())
        self._known[rf"\begin{{{name}}}"] = _latex_definition(stream)
        self._known[rf"\end{{{name}}}"] = _Macro(stream.argument())

    def _operator(self, stream: Stream) -> None:
        star, name = ["*"] * stream.skip("*"), _name(stream)
        self._known[name] = _Macro([r"\operatorname", *star, "{", *stream.argument(), "}"])


_DEFINERS: dict[str, Callable[[Macros, Stream], None]] = {
    **dict.fromkeys((r"\def", r"\gdef"), Macros._def),
    **dict.fromkeys((r"\newcommand", r"\renewcommand"), Macros._command),
    **dict.fromkeys((r"\newenvironment", r"\renewenvironment"), Macros._environment),
    r"\providecommand": Macros._fallback,
    r"\let": Macros._let,
    r"\DeclareMathOperator": Macros._operator,
}

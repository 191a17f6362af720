"""TeX as tokens, and the ways in which a command reads those that follow it."""

import re
from collections.abc import Container, Iterator

type Tokens = list[str]

TEXT_STYLES = {
    **dict.fromkeys((r"\text", r"\textrm", r"\textnormal", r"\textup", r"\mbox", r"\hbox"), ""),
    **dict.fromkeys((r"\textit", r"\textsl", r"\emph"), r"\textit"),
    **{name: name for name in (r"\textbf", r"\texttt", r"\textsf", r"\textsc")},
}
_TAKES_PERCENT_SIGNS = {*TEXT_STYLES, r"\fbox", r"\href", r"\style", r"\tag"}
_TOKEN = re.compile(r"\\(?:begin|end)\{[^{}]*\}|\\[a-zA-Z]+|\\.|#+[1-9]?|\s+|.", re.DOTALL)
_SPACED_ENVIRONMENT = re.compile(r"(\\(?:begin|end))\s+(?=\{)")
_EMS = {"em": 1, "ex": 0.43, "mu": 1 / 18, "pt": 0.1, "bp": 0.1, "pc": 1.2, "px": 1 / 16}
_EMS |= {"in": 7.2, "cm": 7.2 / 2.54, "mm": 7.2 / 25.4}
LENGTH = re.compile(rf"\s*([-+]?(?:\d{{1,4}}(?:[.,]\d*)?|[.,]\d+))\s*({'|'.join(_EMS)})\s*")


class UnreadableMaths(ValueError):
    def __init__(self, cause: str, culprit: str = "") -> None:
        super().__init__(cause)
        self.culprit = culprit  # the TeX at fault, where it is known


def tokenise(tex: str) -> Tokens:
    tokens = _TOKEN.findall(_SPACED_ENVIRONMENT.sub(r"\1", tex))
    return list(_without_comments(tokens)) if "%" in tokens else tokens


def _without_comments(tokens: Tokens) -> Iterator[str]:
    in_text, command, in_comment = [False], "", False
    for token in tokens:
        in_comment = "\n" not in token if in_comment else token == "%" and not in_text[-1]
        if in_comment:
            continue
        if token == "{":
            in_text.append(in_text[-1] or command in _TAKES_PERCENT_SIGNS)
        elif token == "}" and len(in_text) > 1:
            in_text.pop()
        command = command if token.isspace() else token
        yield token


def is_word(token: str) -> bool:
    return token[0] == "\\" and token[1:].isalpha()


def nesting(token: str) -> int:
    if token in ("{", r"\left") or token.startswith(r"\begin{"):
        return 1
    return -1 if token in ("}", r"\right") or token.startswith(r"\end{") else 0


def split(tokens: Tokens, separators: Container[str]) -> list[Tokens]:
    """Cut at the separators that are outside all braces, environments and `\\left…\\right`."""
    parts: list[Tokens] = [[]]
    depth = 0
    for token in tokens:
        depth += nesting(token)
        if depth == 0 and token in separators:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def spelled(tokens: Tokens | None) -> str:
    return "".join(tokens or ()).strip()


class Stream:
    def __init__(self, tokens: Tokens) -> None:
        self._rest = tokens[::-1]
        self.command = ""  # the one that is reading, to blame for what is missing

    def __iter__(self) -> Iterator[str]:
        while self._rest:
            self.command = self._rest.pop()
            yield self.command

    def push(self, tokens: Tokens) -> None:
        self._rest += reversed(tokens)

    def fault(self, lack: str) -> UnreadableMaths:
        return UnreadableMaths(f'"{self.command}" lacks {lack}.', self.command)

    def touches(self, token: str) -> bool:
        return self._rest[-1:] == [token]

    def peek(self) -> str:
        """The next token, once any spaces are dropped."""
        while self._rest and self._rest[-1].isspace():
            self._rest.pop()
        return self._rest[-1] if self._rest else ""

    def take(self) -> str:
        if self.peek() in ("", "}"):
            raise self.fault("an argument")
        return self._rest.pop()

    def skip(self, token: str) -> bool:
        return self.peek() == token and bool(self._rest.pop())

    def until(self, closing: str, opening: str = "") -> Tokens:
        """The tokens before the `closing` that is outside all braces and pairs with `opening`."""
        tokens: Tokens = []
        braces = pairs = 0
        while self._rest and braces >= 0:
            token = self._rest.pop()
            if braces == 0:
                if token == closing and pairs == 0:
                    return tokens
                pairs += (token == opening) - (token == closing)
            braces += (token == "{") - (token == "}")
            tokens.append(token)
        raise self.fault(f'its "{closing}"')

    def argument(self) -> Tokens:
        token = self.take()
        return self.until("}") if token == "{" else [token]

    def optional(self) -> Tokens | None:
        return self.until("]") if self.skip("[") else None

    def ems(self) -> float:
        """A length, with or without braces."""
        if self.peek() == "{":
            written = spelled(self.argument())
        else:
            written = ""
            while self.peek() and len(written) < 20 and not LENGTH.fullmatch(written):
                written += self.take()
        if not (length := LENGTH.fullmatch(written)):
            raise self.fault("a length, such as 1em")
        return round(float(length[1].replace(",", ".")) * _EMS[length[2]], 4)

"""TeX as MathML."""

import re
from collections.abc import Mapping
from itertools import accumulate
from typing import Any

from math_core import LatexError

from regbook.publish.maths.macros import Macros
from regbook.publish.maths.repairs import repaired
from regbook.publish.maths.restate import Restater
from regbook.publish.maths.tokens import UnreadableMaths, is_word, nesting, tokenise

__all__ = ["MathReader", "UnreadableMaths"]

_MOST_COMMANDS = 2000  # a much longer chain of them overflows the converter's stack
_DEEPEST = 50
# Controls, surrogates, private-use characters and non-characters.
_NOT_TEXT = re.compile(
    "[\0-\b\v\f\x0e-\x1f\x7f-\x9f\ud800-\uf8ff\ufffe\uffff\U000f0000-\U0010ffff]"
)


class MathReader:
    """One for each page: it knows the book's MathJax macros, and learns the page's own."""

    def __init__(self, macros: Mapping[str, Any]) -> None:
        self._macros = Macros(macros if isinstance(macros, Mapping) else {})
        self._colours: dict[str, str] = {}

    def mathml(self, tex: str, *, display: bool) -> str:
        tokens = self._macros.expand(tokenise(tex))
        if r"\ref" in tokens or r"\eqref" in tokens:
            raise UnreadableMaths("a reference to an equation must stand outside other maths")
        if stray := _NOT_TEXT.search("".join(tokens)):
            raise UnreadableMaths(f"It holds the character U+{ord(stray[0]):04X}.")
        if len(tokens) > _MOST_COMMANDS and sum(map(is_word, tokens)) > _MOST_COMMANDS:
            raise UnreadableMaths(f"It has more than {_MOST_COMMANDS} commands.")
        if len(tokens) > 2 * _DEEPEST and max(accumulate(map(nesting, tokens))) > _DEEPEST:
            raise UnreadableMaths("It is nested too deeply.")
        try:
            return repaired(Restater(self._colours, display=display).mathml(tokens))
        except RecursionError:
            raise UnreadableMaths("It is nested too deeply.") from None
        except LatexError as error:
            cause = re.sub(r"^\d+: ", "", str(error))
            quoted = re.search(r'"(.+?)"', cause)
            raise UnreadableMaths(cause, quoted[1] if quoted else "") from error

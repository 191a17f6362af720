"""TeX as MathML."""

import re
from collections.abc import Mapping
from typing import Any

from math_core import LatexError, LatexToMathML

from regbook.publish.maths.tex import MACROS, REFERENCE, supported


class UnreadableMaths(ValueError):
    def __init__(self, cause: str, culprit: str = "") -> None:
        super().__init__(cause)
        self.culprit = culprit  # the TeX at fault, where it is known


class MathReader:
    """One for each page: it knows the book's MathJax macros, and learns the page's own."""

    def __init__(self, macros: Mapping[str, Any]) -> None:
        bodies = {name: body if isinstance(body, str) else body[0] for name, body in macros.items()}
        self._converter = LatexToMathML(
            macros=MACROS | bodies,
            global_group=True,
            fancy_error=False,
            allow_unreliable_rendering=True,
        )

    def mathml(self, tex: str, *, display: bool) -> str:
        if REFERENCE.search(tex):
            raise UnreadableMaths("a reference to an equation must stand outside other maths")
        try:
            return self._converter.convert_with_global_state(supported(tex), displaystyle=display)
        except LatexError as error:
            cause = re.sub(r"^\d+: ", "", str(error))
            quoted = re.search(r'"(.+?)"', cause)
            raise UnreadableMaths(cause, quoted[1] if quoted else "") from error

"""Colours as MathJax names them. Only their six hex digits go any further."""

import re

from math_core import LatexError, LatexToMathML
from PIL import ImageColor

from regbook.publish.maths.tokens import UnreadableMaths

_LATEX = LatexToMathML(fancy_error=False)


def hex_digits(colour: str, model: str = "") -> str:
    """A capitalised name is one of dvips's. Any other is CSS's, so `green` is dark."""
    if model == "gray":
        colour, model = ",".join([colour] * 3), "rgb"
    model = "" if model == "named" else model
    if (model or colour[:1].isupper()) and re.fullmatch(r"[\w.,\s]+", model + colour):
        command = rf"\color{f'[{model}]' * bool(model)}{{{''.join(colour.split())}}}x"
        try:
            mathml = _LATEX.convert_with_local_state(command, displaystyle=False)
            return mathml.partition("#")[2][:6]
        except LatexError:
            pass
    try:
        return bytes(ImageColor.getrgb(colour)[:3]).hex().upper()
    except ValueError:
        raise UnreadableMaths(f'Unknown colour "{colour}".', colour) from None

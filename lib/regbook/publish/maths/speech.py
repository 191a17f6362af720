"""A formula in words, as the alt text that a screen reader speaks."""

import unicodedata

from lxml.html import HtmlElement

_WORDS = {
    "=": "equals", "−": "minus", "+": "plus", "×": "times", "⋅": "times", "·": "times", "/": "over",
    "<": "is less than", ">": "is greater than", "≤": "is at most", "≥": "is at least",
    "≈": "is about", "≠": "is not", "±": "plus or minus", "∑": "the sum", "∏": "the product",
    "∣": "given", "ˆ": "hat", "\u0302": "hat", "¯": "bar", "‾": "bar",
    "˜": "tilde", "\u0303": "tilde",
    "′": "prime", "→": "goes to", "∞": "infinity", "⏟": "", "⏞": "", "\u2061": "", "\u2063": "",
}  # fmt: skip
_POWERS = {"2": "squared", "3": "cubed", "⊤": "transposed", "prime": "prime"}
_PATTERNS = {
    "mfrac": "the fraction {} over {},",
    "msqrt": "the square root of {},",
    "mroot": "root {1} of {0},",
    "msub": "{} sub {}",
    "munder": "{} under which is {},",
    "munderover": "{} from {} to {} of",
}


def spoken(element: HtmlElement) -> str:
    if element.tag == "mphantom":
        return ""
    if len(element) == 0:
        text = element.text or ""
        return _WORDS.get(text, unicodedata.normalize("NFKC", text)).strip()
    parts = [spoken(child) for child in element]
    if element.tag in ("msup", "msubsup"):
        *base, power = parts
        return f"{' sub '.join(base)} {_POWERS.get(power, f'to the power {power},')}"
    if element.tag == "munder" and not parts[1]:
        return parts[0]
    if element.tag in _PATTERNS:
        return _PATTERNS[element.tag].format(
            *([" ".join(parts)] if element.tag == "msqrt" else parts)
        )
    return ("; " if element.tag == "mtable" else " ").join(filter(None, parts))

"""Text in Typst source. It is always a string, so nothing in it can act as markup."""

import re

_NEEDS_ESCAPE = re.compile(r'["\\\x00-\x1f\x7f\x85\u2028\u2029]')
_HTML_SPACE = re.compile(r"[ \t\n\r\f]+")


def string(text: str) -> str:
    return '"' + _NEEDS_ESCAPE.sub(lambda found: f"\\u{{{ord(found[0]):x}}}", text) + '"'


def running_text(text: str | None) -> str:
    """Markup for an HTML text node. Outer spaces stay markup, which Typst trims as HTML does."""
    spaced = _HTML_SPACE.sub(" ", text or "")
    words = spaced.strip(" ")
    if not words:
        return spaced
    return f"{' ' * spaced.startswith(' ')}#{string(words)}{' ' * spaced.endswith(' ')}"


def array(items: list[str]) -> str:
    return f"({''.join(f'{item},' for item in items)})"


def boolean(value: object) -> str:
    return "true" if value else "false"

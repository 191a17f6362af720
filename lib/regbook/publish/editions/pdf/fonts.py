"""The fonts of the printed editions, and the letters that they lack."""

import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import matplotlib
from matplotlib.ft2font import FT2Font
lazy from fontTools.unicodedata import script, script_name

from regbook.publish.editions.pdf.compiler import load_fonts

FOLDERS = (
    Path(__file__).with_name("fonts"),
    Path(__file__).parents[3] / "present" / "fonts",
    Path(matplotlib.get_data_path(), "fonts", "ttf"),
)
_FAMILIES = {
    **dict.fromkeys(("Hani", "Hira", "Kana", "Hang", "Bopo"), "Noto Serif CJK"),
    "Zyyy": "Noto Color Emoji or Noto Sans Symbols",
}
_NEED_NO_GLYPH = ("Cc", "Cf", "Zs", "Zl", "Zp")


def lacking(letters: Iterable[str], *, with_system: bool) -> set[str]:
    absent = {
        letter
        for letter in letters
        if not letter.isascii()
        and unicodedata.category(letter) not in _NEED_NO_GLYPH
        and not unicodedata.name(letter, "").startswith("VARIATION SELECTOR")
    }
    for font in load_fonts(FOLDERS, with_system=with_system).fonts() if absent else ():
        if absent and font.path and (face := _face(font.path, font.index)):
            absent = {letter for letter in absent if not face.get_char_index(ord(letter))}
    return absent


@cache
def _face(path: str, index: int) -> FT2Font | None:
    try:
        return None if "LastResort" in path else FT2Font(path, face_index=index)
    except RuntimeError:  # FreeType cannot scale a font of bitmaps
        return None


def fonts_for(letters: Iterable[str]) -> str:
    codes = sorted(set(map(script, letters)))
    names = (_FAMILIES.get(code) or f"Noto Sans {script_name(code)}" for code in codes)
    return " and ".join(dict.fromkeys(names))

"""Which encoding a text file is in. chardet's code page is taken only if no rival would differ."""

import codecs
import re

import chardet
import numpy as np

from .errors import CodePageError, DataError
from .grid import BLOCK_BYTES

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
# No detector can choose among these: the same bytes spell Genève in one and Genčve in another.
_WINDOWS_LATIN = ("cp1252", "cp1250", "cp1254", "cp1257")
_MAC_AND_DOS = ("mac-roman", "cp850")
# Zürich, 1 234 and a lone €, which a Mac would spell Z¸rich, 1†234 and Ä.
_NOT_MAC_OR_DOS = re.compile(rb"[A-Za-z][\xf6\xfc][a-z]|\d\xa0\d|(?<![^ (\d])\x80[ )\d]")
_NOT_LATIN = ("cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "cp949", "cp950", "gbk")
_UTF8_LETTER = re.compile(rb"[a-z]\xc3[\x80-\xbf]|\xc3[\x80-\xbf][a-z]")
_WORD_ENDS = b'\n\r,;\t "'
_WORD = re.compile(b"[^%b]*" % _WORD_ENDS)


def find_encoding(data: bytes, stated: str | None) -> str:
    is_wide = b"\0" in data[:1000]  # UTF-16 cannot be cut at single bytes.
    words = {0: data[:10_000]} if is_wide else _accented_words(data)
    sample = b"".join(word + b"  " for word in words.values())
    guesses = chardet.detect_all(
        sample,
        ignore_threshold=True,
        include_encodings=_UNICODE + _WINDOWS_LATIN + _MAC_AND_DOS + _NOT_LATIN,
        compat_names=False,
    )
    likeliest = [name for guess in guesses if (name := guess["encoding"])]
    is_unicode = bool(likeliest) and likeliest[0] in _UNICODE
    if stated:
        if is_unicode and not sample.isascii() and not codecs.lookup(stated).name.startswith("utf"):
            words_read = sample.decode(likeliest[0], "replace")[:40].strip()
            raise DataError(
                f"this reads as Unicode ({words_read!r}), not as {stated}. Leave out encoding=, "
                "or, if that spelling is wrong, save the file as CSV UTF-8."
            )
        return stated
    if not likeliest:
        raise DataError("this is not text. Save it as CSV, TSV, .xlsx, .xls or .dta.")
    if is_unicode:
        return likeliest[0]
    rivals = _WINDOWS_LATIN + (() if _NOT_MAC_OR_DOS.search(sample) else _MAC_AND_DOS)
    spellings = {sample.decode(name, "replace") for name in (likeliest[0], *rivals)}
    if len(spellings) == 1:
        return likeliest[0]
    if _UTF8_LETTER.search(sample):
        raise DataError("some cells are UTF-8 and some are not. Retype the garbled ones.")
    raise _ambiguous(data, words, (*rivals, *likeliest[:2]))


def _accented_words(data: bytes) -> dict[int, bytes]:
    """The first word to hold each byte past ASCII, by where it starts."""
    is_used = np.zeros(256, bool)
    for block in np.array_split(np.frombuffer(data, np.uint8), len(data) // BLOCK_BYTES + 1):
        is_used[block.compress(block > 127)] = True
    words = {}
    for place in sorted(map(data.index, np.flatnonzero(is_used).tolist())):
        start = 0
        for end in _WORD_ENDS:
            start = max(start, data.rfind(end, start, place) + 1)
        words[start] = next(_WORD.finditer(data, start))[0]
    return words


def _ambiguous(data: bytes, words: dict[int, bytes], encodings: tuple[str, ...]) -> DataError:
    """Shows the file's own words in each code page, with enough words to tell the pages apart."""
    readings: dict[tuple[str, ...], str] = {}
    for name in encodings:
        spelt = tuple(word.decode(name, "replace") for word in words.values())
        if "\ufffd" not in "".join(spelt):
            readings.setdefault(spelt, name)
    shown: list[int] = []
    told_apart = 1
    for index in range(len(words)):
        distinct = len({tuple(spelt[i] for i in (*shown, index)) for spelt in readings})
        if distinct > told_apart:
            shown, told_apart = [*shown, index], distinct
    choices = "".join(
        f'\n  encoding="{name}" for ' + ", ".join(repr(spelt[index][:60]) for index in shown or [0])
        for spelt, name in readings.items()
    )
    line = len(data[: min(words) + 1].splitlines())
    problem = f"line {line} is not UTF-8, and the file does not say which letters it means."
    return CodePageError(f"{problem} Save it as CSV UTF-8", choices)

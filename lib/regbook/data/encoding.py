"""Which encoding a text file is in: chardet's verdict, taken only where it is a clear one."""

import re

import chardet
import numpy as np

from .errors import DataError
from .grid import BLOCK_BYTES

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
# What Excel's CSV is on Windows around the world, and on an old Mac.
_LATIN = ("cp1250", "cp1252", "cp1254", "cp1257", "cp1258", "mac-roman")
_NOT_LATIN = ("cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "cp949", "cp950", "gbk")
_WESTERN = "cp1252"
_SIGN = re.compile("[£€°²–\xa0](?![a-z])")  # chardet knows words, and would read £5 as Ł5.
_SELDOM_WESTERN = re.compile("[ðþýÐÞÝƒŽ]")  # More often Turkish, Baltic, Japanese or Mac letters.
_UTF8_LETTER = re.compile(rb"[a-z]\xc3[\x80-\xbf]|\xc3[\x80-\xbf][a-z]")
_CLEAR_LEAD = 4  # times the confidence in any other reading
_NOISE = 0.003  # chardet's confidence in gibberish
_CELL_ENDS = b"\n\r,;\t"
_CELL = re.compile(b"[^%b]*" % _CELL_ENDS)


def find_encoding(data: bytes) -> str:
    is_wide = b"\0" in data[:1000]  # UTF-16 cannot be cut at single bytes.
    cells = {0: data[:10_000]} if is_wide else _accented_cells(data)
    sample = b"".join(cell + b"  " for cell in cells.values())
    offered = _UNICODE + _LATIN + (_NOT_LATIN if re.search(rb"[\x80-\xff]{2}", sample) else ())
    # Code pages that agree on the letters in this file are one reading. The likeliest is first.
    readings: dict[str, tuple[str, float]] = {}
    for guess in chardet.detect_all(
        sample, ignore_threshold=True, include_encodings=offered, compat_names=False
    ):
        if (name := guess["encoding"]) is None:
            raise DataError("this is not text. Save it as CSV, TSV, .xlsx, .xls or .dta.")
        readings.setdefault(sample.decode(name, "replace"), (name, guess["confidence"]))
    (best, confidence), (second, doubt), *_ = *readings.values(), ("cp1250", 0)
    if best.startswith("utf"):
        return best
    if _UTF8_LETTER.search(sample):
        raise DataError("some cells are UTF-8 and some are not. Retype the garbled ones.")
    western = sample.decode(_WESTERN, "replace")
    is_unbeaten = western in readings and readings[western][1] == confidence
    if _SIGN.sub("", western).isascii() or (is_unbeaten and not _SELDOM_WESTERN.search(western)):
        return _WESTERN
    if len(cells) > 1 and confidence >= _CLEAR_LEAD * max(doubt, _NOISE):
        return best
    raise _ambiguous(data, cells, second if sample.decode(best, "replace") == western else best)


def _accented_cells(data: bytes) -> dict[int, bytes]:
    """The first cell to hold each byte past ASCII, by where it starts. The rest mislead chardet."""
    is_used = np.zeros(256, bool)
    for block in np.array_split(np.frombuffer(data, np.uint8), len(data) // BLOCK_BYTES + 1):
        is_used[block.compress(block > 127)] = True
    cells = {}
    for place in sorted(map(data.index, np.flatnonzero(is_used).tolist())):
        start = 0
        for end in _CELL_ENDS:
            start = max(start, data.rfind(end, start, place) + 1)
        cells[start] = next(_CELL.finditer(data, start))[0]
    return cells


def _ambiguous(data: bytes, cells: dict[int, bytes], other: str) -> DataError:
    spellings = {
        start: [cell.decode(name, "replace")[:60] for name in (_WESTERN, other)]
        for start, cell in cells.items()
    }
    start = max(spellings, key=lambda start: len(set(spellings[start])))
    line, (western, foreign) = len(data[: start + 1].splitlines()), spellings[start]
    return DataError(
        f"this is not UTF-8, and line {line} can be read in two ways. Save it as CSV UTF-8, or "
        f'pass encoding="{_WESTERN}" for {western!r} or encoding="{other}" for {foreign!r}.'
    )

"""Numbers and missing values as people type them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

MISSING_ANYWHERE = frozenset(
    {"", ":", "..", "N/A", "n/a", "NaN", "NULL", "<NA>"}
    | {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}
)
# A lone dash is absent on purpose: statistical tables use it for zero as often as for missing.
MISSING_NUMBER = MISSING_ANYWHERE.union(
    {"NA", "na", "n.a.", "nan", "NaT", "null", "None", ".", "...", "…"}
)

OTHER_MARK = {".": ",", ",": "."}
UNIT_NAMES = {"$": "dollars", "€": "euros", "£": "pounds", "%": "percent"}

# Eurostat's flags, less those that could be a multiplier, as in "5 m" and "5 bn".
FLAG = r"(?: +\(?(?:[bdefpsu]{1,3}|[cinrz])\)?)"
_TRAILING_FLAG = re.compile(r" [ (]*[a-z]+\)?\n")
_FLAGGED_GAP = re.compile(r": *\(?@?[a-zA-Z]{1,3}\)?")
_LOOSE = re.compile(rf"[-+–(<>~$€£ ]*[.,]?\d[\d.,' ’]*(?:[eE][-+]?\d+)?[-)%$€£* ]*{FLAG}?")
_CODE = re.compile(r"\n(?:0\d[\d.]*|\d{16,})\n")
_UNIT = re.compile(r"[-+]?(?P<before>[$€£] ?)[-\d.].*|.*\d(?P<after> ?[%$€£]| [^\W\d][^\s\d]*)")


def _number(mark: str) -> re.Pattern[str]:
    point, groups = re.escape(mark), f"[{OTHER_MARK[mark]}' ’]"
    western = rf"[1-9]\d{{0,2}}(?:{groups}\d{{3}})+"
    indian = r"[1-9]\d?(?:,\d\d)+,\d{3}" if mark == "." else western
    digits = rf"(?:\d+|{western}|{indian})(?:{point}\d*)?|{point}\d+"
    return re.compile(rf"[-+–]?(?:(?:{digits})(?:[eE][-+]?\d+)?|(?i:inf(?:inity)?)){FLAG}?")


_NUMBER = {mark: _number(mark) for mark in OTHER_MARK}
_PLAIN = {
    mark: str.maketrans({mark: ".", "–": "-"} | dict.fromkeys(f"{other}' ’"))
    for mark, other in OTHER_MARK.items()
}


def is_number(cell: str, mark: str) -> bool:
    """Whether the cell is a number where `mark` is the decimal mark."""
    return bool(_NUMBER[mark].fullmatch(cell))


def are_readable(cells: Sequence[str], mark: str) -> list[bool]:
    return list(map(bool, map(_NUMBER[mark].fullmatch, cells)))


def read_numbers(cells: Sequence[str], mark: str) -> list[float]:
    """The values of cells that are all numbers. As one string they are cleaned much faster."""
    flagless = _TRAILING_FLAG.sub("\n", "\n".join(cells) + "\n")
    return list(map(float, flagless.translate(_PLAIN[mark]).split()))


def is_gap(cell: str) -> bool:
    """Whether the cell stands for a missing number."""
    return cell in MISSING_NUMBER or (cell[0] == ":" and bool(_FLAGGED_GAP.fullmatch(cell)))


def looks_numeric(cell: str) -> bool:
    """Whether the cell was meant as a number, be it readable or not."""
    if not _LOOSE.fullmatch(cell):
        return False
    # Telephone numbers and 31.01.2024 have digits and marks, but not in groups of three.
    digits = cell.strip("-+–()<>~$€£%* ")
    return any(number.fullmatch(digits) or number.fullmatch(cell) for number in _NUMBER.values())


def has_code(cells: Iterable[str]) -> bool:
    """Whether some number would lose a leading zero, or digits past a float's fifteen."""
    return bool(_CODE.search("\n".join(["", *cells, ""])))


def shown_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark that most cells need. 1.5 and 1,234,567 need a point; 1.234 fits both."""
    votes: Counter[str] = Counter()
    for cell in cells:
        if cell.isdigit():
            continue
        fits = [mark for mark, number in _NUMBER.items() if number.fullmatch(cell)]
        if len(fits) == 1 and not has_code([cell]):
            votes[fits[0]] += 1
    return votes.most_common(1)[0][0] if votes else None


def without_unit(cells: Sequence[str]) -> tuple[Sequence[str], str]:
    """Take off a unit that every cell has, as in $5 or 12 kg, and name it."""
    match = _UNIT.fullmatch(cells[0]) if cells else None
    if not match:
        return cells, ""
    unit = match["before"] or match["after"]
    if not all(unit in cell for cell in cells):
        return cells, ""
    bare = [c.replace(unit, "", 1) if match["before"] else c.removesuffix(unit) for c in cells]
    if any(b == c or not looks_numeric(b) for b, c in zip(bare, cells, strict=True)):
        return cells, ""
    is_flag = re.fullmatch(FLAG, unit)
    return bare, "" if is_flag else UNIT_NAMES.get(unit.strip(), unit.strip())

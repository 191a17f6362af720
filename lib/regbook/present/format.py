"""Numbers as a reader should see them. Every number in every edition is written here."""

import math
import re
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Context, Decimal
from numbers import Integral, Real
from typing import Any, SupportsFloat

import numpy as np

MINUS = "−"
SIGNIFICANT_DIGITS = 3
_YEARS = range(1500, 2101)
_SMALL_COUNTS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)
# What Python's own formatting prints for a number that is not there.
_LEAKED_NON_VALUE = re.compile(r"(?<![\w.-])[-+]?(nan|NaN|inf|NaT|<NA>)(?![\w-])")


class NoValueError(ValueError):
    """Something that should be printed is NaN, infinite or empty."""


def finite(value: Any) -> float:
    """`value` as a float, or an error that says why it cannot be printed as a number."""
    if getattr(value, "size", 1) != 1:
        raise TypeError(f"expected one number, got a {type(value).__name__} of {value.size}")
    if hasattr(value, "__array__"):
        value = np.asarray(value).item()
    if not isinstance(value, Real | Decimal) or not math.isfinite(value):
        raise NoValueError(f"expected a finite number, got {value!r}")
    return float(value)


def decimals_for(value: SupportsFloat, sig: int = SIGNIFICANT_DIGITS) -> int:
    """The decimals that show `sig` significant digits of `value`; negative for large values."""
    number = finite(value)
    return 0 if number == 0 else sig - 1 - Decimal(f"{number:.{sig - 1}e}").adjusted()


def num(value: SupportsFloat, decimals: int | None = None, *, sig: int | None = None) -> str:
    """`value` as text, with thousands separators and a true minus. NaN or infinity is an error.

    By default a whole number is exact and any other has three significant digits, or all its
    digits before the point. `decimals` fixes the decimals, and `sig` the significant digits.

    >>> price = rb.load("houses")["price"].mean()
    >>> rb.num(price), rb.num(price, 1), rb.num(price, sig=2), rb.num(-0.59486)
    ('154,863', '154,863.2', '150,000', '−0.595')
    """
    number = finite(value)
    if decimals is None:
        if number and not 1e-6 <= abs(number) < 1e15:
            return _scientific(number, sig or SIGNIFICANT_DIGITS)
        if sig is not None:
            decimals = decimals_for(number, sig)
        else:
            decimals = 0 if number.is_integer() else max(decimals_for(number), 0)
    # Halves round up, as readers round by hand.
    rounded = Decimal(repr(number)).quantize(Decimal(1).scaleb(-decimals), context=_EXACT)
    return f"{MINUS if rounded < 0 else ''}{rounded.copy_abs():,f}"


def _scientific(number: float, sig: int) -> str:
    mantissa, exponent = f"{number:.{sig - 1}e}".split("e")
    return f"{mantissa.replace('-', MINUS)} × 10{str(int(exponent)).translate(_SUPERSCRIPTS)}"


def money(
    value: SupportsFloat, decimals: int | None = None, *, sig: int | None = None, symbol: str = "$"
) -> str:
    """`value` as an amount, with its sign before the currency's `symbol`.

    Amounts under 100 show cents, unless `decimals` or `sig` (significant digits) says otherwise.

    >>> rb.money(rb.load("houses")["price"].median()), rb.money(-4.5, symbol="€")
    ('$130,000', '−€4.50')
    """
    number = finite(value)
    if decimals is None and sig is None and abs(number) >= 0.1 and not number.is_integer():
        decimals = 2 if abs(number) < 100 else 0
    text = num(number, decimals, sig=sig)
    return f"{MINUS}{symbol}{text[1:]}" if text.startswith(MINUS) else f"{symbol}{text}"


def pct(share: SupportsFloat, decimals: int | None = None) -> str:
    """A `share` as a percentage, to at least two significant digits unless `decimals` is given.

    >>> bad = rb.load("loans")["bad"].mean()
    >>> rb.pct(bad), rb.pct(bad, 2), rb.pct(0.59)
    ('5.2%', '5.25%', '59%')
    """
    percent = float(Decimal(repr(finite(share))).scaleb(2))
    if decimals is None:
        decimals = 0 if percent.is_integer() else max(decimals_for(percent, 2), 0)
        # 99.7% must not read as all.
        while percent < 100 and round(percent, decimals) == 100 and decimals < 4:
            decimals += 1
    return f"{num(percent, decimals)}%"


def p_number(p: SupportsFloat) -> str:
    """A p-value for a table: 0.032, or < 0.001."""
    value = finite(p)
    if not 0 <= value <= 1:
        raise ValueError(f"a p-value lies between 0 and 1, got {value!r}")
    if value < 0.001:
        return "< 0.001"
    return "> 0.999" if value > 0.999 else num(value, 3)


def pval(p: SupportsFloat) -> str:
    """The p-value `p` as text for a sentence, to three decimals.

    >>> rb.pval(0.0321), rb.pval(0.00004)
    ('p = 0.032', 'p < 0.001')
    """
    text = p_number(p)
    return f"p {text}" if text[0] in "<>" else f"p = {text}"


def signed(value: SupportsFloat, decimals: int | None = None, *, sig: int | None = None) -> str:
    """`value` with its sign always shown, for the later terms of a fitted equation.

    `decimals` fixes the decimals, and `sig` the significant digits, as in `num`.

    >>> rb.signed(0.59486), rb.signed(-0.59486, 2)
    ('+0.595', '−0.59')
    """
    text = num(value, decimals, sig=sig)
    return text if text.startswith(MINUS) else f"+{text}"


def words(count: SupportsFloat) -> str:
    """A `count` in words up to twelve, and in digits beyond.

    >>> jobs = rb.load("duncan")
    >>> rb.words(jobs["type"].nunique()), rb.words(len(jobs))
    ('three', '45')
    """
    number = finite(count)
    if number < 0 or not number.is_integer():
        raise ValueError(f"expected a count, got {count!r}")
    return _SMALL_COUNTS[int(number)] if number < len(_SMALL_COUNTS) else num(number)


def listing(items: Iterable[Any], conjunction: str = "and") -> str:
    """`items` as running text, with `conjunction` before the last. No items is an error.

    >>> admired = rb.load("duncan").nlargest(3, "prestige")["occupation"]
    >>> rb.listing(admired), rb.listing([1, 2], "or")
    ('physician, professor and banker', '1 or 2')
    """
    texts = [show(item) for item in items]
    if not texts:
        raise NoValueError("the list is empty")
    *first, last = texts
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def show(value: Any) -> str:
    """Any value as it appears in prose when the author chooses no format."""
    if isinstance(value, bool | np.bool_):
        return str(value)
    if isinstance(value, Real | Decimal):
        return _plain_number(value)
    if isinstance(value, list | tuple | set | frozenset) or getattr(value, "ndim", 0) == 1:
        return listing(sorted(value) if isinstance(value, set | frozenset) else value)
    if isinstance(value, np.ndarray) and value.ndim == 0:
        return show(value.item())
    text = "" if value is None or value == {} else str(value)
    if not text.strip():
        raise NoValueError(f"the value is empty: {value!r}")
    if _LEAKED_NON_VALUE.search(text):
        raise NoValueError(f"the text holds a missing or infinite number: {text!r}")
    return text


def _plain_number(value: Any) -> str:
    number = finite(value)
    # A year must never gain a separator; a count can do without one.
    if number.is_integer() and int(number) in _YEARS:
        return str(int(number))
    if isinstance(value, Integral):
        return f"{int(value):,}".replace("-", MINUS)
    # A number this short was rounded by the author, whose digits are kept.
    _, digits, exponent = Decimal(repr(number)).as_tuple()
    if len(digits) <= 6 and 1e-6 <= abs(number) < 1e15 and not number.is_integer():
        return num(number, -int(exponent))
    return num(number)


IN_PROSE = {f.__name__: f for f in (num, money, pct, pval, signed, words, listing)}

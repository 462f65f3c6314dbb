"""Arithmetic on displayed numbers, carrying the range that their rounding allows."""

import itertools
from collections.abc import Callable
from decimal import Decimal, localcontext
from fractions import Fraction
from typing import NamedTuple

_DIGITS = 60
_BLUR = Fraction(1, 10**40)
"""Roots and logarithms are found to `_DIGITS` digits, so a gap smaller than this is no gap."""


class Amount(NamedTuple):
    """A number as displayed, and the least and greatest that it may stand for."""

    shown: Fraction
    low: Fraction
    high: Fraction


Quantity = Amount | list["Quantity"]


def amount(shown: Fraction, radius: Fraction = Fraction(0)) -> Amount:
    """A number that is within `radius` of its true value."""
    return Amount(shown, shown - radius, shown + radius)


def apply(function: Callable[..., Fraction], *operands: Quantity) -> Quantity:
    """Apply, entry by entry, a function that is monotone on each side of zero."""
    if lists := [operand for operand in operands if isinstance(operand, list)]:
        spread = [part if isinstance(part, list) else [part] * len(lists[0]) for part in operands]
        return [apply(function, *entries) for entries in zip(*spread, strict=True)]
    amounts = [operand for operand in operands if isinstance(operand, Amount)]
    ends = [{low, high, min(max(low, Fraction(0)), high)} for _, low, high in amounts]
    corners = [function(*corner) for corner in itertools.product(*ends)]
    return Amount(function(*(part.shown for part in amounts)), min(corners), max(corners))


def total(entries: list[Quantity]) -> Quantity:
    """The sum of a vector's entries."""
    result = entries[0]
    for entry in entries[1:]:
        result = apply(Fraction.__add__, result, entry)
    return result


def times(left: Quantity, right: Quantity) -> Quantity:
    """A product of numbers, vectors or matrices. Two vectors give their inner product."""
    if isinstance(left, Amount) or isinstance(right, Amount):
        return apply(Fraction.__mul__, left, right)
    if isinstance(left[0], list):
        return [times(row, right) for row in left]
    return total([times(*pair) for pair in zip(left, right, strict=True)])


def power(base: Fraction, exponent: Fraction) -> Fraction:
    """A power, exact if the exponent is whole."""
    if abs(exponent) > 1000:
        raise OverflowError
    if exponent.denominator == 1:
        return base**exponent.numerator
    return in_decimals(Decimal.__pow__, base, exponent)


def in_decimals(function: Callable[..., Decimal], *operands: Fraction) -> Fraction:
    """An irrational function, to far more digits than any page shows."""
    with localcontext(prec=_DIGITS, Emax=1000):
        return Fraction(function(*(Decimal(x.numerator) / x.denominator for x in operands)))


def holds(left: Quantity, sign: str, right: Quantity) -> bool:
    """Whether a relation is true as displayed or, for ≈, within the rounding."""
    if sign == "≠":
        return not holds(left, "=", right)
    if isinstance(left, list) and isinstance(right, list):
        pairs = zip(left, right, strict=False)
        return len(left) == len(right) and all(holds(a, sign, b) for a, b in pairs)
    if isinstance(left, list):
        return all(holds(entry, sign, right) for entry in left)
    if isinstance(right, list):
        return all(holds(left, sign, entry) for entry in right)
    if sign == "≈":
        overlap = min(left.high, right.high) - max(left.low, right.low)
        blurred = left.low < left.high and right.low < right.high
        return overlap > 0 if blurred else overlap > -_BLUR
    gap = left.shown - right.shown
    return sign in ("=≤≥" if abs(gap) < _BLUR else "<≤" if gap < 0 else ">≥")


def describe(quantity: Quantity) -> str:
    """A quantity, for a message."""
    if isinstance(quantity, list):
        return f"({', '.join(map(describe, quantity))})"
    shown, low, high = quantity
    return str(shown) if shown.denominator < 100 and low == high else f"{float(shown):.8g}"

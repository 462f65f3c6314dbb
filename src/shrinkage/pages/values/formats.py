"""Decide what the reader sees of a computed value, in a given format."""

import math
import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Rational
from typing import Any, cast

import numpy as np

from shrinkage.pages.faults import Refusal

_ZERO_TO_TWENTY = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
WORDS = _ZERO_TO_TWENTY.split()
_FORMAT = re.compile(r"(?P<plus>\+?)(?P<group>,?)(?:\.(?P<digits>\d\d?)(?P<style>[fge%])|d|(dec))?")
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_NOISE = 1e-13


@dataclass(frozen=True)
class Numeral:
    """One displayed number."""

    text: str
    tex: str
    shown: Fraction
    """The number that the digits denote."""
    exact: str
    radius: Fraction = Fraction(0)
    """Half a unit in the last place shown, if a format fixed that place."""
    rounded: bool = False

    @property
    def is_bound(self) -> bool:
        """Whether this stands for a smaller number, which is rounding noise."""
        return self.exact.startswith("<")


Shown = Numeral | str | tuple["Shown", ...]


def numerals(shown: Shown) -> Iterator[Numeral]:
    """Each number in a value."""
    if isinstance(shown, Numeral):
        yield shown
    elif isinstance(shown, tuple):
        for entry in shown:
            yield from numerals(entry)


def flattened(value: Any) -> Iterator[Any]:
    """The entries of nested lists and arrays, or a single value itself."""
    if hasattr(value, "__array__") and not isinstance(value, type):
        yield from np.asarray(value).flat
    elif isinstance(value, (list, tuple, range)):
        for part in value:
            yield from flattened(part)
    else:
        yield value


def usual_format(value: Any, defaults: str) -> str:
    """Which of a page's default formats suits a value that was given none.

    `dec` suits fractions that are all short decimals, and any other format suits floats.
    """
    entries = list(flattened(value))
    for spec in defaults.split():
        if not spec.endswith("dec"):
            suits = any(isinstance(entry, float | np.floating) for entry in entries)
        else:
            suits = all(
                isinstance(x, Rational) and 10**6 % int(x.denominator) == 0 for x in entries
            )
        if suits:
            return spec
    return ""


def display(value: Any, spec: str = "") -> Shown:
    """Format a number, a text, a vector or a matrix."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, str) and value and not spec:
        return value
    if isinstance(value, (list, tuple, range)) and value:
        return tuple(display(item, spec) for item in value)
    if isinstance(value, bool) or not isinstance(value, (Rational, float, Decimal)):
        raise Refusal(
            f"{value!r:.40} cannot be shown{f' with :{spec}' if spec else ''}; give a number, a "
            "text or a list of them, and check a claim with assert"
        )
    if not isinstance(value, Rational) and not math.isfinite(value):
        raise Refusal(f"the value is {value}; fix the computation")
    return _numeral(cast(Hashable, value), spec, str(value))


def show(value: Any, spec: str = "") -> str:
    r"""The text that `\val` would show, for use in printed tables and figure labels.

    >>> show(Fraction(-1, 8), ".2f"), show([Fraction(1, 2), 3])
    ('−0.13', '(1/2, 3)')
    """
    return written(display(value, spec), "text")


def written(shown: Shown, form: str) -> str:
    """A value's `text` or its `exact` form, with vectors in parentheses."""
    if isinstance(shown, tuple):
        return f"({', '.join(written(item, form) for item in shown)})"
    return shown if isinstance(shown, str) else str(getattr(shown, form))


@lru_cache(maxsize=4096, typed=True)
def _numeral(value: Any, spec: str, spelling: str) -> Numeral:
    """Equal decimals can differ in their `spelling`, as 1.5 and 1.50 do."""
    number, inexact = Fraction(value), isinstance(value, float)
    exact = f"{value + 0:.12g}" if inexact else spelling
    if bound := re.fullmatch(r"<1e(-\d\d?)", spec):
        limit = Fraction(10) ** int(bound[1])
        if abs(number) >= limit:
            raise Refusal(f"{exact} is not below {spec[1:]}; fix the computation or the claim")
        return Numeral(f"10{bound[1].translate(_RAISED)}", f"10^{{{bound[1]}}}", limit, spec)
    if spec == "g":  # as in Python: six significant digits, less any trailing zeros
        spec = f".{len(Decimal(f'{float(number):.6g}').normalize().as_tuple().digits)}g"
    match = _FORMAT.fullmatch("" if spec == "/" else spec)
    if match and match["style"]:
        if inexact and match["style"] in "eg" and 0 < abs(value) < _NOISE:
            raise Refusal("this is rounding noise; show a bound, such as :<1e-9")
        numeral = _decimal(number, int(match["digits"]), match["style"], match["group"])
        rounded = numeral.shown != number
        if inexact:
            rounded = abs(float(numeral.shown - number)) > abs(value) / 1e11 + _NOISE
        exact = "0" if inexact and abs(value) < _NOISE else exact
        numeral = replace(numeral, exact=exact, rounded=rounded)
    elif inexact:
        raise Refusal("a float needs a format, such as :.3f")
    elif match and (spec.endswith("dec") or isinstance(value, Decimal)):
        least = max(-int(value.as_tuple().exponent), 0) if isinstance(value, Decimal) else 0
        places = next((k for k in range(least, 40) if 10**k % number.denominator == 0), None)
        if places is None:
            raise Refusal(f"{exact} has no exact decimal form; round it, as with :.3f")
        numeral = replace(_decimal(number, places, "f", match["group"]), exact=exact)
    elif match and (number.denominator == 1 or not spec.endswith("d")):
        numeral = _fraction(number, number.denominator, match["group"])
    elif re.fullmatch(r"/[1-9]\d*", spec) and int(spec[1:]) % number.denominator == 0:
        numeral = _fraction(number, int(spec[1:]), "")
    elif spec.lower() == "words" and number in range(len(WORDS)):
        word = WORDS[int(number)].title() if spec.istitle() else WORDS[int(number)]
        numeral = Numeral(word, rf"\text{{{word}}}", number, exact)
    else:
        raise Refusal(f":{spec} does not suit {exact}; try :.3f, :.1%, :.3g, :.2e, :dec or none")
    if match and match["plus"] and numeral.shown > 0:
        return replace(numeral, text=f"+{numeral.text}", tex=f"+{numeral.tex}")
    return numeral


def _fraction(number: Fraction, below: int, group: str) -> Numeral:
    if below == 1:
        return replace(_decimal(number, 0, "f", group), radius=Fraction(0))
    above, negative = int(abs(number) * below), number < 0
    tex = rf"{'-' * negative}\frac{{{above}}}{{{below}}}"
    return Numeral(f"{'−' * negative}{above}/{below}", tex, number, str(number))


def _decimal(number: Fraction, digits: int, style: str, group: str) -> Numeral:
    """Round half away from zero, from the exact value."""
    places, power = digits + 2 * (style == "%"), 0
    if style in "eg":
        significant = max(digits + (style == "e"), 1)
        power = (Decimal(number.numerator) / number.denominator).adjusted() if number else 0
        if _units(number, significant - 1 - power) >= 10**significant:  # 9.96 rounds up to 10
            power += 1
        places = significant - 1 - power
    units = _units(number, places)
    negative = number.numerator < 0 and units > 0
    shift = {"%": 2, "e": -power}.get(style, 0)
    body = format(Decimal(f"{units}e{shift - places}"), f"{group}f")
    text, tex = "−" * negative + body, "-" * negative + body.replace(",", "{,}")
    if style == "%":
        text, tex = text + "%", tex + r"\%"
    if style == "e":
        text, tex = f"{text} × 10{str(power).translate(_RAISED)}", rf"{tex}\times 10^{{{power}}}"
    above, below = _place_value(places)
    shown = Fraction((-units if negative else units) * above, below)
    return Numeral(text, tex, shown, str(number), Fraction(above, 2 * below))


def _place_value(places: int) -> tuple[int, int]:
    """The numerator and denominator of one unit in this decimal place, which may be negative."""
    return 10 ** max(-places, 0), 10 ** max(places, 0)


def _units(number: Fraction, places: int) -> int:
    """The nearest whole number of units to a number's size. A half rounds up."""
    above, below = _place_value(places)
    numerator, denominator = abs(int(number.numerator)) * below, int(number.denominator) * above
    return (2 * numerator + denominator) // (2 * denominator)

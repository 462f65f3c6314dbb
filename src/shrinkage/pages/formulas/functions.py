"""Arithmetic on numbers, vectors and matrices. Rational results stay exact."""

import math
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import reduce
from numbers import Rational
from typing import Any

import numpy as np

from shrinkage.pages.formulas.tree import Untestable

Quantity = Any
"""A `Fraction`, a float, or a NumPy vector or matrix of either."""

_LARGEST_EXACT_ARRAY = 400
_LARGEST_MATRIX_POWER, _LARGEST_FACTORIAL = 100, 2000
_MOST_BITS = 20_000
"""A power that would be longer than this is found as a float."""

UNITS: dict[str, Fraction | None] = {
    prefix + unit: Fraction(10) ** power
    for unit in ("m", "g", "s", "L")
    for prefix, power in (("k", 3), ("", 0), ("c", -2), ("m", -3))
}
"""Each unit's size in its base unit, where that is beyond doubt."""
UNITS |= {"min": Fraction(60), "h": Fraction(3600)}
UNITS |= dict.fromkeys(["N", "J", "W", "V", "A", "K", "C", "F", "Hz", "Pa", "kJ", "kW", "kWh"])


def quantity(value: Any) -> Quantity:
    """A Python or NumPy value as a quantity."""
    if isinstance(value, (Fraction, float)):
        return value
    if isinstance(value, (Rational, Decimal, np.bool_)):
        return Fraction(value.item() if isinstance(value, np.generic) else value)
    array = np.asarray(value)
    if array.dtype.kind == "f" or (array.dtype.kind in "iub" and array.size > _LARGEST_EXACT_ARRAY):
        return array.astype(float)[()]
    if array.dtype.kind not in "iubO" or array.ndim == 0:
        raise TypeError(f"{value!r:.40} is not a number, a vector or a matrix")
    return _entrywise(quantity)(array)


def ndim(x: Quantity) -> int:
    """0 for a number, 1 for a vector and 2 for a matrix. `np.ndim` would make an array to ask."""
    return getattr(x, "ndim", 0)


def size(x: Quantity) -> float:
    """The largest absolute value among its entries."""
    return float(abs(x.astype(float)).max() if ndim(x) else abs(x))


def some(x: Quantity) -> bool:
    """Whether a number, or any entry of an array, is true."""
    return bool(x.any() if ndim(x) else x)


def _entrywise(function: Callable[[Any], Any]) -> Callable[[Quantity], Quantity]:
    return lambda x: np.frompyfunc(function, 1, 1)(x) if ndim(x) else function(x)


def whole(x: Quantity) -> int:
    """A count or an index."""
    if isinstance(x, np.ndarray) or x != int(x):
        raise ArithmeticError(f"{x} is not a whole number")
    return int(x)


def add(left: Quantity, right: Quantity) -> Quantity:
    """A sum. A number is added to each entry of a vector."""
    if ndim(left) and ndim(right) and left.shape != right.shape:
        raise Untestable(f"shapes {left.shape} and {right.shape} cannot be added")
    if {ndim(left), ndim(right)} == {0, 2}:
        raise Untestable("a number is added to a matrix")
    return left + right


def multiply(left: Quantity, right: Quantity) -> Quantity:
    """A product of numbers, vectors or matrices. Two vectors give their inner product."""
    if not (ndim(left) and ndim(right)):
        return left * right
    if left.shape[-1] != right.shape[0]:
        raise Untestable(f"shapes {left.shape} and {right.shape} cannot be multiplied")
    return left @ right


def divide(left: Quantity, right: Quantity) -> Quantity:
    """A quotient."""
    if some(right == 0):
        raise ZeroDivisionError("it divides by zero")
    return left / right


def power(base: Quantity, exponent: Quantity) -> Quantity:
    """A power of a number or of a square matrix."""
    if ndim(base) == 2 and not ndim(exponent):
        if abs(exponent) > _LARGEST_MATRIX_POWER:
            raise OverflowError("the power is too large")
        factor = _eliminate(base)[1] if exponent < 0 else _square(base)
        if factor is None:
            raise ZeroDivisionError("the matrix has no inverse")
        return reduce(np.matmul, [factor] * abs(whole(exponent)), _identity(len(base)))
    if ndim(base) or ndim(exponent):
        raise Untestable("a power of a vector has no one meaning")
    bits = max(map(int.bit_length, base.as_integer_ratio())) if isinstance(base, Fraction) else 1
    if bits * abs(exponent) > _MOST_BITS:
        return math.pow(base, exponent)
    if exponent == int(exponent):
        return base ** int(exponent)
    if base < 0 and isinstance(exponent, Fraction) and exponent.denominator % 2:
        return (-1) ** exponent.numerator * math.pow(-base, exponent)
    return math.pow(base, exponent)


def norm(x: Quantity, order: Quantity = 2) -> Quantity:
    """A vector's norm."""
    if ndim(x) == 2:
        raise Untestable("a matrix has several norms")
    sizes = np.abs(np.atleast_1d(x))
    if order in (0, math.inf):
        return max(sizes) if order else Fraction(int(np.count_nonzero(sizes)))
    return power(sum(power(size, order) for size in sizes), 1 / Fraction(order))


def determinant(matrix: Quantity) -> Quantity:
    """A square matrix's determinant."""
    return _eliminate(matrix)[0]


def _identity(size: int) -> Quantity:
    return quantity(np.eye(size, dtype=int))


def _square(matrix: Quantity) -> Quantity:
    if ndim(matrix) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise Untestable("a square matrix is needed")
    return matrix


def _eliminate(matrix: Quantity) -> tuple[Quantity, Quantity | None]:
    """The determinant and any inverse, by Gauss–Jordan elimination, which keeps fractions."""
    size = len(_square(matrix))
    rows, product = np.hstack([matrix, _identity(size)]), Fraction(1)
    for k in range(size):
        pivot = k + int(np.argmax(abs(rows[k:, k])))
        if rows[pivot, k] == 0:
            return Fraction(0), None
        rows[[k, pivot]] = rows[[pivot, k]]
        product *= rows[k, k] if pivot == k else -rows[k, k]
        rows[k] = rows[k] / rows[k, k]
        others = np.arange(size) != k
        rows[others] -= np.outer(rows[others, k], rows[k])
    return product, rows[:, size:]


def _extreme(choose: Callable[..., Any]) -> Callable[..., Quantity]:
    """The largest or least of a vector's entries, or of several operands entry by entry."""
    pair = np.frompyfunc(choose, 2, 1)
    return lambda *operands: reduce(pair, operands if operands[1:] else np.ravel(operands[0]))


def _binomial(n: Quantity, k: Quantity) -> Quantity:
    if k < 0:
        return Fraction(0)
    return 1 / _factorial(k) * math.prod(n - i for i in range(whole(k)))


def _factorial(n: Quantity) -> Fraction:
    if n > _LARGEST_FACTORIAL:
        raise OverflowError("the factorial is too large")
    return Fraction(math.factorial(whole(n)))


_OF_ONE_NUMBER: dict[str, Callable[[Any], Any]] = {
    **{name: getattr(math, name) for name in ("exp", "sin", "cos", "tan", "sinh", "cosh", "tanh")},
    **{f"arc{name}": getattr(math, f"a{name}") for name in ("sin", "cos", "tan")},
    **dict.fromkeys(["ln", "log"], math.log),
    **dict.fromkeys(["sign", "sgn"], lambda x: Fraction(int(x > 0) - int(x < 0))),
    "sec": lambda x: 1 / math.cos(x),
    "csc": lambda x: 1 / math.sin(x),
    "cot": lambda x: 1 / math.tan(x),
    "logit": lambda p: math.log(p / (1 - p)),
    "floor": lambda x: Fraction(math.floor(round(x, 11) if isinstance(x, float) else x)),
    "ceil": lambda x: Fraction(math.ceil(round(x, 11) if isinstance(x, float) else x)),
    "factorial": _factorial,
}
FUNCTIONS: dict[str, Callable[..., Quantity]] = {
    **{name: _entrywise(function) for name, function in _OF_ONE_NUMBER.items()},
    **dict.fromkeys(["tr", "trace"], lambda x: np.trace(_square(x))),
    "max": _extreme(max),
    "min": _extreme(min),
    "det": determinant,
    "rank": lambda x: Fraction(int(np.linalg.matrix_rank(np.asarray_chkfinite(x, dtype=float)))),
    "diag": lambda *entries: quantity(np.diag(entries if entries[1:] else entries[0])),
    "gcd": lambda *numbers: Fraction(math.gcd(*map(whole, numbers))),
    "lcm": lambda *numbers: Fraction(math.lcm(*map(whole, numbers))),
    "binomial": _binomial,
}
"""The functions that a formula can name without a declaration."""
SPECIAL: dict[str, Callable[..., Quantity]] = {
    "Γ": _entrywise(math.gamma),
    "Φ": _entrywise(lambda z: math.erfc(-z / math.sqrt(2)) / 2),
    "erf": _entrywise(math.erf),
}
"""Functions whose names may also be ordinary symbols."""

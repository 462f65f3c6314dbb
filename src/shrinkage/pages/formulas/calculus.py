"""Derivatives and integrals of any function, whether a formula or a solver stands behind it."""

import math
from collections.abc import Callable
from fractions import Fraction

import numpy as np

from shrinkage.pages.formulas.functions import Quantity, ndim, size
from shrinkage.pages.formulas.tree import Untestable

_STEP = Fraction(1, 2048)
_SMOOTH = 1e-6
_MOST_TERMS = 300
_AGREEMENT = 1e-8


def with_entry(vector: Quantity, place: int, entry: Quantity) -> Quantity:
    """A copy of a vector with one entry replaced."""
    return np.array([*vector[:place], entry, *vector[place + 1 :]])


def derivative(function: Callable[[Quantity], Quantity], x: Quantity) -> Quantity:
    """The five-point central difference, which is exact for polynomials up to degree four."""
    if ndim(x) == 1:
        return np.array([
            derivative(lambda entry, k=k: function(with_entry(x, k, entry)), x[k])  # type: ignore[misc]
            for k in range(len(x))
        ])  # fmt: skip
    if ndim(x):
        raise Untestable("a derivative with respect to a matrix cannot be tested")
    step = _STEP * min(abs(x) or 1, 1)
    far_left, left, middle, right, far_right = (function(x + k * step) for k in range(-2, 3))
    slope = (8 * (right - left) - (far_right - far_left)) / (12 * step)
    corner = (far_left - 4 * left + 6 * middle - 4 * right + far_right) / step
    join = (far_right - 2 * right + 2 * left - far_left) / step
    smooth = _SMOOTH * (1 + abs(slope) + abs(middle))
    if np.any(abs(corner) > smooth) or np.any(abs(join) > 50 * smooth):
        raise ArithmeticError("a derivative cannot be found at a corner or a join")
    return slope


def limit_of_sum(term: Callable[[int], Quantity], first: int) -> Quantity:
    """An endless sum, accepted only if its terms die away quickly."""
    total: Quantity = 0.0
    negligible = 0
    for index in range(first, first + _MOST_TERMS):
        total += (addend := np.asarray(term(index), dtype=float)[()])
        negligible = negligible + 1 if size(addend) < 1e-12 * size(total) else 0
        if negligible == 5:
            return total
    raise ArithmeticError("the series does not settle quickly")


def integral(function: Callable[[float], Quantity], low: float, high: float) -> float:
    """Gauss–Legendre quadrature, accepted only where two orders agree."""
    if math.isinf(low) and math.isinf(high):
        return integral(function, low, 0) + integral(function, 0, high)
    if math.isinf(low):
        return -integral(function, high, low)

    def estimate(order: int) -> float:
        nodes, weights = np.polynomial.legendre.leggauss(order)
        t, weights = (nodes + 1) / 2, weights / 2
        if math.isinf(high):
            x, stretch = low + np.sign(high) * t / (1 - t), np.sign(high) / (1 - t) ** 2
        else:
            x, stretch = low + (high - low) * t, high - low
        return float(np.sum(weights * stretch * [float(function(float(each))) for each in x]))

    rough, fine = estimate(48), estimate(71)
    if abs(rough - fine) > _AGREEMENT * abs(fine) + 1e-14:
        raise ArithmeticError("the integral could not be found accurately")
    return fine

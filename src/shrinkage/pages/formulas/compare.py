"""Decide whether a relation holds at one point."""

from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from shrinkage.pages.formulas import tree
from shrinkage.pages.formulas.evaluate import ORDERS, evaluate
from shrinkage.pages.formulas.functions import Quantity, ndim, size, some
from shrinkage.pages.formulas.meanings import Function
from shrinkage.pages.formulas.point import Point, Trace
from shrinkage.pages.formulas.tree import Comparison, Node, Untestable
from shrinkage.pages.values.formats import numerals

_ARITHMETIC, _SOLVED, _DIFFERENCED = 1e-11, 1e-7, 1e-5
"""The relative error allowed in floats: from arithmetic, from a solver, and from calculus."""
_NOISE = 1e-12


class Outcome(NamedTuple):
    """Whether a relation holds, with each side's value and what each drew on."""

    holds: bool
    left: Quantity
    right: Quantity
    traces: tuple[Trace, Trace]


@np.errstate(divide="raise", over="raise", invalid="raise")
def compare(claim: Comparison, point: Point) -> Outcome:
    """Evaluate both sides. A side with ± has two values, which come in rising order."""
    sides = claim.left, claim.right
    points = point.but(trace=Trace()), point.but(trace=Trace())
    try:
        left, right = map(_both_signs, sides, points)
    finally:
        for each in points:
            point.trace.include(each.trace)
    traces = points[0].trace, points[1].trace
    is_exact = type(left) is type(right) is Fraction
    if is_exact and left == right and claim.sign == "=":  # by far the commonest case
        return Outcome(True, left, right, traces)
    if any(some(side != side) for side in (left, right)):
        raise ArithmeticError("a side is not a number")
    error = _ARITHMETIC if not point.trace.meanings else _SOLVED
    scale = max(trace.largest_term for trace in traces)
    if any(trace.differenced for trace in traces):
        error, scale = _DIFFERENCED, max(scale, 1e-2)
    from_python = any(isinstance(each.content, Function) for each in point.trace.meanings.values())
    slack = [_rounding(side, point) if claim.sign == "≈" else 0 for side in sides]
    if claim.sign == "≈" and point.trace.drawn and not any(map(some, slack)):
        raise Untestable("≈ between formulas does not say how close they are")

    def gap(a: Quantity, b: Quantity) -> Quantity:
        """The difference, or zero where floats or rounding account for it."""
        if ndim(a) and ndim(b) and np.shape(a) != np.shape(b):
            return np.inf
        if _is_infinite(a) or _is_infinite(b):
            return np.where(a == b, 0, np.where(a < b, -1, 1))
        allowed = slack[0] + slack[1]
        if _is_inexact(a) or _is_inexact(b) or error == _DIFFERENCED or from_python:
            largest = max(size(a), size(b), scale)
            allowed = allowed + error * largest + _NOISE * (not some(a) or not some(b))
        elif np.all(slack[0]) and np.all(slack[1]):  # ranges that only touch share no number
            return np.where(abs(a - b) < allowed, 0, a - b)
        return np.where(abs(a - b) <= allowed, 0, a - b)

    spread = [side.has_plus_minus for side in sides]
    if claim.sign in "∈∉":
        brackets = "[]" if spread[1] else getattr(claim.right, "brackets", "")
        if brackets == "{}":
            within = any(not some(gap(left, member)) for member in right)
        elif np.shape(right) == (2,):
            above = ORDERS["≥" if brackets.startswith("[") else ">"](gap(left, right[0]), 0)
            below = ORDERS["≤" if brackets.endswith("]") else "<"](gap(left, right[1]), 0)
            within = bool(np.all(above & below))
        else:
            raise Untestable("∈ needs an interval or a listed set")
        return Outcome(within == (claim.sign == "∈"), left, right, traces)
    if any(getattr(side, "brackets", "") == "{}" for side in sides) and ndim(left) == 1:
        left, right = np.sort(left), np.sort(np.atleast_1d(right))
    if claim.sign in "<>≤≥":
        holds = bool(np.all(ORDERS[claim.sign](gap(left, right), 0)))
    elif spread[0] != spread[1] and ndim(left) != ndim(right):  # x = ±a: either will do
        one, two = (right, left) if spread[0] else (left, right)
        holds = np.all((gap(one, two[0]) == 0) | (gap(one, two[1]) == 0)) != (claim.sign == "≠")
    else:
        holds = some(gap(left, right)) == (claim.sign == "≠")
    return Outcome(bool(holds), left, right, traces)


def _both_signs(side: Node, point: Point) -> Quantity:
    if not side.has_plus_minus:
        return evaluate(side, point)
    both = [evaluate(side, point.but(plus_minus=sign)) for sign in (-1, 1)]
    return np.array(both if ndim(both[0]) else sorted(both))


def _is_inexact(x: Quantity) -> bool:
    return not set(map(type, x.flat if ndim(x) else [x])) <= {Fraction, int}


def _is_infinite(x: Quantity) -> bool:
    return _is_inexact(x) and some(abs(x) == np.inf)


def _rounding(side: Node, point: Point) -> Quantity:
    """How far a side can move as each rounded value in it ranges over all that round to it.

    A decimal that stands alone, or in a list, counts as rounded. An exact operand does not.
    """
    match side:
        case tree.Number(_, radius):
            return radius
        case tree.Operation("-", (tree.Number(0), operand)):
            return _rounding(operand, point)
        case tree.Operation("*", (number, tree.Unit() as unit)):
            return _rounding(number, point) * evaluate(unit, point)
        case tree.Operation("/", (tree.Number() as percent, tree.Number(100))):
            return (percent.radius or Fraction(1, 2)) / 100
        case tree.Listing(entries):
            return np.array([np.max(_rounding(entry, point)) for entry in entries])
    total, center = 0, None
    for node in tree.walk(side):
        for entry, numeral in enumerate(numerals(node.shown) if type(node) is tree.Value else ()):
            if numeral.rounded or node is side:
                center = _both_signs(side, point) if center is None else center
                ends = (_both_signs(side, point.but(nudge=(node, entry, way))) for way in (-1, 1))
                total += np.maximum(*(abs(end - center) for end in ends))
    return total


def describe(value: Quantity) -> str:
    """A quantity, for a message."""
    if ndim(value) > 1 and np.size(value) > 12:
        return f"a {' × '.join(map(str, value.shape))} matrix"
    if ndim(value):
        more = ", …" if len(value) > 8 else ""
        return f"({', '.join(map(describe, value[:8]))}{more})"
    if not isinstance(value, Fraction):
        return f"{float(value):.8g}"
    if abs(value) > 10**30:
        return f"{Decimal(value.numerator) / value.denominator:.8g}"
    # A small fraction reads best as one, unless it is a short decimal such as 7/20.
    is_plain = value.denominator < 20 or (value.denominator < 100 and 200 % value.denominator)
    return str(value) if is_plain else f"{float(value):.8g}"

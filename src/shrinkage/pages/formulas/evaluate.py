"""Find the value of a tree at a point. The same code serves arithmetic and algebra.

`Untestable` means that no point will do. `ArithmeticError` and `ValueError` mean that the tree is
undefined at this one, and `IndexError` that an index has run past the last entry.
"""

import itertools
import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import reduce

import numpy as np

from shrinkage.pages.formulas import calculus, functions, tree
from shrinkage.pages.formulas.functions import FUNCTIONS, UNITS, Quantity, ndim, whole
from shrinkage.pages.formulas.point import Point
from shrinkage.pages.formulas.tree import Node, Operation, Symbol, Untestable
from shrinkage.pages.values.formats import Numeral, Shown

ORDERS = {
    "=": np.equal,
    "≠": np.not_equal,
    "<": np.less,
    "≤": np.less_equal,
    ">": np.greater,
    "≥": np.greater_equal,
}
_MOST_TERMS = 20_000
_MOST_STEPS = 10 * _MOST_TERMS
_ENTRYWISE = "vectors multiply entry by entry"
_PIECEWISE = ("bars", "sign", "sgn", "max", "min")
_OPERATIONS: dict[str, Callable[..., Quantity]] = {
    **FUNCTIONS,
    **functions.SPECIAL,
    "()": lambda x: x,
    "/": functions.divide,
    r"\bmod": lambda a, b: a % b,
    r"\pmod": lambda a, b: a % b,
    "ratio": lambda *parts: functions.divide(np.array(parts), sum(parts)),
    "norm": functions.norm,
    "transpose": lambda x: x.T if ndim(x) else x,
    "infinity": lambda: math.inf,
}


def evaluate(node: Node, point: Point) -> Quantity:
    """The value of a tree."""
    point.trace.steps += 1
    if point.trace.steps > _MOST_STEPS:
        raise Untestable("it takes too many steps to work out")
    try:
        return _value(node, point)
    except TypeError:
        raise Untestable("an operation is given the wrong number or shape of operands") from None


def _value(node: Node, point: Point) -> Quantity:
    match node:
        case Operation():
            return _operation(node, point)
        case Symbol():
            return point.value(node)
        case tree.Number():
            return node.value
        case tree.Value():
            return _displayed(node, node.shown, point, itertools.count())
        case tree.Unit(name):
            return _unit(name, point)
        case tree.Entry(whole_array, place):
            return _entry(evaluate(whole_array, point), place, point)
        case tree.Listing(entries):
            values = [evaluate(entry, point) for entry in entries]
            if len({np.shape(value) for value in values}) > 1:
                raise Untestable("the entries of a list differ in shape")
            return np.array(values)
        case tree.Call(function, arguments, primes):
            values = [evaluate(argument, point) for argument in arguments]
            return _call(function.name, values, primes, point)
        case tree.Series("sum", index, body, (first, Operation("infinity"))):
            point.trace.differenced = True
            return calculus.limit_of_sum(
                lambda k: evaluate(body, point.binding({index: Fraction(k)})),
                whole(evaluate(first, point)),
            )
        case tree.Series(name):
            return _combine(name, list(_terms(node, point)), point)
        case tree.Derivative(body, variable):
            return _derivative(body, variable, point)
        case tree.Integral(body, variable, bounds):
            point.trace.differenced = True
            low, high = (float(evaluate(bound, point)) for bound in bounds)
            return calculus.integral(
                lambda x: evaluate(body, point.binding({variable.name: x})), low, high
            )
        case tree.Cases(rows):
            for at, row in enumerate(rows):
                if all(evaluate(condition, point) for condition in row.conditions):
                    point.took(node, at, len(rows))
                    return evaluate(row.body, point)
            raise ArithmeticError("no case applies")
        case tree.Comparison(left, sign, right) if sign in ORDERS:
            return np.all(ORDERS[sign](evaluate(left, point) - evaluate(right, point), 0))
    raise Untestable("a case's condition cannot be read")


def _displayed(node: Node, shown: Shown, point: Point, entries: Iterator[int]) -> Quantity:
    if isinstance(shown, tuple):
        values = [_displayed(node, entry, point, entries) for entry in shown]
        if len({np.shape(value) for value in values}) > 1:
            raise Untestable("the rows of a value differ in length")
        return np.array(values)
    if not isinstance(shown, Numeral):
        raise Untestable(f'"{shown}" is text')
    if point.unrounded and shown.rounded:
        return float(Fraction(shown.exact))
    if point.nudge and point.nudge[:2] == (node, next(entries)):
        return shown.shown + point.nudge[2] * shown.radius
    return shown.shown


def _unit(name: str, point: Point) -> Quantity:
    """One, or when units are converted, the unit's size."""
    if name == "°":
        return Fraction(1) if point.reading.takes("degrees are a count") else math.pi / 180
    if not point.reading.takes("units are converted"):
        return Fraction(1)
    return reduce(functions.divide, (UNITS.get(part) or Fraction(1) for part in name.split("/")))


def _power(base: Node, exponent: Node, point: Point) -> Quantity:
    if isinstance(base, Symbol) and exponent == tree.TWO:
        square = Symbol(f"{base.name}_squared")
        if base.name not in point.bound and point.knows(square.name):
            return point.value(square)
    if isinstance(base, Symbol) and len(base.label) > 1 and not point.knows(base.name):
        matrix = point.named(base.stem) if point.knows(base.stem) else None
        if ndim(matrix) == 2 and point.reading.takes("A^n_ij is an entry of A^n"):
            return _entry(functions.power(matrix, evaluate(exponent, point)), base, point)
    value = evaluate(base, point)
    if exponent == Symbol("T") and ndim(value):
        return value.T
    if isinstance(base, Operation) and base.name == "norm" and base.operands[1] == exponent:
        order = evaluate(exponent, point)  # a squared norm needs no root, and stays exact
        return np.sum(abs(evaluate(base.operands[0], point)) ** whole(order))
    if base == Symbol("e") and value == math.e:
        return FUNCTIONS["exp"](evaluate(exponent, point))
    if ndim(value) == 1 and point.reading.takes(_ENTRYWISE):
        return np.array([functions.power(entry, evaluate(exponent, point)) for entry in value])
    return functions.power(value, evaluate(exponent, point))


def _entry(array: Quantity, place: Symbol, point: Point) -> Quantity:
    """The entry of a vector or a matrix that a symbol's subscript names."""
    if (entry := point.entry(array, place)) is None:
        raise Untestable(f"the subscript {place.label} cannot be read")
    return entry


def _operation(node: Operation, point: Point) -> Quantity:
    if node.name == "^":
        return _power(node.operands[0], node.operands[1], point)
    name, values = node.name, [evaluate(operand, point) for operand in node.operands]
    if name in ("+", "-", r"\pm", r"\mp"):
        sign = {"+": 1, "-": -1, r"\pm": point.plus_minus, r"\mp": -point.plus_minus}[name]
        if node.operands[0] == tree.ZERO:
            return sign * values[1]
        return _combine("sum", [values[0], values[1] if sign > 0 else -values[1]], point)
    if name == "*":
        left, right = node.operands
        if ndim(values[0]) == ndim(values[1]) == 1:
            if _is_row(right) and not _is_row(left):
                return np.outer(*values)
            if not _is_row(left) and point.reading.takes(_ENTRYWISE):
                return values[0] * values[1]
            if len(values[0]) == len(values[1]) == 3 and point.reading.takes("a cross product"):
                return np.cross(*values)
        return functions.multiply(*values)
    if name in _PIECEWISE and not any(map(ndim, values)):
        pieces = values if values[1:] else [values[0], -values[0]]
        point.took(node, pieces.index((min if name == "min" else max)(pieces)), len(pieces))
    if name == "bars":
        if ndim(values[0]) == 2:
            return functions.determinant(values[0])
        length = ndim(values[0]) and point.reading.takes("|v| is a length")
        return functions.norm(values[0]) if length else abs(values[0])
    if name == "prime":
        if not ndim(values[0]):
            raise Untestable("a prime needs a function with its argument, or a matrix")
        return values[0].T
    if name in ("sum", "product"):
        if ndim(values[0]) != 1:
            raise Untestable(f"this {name} has no index")
        return _combine(name, list(values[0]), point)
    if name in FUNCTIONS and point.knows(name):
        return point.named(name, tuple(values))
    if name == "log" and point.reading.takes("log is to base ten"):
        return FUNCTIONS["log"](*values) / math.log(10)
    if name == "log" and point.reading.takes("log is to base two"):
        return FUNCTIONS["log"](*values) / math.log(2)
    if name in ("sin", "cos", "tan") and point.reading.takes("angles are in degrees"):
        return FUNCTIONS[name](values[0] * math.pi / 180)
    return _OPERATIONS[name](*values)


def _is_row(node: Node) -> bool:
    match node:
        case Operation("transpose" | "prime") | Operation("^", (_, Symbol("T"))):
            return True
    return False


def _combine(name: str, terms: list[Quantity], point: Point) -> Quantity:
    if name == "sum":
        for term in terms:
            if type(term) is not Fraction and math.isfinite(size := functions.size(term)):
                point.trace.largest_term = max(point.trace.largest_term, size)
        return reduce(functions.add, terms) if terms else Fraction(0)
    if name == "product":
        return reduce(functions.multiply, terms, Fraction(1))
    if not terms:
        raise ArithmeticError(f"there is no {name} of nothing")
    return FUNCTIONS[name](np.array(terms))


def _terms(series: tree.Series, point: Point) -> Iterator[Quantity]:
    def term(index: int) -> Quantity:
        return evaluate(series.body, point.binding({series.index: Fraction(index)}))

    if series.bounds:
        before = set(point.trace.undeclared)
        low, high = (evaluate(bound, point) for bound in series.bounds)
        if unknown := point.trace.undeclared - before or tree.symbols(series.bounds[1]) & before:
            raise Untestable(f"the bound {min(unknown)} has no meaning")
        if high - low > _MOST_TERMS:
            raise Untestable(f"a {series.name} of more than {_MOST_TERMS:,} terms is not tested")
        yield from map(term, range(whole(low), whole(high) + 1))
        return
    subscripts = (each.indices for each in tree.walk(series.body) if isinstance(each, Symbol))
    if not any(series.index in tree.symbols(index) for each in subscripts for index in each):
        raise Untestable(f"the range of {series.index} is not given")
    for index in range(1, _MOST_TERMS):
        try:
            yield term(index)
        except IndexError:
            if index == 1:
                raise
            return
    raise Untestable(f"the range of {series.index} is not given")


def _call(name: str, arguments: list[Quantity], primes: int, point: Point) -> Quantity:
    if not primes:
        return point.named(name, tuple(arguments))
    point.trace.differenced = True
    first, *others = arguments
    return calculus.derivative(lambda x: _call(name, [x, *others], primes - 1, point), first)


def _derivative(body: Node, variable: Symbol, point: Point) -> Quantity:
    point.trace.differenced = True
    start, name, place = point.value(variable), variable.name, None
    may_be_entry = variable.indices and variable.label != "0" and not point.knows(name)
    if may_be_entry and point.knows(variable.stem) and ndim(vector := point.named(variable.stem)):
        name, place = variable.stem, point.position(variable.indices[0]) - 1

    def at(x: Quantity) -> Quantity:
        point.trace.bound.discard(name)
        moved = x if place is None else calculus.with_entry(vector, place, x)
        value = evaluate(body, point.binding({name: moved}))
        if name not in point.trace.bound:
            raise Untestable(f"nothing says how this depends on {variable.name}")
        return value

    return calculus.derivative(at, start)

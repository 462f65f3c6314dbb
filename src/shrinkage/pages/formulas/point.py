"""Give each symbol a value at one test point."""

import math
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np

from shrinkage.pages.formulas.domains import Domain, Integer, Real, draw, is_coarse
from shrinkage.pages.formulas.functions import Quantity, ndim, quantity, whole
from shrinkage.pages.formulas.meanings import Definition, Function, Meaning, Meanings
from shrinkage.pages.formulas.names import INDICES
from shrinkage.pages.formulas.tree import Node, Number, Reading, Symbol, Untestable, walk

CONSTANTS = {"e": math.e, "π": math.pi}
_ANY_SIZE = Integer(2, 5)
_STEPS = "tnkjx"
"""The subscripts that number a sequence. Others, as in `C_u`, may be mere labels."""


Branches = dict[int, list[set[int]]]
"""For each piecewise node, by its id, the numbers of the points that took each of its branches."""


class FreeIndex(Exception):
    """An index has no value, so the relation must be tested at each in turn."""


@dataclass
class Trace:
    """What an evaluation drew on."""

    meanings: dict[str, Meaning] = field(default_factory=dict)
    values: dict[str, Quantity] = field(default_factory=dict)
    """The value of each symbol that the relation itself shows."""
    drawn: set[str] = field(default_factory=set)
    undeclared: set[str] = field(default_factory=set)
    bound: set[str] = field(default_factory=set)
    worked_out: dict[Any, tuple[Quantity, Any]] = field(default_factory=dict)
    """Each dependent symbol's value, beside the bindings under which it was found."""
    steps: int = 0
    largest_term: float = 0
    """The size against which rounding error in a sum is judged."""
    differenced: bool = False
    """Whether a derivative or an integral was found numerically."""

    def include(self, other: "Trace") -> None:
        """Add what another evaluation drew on."""
        self.meanings |= other.meanings
        self.values |= other.values
        self.drawn |= other.drawn
        self.undeclared |= other.undeclared


@dataclass
class Point:
    """The `number`th choice of values for the symbols. Each is the same on every build."""

    meanings: Meanings
    results: dict[Any, Any]
    evaluate: Callable[[Node, "Point"], Quantity]
    reading: Reading
    number: int = 0
    trace: Trace = field(default_factory=Trace)
    bound: dict[str, Quantity] = field(default_factory=dict)
    """The indices of sums and the arguments of functions."""
    plus_minus: int = 1
    nudge: tuple[Node, int, int] | None = None
    """A rounded value, which of its entries to move to an end of its range, and which way."""
    unrounded: bool = False
    resolving: tuple[str, ...] = ()
    branches: Branches = field(default_factory=dict)

    @property
    def coarse(self) -> bool:
        """Whether this is one of the points with zeros and ties."""
        return is_coarse(self.number)

    def but(self, **changes: Any) -> "Point":
        """This point with some fields changed."""
        return Point(**(vars(self) | changes))

    def binding(self, values: Mapping[str, Quantity]) -> "Point":
        """This point with some symbols set."""
        return self.but(bound={**self.bound, **values})

    def took(self, node: Node, branch: int, count: int) -> None:
        """Note which of a piecewise node's `count` branches this point lies in."""
        self.branches.setdefault(id(node), [set() for _ in range(count)])[branch].add(self.number)

    def knows(self, name: str) -> bool:
        """Whether a name has a meaning."""
        return name in self.bound or self.meanings.get(name) is not None

    def value(self, symbol: Symbol) -> Quantity:
        """A symbol's value: its own, an entry of a vector, a constant, or else any number."""
        value = self._value(symbol)
        is_fixed = symbol.name in CONSTANTS and not self.knows(symbol.name)
        if not (self.resolving or is_fixed or symbol.name in self.bound):
            self.trace.values.setdefault(symbol.name, value)
        return value

    def _value(self, symbol: Symbol) -> Quantity:
        if self.knows(symbol.name):
            return self.named(symbol.name)
        if symbol.indices and (entry := self._indexed(symbol)) is not None:
            return entry
        plain = symbol.stem.removesuffix("_bar")
        name = Symbol(plain, symbol.label).name
        is_formula = isinstance(getattr(self.meanings.get(name), "content", None), Definition)
        may_be_mean = plain != symbol.stem and self.knows(name) and not is_formula
        if may_be_mean and ndim(entries := self.named(name)) == 1:
            return sum(entries) / len(entries)
        if symbol.name in CONSTANTS:
            return CONSTANTS[symbol.name]
        if any(isinstance(index, Symbol) and index.name in self.bound for index in symbol.indices):
            raise Untestable(f"{symbol.stem} is not declared as a vector")
        return self.named(symbol.name)

    def named(self, name: str, arguments: tuple[Quantity, ...] = ()) -> Quantity:
        """The value under a name, where `arguments` replace a function's first parameters."""
        if name in self.bound and not arguments:
            self.trace.bound.add(name)
            return self.bound[name]
        if (meaning := self.meanings.get(name)) is None:
            if arguments:
                raise Untestable(f"the function {name} has no meaning")
            if name in self.meanings or not (squared := self.meanings.get(f"{name}_squared")):
                return self._undeclared(name)
            self.trace.meanings[name] = squared
            return math.sqrt(self.named(f"{name}_squared"))
        self.trace.meanings[name] = meaning
        content = meaning.content
        if isinstance(content, (Definition, Function)):
            if arguments:
                return self._worked_out(name, content, arguments)
            key = name, id(self.bound), self.plus_minus
            if key not in self.trace.worked_out:
                self.trace.worked_out[key] = self._worked_out(name, content, ()), self.bound
            return self.trace.worked_out[key][0]
        if arguments:
            raise Untestable(f"{name} is not a function")
        if isinstance(content, Domain):
            return self._draw(name, content)
        return content

    def position(self, index: Node) -> int:
        """The value of a subscript, counting from one."""
        if isinstance(index, Symbol) and index.name in INDICES and not self.knows(index.name):
            raise FreeIndex(index.name)
        return whole(self.evaluate(index, self))

    def _indexed(self, symbol: Symbol) -> Quantity | None:
        """`x_j` as the symbol `x_2`, as one of a family such as `x_k`, or as an entry of `x`."""
        labels = [index.name for index in symbol.indices if isinstance(index, Symbol)]
        if any(label not in INDICES and not self.knows(label) for label in labels):
            return None
        if len(symbol.indices) == 1:
            if labels and self.knows(f"{symbol.stem}_1") and not self.knows(symbol.stem):
                name = f"{symbol.stem}_{self.position(symbol.indices[0])}"
                if not self.knows(name):
                    raise IndexError(name)
                return self.named(name)
            for letter in INDICES:
                meaning = self.meanings.get(name := f"{symbol.stem}_{letter}")
                is_family = meaning and letter in getattr(meaning.content, "parameters", ())
                if is_family and (position := self.position(symbol.indices[0])) > 0:
                    return self.binding({letter: Fraction(position)}).named(name)
            if (term := self._term_of_sequence(symbol)) is not None:
                return term
        return self.entry(self.named(symbol.stem), symbol) if self.knows(symbol.stem) else None

    def _term_of_sequence(self, symbol: Symbol) -> Quantity | None:
        """`B_0` or `B_{t+1}`, where a formula has given `B_t` in terms of t."""
        for letter in _STEPS:
            meaning = self.meanings.get(name := f"{symbol.stem}_{letter}")
            if not meaning or not isinstance(meaning.content, Definition):
                continue
            operands = list(walk(meaning.content.body, subscripts=False))
            is_recurrence = any(getattr(each, "stem", "") == symbol.stem for each in operands)
            if Symbol(letter) in operands and not is_recurrence:
                if (index := self.evaluate(symbol.indices[0], self)) < 0:
                    raise ArithmeticError(f"{name} may not be meant for a negative {letter}")
                return self.binding({letter: index}).named(name)
        return None

    def entry(self, array: Quantity, symbol: Symbol) -> Quantity | None:
        """The entry of an array at a symbol's subscript, if that can name one."""
        if not (ndim(array) and symbol.indices):
            return None
        positions = [self.position(index) for index in symbol.indices]
        if (
            array.ndim == 2
            and len(positions) == 1
            and 10 < positions[0] < 100
            and symbol.label.isdigit()
        ):
            positions = list(divmod(positions[0], 10))  # a_{12}
        if self.knows(f"{symbol.stem}_0") and self.reading.takes("entries are counted from zero"):
            positions = [position + 1 for position in positions]
        if len(positions) != array.ndim or (min(positions) < 1 and symbol.label.isdigit()):
            return None
        if min(positions) < 1:
            raise Untestable(f"the entries of {symbol.stem} are counted from one")
        return array[tuple(position - 1 for position in positions)]

    def _worked_out(
        self, name: str, content: Definition | Function, arguments: tuple[Quantity, ...]
    ) -> Quantity:
        if name in self.resolving:
            raise Untestable(f"{name} is defined in terms of itself")
        inner = self.but(resolving=(*self.resolving, name))
        if isinstance(content, Definition):
            if len(arguments) > len(content.parameters):
                raise Untestable(f"{name} has more arguments here than where it is defined")
            given = dict(zip(content.parameters, arguments, strict=False))
            return self.evaluate(content.body, inner.binding(given))
        if arguments:
            inner = inner.binding(dict(zip(content.parameters, arguments, strict=False)))
        for parameter in content.parameters[len(arguments) :]:
            is_own_index = parameter in INDICES and name.endswith(parameter)
            is_index = is_own_index or parameter in ("i", "j")
            if is_index and inner.meanings.get(parameter) is None:  # i may be an interest rate
                arguments += (Fraction(inner.position(Symbol(parameter))),)
            else:
                arguments += (inner.value(_symbol(parameter)),)
        key = (
            content.call,
            *(id(each) if isinstance(each, np.ndarray) else each for each in arguments),
        )
        if key not in self.results:  # the arguments are kept, so that no id is used again
            self.results[key] = _call(name, content, arguments), arguments
        return self.results[key][0]

    def _undeclared(self, name: str) -> Quantity:
        """Any number, or for the n of a `Vector("n")`, any small size."""
        domains = (getattr(each, "content", None) for each in self.meanings.values())
        if any(isinstance(each, Domain) and name in each.shape for each in domains):
            return self._draw(name, _ANY_SIZE)
        self.trace.undeclared.add(name)
        return self._draw(name, Real)

    def _draw(self, name: str, domain: Domain) -> Quantity:
        shape = (
            whole(self.named(size) if isinstance(size, str) else size) for size in domain.shape
        )
        self.trace.drawn.add(name)
        return draw(domain, tuple(shape), name, self.number)


@cache
def _symbol(name: str) -> Symbol:
    """The symbol that a parameter names, so that `β_1` can be an entry of `β`."""
    stem, _, label = name.rpartition("_")
    if stem and label.isdigit():
        return Symbol(stem, label, (Number(Fraction(label)),))
    return Symbol(stem, label, (Symbol(label),)) if stem and label in INDICES else Symbol(name)


def _call(name: str, function: Function, arguments: tuple[Quantity, ...]) -> Quantity:
    """Call with exact numbers, or with floats if it has no use for fractions, as `np.exp` has."""
    exact = [int(x) if isinstance(x, Fraction) and x.denominator == 1 else x for x in arguments]
    try:
        with warnings.catch_warnings(action="error"):
            try:
                return quantity(function.call(*exact))
            except (TypeError, AttributeError):
                floats = (x if isinstance(x, int) else np.asarray(x, float)[()] for x in exact)
                return quantity(function.call(*floats))
    except (ArithmeticError, IndexError):
        raise
    except (ValueError, RuntimeWarning) as error:
        raise ArithmeticError(f"{name} raised {error!r}") from None
    except Exception as error:
        raise Untestable(f"the meaning of {name} raised {error!r}") from None

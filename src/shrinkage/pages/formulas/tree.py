"""The tree of one side of a relation."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from shrinkage.pages.values.formats import Shown


class Untestable(Exception):
    """A side cannot be read or evaluated. The message says why."""


@dataclass(frozen=True)
class Node:
    """Any part of a side."""

    @cached_property
    def has_plus_minus(self) -> bool:
        """Whether it stands for two values."""
        return any(getattr(node, "name", "") in (r"\pm", r"\mp") for node in walk(self))


@dataclass(frozen=True)
class Number(Node):
    """A typed number, and half a unit in its last decimal place."""

    value: Fraction
    radius: Fraction = Fraction(0)


ZERO, ONE, TWO = (Number(Fraction(k)) for k in range(3))


@dataclass(frozen=True, eq=False)
class Value(Node):
    """A computed value, as displayed."""

    shown: Shown

    __eq__, __hash__ = object.__eq__, object.__hash__  # two that look alike may round apart


@dataclass(frozen=True)
class Symbol(Node):
    r"""A symbol such as `\hat\beta_j`, whose stem is `β_hat` and whose label is `j`."""

    stem: str
    label: str = ""
    indices: tuple[Node, ...] = ()
    """The label read as positions in a vector or a matrix, if it can be."""

    @property
    def name(self) -> str:
        """The symbol as a declaration spells it."""
        return f"{self.stem}_{self.label}" if self.label else self.stem


@dataclass(frozen=True)
class Unit(Node):
    """What a number measures or counts."""

    name: str


@dataclass(frozen=True)
class Operation(Node):
    """An operator or a standard function, applied to its operands."""

    name: str
    operands: tuple[Node, ...]


@dataclass(frozen=True)
class Entry(Node):
    """An entry of a vector or a matrix in brackets. Only the subscript of `place` counts."""

    array: Node
    place: Symbol


@dataclass(frozen=True)
class Call(Node):
    """One of the page's functions, or its derivative, at some arguments."""

    function: Symbol
    arguments: tuple[Node, ...]
    primes: int = 0


@dataclass(frozen=True)
class Series(Node):
    """A sum, product, maximum or minimum over an index. Without bounds, it takes every entry."""

    name: str
    index: str
    body: Node
    bounds: tuple[Node, ...] = ()


@dataclass(frozen=True)
class Integral(Node):
    """A definite integral."""

    body: Node
    variable: Symbol
    bounds: tuple[Node, Node]


@dataclass(frozen=True)
class Derivative(Node):
    """A derivative, or with respect to a vector, a gradient."""

    body: Node
    variable: Symbol


@dataclass(frozen=True)
class Listing(Node):
    """A vector, an interval, a set or the rows of a matrix, with its two brackets."""

    entries: tuple[Node, ...]
    brackets: str = "()"


@dataclass(frozen=True)
class Comparison(Node):
    """Two sides and the sign between them."""

    left: Node
    sign: str
    right: Node


@dataclass(frozen=True)
class Case(Node):
    """One row of `cases`. With no conditions, it reads "otherwise"."""

    body: Node
    conditions: tuple[Comparison, ...]


@dataclass(frozen=True)
class Cases(Node):
    """The first case whose conditions hold."""

    rows: tuple[Case, ...]


def walk(node: Node, *, subscripts: bool = True) -> Iterator[Node]:
    """A node and all those below it, with or without those in subscripts."""
    yield node
    if isinstance(node, Value) or (isinstance(node, Symbol) and not subscripts):
        return
    for part in list(vars(node).values()):
        for child in part if isinstance(part, tuple) else (part,):
            if isinstance(child, Node):
                yield from walk(child, subscripts=subscripts)


def symbols(node: Node) -> set[str]:
    """The names of the symbols in a tree."""
    return {each.name for each in walk(node) if isinstance(each, Symbol)}


class Reading:
    """One way to take a relation's ambiguous notation, such as `a/2n` or `f(1 - f)`."""

    def __init__(self, alternatives: frozenset[str] = frozenset()) -> None:
        self.alternatives = alternatives
        self.met: set[str] = set()

    def takes(self, alternative: str) -> bool:
        """Whether to take the less usual sense of something, noting that there is one."""
        self.met.add(alternative)
        return alternative in self.alternatives

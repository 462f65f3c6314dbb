"""What a page's symbols mean, as it is read from top to bottom."""

import ast
import inspect
import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache
from types import CodeType
from typing import Any

from shrinkage.pages.faults import Refusal
from shrinkage.pages.formulas.domains import DOMAINS, Domain
from shrinkage.pages.formulas.functions import quantity
from shrinkage.pages.formulas.names import symbol_name
from shrinkage.pages.formulas.tree import Node


class Origin(Enum):
    """Where a meaning comes from, which decides how far a test that fails can be trusted."""

    NOTATION = auto()
    """The project's notation."""
    DECLARED = auto()
    r"""A `\let`."""
    STATED = auto()
    """A formula in this section."""
    EARLIER = auto()
    """A formula in an earlier section, or a value stated before the last block ran."""


@dataclass(frozen=True)
class Definition:
    """The right side of a formula that defines its left, with the parameters of that."""

    body: Node
    parameters: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Function:
    """A Python function, whose parameters are named after the symbols that it depends on."""

    call: Callable[..., Any]

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        """The symbols to pass it, which leaves out any parameter with a default."""
        return _parameters(self.call)


@lru_cache(maxsize=256)
def _parameters(call: Callable[..., Any]) -> tuple[str, ...]:
    try:
        declared = inspect.signature(call).parameters.values()
    except ValueError:  # some built-in functions have no signature
        return ()
    named = (each for each in declared if each.kind <= each.POSITIONAL_OR_KEYWORD)
    return tuple(symbol_name(each.name) for each in named if each.default is each.empty)


@dataclass(eq=False)
class Meaning:
    """One symbol's meaning."""

    content: Any
    """A quantity, a `Domain`, a `Function` or a `Definition`."""
    origin: Origin
    line: int = 0
    outlasts_section: bool = False
    """Whether it is the definition of a new symbol, which later sections may use."""
    applied: bool = False
    """Whether a definition has been worked out for one example, or a value has been shown."""
    moved_on: bool = False
    """Whether a value that was shown has since been shown as another, as in a second example."""

    @property
    def is_from_formula(self) -> bool:
        r"""Whether a formula gave it, and not a `\let` or the notation."""
        return self.origin in (Origin.STATED, Origin.EARLIER)


Meanings = Mapping[str, Meaning | None]


def meanings_of(given: Mapping[str, Any], origin: Origin, line: int) -> dict[str, Meaning | None]:
    """Python objects as meanings. `None` takes a symbol's meaning away."""

    def meaning(value: Any) -> Meaning | None:
        if value is None:
            return None
        if isinstance(value, Domain):
            return Meaning(value, origin, line)
        if isinstance(value, type) and issubclass(value, Domain):
            return Meaning(value(), origin, line)
        return Meaning(Function(value) if callable(value) else quantity(value), origin, line)

    return {symbol_name(name): meaning(value) for name, value in given.items()}


@lru_cache(maxsize=256)
def _compiled(arguments: str) -> CodeType:
    entries = list(_entries(arguments))
    given = ast.Dict([key for key, _ in entries], [value for _, value in entries])
    return compile(ast.fix_missing_locations(ast.Expression(given)), "<let>", "eval")


def _entries(arguments: str) -> Iterator[tuple[ast.expr | None, ast.expr]]:
    r"""The keys and values of a `\let`, in any order: `x`, `y=fit.coef` or `**symbols`."""
    entry = ""
    for piece in arguments.split(","):
        entry += f"{piece},"
        try:
            call: Any = ast.parse(f"let({entry})", mode="eval").body
        except SyntaxError:  # the comma was inside the entry
            continue
        for name in call.args:
            if not isinstance(name, ast.Name):
                raise Refusal(f"say which symbol means {ast.unparse(name)}, as in x=...")
            yield ast.Constant(name.id), name
        for keyword in call.keywords:
            yield ast.Constant(keyword.arg) if keyword.arg else None, keyword.value
        entry = ""
    if unread := entry.strip(", \n"):
        raise Refusal(f"cannot read {unread}; write \\let{{x, beta=fit.coef, lam=Positive}}")


class Scope:
    r"""The meanings in force. A `\let` lasts to the end of its section, subsections included."""

    def __init__(self, notation: Mapping[str, Any]) -> None:
        self.notation = notation
        """The names in the project's notation module."""
        self.stated: dict[str, Meaning | None] = {}
        self.earlier: dict[str, Meaning | None] = {}
        self.constants: list[str] = []
        """The symbols stated to be a typed constant, which holds only for the paragraph."""
        self.results: dict[Any, Any] = {}
        """What each Python function has returned, since calling a solver again would be slow."""
        usual = meanings_of(notation.get("SYMBOLS", {}), Origin.NOTATION, 0)
        self._sections: list[tuple[int, dict[str, Meaning | None]]] = [(0, usual), (0, {})]

    def meanings(self, *, stated: bool = True) -> Meanings:
        """Each symbol's meaning, with or without those that this section's formulas gave."""
        meanings = dict(self.earlier)
        for _, declared in self._sections:
            meanings |= declared
        return meanings | self.stated if stated else meanings

    def declare(self, arguments: str, names: Mapping[str, Any], line: int) -> None:
        r"""Carry out `\let{arguments}`, which are written as those of a Python call."""
        code = _compiled(arguments)
        try:
            with warnings.catch_warnings(action="error"):
                values = eval(code, {**self.notation, **names, **DOMAINS})
                declared = meanings_of(values, Origin.DECLARED, line)
        except Exception as error:
            raise Refusal(f"{type(error).__name__}: {error}; fix this \\let") from None
        self._sections[-1][1].update(declared)
        for symbol in declared:
            self.stated.pop(symbol, None)

    def end_paragraph(self) -> None:
        """Forget the typed constants."""
        while self.constants:
            self.stated.pop(self.constants.pop(), None)

    def end_example(self) -> None:
        """A block may start another example, so the values stated so far may be out of date."""
        self.results.clear()
        for meaning in self.stated.values():
            if meaning and not isinstance(meaning.content, Definition):
                meaning.origin = Origin.EARLIER

    def enter_section(self, level: int) -> None:
        """Start the section under a heading. The page's title starts none."""
        for name, meaning in self.stated.items():
            if meaning and meaning.outlasts_section:
                self.earlier[name] = Meaning(meaning.content, Origin.EARLIER, meaning.line)
        self.stated = {}
        if level > 1:
            self._sections = [each for each in self._sections if each[0] < level] + [(level, {})]

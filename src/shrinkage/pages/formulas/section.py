"""What is known part-way through a section, and how to test a relation there."""

from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from shrinkage.pages.formulas.evaluate import evaluate
from shrinkage.pages.formulas.functions import Quantity
from shrinkage.pages.formulas.meanings import Function, Meaning, Meanings, Scope
from shrinkage.pages.formulas.parse import Parser
from shrinkage.pages.formulas.point import FreeIndex, Trace
from shrinkage.pages.formulas.relations import Relation, Verdict
from shrinkage.pages.formulas.tokens import Token
from shrinkage.pages.formulas.tree import Comparison, Node, Operation, Reading, Untestable
from shrinkage.pages.formulas.trial import Condition, Tester, Trial

UNDEFINED = (Untestable, FreeIndex, ArithmeticError, ValueError, IndexError)


class Section:
    """The conditions and the loose ends since the last heading."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.conditions: list[Condition] = []
        self.unsolved: list[Relation] = []
        """Relations that a later value or condition may yet satisfy."""
        self.solved: dict[tuple[str, int], list[Relation]] = {}
        """The equations that each symbol was said to solve, by sentence."""
        self.unconfirmed: dict[Meaning, Relation] = {}
        """Definitions whose computed values no other relation has borne out yet."""
        self._parsed: dict[tuple[tuple[Token, ...], frozenset[str]], _Parsed] = {}

    def test(self, relation: Relation, meanings: Meanings | None = None) -> Trial:
        """A relation's trial under the section's conditions."""
        meanings = self.scope.meanings() if meanings is None else meanings
        others = [each for each in self.conditions if each.right is not relation.right]
        tester = Tester(meanings, self.scope.results, others)
        return tester.test(lambda reading: self._comparison(relation, meanings, reading))

    def tester(self) -> Tester:
        """A tester that knows no conditions."""
        return Tester(self.scope.meanings(), self.scope.results)

    def claim(self, relation: Relation) -> Comparison | None:
        """A relation's tree, if it can be read."""
        with suppress(Untestable):
            return self._comparison(relation, self.scope.meanings(), Reading())
        return None

    def tree(self, side: list[Token]) -> Node | None:
        """A side's tree, if it can be read."""
        with suppress(Untestable):
            return self._tree(side, self.scope.meanings(), Reading())
        return None

    @np.errstate(divide="raise", over="raise", invalid="raise")
    def probe(self, side: Node, plus_minus: int = 1) -> tuple[Quantity | None, Trace]:
        """A side's unrounded value, or None unless the page fixes it, and what it draws on."""
        point = self.tester().point().but(unrounded=True, plus_minus=plus_minus)
        for at in point, point.binding(dict.fromkeys("ij", Fraction(1))):
            with suppress(*UNDEFINED):
                value = evaluate(side, at)
                is_fixed = at is point and not point.trace.drawn
                return (value if is_fixed else None), point.trace
        return None, point.trace

    def accept(self, relation: Relation, trial: Trial) -> None:
        """Count a relation as checked, which bears out the definitions that it used."""
        relation.rule(Verdict.CHECKED)
        if relation in self.unsolved:
            self.unsolved.remove(relation)
        for meaning in trial.trace.meanings.values():
            if relation.has_values and (definition := self.unconfirmed.pop(meaning, None)):
                definition.rule(Verdict.DEFINITION)

    def _comparison(self, relation: Relation, meanings: Meanings, reading: Reading) -> Comparison:
        left, right = (
            self._tree(side, meanings, reading) for side in (relation.left, relation.right)
        )
        if isinstance(right, Operation) and right.name == r"\pmod":  # it applies to both sides
            left = Operation(right.name, (left, right.operands[1]))
        return Comparison(left, relation.sign, right)

    def _tree(self, side: list[Token], meanings: Meanings, reading: Reading) -> Node:
        """A side is parsed again only under another reading, or if its functions have changed."""
        key = tuple(side), reading.alternatives
        known = self._parsed.get(key)
        if not known or any(
            _is_function(meanings, name) != was for name, was in known.functions.items()
        ):
            functions, own = dict[str, bool](), Reading(reading.alternatives)

            def is_function(name: str) -> bool:
                return functions.setdefault(name, _is_function(meanings, name))

            try:
                known = _Parsed(Parser(side, is_function, own).whole(), functions, own.met)
            finally:
                reading.met |= own.met
            self._parsed[key] = known
        reading.met |= known.met
        return known.tree


class _Parsed(NamedTuple):
    tree: Node
    functions: dict[str, bool]
    """Which of the symbols before brackets were taken for functions."""
    met: set[str]
    """The other readings that it has."""


def _is_function(meanings: Meanings, name: str) -> bool:
    content = getattr(meanings.get(name), "content", None)
    return isinstance(content, Function) or bool(getattr(content, "parameters", ()))

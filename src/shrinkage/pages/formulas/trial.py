"""Test one relation at many points. This is testing, not proof."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from shrinkage.pages.formulas import shapes, tree
from shrinkage.pages.formulas.compare import Outcome, compare, describe
from shrinkage.pages.formulas.domains import is_coarse
from shrinkage.pages.formulas.evaluate import evaluate
from shrinkage.pages.formulas.functions import UNITS
from shrinkage.pages.formulas.meanings import Function, Meanings
from shrinkage.pages.formulas.point import Branches, FreeIndex, Point, Trace
from shrinkage.pages.formulas.tree import Comparison, Reading, Untestable

POINTS = 12
"""How many points a relation with free symbols must meet."""
MOST_POINTS = 40
"""How many it may have to meet if it could be false in one region and true elsewhere."""
_FEWEST_POINTS, _MOST_ATTEMPTS = 3, 240
_MOST_ENTRIES = 200
"""How many entries of a declared vector a relation with a free index is tested on."""
_DOUBTFUL = {
    "log is to base ten",
    "log is to base two",
    "angles are in degrees",
    "entries are counted from zero",
}
"""Readings that spare a relation from being called false, but do not establish it."""


@dataclass(frozen=True)
class Condition:
    """A relation that narrows the points, and the free symbols that it bears on."""

    claim: Comparison
    about: frozenset[str]
    right: object
    """Its right side's tokens, which the next link of its chain shares."""


@dataclass
class Trial:
    """How a relation fared."""

    trace: Trace = field(default_factory=Trace)
    claim: Comparison | None = None
    held: int = 0
    held_in_general: int = 0
    """At how many points without zeros and ties it held."""
    failures: list[Outcome] = field(default_factory=list)
    counterexample: str = ""
    obstacle: str = ""
    """Why it could not be tested."""

    @property
    def passed(self) -> bool:
        """Whether it was tested, and never failed."""
        return not (self.failures or self.obstacle)


@dataclass
class Tester:
    """Tests relations under some meanings."""

    meanings: Meanings
    results: dict[Any, Any]
    conditions: Sequence[Condition] = ()

    def point(self, reading: Reading | None = None) -> Point:
        """The first choice of values for the symbols."""
        return Point(self.meanings, self.results, evaluate, reading or Reading())

    def test(self, read: Callable[[Reading], Comparison]) -> Trial:
        """The trial of the usual reading, unless another reading holds."""
        usual = self._under_conditions(read, reading := Reading())
        if usual.passed:
            return self._with_units(usual, read, reading)
        for count in 1, 2:
            for alternatives in itertools.combinations(sorted(reading.met), count):
                other = self._under_conditions(read, Reading(frozenset(alternatives)))
                if other.passed and not _is_doubtful(alternatives, other):
                    return other
                if other.passed:
                    usual.obstacle = f"it holds only if {' and '.join(alternatives)}"
        return self._with_units(usual, read, reading)

    def _with_units(
        self, trial: Trial, read: Callable[[Reading], Comparison], reading: Reading
    ) -> Trial:
        """Units that differ between the sides must be converted, or else nothing is known."""
        if "units are converted" not in reading.met or not trial.claim:
            return trial
        left, right = map(_units, (trial.claim.left, trial.claim.right))
        if left == right or len(left | right) == 1:
            return trial
        if left and right and all(UNITS.get(unit) for unit in left | right):
            converted = self._run(read, Reading(frozenset(["units are converted"])), ())
            if trial.passed and not converted.passed:
                converted.obstacle = "it holds only if its units are ignored"
            return converted
        if not trial.passed and ((left and right) or (left | right) & UNITS.keys()):
            trial.obstacle = "its units cannot be converted"
        return trial

    def _under_conditions(self, read: Callable[[Reading], Comparison], reading: Reading) -> Trial:
        trial = self._run(read, reading, ())
        relevant = [each.claim for each in self.conditions if each.about & trial.trace.drawn]
        if trial.passed or not relevant:
            return trial
        narrowed = self._run(read, reading, relevant)
        if narrowed.obstacle and trial.failures:
            trial.obstacle = "too few points meet the conditions above it"
            return trial
        return narrowed

    def _run(
        self,
        read: Callable[[Reading], Comparison],
        reading: Reading,
        conditions: Sequence[Comparison],
    ) -> Trial:
        trial, undefined, points = Trial(), "no point meets its conditions", 0
        try:
            trial.claim = read(reading)
            enough = _enough_failures(trial.claim)
            first = self.point(reading)
            for number in range(_MOST_ATTEMPTS):
                point, tested = first.but(number=number, trace=Trace()), False
                try:
                    for at, outcome in _outcomes(trial.claim, point, conditions):
                        tested = True
                        _record(trial, at, outcome)
                except (ArithmeticError, ValueError, IndexError) as error:
                    undefined = _undefined(error)
                finally:
                    trial.trace.include(point.trace)
                points += tested
                if not trial.trace.drawn or points == MOST_POINTS:
                    break
                if points >= POINTS and not _needs_more_points(trial, point.branches):
                    break
                if len(trial.failures) >= enough or (number > 40 and not conditions):
                    break
        except Untestable as error:
            trial.obstacle = str(error)
        except RecursionError:
            trial.obstacle = "it is nested too deeply"
        if not trial.failures and points < (_FEWEST_POINTS if trial.trace.drawn else 1):
            trial.obstacle = trial.obstacle or undefined
        return trial


def _is_doubtful(alternatives: Sequence[str], trial: Trial) -> bool:
    """Whether it may hold by chance under these readings, as `f(x + 1) > f(x)` would."""
    is_inequality = trial.claim is not None and trial.claim.sign not in "=≈"
    return any(
        each in _DOUBTFUL or (is_inequality and each.endswith("is a product"))
        for each in alternatives
    )


def _enough_failures(claim: Comparison) -> int:
    """When to stop. Telling a false claim from a condition takes more than one failure."""
    if shapes.is_simple(claim.left) and shapes.is_simple(claim.right):
        return 1
    return 4 if claim.sign in "=≈" else POINTS


def _needs_more_points(trial: Trial, branches: Branches) -> bool:
    """Whether it has held so far, yet is piecewise or an inequality, and so may fail elsewhere.

    One that calls Python, perhaps a solver, goes on only until each branch has been tried.
    """
    if trial.failures or not trial.claim:
        return False
    if not any(isinstance(each.content, Function) for each in trial.trace.meanings.values()):
        return bool(branches) or trial.claim.sign not in "=≈"
    visits = (numbers for node in branches.values() for numbers in node)
    return any(len(numbers) < 3 and all(map(is_coarse, numbers)) for numbers in visits)


def _outcomes(
    claim: Comparison, point: Point, conditions: Sequence[Comparison]
) -> Iterator[tuple[Point, Outcome]]:
    """The outcome at a point that meets the conditions, for each value of any free index."""
    try:
        if all(_meets(condition, point) for condition in conditions):
            yield point, compare(claim, point)
    except FreeIndex as free:
        for index in itertools.count(1):
            try:
                yield from _outcomes(claim, point.binding({str(free): Fraction(index)}), conditions)
            except IndexError:
                if index == 1:
                    raise
                return
            if index == (POINTS if point.trace.drawn else _MOST_ENTRIES):
                return


def _meets(condition: Comparison, point: Point) -> bool:
    with suppress(Untestable):
        return compare(condition, point).holds
    return True


def _record(trial: Trial, point: Point, outcome: Outcome) -> None:
    if outcome.holds:
        trial.held += 1
        trial.held_in_general += not point.coarse
        return
    if not trial.failures or (point.coarse and point.number < 6):  # round numbers read best
        values = outcome.traces[0].values | outcome.traces[1].values | point.bound
        given = ", ".join(f"{name} = {describe(value)}" for name, value in values.items())
        sides = f"the left side is {describe(outcome.left)} and the right {describe(outcome.right)}"
        trial.counterexample = f"at {given}, {sides}" if given else sides
    trial.failures.append(outcome)


def _undefined(error: Exception) -> str:
    if isinstance(error, IndexError):
        return "an index is out of range"
    return "it divides by zero" if type(error) is ZeroDivisionError else f"it is undefined: {error}"


def _units(side: tree.Node) -> set[str]:
    units = (node.name for node in tree.walk(side) if isinstance(node, tree.Unit))
    parts = (part for unit in units for part in unit.split("/"))
    return {part.removesuffix("s") if len(part) > 3 else part for part in parts}  # rows, not ms

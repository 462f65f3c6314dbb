"""Tell a false claim from a relation that merely could not be established."""

from collections.abc import Sequence

import numpy as np

from shrinkage.pages.formulas import shapes, tree
from shrinkage.pages.formulas.compare import describe
from shrinkage.pages.formulas.functions import ndim
from shrinkage.pages.formulas.meanings import Definition, Function, Origin
from shrinkage.pages.formulas.relations import Relation, Verdict, has_symbols
from shrinkage.pages.formulas.tree import Comparison
from shrinkage.pages.formulas.trial import Trial

_UNSOLVED = "for some values, and no solution is stated"


def on_arithmetic(relation: Relation, trial: Trial) -> tuple[Verdict, str]:
    """The verdict on a relation without symbols."""
    if trial.passed:
        return Verdict.CHECKED, ""
    if not trial.obstacle and _may_convert(relation, trial):
        return Verdict.UNCHECKED, "it holds only if a percentage is taken as a plain number"
    if not trial.obstacle:
        _, left, right, _ = trial.failures[0]
        fix = ", or write ≈ if a value is rounded" if relation.sign == "=" else ""
        shown = f"{describe(left)} {relation.sign} {describe(right)}"
        return Verdict.FALSE, f"false as displayed: {shown}; correct the formula{fix}"
    if trial.failures or trial.held or relation.reason or not relation.has_values:
        return Verdict.UNCHECKED, trial.obstacle
    fix = "correct it, or mark it \\unchecked{reason}"
    return Verdict.FALSE, f"this has no symbols, yet {trial.obstacle}; {fix}"


def on_algebra(
    relation: Relation, trial: Trial, unsolved: Sequence[Relation]
) -> tuple[Verdict, str]:
    """The verdict on a relation with symbols that did not pass, and defines none of them."""
    undeclared = ", ".join(sorted(trial.trace.undeclared))
    if undeclared and _is_wrong_rule(trial):
        undeclared = ""
    if (undeclared or trial.obstacle) and _is_constraint(relation, trial):
        return Verdict.CONDITION, ""
    advice = f"; declare {undeclared} with \\let" if undeclared else ""
    if trial.obstacle:
        return Verdict.UNCHECKED, trial.obstacle + advice
    if undeclared:
        return Verdict.UNCHECKED, f"it is no identity: {trial.counterexample}{advice}"
    if doubt := _doubt(relation, trial, unsolved):
        return Verdict.UNCHECKED, f"it fails {doubt}: {trial.counterexample}"
    return Verdict.FALSE, f"false: {trial.counterexample}; correct the formula or its \\let"


def is_identity(relation: Relation, trial: Trial) -> bool:
    """Whether it gives the rule for a function, or spells out one that the page declared."""
    if not trial.claim:
        return False
    if shapes.arguments_of_rule(trial.claim):
        return True
    if relation.place.qualified or not trial.failures:
        return False
    left, right = trial.failures[0].traces
    is_declared = any(isinstance(each.content, Function) for each in left.meanings.values())
    return is_declared and shapes.is_product(trial.claim.left) and bool(left.drawn & right.drawn)


def _is_constraint(relation: Relation, trial: Trial) -> bool:
    r"""Whether it sets something to a typed 0 or 1, as `f'(x) = 0` and `\sum_i p_i = 1` do."""
    if not trial.claim or relation.has_values or relation.sign != "=":
        return False
    return shapes.is_zero_or_one(trial.claim.right)


def _may_convert(relation: Relation, trial: Trial) -> bool:
    """Whether the sides differ by just a change of units that the symbols may hide, or of %."""
    _, left, right, _ = trial.failures[0]
    if ndim(left) or ndim(right) or not (left and right):
        return False
    tokens = relation.left + relation.right
    if has_symbols(tokens) and any(token.kind == "unit" for token in tokens):
        factors = [10.0**ten * 60.0**sixty for ten in range(-9, 10) for sixty in range(-2, 3)]
    else:
        is_percent = any(
            "%" in getattr(token.value, "text", token.text) for token in relation.right
        )
        factors = [100] if is_percent and any(token.text == "100" for token in tokens) else []
        if any(token.text in ("bp", "bps", "basis points") for token in tokens):
            factors = [1e4, 1e-4]
    return any(abs(left / right / factor - 1) < 0.01 for factor in factors if factor != 1)


def _is_wrong_rule(trial: Trial) -> bool:
    """Whether it gives a known function or derivative, and is wrong whatever its symbols are."""
    if trial.obstacle or trial.held_in_general or not trial.claim:
        return False
    left, right = trial.failures[0].traces
    return bool(shapes.arguments_of_rule(trial.claim)) and right.undeclared <= left.undeclared


def _doubt(relation: Relation, trial: Trial, unsolved: Sequence[Relation]) -> str:
    """Why a relation that failed may still be sound, if it may."""
    if doubt := _doubt_of_meanings(relation, trial) or _doubt_of_matrices(relation, trial):
        return doubt
    if _may_convert(relation, trial):
        return "unless units are converted"
    assert trial.claim
    if shapes.arguments_of_rule(trial.claim):
        return ""
    left = trial.claim.left
    if (
        isinstance(left, tree.Symbol)
        and left.label == "0"
        and left.name not in trial.trace.meanings
    ):
        return "as a term of its sequence"  # which may start from one
    if not trial.trace.drawn:
        return "for the declared values" if _may_be_other_case(relation, trial.claim) else ""
    return _doubt_of_equation(relation, trial, unsolved)


def _doubt_of_meanings(relation: Relation, trial: Trial) -> str:
    """A symbol may have moved on from a meaning that the page did not declare for it here."""
    for name, meaning in trial.trace.meanings.items():
        if meaning.origin is Origin.NOTATION:
            return f"with the usual meaning of {name}"
        is_given = meaning.origin is Origin.STATED and not isinstance(meaning.content, Definition)
        is_lasting = isinstance(meaning.content, Definition) and not meaning.content.parameters
        is_lasting &= bool(trial.trace.drawn) and not trial.trace.undeclared
        if (meaning.origin is Origin.EARLIER and not is_lasting) or (
            is_given and not relation.has_values
        ):
            return f"with the {name} of line {meaning.line}"
        if meaning.moved_on:
            return f"with the {name} declared on line {meaning.line}, which may have changed"
    return ""


def _doubt_of_matrices(relation: Relation, trial: Trial) -> str:
    _, left, right, _ = trial.failures[0]
    if "I" in trial.trace.meanings and np.shape(left) != np.shape(right):
        return "with an I of this size"
    is_order = relation.sign in "<>≤≥" and 2 in (ndim(left), ndim(right))
    return "entry by entry" if is_order else ""


def _may_be_other_case(relation: Relation, claim: Comparison) -> bool:
    """Whether a relation among fixed values may state a rule or a case, and not this example."""
    if relation.place.supposed or (relation.place.qualified and not relation.has_values):
        return True
    if relation.sign in "<>≤≥":  # such as a rejection region
        return any(
            shapes.is_simple(side) and tree.symbols(side) for side in (claim.left, claim.right)
        )
    if relation.has_values:
        return False
    is_constant = shapes.is_simple(claim.left) and isinstance(claim.right, tree.Number)
    return is_constant or (relation.sign == "≈" and has_symbols(relation.right))


def _doubt_of_equation(relation: Relation, trial: Trial, unsolved: Sequence[Relation]) -> str:
    """A relation with free symbols may be one to be solved, or may rest on such a one."""
    assert trial.claim
    if relation.place.qualified or shapes.is_fixed_point(trial.claim):
        return _UNSOLVED
    left, right = trial.failures[0].traces
    gaps = {(describe(each.left), describe(each.right)) for each in trial.failures}
    is_constant = len(gaps) == 1 < len(trial.failures) and not trial.held
    may_be_met = relation.sign in "=≈" or trial.held_in_general
    if may_be_met and not is_constant and not left.drawn & right.drawn:
        return _UNSOLVED
    for other in unsolved:
        is_open = other.verdict is Verdict.UNCHECKED and other.is_equation
        shared = {token.text for token in other.left + other.right} & trial.trace.drawn
        if is_open and shared and other.place.paragraph == relation.place.paragraph:
            return f"unless it rests on line {other.line}"
    return ""

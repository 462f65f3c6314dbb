"""Take a relation as a condition, which claims nothing and narrows later trials."""

from contextlib import suppress
from dataclasses import replace

from shrinkage.pages.formulas import shapes, tree
from shrinkage.pages.formulas.compare import compare, describe
from shrinkage.pages.formulas.domains import Span
from shrinkage.pages.formulas.functions import quantity
from shrinkage.pages.formulas.meanings import Definition
from shrinkage.pages.formulas.relations import Relation, Verdict
from shrinkage.pages.formulas.section import UNDEFINED, Section
from shrinkage.pages.formulas.tree import Comparison
from shrinkage.pages.formulas.trial import Condition, Trial

_MOST_WORDS_BETWEEN = 4
"""How far after a relation its condition may come."""
_REVERSED = {"<": "≥", "≤": "≥", ">": "≤", "≥": "≤"}


def is_condition(section: Section, relation: Relation, trial: Trial) -> bool:
    """Whether a relation that did not pass is one that the page only supposes."""
    if relation.sign in "=≈":
        if (
            trial.claim
            and trial.trace.drawn
            and shapes.picks_entries(trial.claim.left, trial.claim.right)
        ):
            return True
        return relation.place.supposed and not relation.has_values
    is_fixed = bool(trial.failures) and not trial.trace.drawn
    if is_fixed:
        return relation.place.qualified and not relation.has_values
    if relation.place.qualified or relation.sign in "∈∉≠":
        return True
    if trial.claim is None:
        return False
    sides = trial.claim.left, trial.claim.right
    return all(map(shapes.is_simple, sides)) or any(
        isinstance(side, tree.Symbol)
        and side.name in trial.trace.drawn - section.probe(other)[1].drawn
        for side, other in (sides, sides[::-1])
    )


def impose(section: Section, relation: Relation, trial: Trial) -> None:
    """Add a condition, in place of any on the same symbols that is not part of its chain."""
    relation.rule(Verdict.CONDITION)
    if not trial.claim or not trial.trace.drawn:
        return
    kept = [
        each
        for each in section.conditions
        if tree.symbols(each.claim) != tree.symbols(trial.claim) or each.right is relation.left
    ]
    section.conditions = kept
    if _is_never_true(section, relation, trial):
        contents = [meaning.content for meaning in trial.trace.meanings.values()]
        if not relation.place.qualified and any(isinstance(each, Definition) for each in contents):
            relation.rule(Verdict.FALSE, f"false: {trial.counterexample}; correct its direction")
        else:
            relation.rule(Verdict.UNCHECKED, "the opposite holds for every value that was tried")
        return
    kept.append(Condition(trial.claim, frozenset(trial.trace.drawn), relation.right))
    for earlier in section.unsolved.copy():  # as in "|x| = x if x > 0"
        same_sentence = earlier.place.sentence == relation.place.sentence
        is_near = relation.place.words - earlier.place.words <= _MOST_WORDS_BETWEEN
        if same_sentence and is_near and (again := section.test(earlier)).passed:
            section.accept(earlier, again)


def _is_never_true(section: Section, relation: Relation, trial: Trial) -> bool:
    """Whether an inequality points the wrong way, as one that makes a variance negative does."""
    if relation.sign not in _REVERSED or not trial.claim or trial.trace.undeclared:
        return False
    nodes = tree.walk(trial.claim, subscripts=False)
    if relation.has_values or any(isinstance(n, tree.Number) and n.value > 1 for n in nodes):
        return False  # the points may not reach so far
    opposite = replace(relation, sign=_REVERSED[relation.sign])
    if relation.place.qualified:  # it may start a new case, so earlier conditions do not count
        return relation.sign in "<>" and Section(section.scope).test(opposite).passed
    return section.test(opposite).passed


def judge_span(section: Section, relation: Relation, claim: Comparison) -> bool:
    """If a relation bounds a symbol that is declared a `Span`, test it against that end."""
    declared = section.scope.meanings(stated=False)
    for side, bound in (claim.left, claim.right), (claim.right, claim.left):
        if not isinstance(side, tree.Symbol) or relation.sign not in "≤≥":
            continue
        if isinstance(span := getattr(declared.get(side.name), "content", None), Span):
            upper = (side is claim.left) == (relation.sign == "≤")
            end = quantity(span.high if upper else span.low)
            with suppress(*UNDEFINED):
                outcome = compare(
                    Comparison(tree.Number(end), "≈", bound), section.tester().point()
                )
                reach = f"{side.name} runs {'up' if upper else 'down'} to {describe(end)}"
                if outcome.holds:
                    relation.rule(Verdict.CHECKED)
                else:
                    cause = f"false: {reach}, not {describe(outcome.right)}; correct the formula"
                    relation.rule(Verdict.FALSE, cause)
                return True
    return False

"""Take an equation as giving a symbol its meaning, and test earlier equations at that."""

import re
from typing import Any

from shrinkage.pages.formulas import shapes, tree
from shrinkage.pages.formulas.domains import OneOf
from shrinkage.pages.formulas.formula import Formula
from shrinkage.pages.formulas.functions import ndim
from shrinkage.pages.formulas.meanings import Definition, Function, Meaning, Meanings, Origin
from shrinkage.pages.formulas.names import is_named_after
from shrinkage.pages.formulas.point import CONSTANTS, Trace
from shrinkage.pages.formulas.relations import Relation, Verdict, has_symbols
from shrinkage.pages.formulas.section import Section
from shrinkage.pages.formulas.tokens import Token
from shrinkage.pages.formulas.tree import Node
from shrinkage.pages.formulas.trial import Trial

_NEAR_CONSTANT = 0.25
"""Within this share of e or π, a value that follows ≈ is meant for that constant."""


def define(
    section: Section, relation: Relation, formula: Formula, rest: list[list[Token]], trial: Trial
) -> bool:
    """Define a symbol by an equation that did not pass its `trial`, if the symbol is open to it.

    `rest` holds the sides of its chain, from its right side on.
    """
    meanings = section.scope.meanings()
    left, right = section.tree(relation.left), section.tree(relation.right)
    if isinstance(right, tree.Symbol) and left and not shapes.subject(left):
        is_new = meanings.get(right.name) is None and right.name not in (*CONSTANTS, "I")
        left, right = (right, left) if is_new and len(rest) == 1 else (left, right)
    if left is None or (subject := shapes.subject(left)) is None:
        return False
    name, parameters = subject
    if right is None:  # a new symbol may be defined by what cannot be read
        if is_new := meanings.get(name) is None and not relation.has_values:
            relation.rule(Verdict.DEFINITION)
        return is_new
    if shapes.picks_entries(left, right) or _is_instance(relation, left, meanings):
        return False
    value, trace = section.probe(right)
    if {name, name.removesuffix("_squared")} & tree.symbols(right) or name in trace.meanings:
        return False
    if (
        parameters
        and name not in meanings
        and not set(parameters) & (tree.symbols(right) | trace.drawn)
    ):
        relation.rule(Verdict.DEFINITION)  # as in E[X] = np, where E is no function of a number
        return not relation.has_values
    if not formula.assumed and _restates(section, left, right):
        return False
    if not formula.assumed and not _is_open(section, relation, left, name, value):
        return False
    if (content := _content(section, relation, right, parameters, rest[-1])) is None:
        return False

    previous = section.scope.stated.get(name)
    of_left = Trace() if parameters else section.probe(left)[1]
    is_new = all(each.is_from_formula for each in of_left.meanings.values())
    section.scope.stated.pop(f"{name}_squared", None)
    meaning = section.scope.stated[name] = Meaning(content, Origin.STATED, relation.line)
    meaning.outlasts_section = is_new and isinstance(content, Definition) and not formula.assumed
    if not relation.has_values and not tree.symbols(right):
        relation.rule(Verdict.CONDITION)
        section.scope.constants.append(name)
    elif formula.assumed:
        relation.rule(Verdict.CONDITION)
    elif relation.has_values and not _is_vouched_for(name, formula, rest):
        advice = f"say what it is with \\let{{{name}=...}}"
        relation.rule(Verdict.UNCHECKED, f"nothing bears out this {name}; {advice}")
        section.unconfirmed[meaning] = relation
    elif previous and isinstance(previous.content, Definition) and not relation.has_values:
        difference = trial.counterexample or trial.obstacle
        relation.rule(Verdict.UNCHECKED, f"it differs from line {previous.line}: {difference}")
    elif (
        name.endswith("_bar")
        and trace.drawn
        and trace.drawn <= of_left.drawn
        and not trace.undeclared
    ):
        relation.rule(Verdict.UNCHECKED, f"it is not the usual mean: {trial.counterexample}")
    else:
        relation.rule(Verdict.DEFINITION)
    if not parameters:
        try_as_solution(section, name, meaning, relation)
    return True


def _is_instance(relation: Relation, left: Node, meanings: Meanings) -> bool:
    r"""Whether the left side is a case of something defined, as `F(m)` is in `F(m) = \frac12`."""
    if isinstance(left, tree.Call):
        return left.function.name in meanings and not has_symbols(relation.right)
    is_filled_in = relation.left[0].text == "{}_" or any(token.value for token in relation.left)
    if not isinstance(left, tree.Symbol) or not is_filled_in or left.name in meanings:
        return False
    return any(
        name.startswith(f"{left.stem}_")
        for name, meaning in meanings.items()
        if meaning and isinstance(meaning.content, Definition)
    )


def _restates(section: Section, left: Node, right: Node) -> bool:
    """Whether it gives one defined symbol in terms of another, on the same declared symbols."""
    one, other = section.probe(left)[1], section.probe(right)[1]
    is_defined = [
        any(
            isinstance(getattr(trace.meanings.get(name), "content", None), Definition)
            for name in tree.symbols(side)
        )
        for side, trace in ((left, one), (right, other))
    ]
    is_declared = not one.undeclared and bool(one.drawn) and one.drawn == other.drawn
    return isinstance(left, tree.Symbol) and all(is_defined) and is_declared


def _is_open(section: Section, relation: Relation, left: Node, name: str, value: Any) -> bool:
    """Whether a symbol may take a new meaning, and need not agree with one that it has."""
    meaning = section.scope.meanings().get(name)
    present, trace = section.probe(left)
    if meaning is None and name in CONSTANTS:
        if value is None or ndim(value) or relation.sign == "=":
            return True
        return bool(abs(value / present - 1) > _NEAR_CONSTANT)
    if meaning and meaning.is_from_formula:
        is_fresh_formula = isinstance(meaning.content, Definition) and not meaning.applied
        substituted = is_fresh_formula and present is not None and not has_symbols(relation.right)
        return not (substituted and meaning.origin is Origin.STATED)
    if not isinstance(left, tree.Symbol) and not name.endswith("_squared"):
        return meaning is None
    stem = name.partition("_")[0]  # an entry has the meaning of its vector or its sequence
    own = next((each for key, each in trace.meanings.items() if key.startswith(stem)), None)
    if present is not None:
        return own is not None and own.is_from_formula
    is_worked_out = own and isinstance(own.content, Function | Definition)
    return not (is_worked_out and has_symbols(relation.right))


def _content(
    section: Section,
    relation: Relation,
    right: Node,
    parameters: tuple[str, ...],
    last: list[Token],
) -> Any:
    """What the symbol comes to mean, or None if an approximation leaves that unknown."""
    value = section.probe(right)[0]
    if right.has_plus_minus and value is not None:
        return OneOf(value, section.probe(right, plus_minus=-1)[0])
    if relation.sign == "≈":
        result = section.tree(last)
        return section.probe(result)[0] if result and not tree.symbols(result) else None
    return Definition(right, parameters) if tree.symbols(right) or parameters else value


def _is_vouched_for(name: str, formula: Formula, rest: list[list[Token]]) -> bool:
    """Whether a value is worked out in the rest of its chain, or bears its symbol's name."""
    (first, *units), *later = rest
    is_lone_value = first.kind == "value" and all(token.kind == "unit" for token in units)
    return bool(later) or (is_lone_value and is_named_after(formula.sources[first.text], name))


def try_as_solution(section: Section, name: str, meaning: Meaning, statement: Relation) -> None:
    r"""Test the unsolved equations at a symbol's new value. `\hat\gamma` solves for `\gamma`."""
    meanings = {**section.scope.meanings(), re.sub("_hat|_star", "", name): meaning}
    this_sentence = section.solved.setdefault((name, statement.place.sentence), [])  # other roots
    for equation in section.unsolved + this_sentence:
        trial = section.test(equation, meanings)
        if not trial.claim or meaning not in trial.trace.meanings.values():
            continue
        if equation.is_identity:
            continue
        if trial.passed and _is_special_case(statement, equation):
            continue
        if trial.passed:
            if equation in section.unsolved:
                this_sentence.append(equation)
            section.accept(equation, trial)
            section.unconfirmed.pop(meaning, None)
            statement.rule(Verdict.CHECKED)
        elif _was_meant_to_solve(statement, equation, trial):
            wrong = f"solve the equation on line {equation.line}: {trial.counterexample}"
            section.unconfirmed.pop(meaning, None)
            is_general = trial.trace.drawn - {name} or not statement.has_values
            if statement.place.qualified or is_general:
                statement.rule(Verdict.UNCHECKED, f"it does not {wrong}")
            else:
                statement.rule(Verdict.FALSE, f"this does not {wrong}; correct one of them")


def _is_special_case(statement: Relation, equation: Relation) -> bool:
    """Whether a formula merely happens to make a general one true, as u = w can."""
    is_general = not (equation.place.qualified or equation.has_values or statement.has_values)
    is_worked_out = (
        len(statement.right) > 2 and statement.place.sentence - equation.place.sentence <= 1
    )
    return is_general and equation.shares_symbols and not is_worked_out


def _was_meant_to_solve(statement: Relation, equation: Relation, trial: Trial) -> bool:
    if trial.obstacle or equation.sign != "=" or equation.verdict is Verdict.FALSE:
        return False
    is_two_valued = any(token.text == r"\pm" for token in statement.right)
    most_drawn = 1 if is_two_valued else 0  # a symbol with two values is itself drawn
    is_only_unknown = len(trial.trace.drawn) <= most_drawn or has_symbols(statement.right)
    follows = statement.place.paragraph - equation.place.paragraph <= 1
    return follows and is_only_unknown and statement.verdict is not Verdict.CHECKED

"""Follow a page's relations in reading order, and give each a verdict.

A relation that holds is checked. One that does not may be a definition or a condition, which
changes how later ones are tested. Any other is false if it can only be a claim, and otherwise
unchecked. It stays open to the end of its section, as an equation whose solution may follow.
"""

import re
from collections.abc import Mapping
from typing import Any

from shrinkage.pages.formulas import arithmetic, conditions, definitions, shapes, verdicts
from shrinkage.pages.formulas.chains import Chain
from shrinkage.pages.formulas.formula import Formula
from shrinkage.pages.formulas.meanings import Origin, Scope
from shrinkage.pages.formulas.point import Trace
from shrinkage.pages.formulas.relations import Place, Relation, Verdict, has_symbols, hedge
from shrinkage.pages.formulas.section import Section
from shrinkage.pages.formulas.tokens import RELATIONS, Token
from shrinkage.pages.formulas.tree import Comparison, Symbol
from shrinkage.pages.formulas.trial import Trial

_HEADING = re.compile(r"(?:^|\n)(#{1,6}) ")


class Checker:
    """The relations of one page."""

    def __init__(self, notation: Mapping[str, Any]) -> None:
        self.scope = Scope(notation)
        self.relations: list[Relation] = []
        self._section = Section(self.scope)
        self._place = Place()
        self._after_display = False
        self._recent_prose = ""
        """The prose since the last formula."""
        self._all_prose = ""
        """All the prose so far, with an x in place of each formula."""
        self._false_algebra: list[tuple[Relation, Trace, int]] = []
        """Each relation that failed as algebra, what it drew on, and how much prose came before."""
        self._conditioned: set[str] = set()
        """The free symbols that a condition has narrowed, in a section that has ended."""

    def read_prose(self, text: str, *, starts_line: bool) -> None:
        """Note the text between formulas, for its headings and for words such as "if"."""
        self._recent_prose += text
        self._all_prose += text
        for heading in _HEADING.finditer(text if starts_line else f" {text}"):
            self.scope.enter_section(len(heading[1]))
            self._conditioned.update(*(each.about for each in self._section.conditions))
            self._section = Section(self.scope)

    def read_formula(self, formula: Formula) -> list[Relation]:
        """Give a verdict on each of a formula's relations. A later formula may revise it."""
        beside_display = formula.display or self._after_display
        place = self._place.after(self._recent_prose, beside_display=beside_display)
        if place.paragraph != self._place.paragraph:
            self.scope.end_paragraph()
        self._recent_prose, self._after_display = "", formula.display
        start = len(self.relations)
        for chain, following in zip(formula.chains, [*formula.chains[1:], Chain()], strict=True):
            # A semicolon or an arrow reads as "so", and a colon as in "H_0: ..." as "suppose".
            place = place.after({";": "so", ":": "suppose"}.get(chain.after, chain.after))
            listed = following.after == "," and bool(following.sides[0]) and not following.relations
            self._read_chain(chain, formula, place, listed=listed)
        stop = ". " if formula.tex.rstrip().endswith(".") else ""
        self._place, self._all_prose = place.after(stop), f"{self._all_prose} x{stop}"
        return self.relations[start:]

    def finish(self) -> list[Relation]:
        """Every relation. None is called false that the rest of the page may have limited."""
        for relation, trace, at in self._false_algebra:
            word = hedge(relation, self._all_prose[:at], self._all_prose[at:])
            excuse = f'"{word}" excuses it' if word else self._other_context(trace)
            if excuse and relation.verdict is Verdict.FALSE:
                failure = relation.cause.removeprefix("false: ").rpartition(";")[0]
                relation.rule(Verdict.UNCHECKED, f"it fails, unless {excuse}: {failure}")
        return self.relations

    def _other_context(self, trace: Trace) -> str:
        """How the page may mean a relation's symbols otherwise than they were tried, if it may."""
        if names := trace.drawn & self._conditioned:
            return f"another section's condition on {min(names)} still holds"
        if names := {name for name, meaning in trace.meanings.items() if meaning.moved_on}:
            return f"{min(names)} already has its later value"
        return ""

    def _read_chain(self, chain: Chain, formula: Formula, place: Place, *, listed: bool) -> None:
        """`listed` says that its last side only starts a list, as in `k = 0, 1, 2`."""

        def link(first: int, sign: str, last: int) -> Relation:
            left, right = chain.sides[first], chain.sides[last]
            line = formula.line_of(chain.relations[last - 1])
            return Relation(left, sign, right, line, place, formula.text, formula.reason)

        if not chain.relations:
            return
        for bridge in arithmetic.bridges(chain):
            relation = link(*bridge)
            if (trial := self._section.test(relation)).failures and not trial.obstacle:
                relation.rule(*verdicts.on_arithmetic(relation, trial))
                self.relations.append(relation)
                return
        for at, token in enumerate(chain.relations):
            relation = link(at, RELATIONS[token.text], at + 1)
            if not (relation.left or relation.right):
                continue
            self.relations.append(relation)
            if not (relation.left and relation.right):
                relation.rule(Verdict.UNCHECKED, "one side is missing")
            elif relation.sign == "∼":
                relation.rule(Verdict.DEFINITION)
            elif relation.sign in "→∝⊂":
                supposed = formula.assumed or (relation.sign == "→" and len(relation.left) == 1)
                verdict = Verdict.CONDITION if supposed else Verdict.UNCHECKED
                relation.rule(verdict, f"{token.text} cannot be tested")
            elif not has_symbols(relation.left + relation.right):
                relation.rule(*verdicts.on_arithmetic(relation, self._section.test(relation)))
            elif chain.nested or (listed and not relation.has_values):
                relation.rule(Verdict.CONDITION)
            else:
                self._judge(relation, formula, chain.sides[at + 1 :], listed=listed)

    def _judge(
        self, relation: Relation, formula: Formula, rest: list[list[Token]], *, listed: bool
    ) -> None:
        section, claim = self._section, self._section.claim(relation)
        if claim and conditions.judge_span(section, relation, claim):
            return
        trial = self._trial(relation, claim)
        if trial.passed:
            section.accept(relation, trial)
            self._note_result(relation, trial)
        elif listed:
            relation.rule(Verdict.UNCHECKED, "one side is a list; put it in brackets")
        elif relation.sign in "=≈" and definitions.define(section, relation, formula, rest, trial):
            pass
        elif formula.assumed or conditions.is_condition(section, relation, trial):
            conditions.impose(section, relation, trial)
            if relation.sign == "=":
                section.unsolved.append(relation)
        else:
            self._note_other_value(relation, trial)
            relation.rule(*verdicts.on_algebra(relation, trial, section.unsolved))
            if trial.failures:
                left, right = trial.failures[0].traces
                relation.is_equation = relation.sign == "="
                relation.shares_symbols = bool(left.drawn & right.drawn)
            relation.is_identity = verdicts.is_identity(relation, trial)
            section.unsolved.append(relation)
        if relation.verdict is Verdict.FALSE and relation.cause.startswith("false: "):
            self._false_algebra.append((relation, trial.trace, len(self._all_prose)))

    def _trial(self, relation: Relation, claim: Comparison | None) -> Trial:
        meanings, general = self.scope.meanings(), self.scope.meanings(stated=False)
        if claim:  # the rule for a function holds beyond any one value of its argument
            for name in shapes.arguments_of_rule(claim):
                declared = general.get(name)
                is_declared = declared and declared.origin is not Origin.EARLIER
                meanings = {**meanings, name: declared if is_declared else None}
        trial = self._section.test(relation, meanings)
        if not trial.passed and not relation.has_values and self.scope.stated:
            in_general = self._section.test(relation, general)
            trial = in_general if in_general.passed else trial
        if (
            trial.passed
            and trial.claim
            and shapes.needs_shapes(trial.claim, trial.trace.undeclared)
        ):
            trial.obstacle = "its symbols may be more than numbers"
        return trial

    def _note_result(self, relation: Relation, trial: Trial) -> None:
        """A symbol that has been worked out may solve an equation above it."""
        subject = trial.claim and shapes.subject(trial.claim.left)
        if not subject or subject[1] or relation.sign not in "=≈":
            return
        if meaning := self.scope.meanings().get(subject[0]):
            meaning.applied |= not trial.trace.drawn
            definitions.try_as_solution(self._section, subject[0], meaning, relation)

    def _note_other_value(self, relation: Relation, trial: Trial) -> None:
        """A declared value that has been shown, and is now shown as another, may have changed."""
        symbol = trial.claim.left if trial.claim and trial.failures else None
        is_one_value = len(relation.right) == 1 and relation.has_values and relation.sign in "=≈"
        if isinstance(symbol, Symbol) and is_one_value and not trial.trace.drawn:
            meaning = self.scope.meanings().get(symbol.name)
            if meaning and meaning.applied and not meaning.is_from_formula:
                meaning.moved_on = True

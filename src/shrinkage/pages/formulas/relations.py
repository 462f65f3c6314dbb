"""A relation, where it stands on the page, and the verdict on it."""

import re
from dataclasses import dataclass
from enum import Enum

from shrinkage.pages.formulas.cursor import unlabeled
from shrinkage.pages.formulas.tokens import Token

_SUPPOSING = re.compile(r"\b(if|unless|suppose|assume|assuming)( that)?\W*$", re.I)
_QUALIFYING = re.compile(
    r"\b(when|whenever|where|while|whether|for|with|at|once|until|provided|given|try|let|take|solve"
    r"|solving|set|setting|subject to|such that|case)( that| all| any| every| each)?\W*$",
    re.I,
)
_HEDGING = re.compile(
    r"\b(positive|(non-?)?negative|non-?zero|whole|integers?|small|large|equation|want|would|need"
    r"|require|hypothesis|wrong|false|mistake|not true|never|impossible|solve|solving)\b",
    re.I,
)
_SPECIAL_CASE = re.compile(
    r"^\W*(an?|any|every|some) [\w -]+ (has|have|satisfies|needs)\b"
    r"|\b(because|in general|generally|usually|typically|sometimes|may|approximat\w+"
    r"|(first|second).order|line|model|rule|no solution|do(es)? not (have|hold)"
    r"|optim\w+|equilibrium|steady|stationary|break.?even|balances?|must|should|only)\b"
    # A condition in words. One that is a formula, which stands here as x, has narrowed the test.
    r"|\b(if|when|whenever|where|while|once|until|under|at|for an?|given|provided|assuming|since"
    r"|set|setting|equat\w+)\b(?! +x\b)",
    re.I,
)
"""Words with which a relation between symbols alone may be meant of only some values."""
_STOP = re.compile(r"[.?!](?:\s|$)|\n[> ]*\n(?=\s*[A-Z#!*-])")
_BREAK, _FULL_STOP, _WORD = map(re.compile, [r"\n[> ]*\n", r"[.?!](\s|$)", r"\w+"])
_JOINING = re.compile(r"\W*(and|or|but)?\W*")


class Verdict(Enum):
    """What became of a relation."""

    CHECKED = "checked"
    DEFINITION = "definition"
    CONDITION = "condition"
    UNCHECKED = "unchecked"
    FALSE = "false"


@dataclass(frozen=True)
class Place:
    """How far the page has been read, and what its last words make of a relation after them."""

    paragraph: int = 0
    sentence: int = 0
    words: int = 0
    supposed: bool = False
    """After a word such as "if", a relation may claim nothing."""
    qualified: bool = False
    """After one such as "when" or "for", it need not hold for every value."""

    def after(self, words: str, *, beside_display: bool = False) -> "Place":
        """The place after some prose. A displayed formula is part of the paragraph around it."""
        if not words:
            return self
        breaks = len(_BREAK.findall(words.strip() if beside_display else words))
        stops = breaks + len(_FULL_STOP.findall(words))
        supposed, qualified = self.supposed, self.qualified
        if stops or not _JOINING.fullmatch(words):  # "if a and b" supposes both
            supposed = bool(_SUPPOSING.search(words[-40:]))
            qualified = supposed or bool(_QUALIFYING.search(words[-40:]))
        count = self.words + len(_WORD.findall(words))
        return Place(self.paragraph + breaks, self.sentence + stops, count, supposed, qualified)


@dataclass(eq=False)
class Relation:
    """Two sides and the sign between them."""

    left: list[Token]
    sign: str
    right: list[Token]
    line: int
    place: Place
    text: str = ""
    """The formula that holds it, as written."""
    reason: str = ""
    r"""The author's reason, from an `\unchecked` mark."""
    is_equation: bool = False
    """Whether it was tested and fails for some values, as one still to be solved does."""
    shares_symbols: bool = False
    """Whether some free symbol stands on both sides."""
    is_identity: bool = False
    """Whether it must hold for all values, so that no one value can satisfy it."""
    verdict: Verdict = Verdict.UNCHECKED
    cause: str = ""
    """Why it is false or unchecked."""

    @property
    def has_values(self) -> bool:
        """Whether it shows a computed value, and so speaks of one example."""
        return any(token.kind == "value" for token in self.left + self.right)

    @property
    def is_unexplained(self) -> bool:
        """Whether it is unchecked, and its author has not said why."""
        return self.verdict is Verdict.UNCHECKED and not self.reason

    def rule(self, verdict: Verdict, cause: str = "") -> None:
        """Give the verdict. A mark excuses false algebra, such as a slip shown as a warning."""
        if verdict is Verdict.FALSE and self.reason and has_symbols(self.left + self.right):
            verdict = Verdict.UNCHECKED
        self.verdict, self.cause = verdict, cause


def hedge(relation: Relation, before: str, after: str) -> str:
    """Words in a relation's sentence that may limit its claim, as "positive" does, if any."""
    sentence = f"{_STOP.split(before)[-1]} {_STOP.split(after)[0]}"
    found = _HEDGING.search(sentence)
    if not found and not relation.has_values:
        found = _SPECIAL_CASE.search(sentence)
    return found[0].strip() if found else ""


def has_symbols(side: list[Token]) -> bool:
    """Whether a side names anything."""
    return any(token.is_symbol for token in unlabeled(side))

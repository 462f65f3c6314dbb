"""What a page displays, and how much of it was checked."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from shrinkage.pages.formulas.relations import Relation, Verdict


class Ruling(NamedTuple):
    """The final verdict on a `Relation`, whose fields these are."""

    text: str
    line: int
    verdict: Verdict
    cause: str
    reason: str
    is_unexplained: bool
    fragment: str = ""
    """The label of the fragment that holds the relation, whose line `line` then is."""

    @classmethod
    def on(cls, relation: Relation) -> "Ruling":
        """What is kept of a relation once its page has been read."""
        return cls(*(getattr(relation, name) for name in cls._fields[:-1]))


@dataclass
class Record:
    """Everything that a page displays, in reading order."""

    pins: list[str] = field(default_factory=list)
    values: int = 0
    constants: int = 0
    rulings: list[Ruling] = field(default_factory=list)
    in_code: dict[str, str] = field(default_factory=dict)
    """Each origin that a reader sees only as code, and where its value first stands."""

    def include(self, fragment: "Record", label: str) -> None:
        """Add the record of a fragment that the page rendered."""
        if fragment.pins:
            self.pins.append(f"{label}: {'; '.join(fragment.pins)}")
        self.in_code = fragment.in_code | self.in_code
        self.values += fragment.values
        self.constants += fragment.constants
        self.rulings += [each._replace(fragment=label) for each in fragment.rulings]

    def summary(self) -> str:
        """How many relations had each verdict, in words."""
        counts = Counter(ruling.verdict for ruling in self.rulings)
        claimless = counts[Verdict.DEFINITION] + counts[Verdict.CONDITION]
        unchecked = counts[Verdict.UNCHECKED]
        recomputed = f"recomputed {_counted(self.values, 'value')} and " if self.values else ""
        checked = _counted(counts[Verdict.CHECKED], "relation")
        sentence = f"Building this page {recomputed}checked {checked}."
        if claimless == 1:
            sentence += " One more is a definition or a condition."
        elif claimless:
            sentence += f" Another {claimless:,} are definitions or conditions."
        if unchecked:
            sentence += f" It left {_counted(unchecked, 'relation')} unchecked."
        return sentence

    def last_line(self) -> str:
        """The HTML of the page's last line."""
        if not (self.values or self.rulings):
            return ""
        return f'\n<p class="tally" data-search-exclude>{self.summary()}</p>'


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"

"""One formula, with its values in place, ready to be checked and rendered."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

from shrinkage.pages.formulas.chains import Chain, chains
from shrinkage.pages.formulas.relations import has_symbols
from shrinkage.pages.formulas.tokens import Token, tokenize
from shrinkage.pages.placeholders import PLACEHOLDER
from shrinkage.pages.values.formats import Shown

_TEXT_WITH_VALUES = re.compile(r"(\\text[a-z]*\{)([^{}]*\x02[^{}]*)\}")


@dataclass
class Formula:
    """TeX in which numbered placeholders stand for the `values` and the `constants`."""

    text: str
    """The formula as its author wrote it."""
    line: int
    display: bool
    printed: bool
    """Whether a block printed it, so that its lines are not the page's."""
    tex: str = ""
    values: dict[int, Shown] = field(default_factory=dict)
    constants: dict[int, str] = field(default_factory=dict)
    sources: dict[str, str] = field(default_factory=dict)
    """The expression or the constant behind each placeholder."""
    attributes: dict[str, str] = field(default_factory=dict)
    """The HTML attributes that say where each value came from."""
    assumed: bool = False
    r"""Whether it is marked `\assume`."""
    reason: str = ""
    r"""Why it is marked `\unchecked`."""

    @cached_property
    def tokens(self) -> list[Token]:
        """What the reader sees. Ask only once the TeX is complete."""
        self.tex = _TEXT_WITH_VALUES.sub(_lift_values, self.tex)
        return tokenize(self.tex, self.values, self.constants)

    @cached_property
    def chains(self) -> list[Chain]:
        """Its chains of relations."""
        return list(chains(self.tokens))

    def line_of(self, token: Token) -> int:
        """The page's line on which a token stands."""
        return self.line if self.printed else self.line + self.tex.count("\n", 0, token.start)

    def starts_midway(self) -> bool:
        """Whether a relation has a computed number on its right, and nothing on its left."""
        open_ended = (chain for chain in self.chains if chain.relations and not chain.sides[0])
        return any(_is_numeric(chain.sides[1]) for chain in open_ended)

    def numeric_ends(self) -> tuple[bool, bool]:
        """Whether its first side, and its last, are arithmetic on computed values."""
        if not self.values:
            return False, False
        runs = groupby(self.tokens, lambda token: token.is_relation)
        sides = [list(run) for joins, run in runs if not joins] or [[]]
        return _is_numeric(sides[0]), _is_numeric(sides[-1])


def grouped(constant: str) -> str:
    """A constant's TeX, in which the comma of 12,500 does not make a list."""
    thousands = re.fullmatch(r"[-+−]?\d{1,3}(,\d{3})+(\.\d+)?", constant)
    return constant.replace(",", "{,}") if thousands else constant


def _is_numeric(side: list[Token]) -> bool:
    return any(token.value for token in side) and not has_symbols(side)


def _lift_values(match: re.Match[str]) -> str:
    r"""Close `\text{` before each value inside it, and open it again after."""
    lifted = PLACEHOLDER.sub(lambda mark: f"}}{mark[0]}{match[1]}", match[2])
    return f"{match[1]}{lifted}}}".replace(f"{match[1]}}}", "")

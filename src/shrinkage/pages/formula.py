"""One formula, with its values in place, ready to be checked and rendered."""

import re
from itertools import groupby

from shrinkage.pages.arithmetic import has_symbols
from shrinkage.pages.chains import chains, is_relation
from shrinkage.pages.faults import Refusal
from shrinkage.pages.placeholders import PLACEHOLDER
from shrinkage.pages.tex import Token, tokenize
from shrinkage.pages.values import Shown

_TEXT_WITH_VALUES = re.compile(r"(\\text[a-z]*\{)([^{}]*\x02[^{}]*)\}")


class Formula:
    """TeX in which numbered placeholders stand for the `values` and the `constants`."""

    def __init__(self, tex: str, values: dict[int, Shown], constants: dict[int, str]) -> None:
        if re.search(r"(?<!\\)%", " ".join([tex, *constants.values()])):
            raise Refusal("TeX hides a % and all that follows it; write \\%, or the format :.0%")
        self.tex = _TEXT_WITH_VALUES.sub(_lift_values, tex)
        self.tokens = tokenize(self.tex, values, constants)
        self.chains = list(chains(self.tokens))

    def starts_midway(self) -> bool:
        """Whether a relation has a computed number on its right, and nothing on its left."""
        open_ended = (chain for chain in self.chains if chain.relations and not chain.sides[0])
        return any(_is_numeric(chain.sides[1]) for chain in open_ended)

    def numeric_ends(self) -> tuple[bool, bool]:
        """Whether its first side, and its last, are arithmetic on computed values."""
        sides = [list(run) for joins, run in groupby(self.tokens, is_relation) if not joins] or [[]]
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

"""Split a formula's tokens into chains of sides joined by relations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from shrinkage.pages.tex import OPERATORS, RELATIONS, Token, is_script, items

_ROW = "\\\\"
_SPACING = ("&", _ROW, r"\quad")
_CONNECTIVE = re.compile(r"\s$|^\s*(and|or|so|if|for|with|when|where|then|but)$")


@dataclass
class Chain:
    """Sides with a relation between each pair of neighbours."""

    sides: list[list[Token]] = field(default_factory=lambda: [[]])
    relations: list[Token] = field(default_factory=list)


def chains(tokens: list[Token]) -> Iterator[Chain]:
    """Every chain, each before those nested in it.

    A row that opens with a relation continues the chain at the alignment point of the row above,
    whatever remarks follow that chain.
    """
    outer, found = list(items(tokens)), [chain := Chain()]
    aligned, anchored = None, False
    for at, item in enumerate(outer):
        head = item[0]
        if is_relation(head):
            if not anchored and at and outer[at - 1][0].text == "&":
                aligned, anchored = chain, True
            chain.relations.append(head)
            chain.sides.append([])
        elif head.text == _ROW and aligned and _following(outer, at) in RELATIONS:
            chain = aligned
        elif _is_unit(outer, at, chain.sides[-1]):
            pass
        elif _separates(outer, at, chain.sides[-1]):
            found.append(chain := Chain())
        elif head.text not in (*_SPACING, "."):
            chain.sides[-1].extend(item)
        if head.text == _ROW:
            anchored = False
            if chain is not aligned:
                aligned = None
    yield from found
    yield from _nested(outer)


def is_relation(token: Token) -> bool:
    """Whether a token joins two sides."""
    return not token.kind and token.text in RELATIONS


def _nested(outer: list[list[Token]]) -> Iterator[Chain]:
    for at, item in enumerate(outer):
        if len(item) < 3 or is_script(outer, at):
            continue
        inner = item[1:-1]
        related = any(is_relation(part[0]) for part in items(inner))
        if related or (item[0].text.startswith(r"\begin") and "matrix" not in item[0].text):
            yield from chains(inner)
        else:
            yield from _nested(list(items(inner)))


def _rest_of_row(outer: list[list[Token]], at: int) -> list[str]:
    ahead = (outer[k][0].text for k in range(at + 1, len(outer)))
    return list(iter(lambda: next(ahead, _ROW), _ROW))


def _following(outer: list[list[Token]], at: int) -> str:
    return next((text for text in _rest_of_row(outer, at) if text not in _SPACING), "")


def _is_unit(outer: list[list[Token]], at: int, side: list[Token]) -> bool:
    r"""Whether words only say what a number counts, as in `2 \text{ rows} \times 3`."""
    head = outer[at][0]
    if head.kind != "words" or not side or _CONNECTIVE.search(head.text):
        return False
    counts = side[-1].kind in ("number", "value") or side[-1].text in (")", "}")
    named = head.text[:1].isspace() or side[-1].kind in ("number", "value")
    return counts and named and _following(outer, at) in {*RELATIONS, *OPERATORS}


def _separates(outer: list[list[Token]], at: int, side: list[Token]) -> bool:
    head = outer[at][0]
    if head.kind == "words":
        after_number = bool(side) and side[-1].kind in ("number", "value")
        return after_number or head.text[:1].isspace() or bool(_CONNECTIVE.search(head.text))
    if head.text in (",", ";", r"\tag"):
        return True
    if head.text not in _SPACING or not side or side[-1].text in OPERATORS:
        return False
    if (following := _following(outer, at)) in RELATIONS:
        return False
    aligned = any(item[0].text == "&" for item in outer[max(at - 1, 0) : at + 2])
    related = any(text in RELATIONS for text in _rest_of_row(outer, at))
    return following not in OPERATORS or (related and not aligned)

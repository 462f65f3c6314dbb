"""Split a formula's tokens into chains of sides joined by relations."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from shrinkage.pages.tex import OPERATORS, RELATIONS, STACKS, Token, is_label, is_script, items

_Items = list[list[Token]]
_ROW = "\\\\"
_SPACING = ("&", _ROW, r"\quad")
_CONNECTIVE = re.compile(r"\s*(and|or|so|if|for|with|when|where|then|but|hence|thus)\s*")


@dataclass
class Chain:
    """Sides with a relation between each pair of neighbours."""

    sides: list[list[Token]] = field(default_factory=lambda: [[]])
    relations: list[Token] = field(default_factory=list)


def chains(tokens: list[Token]) -> Iterator[Chain]:
    """Every chain, each before those nested in it.

    A row that opens with a relation or an operator continues the chain at the alignment point
    above it, whatever remarks come between.
    """
    outer, found = _without_notes(list(items(tokens))), [chain := Chain()]
    aligned, anchored = None, False
    for at, item in enumerate(outer):
        head, side = item[0], chain.sides[-1]
        unaligned_row = head.text == _ROW and not anchored and chain is not aligned
        if unaligned_row and any(token.kind != "words" for token in side):
            aligned = None  # the row is a new left side, and no remark
        if is_relation(head):
            if not anchored and any(near[0].text == "&" for near in _around(outer, at)):
                aligned, anchored = chain, True
            chain.relations.append(head)
            chain.sides.append([])
        elif head.text == _ROW and aligned and _continues(outer, at):
            chain = aligned
        elif _is_connective(head) and _following(outer, at) in RELATIONS:
            pass
        elif _is_unit(outer, at, side):
            side.extend(item if _converts(outer, at, side) else [])
        elif _separates(outer, at, side):
            found.append(chain := Chain())
        elif head.text not in (*_SPACING, "."):
            side.extend(item)
        anchored &= head.text != _ROW
    yield from found
    yield from _nested(outer)


def is_relation(token: Token) -> bool:
    """Whether a token joins two sides."""
    return not token.kind and token.text in RELATIONS


def _without_notes(outer: _Items) -> _Items:
    """The items, with a bare relation in place of one that has a note above or below it."""
    for at in reversed(range(len(outer) - 2)):
        body = _inside(outer[at + 2]) if outer[at][0].text in STACKS else []
        if len(body) == 1 and is_relation(body[0]):
            outer[at : at + 3] = [body]
    return outer


def _inside(item: list[Token]) -> list[Token]:
    return item[1:-1] if len(item) > 1 else item


def _nested(outer: _Items) -> Iterator[Chain]:
    for at, item in enumerate(outer):
        if len(item) < 3 or is_script(outer, at):
            continue
        inner, name = item[1:-1], item[0].text
        if is_label(outer, at) and is_relation(inner[0]):
            yield from chains(_inside(outer[at - 2]) + inner)  # a label such as "= 5"
        elif name.startswith(r"\begin") and "matrix" not in name:
            for stretch in _stretches(inner, name):
                yield from chains(stretch)
        elif any(is_relation(part[0]) for part in items(inner)):
            yield from chains(inner)
        else:
            yield from _nested(list(items(inner)))


def _stretches(tokens: list[Token], environment: str) -> list[list[Token]]:
    """The parts of an environment that are read apart from one another."""
    if "cases" in environment:
        return _cells(tokens)
    return _column_pairs(tokens) if "align" in environment else [tokens]


def _cells(tokens: list[Token]) -> list[list[Token]]:
    cells: list[list[Token]] = [[]]
    for item in items(tokens):
        if item[0].text == _ROW or (item[0].text == "&" and not _dangles(cells[-1])):
            cells.append([])
        elif item[0].text != "&":
            cells[-1].extend(item)
    return cells


def _column_pairs(tokens: list[Token]) -> list[list[Token]]:
    """Each pair of aligned columns, read down through all the rows."""
    pairs: dict[int, list[Token]] = defaultdict(list)
    cell = 0
    for item in items(tokens):
        pair = pairs[cell // 2]
        if item[0].text == _ROW:
            cell = 0
            for each in pairs.values():
                each.extend(item)
        elif item[0].text == "&" and cell % 2:
            cell += not _dangles(pair)
        else:
            cell += item[0].text == "&"
            pair.extend(item)
    return list(pairs.values())


def _dangles(tokens: list[Token]) -> bool:
    """Whether a cell ends in a sign, and so runs on into the next."""
    return bool(tokens) and (is_relation(tokens[-1]) or tokens[-1].text in OPERATORS)


def _around(outer: _Items, at: int) -> _Items:
    return outer[max(at - 1, 0) : at + 2]


def _rest_of_row(outer: _Items, at: int) -> Iterator[Token]:
    for k in range(at + 1, len(outer)):
        if outer[k][0].text == _ROW:
            return
        if outer[k][0].text not in _SPACING:
            yield outer[k][0]


def _following(outer: _Items, at: int) -> str:
    return next((token.text for token in _rest_of_row(outer, at)), "")


def _is_connective(token: Token) -> bool:
    return token.kind == "words" and bool(_CONNECTIVE.fullmatch(token.text))


def _continues(outer: _Items, at: int) -> bool:
    """Whether the row that starts here has no left side of its own."""
    first = next((token.text for token in _rest_of_row(outer, at) if not _is_connective(token)), "")
    return first in RELATIONS or (first in OPERATORS and outer[at + 1][0].text == "&")


def _ends_in_number(side: list[Token]) -> bool:
    return bool(side) and side[-1].is_operand


def _is_unit(outer: _Items, at: int, side: list[Token]) -> bool:
    r"""Whether words only say what a number counts, as in `2 \text{ rows} \times 3`."""
    head = outer[at][0]
    if head.kind != "words" or not side or _is_connective(head):
        return False
    following = _following(outer, at)
    counts = _ends_in_number(side) or (side[-1].text in (")", "}") and head.text[:1].isspace())
    negates = following == "-" and head.text[-1:].isspace()
    return counts and not negates and following in {*RELATIONS, *OPERATORS}


def _converts(outer: _Items, at: int, side: list[Token]) -> bool:
    r"""Whether one number is restated in another unit, as in `2 \text{ years} = 24 \text{ m}`."""
    if len(side) != 1 or len(outer) < at + 4:
        return False
    unit, relation, number, other = (item[0] for item in outer[at : at + 4])
    restated = is_relation(relation) and number.is_operand and other.kind == "words"
    return restated and other.text.strip() != unit.text.strip()


def _separates(outer: _Items, at: int, side: list[Token]) -> bool:
    head = outer[at][0]
    if head.kind == "words":
        if head.text != head.text.strip() or _is_connective(head):
            return True
        return _ends_in_number(side) and _following(outer, at) != "("
    if head.text == "(" and len(outer[at]) == 3:  # a remark of several words
        return outer[at][1].kind == "words" and " " in outer[at][1].text and _ends_in_number(side)
    if head.text in (",", ";", r"\tag"):
        return True
    if head.text not in _SPACING or not side or side[-1].text in OPERATORS:
        return False
    if (following := _following(outer, at)) in RELATIONS:
        return False
    aligned = any(item[0].text == "&" for item in _around(outer, at))
    related = any(map(is_relation, _rest_of_row(outer, at)))
    return following not in OPERATORS or (related and not aligned)

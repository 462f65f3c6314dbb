"""Split a formula's tokens into chains of sides joined by relations."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from shrinkage.pages.formulas.tokens import (
    OPERATORS,
    RELATIONS,
    ROW_END,
    STACKS,
    Token,
    inside,
    is_label,
    is_script,
    items,
)

_Items = list[list[Token]]
_SPACING = ("&", ROW_END, r"\quad")
_PUNCTUATION = (",", ";", ":", r"\tag", r"\forall")
_BREAKS = {*RELATIONS, *_SPACING, *_PUNCTUATION, "."}


@dataclass
class Chain:
    """Sides with a relation between each pair of neighbors."""

    sides: list[list[Token]] = field(default_factory=lambda: [[]])
    relations: list[Token] = field(default_factory=list)
    after: str = ""
    """The words or the punctuation that set it apart from the chain before."""
    nested: bool = False
    """Whether it stands inside brackets or `cases`, as an event or a case does."""


def chains(tokens: list[Token], *, nested: bool = False) -> Iterator[Chain]:
    """Every chain, each before those nested in it.

    A row that opens with a relation or an operator continues the chain at the alignment point
    above it, whatever remarks come between.
    """
    if not any(token.kind in ("words", "name") or token.text in _BREAKS for token in tokens):
        yield Chain([tokens], nested=nested)  # most formulas are one side alone
        return
    outer, found = _without_notes(items(tokens)), [chain := Chain(nested=nested)]
    aligned = None  # the chain at the last alignment point
    anchored = False  # whether this row has had its alignment point
    for at, item in enumerate(outer):
        head, side = item[0], chain.sides[-1]
        if head.kind not in ("", "words"):  # a number or a symbol
            side.append(head)
            continue
        unaligned_row = head.text == ROW_END and not anchored and chain is not aligned
        if unaligned_row and any(token.kind not in ("words", "name") for token in side):
            aligned = None  # the row is a new left side, and no remark
        if head.is_relation:
            if not anchored and any(near[0].text == "&" for near in _around(outer, at)):
                aligned, anchored = chain, True
            chain.relations.append(head)
            chain.sides.append([])
        elif head.text == ROW_END and aligned and _continues(outer, at):
            chain = aligned
        elif head.kind == "words" and _following(outer, at).is_relation and chain is aligned:
            pass  # a word such as "so" at the start of a continuing row
        elif _separates(outer, at, side):
            after = head.text
            if after in _SPACING:  # spacing before a chain has begun keeps the words ahead of it
                after = "" if side else chain.after
            found.append(chain := Chain(after=after, nested=nested))
        elif head.text not in (*_SPACING, "."):
            side.extend(item)
        if head.text == ROW_END:
            anchored = False
    yield from found
    yield from _inner_chains(outer, nested)


def _without_notes(outer: _Items) -> _Items:
    """The items, with a bare relation in place of one that has a note above or below it."""
    for at in reversed(range(len(outer) - 2)):
        body = inside(outer[at + 2]) if outer[at][0].text in STACKS else []
        if len(body) == 1 and body[0].is_relation:
            outer[at : at + 3] = [body]
    return outer


def _inner_chains(outer: _Items, nested: bool) -> Iterator[Chain]:
    for at, item in enumerate(outer):
        if len(item) < 3 or is_script(outer, at):
            continue
        inner, name = item[1:-1], item[0].text
        if is_label(outer, at) and inner[0].is_relation:
            yield from chains(inside(outer[at - 2]) + inner)  # a label such as "= 5"
        elif "cases" in name:  # on its own, it holds a system of equations
            for cell in _cells(inner):
                yield from chains(cell, nested=nested or at > 0)
        elif name.startswith(r"\begin") and "matrix" not in name:
            for stretch in _column_pairs(inner) if "align" in name else [inner]:
                yield from chains(stretch, nested=nested)
        elif any(part[0].is_relation for part in items(inner)):
            yield from chains(inner, nested=True)
        else:
            yield from _inner_chains(items(inner), nested=True)


def _cells(tokens: list[Token]) -> list[list[Token]]:
    cells: list[list[Token]] = [[]]
    for item in items(tokens):
        if item[0].text == ROW_END or (item[0].text == "&" and not _dangles(cells[-1])):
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
        if item[0].text == ROW_END:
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
    return bool(tokens) and (tokens[-1].is_relation or tokens[-1].text in OPERATORS)


def _around(outer: _Items, at: int) -> _Items:
    return outer[max(at - 1, 0) : at + 2]


def _rest_of_row(outer: _Items, at: int) -> Iterator[Token]:
    for head, *_ in outer[at + 1 :]:
        if head.text == ROW_END:
            return
        if head.text not in _SPACING:
            yield head


def _following(outer: _Items, at: int) -> Token:
    return next(_rest_of_row(outer, at), Token("", 0, 0))


def _continues(outer: _Items, at: int) -> bool:
    """Whether the row that starts here has no left side of its own."""
    first = next((token for token in _rest_of_row(outer, at) if token.kind != "words"), None)
    if first is None:
        return False
    return first.is_relation or (first.text in OPERATORS and outer[at + 1][0].text == "&")


def _separates(outer: _Items, at: int, side: list[Token]) -> bool:
    head = outer[at][0]
    if head.kind == "words" or head.text in _PUNCTUATION:
        return True
    if head.text == "(" and len(outer[at]) == 3:  # a remark in words, after a number
        remark = outer[at][1]
        return remark.kind in ("words", "name") and bool(side) and side[-1].is_operand
    if head.text not in _SPACING or not side or side[-1].text in OPERATORS:
        return False
    if (following := _following(outer, at)).is_relation:
        return False
    aligned = any(item[0].text == "&" for item in _around(outer, at))
    related = any(token.is_relation for token in _rest_of_row(outer, at))
    return following.text not in OPERATORS or (related and not aligned)

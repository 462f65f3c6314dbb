"""Evaluate a side of a formula that holds no symbols, from what the reader sees."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import partial, reduce
from itertools import pairwise

from shrinkage.pages.quantities import (
    Amount,
    Quantity,
    amount,
    apply,
    in_decimals,
    power,
    times,
    total,
)
from shrinkage.pages.tex import BRACES, Token, items
from shrinkage.pages.values import Numeral, Shown

_HALF = amount(Fraction(1, 2))
FUNCTIONS: dict[str, Callable[..., Fraction]] = {
    "max": max,
    "min": min,
    "sign": lambda x: Fraction((x > 0) - (x < 0)),
    "exp": partial(in_decimals, Decimal.exp),
    "ln": partial(in_decimals, Decimal.ln),
    "log": partial(in_decimals, Decimal.ln),
}


def evaluate(side: list[Token]) -> Quantity:
    """The side's value. Raises `ValueError` or `ArithmeticError` if it cannot be read."""
    for token, following in pairwise(unlabelled(side)):
        if token.is_operand and following.text == r"\frac":
            raise ValueError  # a product or a mixed number
    return _Reader(side).whole()


def unlabelled(side: list[Token]) -> Iterator[Token]:
    r"""The tokens without any `\underbrace` or its label, which neither group nor change them."""
    waiting = list(items(side))[::-1]
    while waiting:
        item = waiting.pop()
        if item[0].text not in BRACES or not waiting:
            yield from item
            continue
        body = waiting.pop()
        yield from unlabelled(body[1:-1] if body[0].text == "{" else body)
        if waiting and waiting[-1][0].text in ("^", "_"):
            del waiting[-2:]


class _Reader:
    """A recursive-descent reader, which raises `ValueError` at anything it does not know."""

    def __init__(self, side: list[Token], *, outermost: bool = True) -> None:
        self.rest = [item for item in items(list(unlabelled(side))) if not item[0].unit][::-1]
        self.bars: list[str] = []
        # A lone decimal stands for its whole rounding interval; an exact operand does not.
        self.lone = outermost and len(side) == 1

    def whole(self) -> Quantity:
        result = self.sum()
        if self.rest:
            raise ValueError
        return result

    def take(self, *texts: str) -> str:
        found = bool(self.rest) and self.rest[-1][0].text in texts
        return self.rest.pop()[0].text if found else ""

    def sum(self) -> Quantity:
        result = self.term()
        while sign := self.take("+", "-", r"\pm"):
            term = self.term()
            if sign != r"\pm" and isinstance(result, list) != isinstance(term, list):
                raise ValueError
            both = [apply(add, result, term) for add in (Fraction.__add__, Fraction.__sub__)]
            result = both if sign == r"\pm" else both[sign == "-"]
        return result

    def term(self) -> Quantity:
        result = self.signed()
        while self.rest and self.rest[-1][0].text not in ("+", "-", r"\pm", *self.bars[-1:]):
            if self.take("/"):
                result = apply(Fraction.__truediv__, result, self.signed())
            elif self.take("*") or self.rest[-1][0].kind != "number":
                result = times(result, self.signed())
            else:
                raise ValueError
        return result

    def signed(self) -> Quantity:
        if sign := self.take("+", "-", r"\pm"):
            both = [value := self.signed(), apply(Fraction.__neg__, value)]
            return both if sign == r"\pm" else both[sign == "-"]
        result = self.atom()
        while mark := self.take("^", "_", r"\%"):
            if mark == r"\%":
                result = apply(lambda x: x / 100, result)
            elif self.script() == r"\top" and isinstance(result, list):
                self.rest.pop()
                rows = [row for row in result if isinstance(row, list)]
                result = [list(column) for column in zip(*rows, strict=True)] or result
            elif mark == "_" and self.script() == "+":
                self.rest.pop()
                result = apply(lambda x: max(x, Fraction(0)), result)
            elif mark == "^" and isinstance(result, Amount):
                result = apply(power, result, self.atom())
            else:
                raise ValueError
        return result

    def script(self) -> str:
        return "".join(token.text for token in self.rest[-1]).strip("{}") if self.rest else ""

    def atom(self) -> Quantity:
        if not self.rest:
            raise ValueError
        head, *inside = self.rest.pop()
        if head.kind == "number":
            places = len(head.text.partition(".")[2])
            return amount(Fraction(head.text), Fraction(self.lone and places > 0, 2 * 10**places))
        if head.kind == "value":
            return self.displayed(head.value)
        if inside:
            return _group(inside[:-1])
        if head.text == r"\frac":
            return apply(Fraction.__truediv__, self.atom(), self.atom())
        if head.text == r"\sqrt" and self.rest and self.rest[-1][0].text != "[":
            return apply(power, self.atom(), _HALF)
        if function := FUNCTIONS.get(name := head.text.lstrip("\\")):
            argument = self.atom() if self.rest and len(self.rest[-1]) > 1 else self.signed()
            if name not in ("max", "min"):
                return apply(function, argument)
            if isinstance(argument, list) and len(argument) > 1:
                return apply(function, *argument)
        if head.text in ("|", r"\|"):
            return self.between(head.text)
        raise ValueError

    def between(self, bar: str) -> Quantity:
        """An absolute value or a norm."""
        self.bars.append(bar)
        sizes = apply(abs, self.sum())
        if not self.take(self.bars.pop()):
            raise ValueError
        if bar == "|" or isinstance(sizes, Amount):
            return sizes
        if any(isinstance(size, list) for size in sizes):
            raise ValueError  # a matrix has several norms
        indexed = self.take("_")
        if indexed and self.script() == "∞":
            self.rest.pop()
            return reduce(partial(apply, max), sizes)
        order = self.atom() if indexed else amount(Fraction(2))
        root = apply(lambda x: 1 / x, order)
        return apply(power, total([apply(power, size, order) for size in sizes]), root)

    def displayed(self, shown: Shown | None) -> Quantity:
        if isinstance(shown, tuple):
            return [self.displayed(entry) for entry in shown]
        if not isinstance(shown, Numeral):
            raise ValueError
        return amount(shown.shown, shown.radius * (shown.rounded or self.lone))


def _group(tokens: list[Token], separators: tuple[str, ...] = ("\\\\", "&", ",")) -> Quantity:
    """The contents of brackets: one number, a tuple, or the rows of a matrix."""
    if not separators:
        return _Reader(tokens, outermost=False).whole()
    cells: list[list[Token]] = [[]]
    for item in items(tokens):
        if item[0].text == separators[0]:
            cells.append([])
        else:
            cells[-1].extend(item)
    entries = [_group(cell, separators[1:]) for cell in cells]
    return entries if len(entries) > 1 else entries[0]

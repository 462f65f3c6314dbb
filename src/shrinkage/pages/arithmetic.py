"""Test the relations between the sides of a formula that hold no symbols."""

import re
import unicodedata
from collections.abc import Iterator

from shrinkage.pages.chains import Chain
from shrinkage.pages.evaluation import FUNCTIONS, evaluate, unlabelled
from shrinkage.pages.quantities import Quantity, describe, holds
from shrinkage.pages.tex import RELATIONS, Token
from shrinkage.pages.values import Numeral, Shown

_LETTERS = {r"\ell", r"\infty", r"\dots", r"\vdots", r"\partial", r"\nabla", r"\emptyset"}
_UNREADABLE = (
    "this side has no symbols, yet its arithmetic cannot be read; write it with +, -, \\times, /, "
    "\\frac, powers, roots, bars and parentheses"
)
_DIGITS_ONLY = re.compile(r"[^a-df-zA-Z]*\d[^a-df-zA-Z]*")


def has_symbols(side: list[Token]) -> bool:
    """Whether a side names anything, so that it cannot be evaluated."""
    return any(map(is_symbol, unlabelled(side)))


def check(chain: Chain) -> Iterator[tuple[Token, str | None]]:
    """Each relation that was tested, with what is wrong or None, and each unreadable side."""
    signs = [RELATIONS[relation.text] for relation in chain.relations]
    known: tuple[int, Quantity] | None = None
    for at, side in enumerate(chain.sides):
        if not side or not any(signs[max(at - 1, 0) : at + 1]):
            continue
        for token in side:
            if isinstance(token.value, str) and _DIGITS_ONLY.fullmatch(token.value):
                yield token, f'"{token.value}" is text, so it cannot be checked; give the number'
        if has_symbols(side):
            continue
        yield from ((side[0], message) for message in _overstated(chain, signs, at))
        try:
            quantity = evaluate(side)
            if known and (sign := _combined(signs[known[0] : at])):
                yield chain.relations[at - 1], _verdict(known[1], sign, quantity, side)
        except ZeroDivisionError:
            yield side[0], "this side divides by zero; correct it"
        except (ValueError, ArithmeticError):
            yield side[0], _UNREADABLE
        else:
            known = at, quantity


def _overstated(chain: Chain, signs: list[str], at: int) -> Iterator[str]:
    """Where a side's rounded value or bound stands beside a sign that claims more of it."""
    numerals = [numeral for token in chain.sides[at] for numeral in _numerals(token.value)]
    for k, other, below in (at - 1, at - 1, "<≤"), (at, at + 1, ">≥"):
        if not 0 <= k < len(signs):
            continue
        unknown = not chain.sides[other] or has_symbols(chain.sides[other])
        for numeral in numerals:
            if numeral.is_bound and signs[k] not in below:
                yield f"{numeral.text} is only an upper bound on this value; write < before it"
            elif numeral.rounded and signs[k] == "=" and unknown:
                yield f"{numeral.text} is rounded, so it is not equal; write \\approx"


def _verdict(left: Quantity, sign: str, right: Quantity, side: list[Token]) -> str | None:
    true = _within(left, right, side) == (sign == "∈") if sign in "∈∉" else holds(left, sign, right)
    fix = "correct the formula" + ", or write ≈ if a value is rounded" * (sign == "=")
    return None if true else f"false as displayed: {describe(left)} {sign} {describe(right)}; {fix}"


def _within(element: Quantity, members: Quantity, side: list[Token]) -> bool:
    """Whether something is in a listed set, or in an interval whose square brackets close it."""
    members = members if isinstance(members, list) else [members]
    brackets = side[0].text + side[-1].text
    if any(token.text == r"\pm" for token in side):
        members, brackets = members[::-1], "[]"
    elif brackets.startswith("\\{"):
        return any(holds(element, "=", member) for member in members)
    low, high = members
    after_low = holds(low, "≤" if brackets.startswith("[") else "<", element)
    return after_low and holds(element, "≤" if brackets.endswith("]") else "<", high)


def _combined(signs: list[str]) -> str:
    """What a run of relations says of its two ends, if anything."""
    others = [sign for sign in signs if sign != "="]
    if not others:
        return "="
    if len(others) == 1 or set(others) in ({"≤"}, {"≥"}):
        return others[0]
    return "<" if set(others) <= {"<", "≤"} else ">" if set(others) <= {">", "≥"} else ""


def is_symbol(token: Token) -> bool:
    """Whether a token is a letter, a name or a value that is no number."""
    if token.kind == "value":
        return not list(_numerals(token.value))
    if token.kind == "words":
        return not token.unit and token.text not in FUNCTIONS and any(map(str.isalpha, token.text))
    if token.text in _LETTERS or token.text.isalpha():
        return True
    name = token.text[1:].removeprefix("var").upper().replace("LAMBDA", "LAMDA")
    try:
        return bool(unicodedata.lookup(f"GREEK SMALL LETTER {name}"))
    except KeyError:
        return False


def _numerals(shown: Shown | None) -> Iterator[Numeral]:
    if isinstance(shown, Numeral):
        yield shown
    elif isinstance(shown, tuple):
        for entry in shown:
            yield from _numerals(entry)

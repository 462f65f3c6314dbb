"""Find a bracket or a bar that a formula leaves open."""

from collections.abc import Iterator

from shrinkage.pages.formulas.tokens import (
    BARS,
    CLOSERS,
    OPENERS,
    OPERATORS,
    Token,
    is_script,
    items,
)

_BRACKETS = {*OPENERS, *CLOSERS}


def left_open(tex: str, tokens: list[Token]) -> Token | None:
    """The first bracket or bar with no partner. An interval's ends need not match: [0, 1)."""
    brackets = [token for token in tokens if not token.kind and token.text in _BRACKETS]
    if r"\right." in tex or r"\left." in tex:  # the author says that one side is blank
        brackets = [token for token in brackets if token.text in "()"]
    waiting, stray = [], []
    for token in brackets:
        if token.text in OPENERS:
            waiting.append(token)
        elif not waiting:
            stray.append(token)
        else:
            waiting.pop()
    if "".join(token.text for token in stray + waiting) == "][":  # the open interval ]0, 1[
        return None
    return next(iter(stray + waiting), None) or next(_lone_bars(tex, tokens, nested=False), None)


def _lone_bars(tex: str, tokens: list[Token], *, nested: bool) -> Iterator[Token]:
    if not any(token.text in BARS for token in tokens):
        return
    outer = items(tokens)
    heads = [item[0] for item in outer]
    for bar in BARS:
        places = [at for at, head in enumerate(heads) if head.text == bar and not head.kind]
        if len(places) % 2 and not any(_stands_alone(tex, heads, at, nested) for at in places):
            yield heads[places[-1]]
    for at, item in enumerate(outer):
        if len(item) > 2 and not is_script(outer, at):
            yield from _lone_bars(tex, item[1:-1], nested=item[0].text in OPENERS or nested)


def _stands_alone(tex: str, heads: list[Token], at: int, nested: bool) -> bool:
    """Whether a bar means "evaluated at", "given" or "divides", and so needs no partner."""
    bar, neighbors = heads[at], heads[max(at - 1, 0) : at] + heads[at + 1 : at + 2]
    if bar.text == "|" and neighbors[1:] and neighbors[1].text == "_":
        return True
    between_operands = len(neighbors) == 2 and not any(
        token.text in OPERATORS or token.is_relation for token in neighbors
    )
    spaced = tex[bar.start - 1 : bar.start].isspace() and tex[bar.end : bar.end + 1].isspace()
    return between_operands and not bar.facing and (nested or spaced or r"\sim" in tex)

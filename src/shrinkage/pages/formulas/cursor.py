"""Step through one side's tokens, a whole group at a time."""

from shrinkage.pages.formulas.names import ACCENTS
from shrinkage.pages.formulas.tokens import BRACES, Token, inside, items
from shrinkage.pages.formulas.tree import Untestable

_END = Token("", 0, 0)


def spelling(tokens: list[Token]) -> str:
    """The tokens' text, without braces."""
    return "".join(token.text for token in tokens if token.text not in ("{", "}"))


def split(tokens: list[Token], separator: str) -> list[list[Token]]:
    """The stretches between separators that stand outside every group."""
    cells: list[list[Token]] = [[]]
    for item in items(tokens):
        if item[0].text == separator:
            cells.append([])
        else:
            cells[-1].extend(item)
    return cells


def unlabeled(tokens: list[Token]) -> list[Token]:
    r"""The tokens without any outer `\underbrace` or its label, which do not group them."""
    if not any(token.text in BRACES for token in tokens):
        return tokens
    kept, waiting = [], items(tokens)[::-1]
    while waiting:
        item = waiting.pop()
        if item[0].text not in BRACES or not waiting:
            kept += item
            continue
        kept += unlabeled(inside(waiting.pop()))
        if waiting and waiting[-1][0].text in ("^", "_"):
            del waiting[-2:]
    return kept


class Cursor:
    """The tokens that are still to be read."""

    def __init__(self, tokens: list[Token]) -> None:
        self.rest = items(unlabeled(tokens))[::-1]
        """Single tokens and whole groups, with the next one last."""

    def _peek(self, ahead: int = 0) -> Token:
        return self.rest[-1 - ahead][0] if ahead < len(self.rest) else _END

    def _take(self, *texts: str) -> str:
        return self.rest.pop()[0].text if self.rest and self.rest[-1][0].text in texts else ""

    def _argument(self) -> list[Token]:
        """The tokens of a command's argument, or of a script."""
        if not self.rest:
            raise self._unreadable()
        item = self.rest.pop()
        if item[0].text in (r"\frac", r"\sqrt", *ACCENTS):  # as in x^\frac12
            for _ in range(2 if item[0].text == r"\frac" else 1):
                item = item + (self.rest.pop() if self.rest else [])
        return item[1:-1] if item[0].text == "{" else item

    def _scripts(self) -> dict[str, list[Token]]:
        scripts = {}
        while mark := self._take("^", "_"):
            scripts[mark] = self._argument()
        return scripts

    def _unreadable(self, token: Token | None = None) -> Untestable:
        token = token or self._peek()
        if not token.text:
            return Untestable("an operand is missing, so it cannot be read")
        if token.is_relation:
            return Untestable("an event or a set's condition cannot be read")
        return Untestable(f"{'a value' if token.kind == 'value' else token.text} cannot be read")

"""Read a formula as the tokens that a reader sees."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from shrinkage.pages.values import Shown

RELATIONS = {
    spelling: sign
    for sign, spellings in {
        "=": r"= := \equiv \coloneqq \eqqcolon \triangleq",
        "≈": r"≈ \approx \simeq \cong \approxeq \doteq",
        "≠": r"≠ \ne \neq \not=",
        "<": r"< \lt \ll \ngeq \lneq \lneqq",
        ">": r"> \gt \gg \nleq \gneq \gneqq",
        "≤": r"≤ \le \leq \leqslant \leqq \lesssim \ngtr \not>",
        "≥": r"≥ \ge \geq \geqslant \geqq \gtrsim \nless \not<",
        "∈": r"∈ \in",
        "∉": r"∉ \notin \not\in",
        "": r"\to \rightarrow \downarrow \mapsto \sim \propto \subset \subseteq",
    }.items()
    for spelling in spellings.split()
}
"""Each spelling's sign. Relations with no sign are not arithmetic."""
OPERATORS = {"+", "-", "*", "/", r"\pm"}
BRACES = (r"\underbrace", r"\overbrace")
STACKS = (r"\overset", r"\underset", r"\stackrel")
ROW = r"\\\\(?:\[\s*-?[\d.]+\s*[a-z]+\s*\])?"
"""The end of a row, with any spacing after it."""

_ARGUMENTS = dict.fromkeys(["^", "_", r"\sqrt", *BRACES], 1)
_ARGUMENTS |= dict.fromkeys([r"\frac", r"\binom", *STACKS], 2)
_SYNONYMS = {
    spelling: name
    for name, spellings in {
        "-": "−",
        "*": r"× · \times \cdot \ast",
        "/": r"÷ \div",
        "|": r"\lvert \rvert \vert",
        r"\|": r"‖ \lVert \rVert \Vert",
        r"\frac": r"\tfrac \dfrac \cfrac",
        r"\dots": r"\ldots \cdots …",
        r"\quad": r"\qquad",
        ";": r": \colon \mid \implies \iff \Rightarrow \Longrightarrow \Leftrightarrow "
        r"\Longleftrightarrow \therefore \land \lor",
    }.items()
    for spelling in spellings.split()
}
_TOKEN = re.compile(
    r"(?P<skip>\s+|[~£€]|\\[,;:! $]|\\(?:left|right)(?:\.|\b)|\\[bB]igg?[lrm]?\b"
    r"|\\(?:display|text|script)style\b|\\(?:boxed|mathstrut|nonumber|notag|mathrel|hline)\b"
    r"|\\(?:math(?:bf|rm|it|sf|tt)|boldsymbol|bm|underline|cancel)\b"
    r"|\\(?:color|textcolor|hspace|[hv]?phantom|label)\{[^{}]*\})"
    rf"|\x02val:(?P<slot>\d+)\x03|(?P<row>{ROW})"
    r"|\\(?:text\w*|mbox|operatorname\*?)\s*\{(?P<words>[^{}]*)\}"
    r"|(?P<number>[0-9]+(?:\{,\}[0-9]{3})*(?:\.[0-9]+)?|\.[0-9]+)"
    r"|\\begin\{array\}\{[^{}]*\}|\\(?:begin|end)\{[^{}]*\}"
    r"|:=|\\not\s*(?:[=<>]|\\in\b)|\\[a-zA-Z]+|\\.|.",
    re.S,
)


@dataclass(eq=False)
class Token:
    """One token. Spacing, sizes, fonts, currencies and unseen braces are dropped."""

    text: str
    """The same for synonyms."""
    start: int
    end: int
    kind: str = ""
    """One of number, value and words, or empty for everything else."""
    value: Shown | None = None
    free: bool = False
    r"""A numeral that may be typed: an index, an exponent or a `\const`."""
    unit: bool = False
    """Words that close a group after a value, such as the "rows" below a fraction's bar."""
    span: int = 0
    """If this opens a group, how many tokens later it closes."""

    @property
    def is_operand(self) -> bool:
        """Whether this is a typed number or a computed value."""
        return self.kind in ("number", "value")


def tokenize(tex: str, slots: dict[int, Shown], constants: dict[int, str]) -> list[Token]:
    """The tokens of a formula in which placeholders stand for values and constants."""
    tokens = list(_scan(tex, slots, constants))
    _match_groups(tokens)
    tokens = list(_seen(tokens))
    _match_groups(tokens)
    _free_indices(tokens)
    _read_in_context(tokens)
    return tokens


def _scan(tex: str, slots: dict[int, Shown], constants: dict[int, str]) -> Iterator[Token]:
    done, singles = 0, 0
    while match := _TOKEN.match(tex, done):
        kind, text, (start, done) = match.lastgroup or "", match[0], match.span()
        if kind == "skip":
            continue
        if kind == "slot" and int(match[kind]) in constants:
            for token in _scan(f"{{{constants[int(match[kind])]}}}", {}, {}):
                yield Token(token.text, start, done, token.kind, free=True)
        elif kind == "slot":
            yield Token(text, start, done, "value", slots.get(int(match[kind])))
        elif kind == "number" and singles:  # x^23 and \frac12 take one digit at a time
            done = start + 1
            yield Token(text[0], start, done, kind)
        elif kind in ("number", "words"):
            yield Token(match[kind].replace("{,}", ""), start, done, kind)
        else:
            text = "\\\\" if kind == "row" else _SYNONYMS.get(text, text.replace(" ", ""))
            yield Token(text, start, done)
        singles = _ARGUMENTS.get(text, max(singles - 1, 0))
        singles *= text != "{"


def _seen(tokens: list[Token]) -> Iterator[Token]:
    r"""Drop the braces that enclose no argument, since `2 \times {2 + 3}` shows no grouping."""
    wanted = 0
    for item in items(tokens):
        unseen = len(item) > 1 and item[0].text == "{" and not wanted
        inside = list(_seen(item[1:-1]))
        yield from inside if unseen else item[:1] + inside + item[1:][-1:]
        wanted = _ARGUMENTS.get(item[0].text, max(wanted - 1, 0))


def _read_in_context(tokens: list[Token]) -> None:
    """Mark what only looks like a symbol: a norm's order, dots after a value, and some units."""
    for at, token in enumerate(tokens):
        if token.text == r"\infty":
            before = "".join(other.text for other in tokens[max(at - 3, 0) : at])
            if before.endswith((r"\|_", r"\|_{")):
                token.text = "∞"
        elif token.text == r"\dots" and at and tokens[at - 1].kind == "value":
            token.text = "…"
        elif token.kind == "words" and token.text.strip() == r"\%":
            token.text, token.kind = r"\%", ""
        elif token.kind == "words" and 0 < at < len(tokens) - 1:
            token.unit = tokens[at - 1].kind == "value" and tokens[at + 1].text in ("}", ")")


def items(tokens: list[Token]) -> Iterator[list[Token]]:
    """Single tokens and whole groups, at the outermost level."""
    at = 0
    while at < len(tokens):
        yield tokens[at : at + tokens[at].span + 1]
        at += tokens[at].span + 1


def is_label(outer: list[list[Token]], at: int) -> bool:
    r"""Whether an item stands where the `b` of `\underbrace{a}_{b}` does."""
    return at >= 3 and outer[at - 3][0].text in BRACES


def is_script(outer: list[list[Token]], at: int) -> bool:
    """Whether an item is an index or an exponent, which the label of a brace is not."""
    return at > 0 and outer[at - 1][0].text in ("^", "_") and not is_label(outer, at)


def _match_groups(tokens: list[Token]) -> None:
    """Pair brackets. One left open, as in half of a split row, stays an ordinary token."""
    waiting: list[tuple[int, str]] = []
    for at, token in enumerate(tokens):
        token.span = 0
        text = "" if token.kind else token.text.split("{")[0] or "{"
        if text in ("(", "[", "\\", "{", r"\begin"):
            waiting.append((at, {"{": "}", r"\begin": r"\end"}.get(text, ")")))
        elif text in (")", "]", r"\}", "}", r"\end"):
            closer = text if text in ("}", r"\end") else ")"
            while waiting and closer != ")" and waiting[-1][1] != closer:
                waiting.pop()
            if waiting and waiting[-1][1] == closer:
                opened = waiting.pop()[0]
                tokens[opened].span = at - opened


def _free_indices(tokens: list[Token]) -> None:
    """Mark single digits in scripts, and those that start a run such as `1, 2, \\dots`."""
    outer = list(items(tokens))
    for at, item in enumerate(outer):
        after = "".join(later[0].text for later in outer[at + 1 : at + 5])
        if is_script(outer, at) or re.match(r"(,2)?,\\dots", after):
            for token in item:
                token.free |= bool(token.kind and re.fullmatch(r"\d[a-z]*", token.text))
        elif len(item) > 2:
            _free_indices(item[1:-1])

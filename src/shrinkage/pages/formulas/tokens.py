"""Read a formula as the tokens that a reader sees."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from shrinkage.pages.formulas.functions import FUNCTIONS, UNITS
from shrinkage.pages.formulas.names import ACCENTS, GREEK
from shrinkage.pages.placeholders import placeholder
from shrinkage.pages.values.formats import Shown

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
        "→": r"→ \to \rightarrow \longrightarrow \downarrow \uparrow",
        "∼": r"∼ \sim \mapsto \leftarrow \gets",
        "∝": r"∝ \propto",
        "⊂": r"⊂ \subset \subseteq \supset \supseteq",
    }.items()
    for spelling in spellings.split()
}
"""Each spelling's sign."""
OPERATORS = {"+", "-", "*", "/", r"\pm", r"\mp"}
BARS = ("|", r"\|")
BRACES = (r"\underbrace", r"\overbrace")
STACKS = (r"\overset", r"\underset", r"\stackrel")
ROW_END = "\\\\"
ROW_END_PATTERN = r"\\\\(?:\[\s*-?[\d.]+\s*[a-z]+\s*\])?"
"""The end of a row, with any spacing after it."""
OPENERS = ("(", "[", r"\{", r"\lfloor", r"\lceil", r"\langle")
CLOSERS = (")", "]", r"\}", r"\rfloor", r"\rceil", r"\rangle")

_CLOSER_OF = dict.fromkeys(OPENERS, ")") | {"{": "}", r"\begin": r"\end"}
_ARGUMENTS = dict.fromkeys(["^", "_", "{}_", r"\sqrt", r"\pmod", *BRACES, *ACCENTS], 1)
_ARGUMENTS |= dict.fromkeys([r"\frac", r"\binom", *STACKS], 2)
_SYNONYMS = {
    spelling: name
    for name, spellings in {
        "-": "−",
        "*": r"× · \times \cdot \ast",
        "/": r"÷ \div",
        "|": r"\lvert \rvert \vert",
        r"\|": r"‖ \lVert \rVert \Vert",
        r"\{": r"\lbrace",
        r"\}": r"\rbrace",
        r"\pm": "±",
        r"\top": r"\intercal",
        r"\frac": r"\tfrac \dfrac \cfrac",
        r"\binom": r"\tbinom \dbinom",
        r"\dots": r"\ldots \cdots \dotsb \dotsc \dotsm …",
        r"\quad": r"\qquad",
        ";": r"\colon \implies \iff \Rightarrow \Longrightarrow \Leftrightarrow "
        r"\Longleftrightarrow \therefore \land \lor",
    }.items()
    for spelling in spellings.split()
}
_TOKEN = re.compile(
    r"(?P<plain>[a-zA-Z()}+=,^_/-]|\{(?!\}_))"  # the commonest, so tried first
    r"|(?P<skip>\s+|[~£€]|\\[,;:! $]|\\(?:left|right)(?:\.|\b)|\\[bB]igg?[lrm]?\b"
    r"|\\(?:display|text|script)style\b|\\(?:no)?limits\b"
    r"|\\(?:boxed|mathstrut|nonumber|notag|mathrel|hline|middle)\b"
    r"|\\(?:color|textcolor|hspace|[hv]?phantom|label)\{[^{}]*\})"
    r"|\\(?:math(?:rm|it|sf|tt)|operatorname\*?)\s*\{(?P<upright>[^{}\x02]*)\}"
    r"|(?P<font>\\(?:math(?:bf|rm|it|sf|tt)|boldsymbol|bm|underline|cancel)\b)"
    rf"|\x02val:(?P<slot>\d+)\x03|(?P<row>{ROW_END_PATTERN})"
    r"|\\(?:text\w*|mbox)\s*\{(?P<words>[^{}]*)\}"
    r"|(?P<number>[0-9]+(?:\{,\}[0-9]{3})*(?:\.[0-9]+)?|\.[0-9]+)"
    r"|\\begin\{array\}\{[^{}]*\}|\\(?:begin|end)\{[^{}]*\}"
    r"|\{\}_|:=|\\not\s*(?:[=<>]|\\in\b)|\\[a-zA-Z]+|\\.|.",
    re.S,
)
_RUN, _SMALL_WHOLE = re.compile(r"([,+*]\d)*[,+*]?\\dots"), re.compile(r"\d\d?[a-z]*")
_OPENS = re.compile(r"(\\l[vV]ert|\\(left|[bB]igg?l)\s*\\?(\||[vV]ert))$")
_CLOSES = re.compile(r"(\\r[vV]ert|\\(right|[bB]igg?r)\s*\\?(\||[vV]ert))$")
_LINKING_WORD = re.compile(
    r"\b(and|or|so|if|for|with|when|where|then|but|hence|thus|as|at|since|otherwise|else|gives"
    r"|is|are|of|to|in|by|on|all|unless|because|i\.e\.)\W*$"
)


@dataclass(eq=False, slots=True)
class Token:
    """One token. Spacing, sizes, fonts, currencies and unseen braces are dropped."""

    text: str
    """The same for synonyms."""
    start: int
    end: int
    kind: str = ""
    """One of number, value, letter, name, unit and words, or empty for signs and commands."""
    value: Shown | None = None
    free: bool = False
    r"""A numeral that may be typed: an index, an exponent or a `\const`."""
    facing: str = ""
    r"""Whether a bar is spelled as one that opens, like `\lvert`, or as one that closes."""
    span: int = 0
    """If this opens a group, how many tokens later it closes."""

    @property
    def is_operand(self) -> bool:
        """Whether this is a typed number or a computed value."""
        return self.kind in ("number", "value")

    @property
    def is_relation(self) -> bool:
        """Whether this joins two sides."""
        return not self.kind and self.text in RELATIONS

    @property
    def is_symbol(self) -> bool:
        """Whether this is a letter, a name other than a known function's, or computed text."""
        if self.kind == "value":
            return self.value is None or isinstance(self.value, str)
        return self.kind == "letter" or (self.kind == "name" and self.text not in FUNCTIONS)


def tokenize(tex: str, slots: dict[int, Shown], constants: dict[int, str]) -> list[Token]:
    """The tokens of a formula in which placeholders stand for values and constants."""
    values = {placeholder(slot): value for slot, value in slots.items()}
    return [
        replace(token, value=values.get(token.text)) if token.kind == "value" else token
        for token in _without_values(tex, tuple(constants.items()))
    ]


@lru_cache(maxsize=1024)
def _without_values(tex: str, constants: tuple[tuple[int, str], ...]) -> list[Token]:
    """The variants of a practice question share their formulas, and differ only in the values."""
    tokens = list(_scan(tex, dict(constants)))
    _match_groups(tokens)
    if len(seen := _without_unseen_braces(tokens)) < len(tokens):
        _match_groups(tokens := seen)
    _mark_free_numerals(tokens)
    _classify_words(tokens)
    for before, colon, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if colon.text == ":" and before.kind == after.kind == "value":
            colon.text = "∶"  # a ratio, where any other colon ends a statement
    return tokens


def items(tokens: list[Token]) -> list[list[Token]]:
    """Single tokens and whole groups, at the outermost level."""
    found, end = [], 0
    for at, token in enumerate(tokens):
        if at >= end:
            end = at + token.span + 1
            found.append(tokens[at:end])
    return found


def inside(item: list[Token]) -> list[Token]:
    """A group without its brackets, or a single token as it is."""
    return item[1:-1] if len(item) > 1 else item


def is_label(outer: list[list[Token]], at: int) -> bool:
    r"""Whether an item stands where the `b` of `\underbrace{a}_{b}` does."""
    return at >= 3 and outer[at - 3][0].text in BRACES


def is_script(outer: list[list[Token]], at: int) -> bool:
    """Whether an item is an index or an exponent, which the label of a brace is not."""
    return at > 0 and outer[at - 1][0].text in ("^", "_", "{}_") and not is_label(outer, at)


def _scan(tex: str, constants: dict[int, str]) -> Iterator[Token]:
    done = 0
    awaited = 0  # how many arguments without braces the last command still awaits
    while match := _TOKEN.match(tex, done):
        kind, text, (start, done) = match.lastgroup or "", match[0], match.span()
        if kind in ("skip", "font"):
            continue
        if kind in ("plain", "row", ""):
            text, kind = _sign_or_letter(ROW_END if kind == "row" else text)
            facing = _facing(tex[max(start - 7, 0) : done]) if text in BARS else ""
            yield Token(text, start, done, kind, facing=facing)
        elif kind == "slot" and int(match[kind]) in constants:
            for token in _scan(f"{{{constants[int(match[kind])]}}}", {}):
                yield Token(token.text, start, done, token.kind, free=True)
        elif kind == "slot":
            yield Token(text, start, done, "value")
        elif kind == "upright":
            spelled = re.sub(r"(?<![\\a-zA-Z])[a-zA-Z]+", r"\\text{\g<0>}", match[kind])
            for token in _scan(f"{{{spelled}}}", {}):
                yield Token(token.text, start, done, token.kind)
        elif kind == "number" and awaited:  # x^23 and \frac12 take one digit at a time
            done = start + 1
            yield Token(text[0], start, done, kind)
        else:
            yield Token(match[kind].replace("{,}", ""), start, done, kind)
        awaited = 0 if text == "{" else _ARGUMENTS.get(text) or (awaited and awaited - 1)


@lru_cache(maxsize=1024)
def _sign_or_letter(spelling: str) -> tuple[str, str]:
    """The text and the kind of a token that is one character or one command."""
    command = spelling[1:] if spelling[0] == "\\" else ""
    if spelling.isalpha():
        return spelling, "letter"
    if command in GREEK or command in ("ell", "hbar"):
        return GREEK.get(command, command), "letter"
    if command in FUNCTIONS or command == "Pr":
        return command, "name"
    return _SYNONYMS.get(spelling, spelling.replace(" ", "")), ""


def _facing(bar: str) -> str:
    """Which way a bar faces, given its spelling with what comes just before."""
    return "opens" if _OPENS.search(bar) else "closes" if _CLOSES.search(bar) else ""


def _without_unseen_braces(tokens: list[Token]) -> list[Token]:
    r"""Drop the braces that enclose no argument, since `2 \times {2 + 3}` shows no grouping."""
    kept, wanted, previous = [], 0, ""
    for item in items(tokens):
        text = item[0].text
        if len(item) == 1:
            kept += item
        else:
            contents = _without_unseen_braces(item[1:-1])
            kept += contents if text == "{" and not wanted else [item[0], *contents, item[-1]]
        if previous != r"\sqrt" or text != "[":
            wanted = _ARGUMENTS.get(text) or (wanted and wanted - 1)
        previous = text
    return kept


def _classify_words(tokens: list[Token]) -> None:
    r"""Tell units, as in `3\text{ rows}`, and names, as in `\text{loss}`, from prose."""
    for at, token in enumerate(tokens):
        if token.kind != "words":
            continue
        word = token.text.strip()
        before = [other for other in tokens[:at] if other.text != r"\quad"][-2:]
        spaced = token.text[:1].isspace()
        after_number = bool(before) and (before[-1].is_operand or before[-1].kind == "unit")
        after_group = bool(before) and before[-1].text in (")", "}", r"\circ")
        per = len(before) == 2 and before[0].kind == "unit" and before[1].text in ("/", "*")
        called = at + 1 < len(tokens) and tokens[at + 1].text in ("(", "[")
        remark = at > 0 and tokens[at - 1].text in (r"\quad", "&") and after_number
        if word == r"\%":
            token.text, token.kind = word, ""
        elif word in FUNCTIONS and not (word == "min" and (after_number or per) and not called):
            token.text, token.kind = word, "name"
        elif _LINKING_WORD.search(word) or remark or not re.fullmatch(r"[^\W\d][\w /-]*", word):
            continue
        elif (word in UNITS and (after_number or after_group or per) and not called) or (
            (after_number or per or (after_group and spaced))
            and (spaced or (word.islower() and len(word) > 1 and not called))
        ):
            token.text, token.kind = word, "unit"
        elif word == token.text:
            token.text, token.kind = re.sub(r"\W", "_", word), "name"


def _match_groups(tokens: list[Token]) -> None:
    """Pair brackets. One left open, as in half of a split row, stays an ordinary token."""
    waiting: list[tuple[int, str]] = []
    for at, token in enumerate(tokens):
        token.span = 0
        if token.kind:
            continue
        text = token.text
        if text.startswith((r"\begin{", r"\end{")):
            text = text.partition("{")[0]
        if text in _CLOSER_OF:
            waiting.append((at, _CLOSER_OF[text]))
        elif text in CLOSERS or text in ("}", r"\end"):
            closer = ")" if text in CLOSERS else text
            while waiting and closer != ")" and waiting[-1][1] != closer:
                waiting.pop()
            if waiting and waiting[-1][1] == closer:
                opened = waiting.pop()[0]
                tokens[opened].span = at - opened


def _mark_free_numerals(tokens: list[Token]) -> None:
    r"""Mark whole numbers in scripts and roots, and those that start a run: `1, 2, \dots`."""
    outer = items(tokens)
    heads = [item[0].text for item in outer]
    has_dots = r"\dots" in heads
    for at, item in enumerate(outer):
        if len(item) == 1 and not heads[at][:1].isdigit():
            continue
        root = at > 0 and heads[at] == "[" and heads[at - 1] == r"\sqrt"
        starts_run = has_dots and _RUN.match("".join(heads[at + 1 : at + 9]))
        if root or starts_run or is_script(outer, at):
            for token in item:
                token.free |= bool(token.kind and _SMALL_WHOLE.fullmatch(token.text))
        elif len(item) > 2:
            _mark_free_numerals(item[1:-1])

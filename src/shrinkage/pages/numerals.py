"""Find numerals that were typed, in plain text, in formulas and in what a block prints."""

import ast
import re
import unicodedata
from collections.abc import Iterator

from shrinkage.pages.arithmetic import has_symbols
from shrinkage.pages.chains import Chain
from shrinkage.pages.faults import Fault
from shrinkage.pages.tex import RELATIONS, Token
from shrinkage.pages.values import WORDS

_SCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉"
_PARTS = "third|quarter|(?:four|fif|six|seven|eigh|nin|ten|twelf|hundred|thousand)th"
_NUMBER_WORD = re.compile(
    rf"\b(?:(?:{'|'.join(WORDS.split()[3:])}|(?:thir|for|fif|six|seven|eigh|nine)ty|hundred"
    rf"|thousand|[mb]illion|trillion|dozen)(?:fold)?|one[- ](?:{_PARTS})|(?:{_PARTS})s)\b",
    re.I,
)
_WORD = re.compile(
    r"(?P<free>https?://\S+|[^\W\d]\w*(?:\.\d*[^\W\d]\w*)*"  # a name: L1, lambda.1se
    r"|(?<=[\w\])]\[)-?\d(?=\])|(?:(?<=\^)|(?<=\*\*))\d(?!\.?\d)"  # an index or an exponent
    r"|(?<=[(/])2(?=[^\W\d]\b)|(?:(?<=\b[^\W\d][-+−/])|(?<=\b[^\W\d] [-+−] ))[012](?!\.?\w|%)"
    r"|[012](?= ?[-+−/] ?[^\W\d]\b)|(?:(?<=[<>≤≥])|(?<=[<>≤≥] ))0(?!\.?\w))"
    r"|\.?\d+(?:[.,/]\d+)*(?:e[-+−]?\d+)?%?"
)


def advice(numeral: str) -> str:
    """The message for a typed numeral."""
    return (
        f'typed number "{numeral}"; compute it and write \\val{{...}}, '
        "or declare it with \\const{...} if it is no result"
    )


def typed(text: str) -> Iterator[re.Match[str]]:
    """The numerals in plain text, apart from names, indices and exponents."""
    yield from (match for match in _WORD.finditer(text) if not match["free"])
    yield from _NUMBER_WORD.finditer(text)
    for match in re.finditer(rf"[{_SCRIPTS}]+|[^\x00-\xb1]", text):
        attached = match[0] in _SCRIPTS and text[match.start() - 1 : match.start()].strip()
        if unicodedata.category(match[0][0]) in ("No", "Nl") and (
            len(match[0]) > 1 or not attached
        ):
            yield match


def typed_in_label(text: str, name: str, line: int) -> Iterator[Fault]:
    """Numerals in a title or a description, where no value can take their place."""
    return (Fault(line, f'typed number "{match[0]}"; reword the {name}') for match in typed(text))


def typed_in_formula(tokens: list[Token], found: list[Chain]) -> Iterator[tuple[Token, str]]:
    """The numerals of a formula that its general form does not excuse."""
    excused: dict[Token, bool] = {}
    for chain in found:
        signs = ["", *(RELATIONS[relation.text] for relation in chain.relations), ""]
        symbolic = [has_symbols(side) for side in chain.sides]
        for at, side in enumerate(chain.sides):
            stated = bool({"=", "≈"} & set(signs[at : at + 2]))
            against_zero = [token.text for token in side] == ["0"] and bool(chain.relations)
            general = symbolic[at] or (not stated and (any(symbolic) or against_zero))
            excused.update(dict.fromkeys(side, general))
    for token in tokens:
        if token.free or token.kind == "value":
            continue
        if token.kind == "words":
            yield from ((token, match[0]) for match in typed(token.text))
        elif token.text in ("0", "1", "2") and excused.get(token):
            continue
        elif token.kind == "number" or token.text.isnumeric():
            yield token, token.text


def typed_in_print(code: str, fence_line: int) -> Iterator[Fault]:
    """Numerals written straight into a call of `print`, or into a sentence inside one."""
    for call in ast.walk(ast.parse(code)):
        if not isinstance(call, ast.Call) or getattr(call.func, "id", "") != "print":
            continue
        direct = [part for arg in call.args for part in (arg, *getattr(arg, "values", ()))]
        for arg in call.args:
            if re.fullmatch(r"[-+*/(). \d]+", ast.unparse(arg)):
                direct += ast.walk(arg)
        for node in ast.walk(call):
            if not isinstance(node, ast.Constant):
                continue
            text = re.sub(r"<[^<>]*>|\$[^$]*\$|\\(?:val|const)\{[^{}]*\}", " ", str(node.value))
            if node in direct or re.search(r"[a-z]{2} ", text):
                yield from (Fault(fence_line + node.lineno, advice(m[0])) for m in typed(text))

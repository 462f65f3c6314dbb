"""Find numerals that were typed, in plain text, in formulas and in what a block prints."""

import ast
import re
import unicodedata
from collections.abc import Iterator

from shrinkage.pages.faults import Fault
from shrinkage.pages.formulas.chains import Chain
from shrinkage.pages.formulas.formula import Formula
from shrinkage.pages.formulas.parse import Parser
from shrinkage.pages.formulas.relations import Relation, Verdict, has_symbols
from shrinkage.pages.formulas.tokens import RELATIONS, Token
from shrinkage.pages.formulas.tree import Reading, Symbol, Untestable
from shrinkage.pages.values.formats import WORDS

_ZERO_AND_ONE, _UP_TO_TWO = {"0", "1"}, {"0", "1", "2"}
_SMALL = {str(k) for k in (*range(13), 100)}
"""What may be typed beside symbols in a formula that shows no computed value."""
_SCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉"
_PARTS = "third|quarter|(?:four|fif|six|seven|eigh|nin|ten|twelf|hundred|thousand)th"
_NUMBER_WORD = re.compile(
    rf"\b(?:(?:{'|'.join(WORDS[3:])}|(?:thir|for|fif|six|seven|eigh|nine)ty|hundred"
    rf"|thousand|[mb]illion|trillion|dozen)(?:fold)?|one[- ](?:{_PARTS})|(?:{_PARTS})s)\b",
    re.I,
)
_WORD = re.compile(
    r"(?P<free>https?://\S+|[^\W\d]\w*(?:\.\d*[^\W\d]\w*)*"  # a name: L1, lambda.1se
    r"|(?<=[\w\])]\[)-?\d(?=\])|(?:(?<=\^)|(?<=\*\*))\d(?!\.?\d)"  # an index or an exponent
    # Small numbers beside a one-letter symbol, as in RSS/(2n), n − 1, 1 + λ and λ > 0.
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
        is_numeral = unicodedata.category(match[0][0]) in ("No", "Nl")  # such as ½, Ⅳ and ²
        is_attached = bool(text[match.start() - 1 : match.start()].strip())
        is_index = is_attached and len(match[0]) == 1 and match[0] in _SCRIPTS
        if is_numeral and not is_index:
            yield match


def typed_in_label(text: str, name: str, line: int) -> Iterator[Fault]:
    """Numerals in a title or a description, where no value can take their place."""
    return (Fault(line, f'typed number "{match[0]}"; reword the {name}') for match in typed(text))


def typed_in_formula(formula: Formula, relations: list[Relation]) -> Iterator[tuple[Token, str]]:
    """The numerals of a formula that neither its general form nor a check excuses."""
    suspects = [token for token in formula.tokens if _numerals_in(token)]
    if not suspects:
        return
    allowed: dict[Token, set[str]] = {}
    for chain in formula.chains:
        if chain.nested and not chain.relations:  # a case's value, which its outer chain decides
            continue
        for at, side in enumerate(chain.sides):
            allowed |= dict.fromkeys(side, _allowed_by_form(formula, chain, at))
    for relation in relations:
        for side in relation.left, relation.right:
            if not any(token in side for token in suspects):
                continue
            extra = _allowed_by_verdict(formula, relation, side)
            allowed |= {token: allowed.get(token, set()) | extra for token in side}
    for token in suspects:
        if token.text not in allowed.get(token, ()):
            yield from ((token, numeral) for numeral in _numerals_in(token))


def _numerals_in(token: Token) -> list[str]:
    if token.free or token.kind == "value":
        return []
    if token.kind in ("words", "name", "unit"):
        return [match[0] for match in typed(token.text)]
    return [token.text] if token.kind == "number" or token.text.isnumeric() else []


def _allowed_by_form(formula: Formula, chain: Chain, at: int) -> set[str]:
    """The numerals that one side of a chain may hold, whatever the verdicts."""
    side = chain.sides[at]
    if has_symbols(side):
        return _UP_TO_TWO if formula.values else _SMALL
    signs = {RELATIONS[token.text] for token in chain.relations[max(at - 1, 0) : at + 1]}
    beside_symbols = any(map(has_symbols, chain.sides))
    against_zero = [token.text for token in side] == ["0"] and bool(chain.relations)
    if not signs & {"=", "≈"} and (beside_symbols or against_zero):  # a bound
        return _UP_TO_TWO
    is_matrix = any("matrix" in token.text for token in side)
    return _ZERO_AND_ONE if is_matrix or (chain.nested and beside_symbols) else set()


def _allowed_by_verdict(formula: Formula, relation: Relation, side: list[Token]) -> set[str]:
    """The further numerals that a side may hold if its relation is checked, or is a constraint."""
    is_checked = relation.verdict in (Verdict.CHECKED, Verdict.FALSE)  # one fault is enough
    is_supposed = relation.place.supposed and relation.verdict is Verdict.CONDITION
    names_a_symbol = _is_one_symbol(relation.left) or _is_one_symbol(relation.right)
    is_constraint = is_supposed or (
        has_symbols(relation.left + relation.right) and not names_a_symbol
    )
    if not (is_checked or is_constraint):
        return set()
    if is_constraint and not formula.values and (is_checked or relation.sign != "="):
        return _SMALL
    is_lone = sum(token.text != "-" for token in side) == 1
    return _ZERO_AND_ONE if is_lone else _UP_TO_TWO


def _is_one_symbol(side: list[Token]) -> bool:
    try:
        return isinstance(Parser(side, lambda _: False, Reading()).whole(), Symbol)
    except Untestable:
        return False


def typed_in_print(code: str, fence_line: int) -> Iterator[Fault]:
    """Numerals written straight into a call of `print`, or into a sentence inside one."""
    for call in ast.walk(ast.parse(code)) if "print" in code else ():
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

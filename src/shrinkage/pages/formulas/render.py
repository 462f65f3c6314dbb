"""Render a formula as MathML in which each computed value can be pointed at."""

import html
import re
from itertools import pairwise

from math_core import LatexError, LatexToMathML

from shrinkage.pages.faults import Refusal
from shrinkage.pages.formulas.formula import Formula
from shrinkage.pages.formulas.functions import FUNCTIONS
from shrinkage.pages.formulas.tokens import (
    BRACES,
    OPERATORS,
    RELATIONS,
    ROW_END_PATTERN,
    Token,
    items,
)
from shrinkage.pages.placeholders import PLACEHOLDER
from shrinkage.pages.values.formats import Numeral, Shown, written

_AMSMATH = {"dotsb": r"\cdots", "dotsc": r"\ldots", "dotsm": r"\cdots"}
_CONVERTER = LatexToMathML(fancy_error=False, macros=_AMSMATH)
_ROW_END = re.compile(ROW_END_PATTERN)
_TAG, _TEXT = re.compile(r'style="color:#01(\w{4});"'), re.compile("\ue000(\\d+)")
_SHORT = 14
"""An inline formula of more tokens than this may wrap after its relations."""


def render(formula: Formula) -> list[str]:
    """One `<math>` for each unbreakable stretch."""
    tokens, tex, sources, display = formula.tokens, formula.tex, formula.sources, formula.display
    marks: list[str] = []
    texts: list[str] = []
    replacements = {}
    for at, token in enumerate(tokens):
        if token.kind == "value" and token.value is not None:
            body = _tex(token.value, texts)
            # math-core has no way to tag a group, so a color carries the value's number.
            tagged = rf"{{\color[RGB]{{1,{len(marks) // 256},{len(marks) % 256}}} {body}}}"
            if at and tokens[at - 1].text in FUNCTIONS and body[0].isdigit():
                tagged = rf"\,{tagged}"  # math-core leaves no space between \ln and a group
            bracket = _needs_parentheses(tokens, at, body)
            fences = (r"\left(", r"\right)") if r"\frac" in body else ("(", ")")
            replacements[token.start] = f"{{{tagged.join(fences)}}}" if bracket else tagged
            marks.append(formula.attributes[token.text])

    def fill(match: re.Match[str]) -> str:
        return replacements.get(offset + match.start(), f"{{{sources[match[0]]}}}")

    cuts = [0, len(tex)]
    weight = len(tokens) + sum(len(written(each, "text")) // 2 for each in formula.values.values())
    has_relations = any(token.text in RELATIONS for token in tokens)
    if has_relations and not display and weight > _SHORT and r"\left" not in tex:
        ends = (item[0].end for item in items(tokens[:-1]) if item[0].text in RELATIONS)
        cuts[1:1] = [end for end in ends if tex.count("{", 0, end) == tex.count("}", 0, end)]
    formulas = []
    for offset, end in pairwise(cuts):
        filled = PLACEHOLDER.sub(fill, tex[offset:end])
        if end < len(tex):  # an empty operand keeps the space after the last relation
            filled += "{}"
        filled = _ROW_END.sub(r"\\\\", filled)  # it would print a row's spacing
        try:
            markup = _CONVERTER.convert_with_local_state(filled, displaystyle=display)
        except LatexError as error:
            reason = str(error).partition(": ")[2].rstrip(".")
            raise Refusal(f"this formula does not render ({reason}); correct its TeX") from None
        markup = _TAG.sub(lambda m: marks[int(m[1], 16)], markup)
        formulas.append(_TEXT.sub(lambda m: html.escape(texts[int(m[1])]), markup))
    if formula.reason:
        note = f' data-unchecked="{html.escape(formula.reason)}">'
        return [markup.replace(">", note, 1) for markup in formulas]
    return formulas


def _tex(shown: Shown, texts: list[str]) -> str:
    if isinstance(shown, Numeral):
        return shown.tex
    if isinstance(shown, str):
        texts.append(shown)
        return f"\\text{{\ue000{len(texts) - 1}}}"
    rows = [row for row in shown if isinstance(row, tuple)]
    if len(rows) == len(shown):
        body = r" \\ ".join(" & ".join(_tex(cell, texts) for cell in row) for row in rows)
        return rf"\begin{{pmatrix}}{body}\end{{pmatrix}}"
    body = ", ".join(_tex(entry, texts) for entry in shown)
    return rf"\left({body}\right)" if r"\frac" in body else f"({body})"


def _needs_parentheses(tokens: list[Token], at: int, body: str) -> bool:
    """Whether a number would be misread beside its neighbors, as -2^2 or 2 3 would."""
    if not isinstance(tokens[at].value, Numeral):
        return False
    # A labelled brace does not set it apart from what comes before.
    first = at - 2 if at > 1 and tokens[at - 2].text in BRACES else at
    before = tokens[first - 1] if first else Token("(", 0, 0)
    after = tokens[at + 1] if at + 1 < len(tokens) else Token(")", 0, 0)
    signed = body[0] in "+-"
    if before.text in ("^", "_"):
        return False
    if after.text == "^" and not re.fullmatch(r"[\d.{},]+", body):
        return True
    if before.is_operand or after.kind == "number":
        return True
    if before.text == "/" and r"\times" in body:
        return True
    if before.text in ("|", r"\|"):
        return signed and sum(token.text == before.text for token in tokens[:first]) % 2 == 0
    operand = before.kind != "words" and (
        before.is_symbol or before.kind == "name" or before.text in (")", "]", "}")
    )
    return signed and (before.text in OPERATORS or operand)

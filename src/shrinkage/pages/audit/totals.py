"""Check that a table's "Total" row is the sum of the rows above it."""

import html
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

_TOTAL = re.compile(
    r"(grand |overall )?(sum|totals?(?P<of>( [a-z]+)*))( \([^()|]*\))?[\s:*_]*($|[|<])", re.I
)
_ROW = re.compile(r"[> ]*(?:\||<tr>\s*<t[dh]>|(?=.*\|))[\s*_]*(.*)")
_SUBTOTAL = re.compile(r"sub-?total", re.I)
_AVERAGED = re.compile(r"\b(mean|average|rate|ratio|per|frequency|severity|median)\b|%|/", re.I)
_NUMBER = re.compile(r"([-+]?)[$£€]?(\d[\d,]*(?:/[1-9]\d*|\.(\d+))?) ?(%?)(?: ?[a-zA-Z]+)?")
_FRACTION = re.compile(r"<mfrac><mn>(\d+)</mn><mn>(\d+)</mn></mfrac>")


class _Cell(NamedTuple):
    text: str
    number: Fraction | None = None
    radius: Fraction = Fraction(0)
    """How far rounding may have moved it."""


def wrong_totals(page_html: str) -> Iterator[tuple[int, str]]:
    """Which of the page's total rows is wrong, counting from zero, and how."""
    count = 0
    for table in re.findall(r"<table\b.*?</table>", page_html, re.S):
        rows = re.findall(r"<tr\b.*?</tr>", table, re.S)
        cells = [list(map(_cell, re.findall(r"<t[dh]\b.*?</t[dh]>", row, re.S))) for row in rows]
        header, *body = [row for row in cells if row] or [[]]
        every: list[list[_Cell]] = []
        recent: list[list[_Cell]] = []
        for row in body:
            if _SUBTOTAL.match(row[0].text):
                continue
            label = _TOTAL.match(row[0].text)
            columns = _columns_totaled(label, header[: len(row)]) if label else []
            for column in columns:
                heading = header[column].text
                messages = [_wrong(part, row, column, heading) for part in (recent, every) if part]
                if messages and all(messages):
                    yield count, messages[0]
            if columns:
                recent = []
            else:
                every.append(row)
                recent.append(row)
            count += bool(label)


def _columns_totaled(label: re.Match[str], header: list[_Cell]) -> list[int]:
    """All for "Total". For "Total paid", only those whose heading has the word "paid"."""
    words = set((label["of"] or "").lower().split())
    headings = (set(re.findall("[a-z]+", cell.text.lower())) for cell in header)
    return [column for column, heading in enumerate(headings) if column and words <= heading]


def rows_in_markdown(text: str) -> list[int]:
    """How many lines down a stretch of source each total row stands."""
    if "|" not in text and "<tr>" not in text:
        return []
    labels = (_ROW.match(line) for line in text.split("\n"))
    return [below for below, label in enumerate(labels) if label and _TOTAL.match(label[1])]


def _wrong(rows: list[list[_Cell]], total: list[_Cell], column: int, heading: str) -> str:
    cells = [row[column] for row in rows if row[column:] and row[column].text.strip("-–— ")]
    numbers = [cell.number for cell in cells if cell.number is not None]
    shown = total[column]
    if shown.number is None or len(numbers) < max(len(cells), 2):
        return ""
    if abs(sum(numbers) - shown.number) <= sum(cell.radius for cell in [*cells, shown]):
        return ""
    if _AVERAGED.search(heading + shown.text[-1]) and min(numbers) <= shown.number <= max(numbers):
        return ""
    return (
        f'the total of "{heading}" is {shown.text}, but its cells add up to '
        f'{float(sum(numbers)):.10g}; correct it, or if it is no sum, label the row "All"'
    )


def _cell(markup: str) -> _Cell:
    text = html.unescape(re.sub(r"<[^<>]*>", "", _FRACTION.sub(r"\1/\2", markup)))
    text = text.strip().replace("−", "-")
    if not (match := _NUMBER.fullmatch(text)):
        return _Cell(text)
    scale = Fraction(1, 100 if match[4] else 1)
    number = Fraction(match[1] + match[2].replace(",", "")) * scale
    exact = re.search(r'data-value="([-\d./e+]+)"', markup)
    if "/" in match[2] or (exact and Fraction(exact[1]) == number):
        return _Cell(text, number)
    return _Cell(text, number, scale / (2 * 10 ** len(match[3] or "")))

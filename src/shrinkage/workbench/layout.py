"""Split pasted text into cells, and find the table among its titles and blank lines."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from shrinkage.workbench.cells import MARKS, InputError, is_gap, quoted, read_number

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
_RULE = re.compile(r"(?=.*---)[-:|+= \t]+")


@dataclass(frozen=True)
class Row:
    """One line's cells, without the empty ones at its end."""

    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        """The cells that are not empty."""
        return [cell for cell in self.cells if cell]

    @property
    def is_worded(self) -> bool:
        """Whether this has letters and no numbers, as a row of names has."""
        return any(map(str.isalpha, "".join(self.cells))) and not any(map(_is_number, self.cells))

    @property
    def is_caption(self) -> bool:
        """Whether this is a lone piece of text, as a title or a footnote is."""
        return len(self.filled) == 1 and not _is_value(self.filled[0])

    @property
    def is_unsplit(self) -> bool:
        """Whether this is several numbers in one cell, as a row with another separator is."""
        pieces = re.split(r"\s*[;,|]\s*|\s+", self.filled[0]) if self.is_caption else []
        return len(pieces) > 1 and all(map(_is_number, pieces))


@dataclass(frozen=True)
class Layout:
    """The parts of a pasted text."""

    separator: str
    header: Row | None
    body: list[Row]
    skipped: list[Row]


def find_layout(text: str, header: str) -> Layout:
    """Find the table. `header` is "yes" or "no" if the reader has said whether it has names."""
    text = "\n".join("" if _RULE.fullmatch(line) else line for line in text.splitlines())
    separator = _separator(text)
    rows = list(_rows(text, separator))
    end = len(rows)
    while end and rows[end - 1].is_caption:
        end -= 1
    widths = Counter(len(row.filled) for row in rows[:end] if any(map(_is_number, row.cells)))
    if not widths:
        raise InputError("The table has no row of numbers. Put each observation on its own line.")
    width = max(widths, key=lambda size: (size > 1, widths[size], size))
    if width < 2 and not any(len(row.filled) > 1 for row in rows):
        raise InputError(
            "The table has only one column. It needs at least one predictor and the response, "
            "separated by commas, semicolons, tabs or spaces."
        )
    start, named = _start(rows[:end], width, header)
    for row in rows[end:] + rows[:start] * (not named):
        if row.is_unsplit:
            raise InputError(
                f"Line {row.line}, {quoted(row.filled[0])}, looks like a row, but the others are "
                f"separated by {SEPARATORS[separator]}. Correct it or remove it."
            )
    names = rows[start] if named else None
    return Layout(separator, names, rows[start + named : end], rows[:start] + rows[end:])


def _start(rows: list[Row], width: int, header: str) -> tuple[int, bool]:
    """Where the table starts, and whether it does so with a row of names."""
    numeric = (at for at, row in enumerate(rows) if all(map(_is_value, row.cells)))
    wide = (at for at, row in enumerate(rows) if len(row.filled) >= width)
    first = next(numeric, None)
    if first is None:
        first = next((at for at in wide if any(map(_is_number, rows[at].cells))), 0)
    worded = [
        at
        for at, row in enumerate(rows[:first])
        if len(row.filled) >= max(2, width - 1) and row.is_worded
    ]
    if worded and header != "no":
        full = [at for at in worded if len(rows[at].filled) == width]
        if len(full) > 1 and rows[full[-1]].line == rows[full[-2]].line + 1:
            raise InputError(
                f"Lines {rows[full[-2]].line} and {rows[full[-1]].line} could both be the column "
                "names. Remove one of them."
            )
        return (full or worded)[-1], True
    start = 0
    while start < first and len(rows[start].filled) < width - (header == "yes" and width > 2):
        if _is_value(rows[start].filled[0]):
            break
        start += 1
    words = [cell for cell in rows[start].cells if not _is_value(cell)]
    if not header and words and start < first:
        raise InputError(
            f"Row 1 (line {rows[start].line}), column {rows[start].cells.index(words[0]) + 1} is "
            f"{quoted(words[0])}, but the row holds numbers too. If it is the column names, say "
            "so under “How the table is read”. If not, correct that cell."
        )
    return start, header == "yes"


def _separator(text: str) -> str:
    """Judge by the last lines, as a title or a name may hold any punctuation."""
    lines = [line.strip() for line in text.splitlines() if re.search(r"\d", line)][-20:]
    for separator in "\t;|":
        if 2 * sum(separator in line for line in lines) >= len(lines):
            return separator

    def share_of_numbers(separator: str) -> float:
        rows = [row.filled[:50] for line in lines for row in _rows(line, separator)]
        cells = [cell for row in rows if len(row) > 1 for cell in row]
        return sum(" " not in cell and _is_number(cell) for cell in cells) / (len(cells) or 1)

    by_commas = 2 * sum("," in line for line in lines) >= len(lines)
    return max(", ", key=share_of_numbers) if by_commas else " "


def _rows(text: str, separator: str) -> Iterator[Row]:
    if separator == " ":
        text = re.sub(r"[^\S\n]", " ", text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for record in reader:
            cells = [" ".join(cell.split()) for cell in record]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield Row(line, cells)
            if reader.line_num > line and "".join(record).count("\n") > 3:
                raise csv.Error
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"Line {line} has a cell that does not end. Look for an unclosed quotation mark."
        ) from None


@lru_cache(maxsize=4096)
def _is_number(cell: str) -> bool:
    return any(read_number(cell, mark) is not None for mark in MARKS)


def _is_value(cell: str) -> bool:
    return _is_number(cell) or is_gap(cell)

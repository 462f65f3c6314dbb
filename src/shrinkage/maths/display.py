"""How results print, in a terminal and in a notebook."""

import html
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Context
from fractions import Fraction

import numpy as np

from shrinkage.maths.families import GAUSSIAN, Family
from shrinkage.maths.linalg import Array, Number
from shrinkage.maths.problem import Names

Progress = Callable[[float], None]
"""A function that is told the share of the work done."""

_MOST_ROWS = 20
_PATIENCE = 2.0


def read_only(values: Array) -> Array:
    """The same array, which can no longer be changed."""
    values.flags.writeable = False
    return values


class Result:
    """A frozen result that prints as a few sentences and a table."""

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                read_only(value)

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        self.__post_init__()

    def _summary(self) -> tuple[list[str], list[list[str]]]:
        """The sentences, and the table's rows with the header first."""
        raise NotImplementedError

    def _abridged(self) -> tuple[list[str], list[list[str]]]:
        lines, rows = self._summary()
        if (hidden := len(rows) - 1 - _MOST_ROWS) > 1:
            rows = [*rows[: _MOST_ROWS + 1], [f"({hidden} more)"] + [""] * (len(rows[0]) - 1)]
        return lines, rows

    def __repr__(self) -> str:
        lines, rows = self._abridged()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for first, *rest in rows:
            cells = [first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]
            lines.append("  ".join(cells).rstrip())
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        lines, rows = self._abridged()
        table = ""
        for position, row in enumerate(rows):
            tag = "td" if position else "th"
            table += f"<tr>{''.join(f'<{tag}>{html.escape(cell)}</{tag}>' for cell in row)}</tr>"
        return f"<p>{'<br>'.join(map(html.escape, lines))}</p><table>{table}</table>"


def show(value: Number, short: int = 10**9) -> str:
    """A fraction whose terms are below `short` as it is, and any other number to six digits.

    >>> show(Fraction(1, 3 * 10**9)), show(Fraction(1, 10**12)), show(Fraction(-(10**400), 7))
    ('~3.33333e-10', '1e-12', '~-1.42857e+399')
    """
    if not isinstance(value, Fraction):
        return f"{value + 0:.6g}"
    if max(abs(value.numerator), value.denominator) < short:
        return str(value)
    rounded = Context(prec=6).divide(value.numerator, value.denominator)
    text = f"{float(rounded):.6g}" if abs(rounded.adjusted()) < 300 else f"{rounded.normalize():e}"
    return text if rounded == value else f"~{text}"


def label(names: Names, column: int) -> str:
    """A column's name, or x1, x2, … where the table has none."""
    return names[column] if names else f"x{column + 1}"


def listing(items: Sequence[str], separator: str = ", ", most: int = 6) -> str:
    """The first few items, and how many more there are."""
    more = f" and {len(items) - most} more" if len(items) > most else ""
    return separator.join(items[:most]) + more if items else "none"


def method(alpha: Number) -> str:
    """The penalty's name."""
    return "Ridge" if alpha == 0 else "Lasso" if alpha == 1 else "Elastic net"


def model_name(alpha: Number, family: Family) -> str:
    """The penalty's name, with the family unless Gaussian and with α unless the name gives it."""
    details = [] if family == GAUSSIAN else [str(family)]
    if 0 < alpha < 1:
        details.append(f"alpha = {show(alpha)}")
    return f"{method(alpha)} ({', '.join(details)})" if details else method(alpha)


def silent(share: float) -> None:
    """Report no progress."""


@contextmanager
def progress(task: str) -> Iterator[Progress]:
    """A function that takes the share done, and draws a bar on long work in a terminal."""
    started, drawn = time.monotonic(), 0

    def report(share: float) -> None:
        nonlocal drawn
        if time.monotonic() - started > _PATIENCE and sys.stderr.isatty():
            drawn = sys.stderr.write(f"\r{task} [{'#' * int(20 * share):<20}] {share:4.0%}")
            sys.stderr.flush()

    try:
        yield report
    finally:
        if drawn:
            sys.stderr.write(f"\r{' ' * drawn}\r")

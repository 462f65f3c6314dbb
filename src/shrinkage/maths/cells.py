"""Turn lists, arrays and data frames into numbers, and name any cell that is not one."""

import math
import re
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import Any, Literal, overload

import numpy as np

from shrinkage.maths.linalg import Array, Number
from shrinkage.maths.problem import Names

_FRACTION = re.compile(r"\s*([-+]?)\s*(?:(\d+)\s+)?(0|[1-9]\d*)\s*/\s*([1-9]\d*)\s*")
_DATE = re.compile(r"(19|20)\d\d/(\d\d|(19|20)\d\d)|\d\d/(19|20)\d\d")


@overload
def number(value: object, name: str, *, exact: Literal[False] = False) -> float: ...
@overload
def number(value: object, name: str, *, exact: Literal[True]) -> Fraction: ...
@overload
def number(value: object, name: str, *, exact: bool) -> Number: ...
def number(value: object, name: str, *, exact: bool = False) -> Number:
    """One finite number. Exactly, `"2/3"` and `"1 1/2"` are fractions and 0.1 is 1/10."""
    if not exact and isinstance(value, float) and math.isfinite(value):
        return float(value) + 0  # adding 0 clears -0.0
    try:
        rational = _rational(value)
        return rational if exact else float(rational)
    except (ValueError, ArithmeticError):
        raise ValueError(f"{name} {_complaint(value)}") from None


def is_missing(value: object) -> bool:
    """Whether a cell is one of the ways that Python, NumPy and pandas mark a gap."""
    return str(value).strip().lower() in {"", "none", "nan", "na", "<na>", "nat", "--"}


def as_array(values: Any, name: str, *, exact: bool) -> Array:
    """The cells as they stand, in an array. A gap becomes None or NaN."""
    if hasattr(values, "toarray"):
        values = values.toarray()
    if hasattr(values, "to_numpy"):
        cells = _from_frame(values, name, exact)
    else:
        cells = _from_lists(values, name, exact)
    if cells.ndim == 0:
        raise ValueError(f"{name} must be a list, array or data frame, not {type(values).__name__}")
    if cells.size == 0:
        raise ValueError(f"{name} is empty")
    return cells


def as_numbers(cells: Array, name: str, names: Names, *, exact: bool) -> Array:
    """Convert every cell, and name the first that is not a finite number."""
    kind = cells.dtype.kind
    try:
        if exact and kind in "biuf":
            distinct, where = np.unique(cells, return_inverse=True)
            return np.array([_rational(cell) for cell in distinct])[where].reshape(cells.shape)
        if not exact and kind in "biufO":
            floats = cells.astype(float, copy=False)
            if np.isfinite(floats).all():
                return floats
    except (TypeError, ValueError, ArithmeticError):
        pass  # a fraction written as text, or a cell to report
    result = np.empty(cells.shape, dtype=object if exact else float)
    places = np.argwhere(~np.isfinite(cells)) if kind == "f" else np.ndindex(cells.shape)
    for place in map(tuple, places):
        where_in = f"{name}, row {place[0]}"
        if len(place) == 2:
            where_in += f", column {names[place[1]]!r}" if names else f", column {place[1]}"
        where_in += " (counting from 0)"
        if isinstance(cell := cells[place], str) and _DATE.fullmatch(cell.strip()):
            raise ValueError(
                f"{where_in} is {cell!r}, which looks like a date. Code it as dummy variables or "
                "as a year, or write a fraction as a Fraction"
            )
        result[place] = number(cell, where_in, exact=exact)
    return result


def _from_lists(values: Any, name: str, exact: bool) -> Array:
    if _has_mask(values) and values.mask.any():
        values = values.tolist()
    elif isinstance(values, (list, tuple)) and any(map(_has_mask, values)):
        values = [row.tolist() if _has_mask(row) else row for row in values]
    try:
        cells = np.asarray(values)
    except ValueError:
        lengths = [np.size(row) for row in values]
        odd = next((row for row, size in enumerate(lengths) if size != lengths[0]), 0)
        raise ValueError(
            f"{name} has rows of unequal length: row 0 has {lengths[0]} values "
            f"and row {odd} has {lengths[odd]}"
        ) from None
    # NumPy turns mixed cells into text, and rounds long integers that stand beside floats.
    rounded = exact and cells.dtype.kind == "f" and (abs(cells) >= 2**53).any()
    return np.asarray(values, dtype=object) if rounded or cells.dtype.kind in "US" else cells


def _has_mask(values: Any) -> bool:
    return isinstance(values, np.ndarray) and hasattr(values, "mask")


def _from_frame(values: Any, name: str, exact: bool) -> Array:
    """A pandas or Polars table or column. Its text and categories are labels, never numbers."""
    if not hasattr(values, "columns"):
        return _numeric_column(values, name)
    pandas = hasattr(values, "iloc")
    if not exact and pandas and all(dtype.kind in "biuf" for dtype in set(values.dtypes.array)):
        return np.asarray(values.to_numpy(dtype=float))
    if not exact and not pandas and all(dtype.is_numeric() for dtype in set(values.dtypes)):
        return np.asarray(values)
    cells = np.empty(values.shape, dtype=object, order="F")
    columns = (column for _, column in values.items()) if pandas else values.iter_columns()
    for j, column in enumerate(columns):
        own = _numeric_column(column, f"{name}, column {str(column.name)!r},")
        cells[:, j] = list(own) if own.dtype == np.float32 else own  # as printed, not widened
    return cells


def _numeric_column(column: Any, name: str) -> Array:
    cells = np.asarray(column)
    if cells.dtype.kind in "mM":
        raise ValueError(f"{name} holds dates or times. Convert them to a number, such as years")
    texts = (str(cell) for cell in cells if isinstance(cell, str))
    text = next(texts, None) if cells.dtype.kind in "OU" else None
    if text is None and str(column.dtype) != "category":
        return cells
    holds = "categories" if text is None else f"text such as {text!r}"
    advice = "Convert it to a numeric type"
    if name.startswith(("X", "y")):
        coding = "dummy variables, as pd.get_dummies does" if name.startswith("X") else "0 and 1"
        advice = f"Code labels as {coding}, or convert numbers to a numeric type"
    raise ValueError(f"{name} holds {holds}. {advice}")


def _rational(value: object) -> Fraction:
    if isinstance(value, Fraction):
        return value
    if isinstance(value, np.timedelta64):
        raise ValueError(value)
    if isinstance(value, (np.integer, np.bool_)):
        return Fraction(int(value))
    if isinstance(value, Rational):
        return Fraction(value)
    if not isinstance(value, (str, Real, Decimal)):
        raise ValueError(value)
    text = str(value).replace("−", "-")
    if parts := _FRACTION.fullmatch(text):
        sign, whole, above, below = parts.groups()
        if whole and not 0 < int(above) < int(below):
            raise ValueError(value)
        return Fraction(f"{sign}{int(whole or 0) * int(below) + int(above)}/{below}")
    if not math.isfinite(rough := float(text)):
        raise ValueError(value)
    if rough == 0 and Decimal(text) != 0:  # too small for a float, and perhaps slow to expand
        raise ValueError(value)
    return Fraction(*Decimal(text).as_integer_ratio()) if rough else Fraction(0)


def _complaint(value: object) -> str:
    if is_missing(value):
        return "is missing"
    if str(value).strip(" +-").lower() in {"inf", "infinity"}:
        return "is infinite"
    if re.fullmatch(r"[-+]?[\d.]+e[-+]?\d+", str(value).strip().lower()):
        return f"is beyond the range of floats: {value!r}"
    return f"is not a number: {value!r}"

"""Read arguments as analysts bring them, and say what is wrong with those we cannot use."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from shrinkage.maths.cells import as_array, as_numbers
from shrinkage.maths.cells import number as number
from shrinkage.maths.display import label, show
from shrinkage.maths.families import GAUSSIAN, Family, family_of
from shrinkage.maths.linalg import Array, Mask, Number, ones, zeros
from shrinkage.maths.problem import Names, Problem

EXACT_CELLS = 100_000
EXACT_SIDE = 64
"""Exact mode takes at most EXACT_CELLS cells, with the table's shorter side at most EXACT_SIDE."""
_MOST_OFFSET = 300


def problem(
    X: Any,
    y: Any,
    alpha: Any,
    intercept: bool,
    standardize: bool,
    family: str | Family = GAUSSIAN,
    weights: Any = None,
    offset: Any = None,
    penalty_factor: Any = None,
    *,
    exact: bool = False,
) -> Problem:
    """The arguments that `fit`, `path` and `cross_validate` share."""
    alpha, chosen = mixing(alpha, exact=exact), family_of(family)
    if exact and chosen != GAUSSIAN:
        raise ValueError(f"exact=True is for the Gaussian family only, not {chosen}")
    require_same_order(X=X, y=y, weights=weights, offset=offset)
    X, names = matrix(X, exact=exact)
    n, p = X.shape
    if n != p and hasattr(y, "__len__") and len(y) == p:
        hint = "X needs one row per observation, so transpose it"
        raise ValueError(f"X has {n} rows but y has {p} values; {hint}")
    y, weights = response(y, weights, chosen, n, "X", exact=exact)
    shift = zeros(n, y) if offset is None else per_row(offset, "offset", n, exact=exact)
    _require_link_scale(shift, chosen)

    factors = ones(p, y)
    if penalty_factor is not None:
        if isinstance(penalty_factor, Mapping):
            penalty_factor = dict.fromkeys(distinct_names(names, p), 1) | dict(penalty_factor)
        factors = per_column(penalty_factor, "penalty_factor", p, names, exact=exact)
    if len(negative := np.flatnonzero(factors < 0)):
        column, value = label(names, negative[0]), show(factors[negative[0]])
        raise ValueError(f"penalty_factor for {column!r} is {value}, but it must be 0 or more")
    return Problem(
        X=X,
        y=y,
        weights=weights,
        offset=shift,
        has_offset=offset is not None,
        family=chosen,
        alpha=alpha,
        factors=factors,
        intercept=bool(intercept),
        standardize=bool(standardize),
        names=names,
    )


def response(
    y: Any, weights: Any, family: Family, n: int, table: str, *, exact: bool
) -> tuple[Array, Array]:
    """The response and the weights of a table's n rows."""
    y = per_row(y, "y", n, table=table, exact=exact)
    if weights is None:
        weights = ones(n, y)
    else:
        weights = per_row(weights, "weights", n, table=table, exact=exact)
    _require(weights >= 0, weights, "weights", "a weight must be 0 or more")
    if not weights.any():
        raise ValueError("weights are all 0")
    rule = f"a {family} response must be {family.support}"
    _require(family.supports(y) | (weights == 0), y, "y", rule)
    return y, weights


def strength(value: object, name: str = "lam", *, exact: bool = False) -> Number:
    """A regularization parameter, which cannot be negative."""
    result = number(value, name, exact=exact)
    if result < 0:
        raise ValueError(f"{name} must be 0 or more, not {value}")
    return result


def grid(values: Any) -> Array:
    """A caller's own values of λ."""
    return np.array([strength(lam, "lams") for lam in vector(values, "lams").tolist()])


def mixing(value: object, name: str = "alpha", *, exact: bool = False) -> Number:
    """The mixing parameter α."""
    result = number(value, name, exact=exact)
    if not 0 <= result <= 1:
        raise ValueError(f"{name} must be between 0 (ridge) and 1 (lasso), not {value}")
    return result


def suits_exact(shape: tuple[int, ...]) -> bool:
    """Whether a table of this shape is within exact mode's limits."""
    return shape[0] * shape[1] <= EXACT_CELLS and min(shape) <= EXACT_SIDE


def matrix(values: Any, name: str = "X", *, exact: bool = False) -> tuple[Array, Names]:
    """A table with one row per observation, and its column names. A flat list is one column."""
    names = _column_names(values)
    cells = as_array(values, name, exact=exact)
    if cells.ndim == 1:
        cells = cells[:, None]
    if cells.ndim != 2:
        raise ValueError(f"{name} must have rows and columns, but its shape is {cells.shape}")
    if exact and not suits_exact(cells.shape):
        raise ValueError(
            f"{name} is {len(cells)} by {cells.shape[1]}, too large for exact=True, which takes "
            f"up to {EXACT_CELLS:,} cells with at most {EXACT_SIDE} rows or at most "
            f"{EXACT_SIDE} columns; use exact=False"
        )
    return as_numbers(cells, name, names, exact=exact), names


def vector(values: Any, name: str, *, exact: bool = False) -> Array:
    """A list of numbers, which may come as a table of one column."""
    cells = as_array(values, name, exact=exact)
    if cells.shape[1:] == (1,):
        cells = cells[:, 0]
    if cells.ndim != 1:
        raise ValueError(f"{name} must be one list of numbers, but its shape is {cells.shape}")
    return as_numbers(cells, name, None, exact=exact).copy()


def per_row(values: Any, name: str, n: int, *, table: str = "X", exact: bool = False) -> Array:
    """One number for each of a table's n rows."""
    numbers = vector(values, name, exact=exact)
    if len(numbers) != n:
        raise ValueError(f"{table} has {n} rows but {name} has {len(numbers)} values")
    return numbers


def per_column(values: Any, name: str, p: int, names: Names, *, exact: bool = False) -> Array:
    """One number for each column. A dict or a labeled Series is matched by name."""
    if isinstance(values, Mapping) or (names and _has_labels(values, names)):
        wanted = distinct_names(names, p)
        given = {str(key): value for key, value in values.items()}
        if unknown := sorted(given.keys() - set(wanted)):
            raise ValueError(f"{name} has a value for {unknown[0]!r}, which is not a column of X")
        values = _pick(given, wanted, f"{name} has no value for")
    numbers = vector(values, name, exact=exact)
    if len(numbers) != p:
        raise ValueError(f"{name} has {len(numbers)} values but X has {p} columns")
    return numbers


def distinct_names(names: Names, p: int) -> list[str]:
    """Each column's name, with a repeated one numbered as pandas does: age, age.1."""
    taken: dict[str, None] = {}
    for j in range(p):
        name, repeat = label(names, j), 0
        while name in taken:
            repeat += 1
            name = f"{label(names, j)}.{repeat}"
        taken[name] = None
    return list(taken)


def new_rows(problem: Problem, values: Any, offset: Any) -> tuple[Array, Array]:
    """Rows to predict and their offsets. Labeled columns are matched to the fitted ones by name."""
    names, exact, p = problem.names, problem.exact, len(problem.factors)
    if problem.has_offset != (offset is not None):
        raise ValueError(
            "this model was fitted with an offset, so new rows need one too: offset=..."
            if problem.has_offset
            else "this model was fitted without an offset, so new rows cannot have one"
        )
    require_same_order(X_new=values, offset=offset)
    if names and (given := _column_names(values)) and given != names:
        by_name = dict(zip(given, values.columns, strict=True))
        values = values[_pick(by_name, names, "X_new has no column")]
    elif isinstance(values, Mapping) or (
        names and not given and _has_labels(values, names) and (p > 1 or names[0] in values)
    ):
        row = {str(key): value for key, value in values.items()}
        values = [_pick(row, names or distinct_names(names, p), "X_new has no column")]
    cells = as_array(values, "X_new", exact=exact)
    if cells.ndim == 1:
        cells = cells[:, None] if p == 1 else cells[None, :]
    if cells.shape[1:] != (p,):
        raise ValueError(f"X_new must have {p} columns, but its shape is {cells.shape}")
    rows = as_numbers(cells, "X_new", names, exact=exact)
    shift = zeros(len(rows), rows)
    if np.ndim(offset) > 0:
        shift = per_row(offset, "offset", len(rows), table="X_new", exact=exact)
    elif offset is not None:
        shift[:] = number(offset, "offset", exact=exact)
    _require_link_scale(shift, problem.family)
    return rows, shift


def require_same_order(**arguments: Any) -> None:
    """Refuse pandas arguments that hold the same row labels in different orders."""
    labeled = [(name, value.index) for name, value in arguments.items() if hasattr(value, "iloc")]
    for name, index in labeled[1:]:
        first, wanted = labeled[0]
        if len(index) == len(wanted) and not index.equals(wanted) and set(index) == set(wanted):
            raise ValueError(
                f"{first} and {name} have the same row labels in different orders. To pair rows "
                f"by label, pass {name}.loc[{first}.index]; by position, {name}.to_numpy()"
            )


def _column_names(values: Any) -> Names:
    if not hasattr(values, "columns"):
        return None
    columns = values.columns
    return tuple(map(str, columns.tolist() if hasattr(columns, "tolist") else columns))


def _has_labels(values: Any, names: tuple[str, ...]) -> bool:
    """Whether this is a pandas Series whose index should be matched with the names."""
    if not hasattr(values, "iloc") or values.ndim != 1:
        return False
    labels = tuple(map(str, values.index))
    return labels != names and (set(labels) == set(names) or values.index.dtype.kind == "O")


def _pick(given: Mapping[str, Any], names: Any, complaint: str) -> list[Any]:
    if missing := [name for name in names if name not in given]:
        raise ValueError(f"{complaint} {missing[0]!r}")
    return [given[name] for name in names]


def _require_link_scale(offset: Array, family: Family) -> None:
    if family != GAUSSIAN:
        rule = "an offset is on the scale of the link, such as log(exposure)"
        _require(abs(offset) <= _MOST_OFFSET, offset, "offset", rule)


def _require(holds: Mask, values: Array, name: str, rule: str) -> None:
    if not holds.all():
        row = int(np.argmin(holds))
        raise ValueError(f"{name}, row {row} (counting from 0) is {show(values[row])}, but {rule}")

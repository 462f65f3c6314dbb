"""Linear algebra that takes float arrays and arrays of `Fraction`s alike."""

import functools
import itertools
import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
"""Floats, or `Fraction`s in exact mode. One computation never mixes the two."""
Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Number = float | Fraction

_CHUNK_CELLS = 2**15
"""Working arrays of about this size stay in cache, and are quick to allocate."""
_LONGEST_SUM = 2048
"""Sums over more rows go block by block, since on sorted data one long sum gathers error."""
_MOST_EXACT_WORK = 2e12
"""Multiplications times squared digits, in one elimination. It is about ten seconds."""
_CLEAR, _MOST_SCREENED = 1e-6, 500
"""With up to 500 columns, an eigenvalue of this share of the largest is far above rounding."""
_divide = np.frompyfunc(Fraction, 2, 1)


class Dependence(NamedTuple):
    """`columns[:, others]` equals `columns[:, basis] @ weights`, and the basis is independent."""

    basis: Indices
    others: Indices
    weights: Array


def is_exact(values: Array) -> bool:
    """Whether the array holds rationals."""
    return values.dtype.kind == "O"


def zeros(shape: int | tuple[int, ...], like: Array) -> Array:
    """Zeros in the arithmetic of `like`."""
    return np.full(shape, Fraction(0)) if is_exact(like) else np.zeros(shape)


def ones(length: int, like: Array) -> Array:
    """Ones in the arithmetic of `like`."""
    return np.full(length, Fraction(1)) if is_exact(like) else np.ones(length)


def identity(size: int, like: Array) -> Array:
    """The identity matrix in the arithmetic of `like`."""
    matrix = zeros((size, size), like)
    matrix.flat[:: size + 1] += 1
    return matrix


def chunks(length: int, width: int, least: int = 512) -> list[slice]:
    """Slices that cover `length` rows, few enough for arrays of this width to stay small."""
    if 0 < length <= least:
        return [slice(0, length)]
    step = max(min(_CHUNK_CELLS // max(width, 1), _LONGEST_SUM), least)
    return [slice(top, top + step) for top in range(0, length, step)]


def tiles(n: int, p: int) -> Iterator[tuple[slice, slice]]:
    """Small blocks of rows and columns that cover an n × p array, in either layout."""
    height = min(n, max(_CHUNK_CELLS // p, 1024))
    return itertools.product(chunks(n, p, height), chunks(p, height, 1))


def worth_taking(needed: Mask) -> Indices | slice:
    """The needed columns if they are few. Otherwise a product with all of them is quicker."""
    positions = needed.nonzero()[0]
    return positions if 8 * len(positions) < len(needed) else slice(None)


def probe(length: int) -> Floats:
    """A fixed vector with no pattern that data could share, for hashing rows or columns."""
    return np.sin(np.arange(1.0, length + 1) ** 2)


def integers(values: Array) -> tuple[Array, int]:
    """Rationals as integers over their least common denominator."""
    values = values.astype(object, copy=False)
    flat = values.ravel().tolist()
    if set(map(type, flat)) <= {int}:
        return values, 1
    denominator = math.lcm(*{value.denominator for value in flat})
    numerators = [value.numerator * (denominator // value.denominator) for value in flat]
    return np.array(numerators, dtype=object).reshape(values.shape), denominator


def product(left: Array, right: Array) -> Array:
    """`left @ right`. Rationals are multiplied as integers and reduced once."""
    if not is_exact(left):
        return left @ right
    (left, below_left), (right, below_right) = integers(left), integers(right)
    result: Array = _divide(left @ right, below_left * below_right)
    return result


def gram(X: Array, weights: Array) -> Array:
    """Xᵀ diag(weights) X, for weights that are not negative."""
    if is_exact(X):
        scaled, denominator = integers(weights)
        cells, below = integers(X)
        return np.asarray(_divide((cells.T * scaled) @ cells, denominator * below**2))
    if weights.min() == weights.max():
        return np.asarray(X.T @ X * weights[0])
    parts = (
        X[rows] * np.sqrt(weights[rows, None]) for rows in chunks(len(X), X.shape[1], least=1024)
    )
    total: Array = functools.reduce(np.add, (part.T @ part for part in parts))
    return total


def gram_root(X: Floats, weights: Floats) -> Floats:
    """R with RᵀR = `gram(X, weights)` and no more rows than columns, found without squaring X."""
    n, p = X.shape
    if n <= p:
        return X * np.sqrt(weights[:, None])
    # Factor each block of rows, then the stacked factors. One long chain would gather more error.
    blocks = (X[rows] * np.sqrt(weights[rows, None]) for rows in chunks(n, p, least=8 * p + 512))
    stacked = np.vstack([np.asarray(np.linalg.qr(block, mode="r")) for block in blocks])
    return gram_root(stacked, np.ones(len(stacked)))


def clearly_independent(X: Floats, weights: Floats, size: Floats) -> bool:
    """Whether columns of this `size` are so far from dependent that their Gram matrix shows it.

    That is the usual case, and it spares a slower and more careful test.
    """
    if X.shape[1] > min(len(X), _MOST_SCREENED) or not (size.all() and weights.any()):
        return False
    values = np.linalg.eigvalsh(gram(X, weights) / size / size[:, None])
    return bool(values[0] > _CLEAR * max(values[-1], 1))


def graded_qr(matrix: Floats) -> tuple[Floats, Floats]:
    """A thin QR factorization that stays accurate when rows differ widely in length."""
    order = np.argsort(-np.einsum("ij,ij->i", matrix, matrix))
    axes, triangle = np.linalg.qr(matrix[order])
    return axes[np.argsort(order)], triangle


def solve(matrix: Array, right: Array) -> Array:
    """Solve a square system, or raise `LinAlgError` if it is singular."""
    if not is_exact(matrix):
        return np.linalg.solve(matrix, right)
    (matrix, below_matrix), (right, below_right) = integers(matrix), integers(right)
    basis, _, weights = _bareiss(np.column_stack([matrix, right]))
    if basis.tolist() != list(range(len(matrix))):
        raise np.linalg.LinAlgError("Singular matrix")
    return _divide(weights.reshape(right.shape) * below_matrix, below_right)  # type: ignore[no-any-return]


def exact_dependence(columns: Array) -> Dependence:
    """The first independent columns of a rational matrix, and how they give the others."""
    cells = integers(columns)[0]
    return _bareiss(cells.T @ cells if len(cells) > 8 * cells.shape[1] else cells)


def dependence(columns: Array, noise: Floats) -> Dependence:
    """Independent columns, and how they give each other column to within its `noise`.

    `noise` is a share of each column's length. Floats go by Gram-Schmidt with pivoting, which
    takes next the column that stands furthest outside the span, in units of its noise.
    """
    if is_exact(columns):
        return exact_dependence(columns)
    lengths = np.linalg.norm(columns, axis=0)
    unit = np.where(lengths > 0, lengths * noise, 1)
    rest = columns / unit
    most = min(rest.shape)
    axes, coordinates = np.empty((most, len(rest))), np.zeros((most, len(unit)))
    chosen: list[int] = []
    while len(chosen) < most:
        squares = np.einsum("ij,ij->j", rest, rest)
        squares[chosen] = 0
        if squares.max() <= 1:
            break
        # Lengths are downdated until half their digits are gone, then measured afresh.
        first, floor = len(chosen), max(1, 1e-8 * squares.max())
        while len(chosen) < most and squares[column := int(squares.argmax())] > floor:
            known, axis = axes[: len(chosen)], rest[:, column].copy()
            for _ in range(2):  # the second pass removes the first one's rounding
                axis -= (known @ axis) @ known
            axes[len(chosen)] = axis / np.linalg.norm(axis)
            coordinates[len(chosen)] = axes[len(chosen)] @ rest
            squares -= coordinates[len(chosen)] ** 2
            chosen.append(column)
        rest -= axes[first : len(chosen)].T @ coordinates[first : len(chosen)]
    basis, others = np.array(chosen, dtype=np.intp), np.delete(np.arange(len(unit)), chosen)
    inverse = np.linalg.inv(np.triu(coordinates[: len(basis), basis]))
    weights = inverse @ coordinates[: len(basis), others]
    # A weight is noise if the other basis columns could stand in for it.
    weights[abs(weights) <= np.linalg.norm(inverse, axis=1)[:, None]] = 0
    return Dependence(basis, others, weights * unit[others] / unit[basis, None])


def _bareiss(matrix: Array) -> Dependence:
    """`exact_dependence` for integers, by Bareiss's elimination, whose divisions are exact."""
    rows, side = matrix.copy(), min(matrix.shape)
    digits = 0.3 * side * max(int(cell).bit_length() for cell in [0, *matrix.flat])
    if side * matrix.size * digits**2 > _MOST_EXACT_WORK:
        raise ValueError(
            "X has too many digits for exact=True to solve in good time at this size; "
            "round it or use exact=False"
        )
    basis: list[int] = []
    determinant = 1
    for column in range(rows.shape[1]):
        top = len(basis)
        candidates = top + np.flatnonzero(rows[top:, column])
        if not len(candidates):
            continue
        if candidates[0] != top:
            rows[[top, candidates[0]]] = rows[[candidates[0], top]]
        pivot, below = rows[top, column:], rows[top + 1 :, column:]
        below[:] = (below * pivot[0] - below[:, :1] * pivot) // determinant
        determinant = pivot[0]
        basis.append(column)
    others = np.delete(np.arange(rows.shape[1]), basis)
    upper, weights = rows[: len(basis), basis], rows[: len(basis), others] * determinant
    for row in reversed(range(len(basis))):
        later = upper[row, row + 1 :] @ weights[row + 1 :]
        weights[row] = (weights[row] - later) // upper[row, row]
    return Dependence(np.array(basis, dtype=np.intp), others, _divide(weights, determinant))

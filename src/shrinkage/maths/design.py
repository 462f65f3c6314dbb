"""The solver's copy of a problem: centered, scaled if asked, and without rows of no weight."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from shrinkage.maths import linalg, tolerances
from shrinkage.maths.families import GAUSSIAN, NonGaussian
from shrinkage.maths.linalg import (
    Array,
    Dependence,
    Floats,
    Indices,
    Number,
    chunks,
    product,
    tiles,
)
from shrinkage.maths.loss import Loss
from shrinkage.maths.merging import Rows, merge_equal_rows
from shrinkage.maths.penalty import Penalty
from shrinkage.maths.problem import Names, NoFiniteFitError, Problem

EXACT_DIGITS = 60
"""Exact mode takes cells of this many digits, once they share a denominator."""


@dataclass(frozen=True, eq=False)
class Design:
    """The columns are (X - centers) / scale, and in exact mode they are integers.

    Centering removes a Gaussian intercept. For other families, a last column of ones carries it.
    """

    loss: Loss
    penalty: Penalty
    centers: Array
    scale: Array
    level: Number
    """The intercept of the centered columns when every coefficient is zero."""
    noise: Floats
    """The error that storing each column in floats may have left in it."""
    names: Names
    _last: dict[bytes, Dependence] = field(default_factory=dict, init=False)

    def original_units(self, coefs: Array) -> tuple[Array, Array]:
        """The intercepts (L,) and the coefficients (L, p) on the caller's scale. Reuses `coefs`."""
        original, intercepts = coefs[:, : len(self.scale)], coefs[:, len(self.scale) :].sum(axis=1)
        original /= self.scale
        return intercepts + self.level - product(original, self.centers), original

    @cached_property
    def root(self) -> Array:
        """R with RᵀR = XᵀWX and at most p rows. In exact mode, X itself."""
        loss = self.loss
        return loss.X if loss.exact else linalg.gram_root(loss.X, loss.weights)

    def dependence(self, columns: Indices) -> Dependence:
        """How these columns depend on one another, to within their noise. Repeats are cached."""
        if (key := columns.tobytes()) not in self._last:
            size = self.loss.size[columns]
            noise = tolerances.DEPENDENT * self.noise[columns] / np.where(size > 0, size, 1)
            noise += tolerances.EPS * len(self.loss.y) ** 0.5  # from the sums behind `root`
            self._last.clear()
            self._last[key] = linalg.dependence(self.root[:, columns], noise)
        return self._last[key]

    def at_face_value(self) -> "Design":
        """The same design, in which columns are copies or dependent only to the last digit."""
        return replace(self, noise=tolerances.EPS / 4 * self.loss.size)


def prepare(problem: Problem) -> Design:
    """Center and scale a copy of the data."""
    counted, family, p = problem.counted, problem.family, problem.X.shape[1]
    y, shares, offset = problem.y[counted], problem.shares[counted], problem.offset[counted]
    if problem.intercept and isinstance(family, NonGaussian):
        escape = family.escape(y)
        if (escape == 1).all() or (escape == -1).all():
            raise NoFiniteFitError(
                f"no finite fit exists: y is {y[0]:g} in every row, so the intercept is infinite"
            )
    level = family.best_intercept(y, offset, shares) if problem.intercept else 0 * y[0]
    if isinstance(family, NonGaussian):
        rows = merge_equal_rows(problem, Rows(counted, shares, y, shares, offset + level))
        curvature, width = family.score_scale(y, shares) + 1e-100, p + problem.intercept
        spread = curvature * (1 + abs(float(level)) + float(shares @ abs(offset)))
    elif problem.exact:
        return _prepare_exactly(problem, y - offset - level, shares, level)
    else:
        rows = Rows(counted, shares, y - offset - level, shares, 0 * offset)
        curvature, width, spread = 1.0, p, float(np.sqrt(shares @ rows.y**2))

    X, size = np.empty((len(rows.y), width), order="F"), np.ones(width)
    X[:, p:] = 1
    centers, scale, size[:p] = _center_and_scale(problem, rows.positions, rows.shares, X[:, :p])
    l1, l2, means = np.zeros((3, width))
    l1[:p], l2[:p], means[:p] = problem.penalty.l1, problem.penalty.l2, centers / scale
    loss = Loss(X, rows.y, rows.weights, rows.offset, family, size, curvature, spread)
    noise = tolerances.cell_noise(means, size)
    return Design(loss, Penalty(l1, l2), centers, scale, level, noise, problem.names)


@np.errstate(over="ignore", invalid="ignore")
def _center_and_scale(
    problem: Problem, rows: Indices, weights: Floats, out: Floats
) -> tuple[Floats, Floats, Floats]:
    """Write the design's columns into `out`, and return their centers, scales and sizes."""
    X, first, variance = problem.X, problem.X[rows[0]], np.zeros(out.shape[1])
    for part, columns in tiles(*out.shape):  # less its first cell, a constant column is 0
        cells = X[part if len(rows) == len(X) else rows[part], columns]
        np.subtract(cells.T, first[columns, None], out=out.T[columns, part])
    shift = weights @ out
    for part, columns in tiles(*out.shape):
        out[part, columns] -= shift[columns]
        variance[columns] += weights[part] @ np.square(out[part, columns])
    means, sd = first + shift, np.sqrt(variance)
    magnitude = np.hypot(means, sd)
    _check_range(problem, magnitude)
    constant = tolerances.is_constant(means, sd)
    if problem.intercept:
        out[:, constant] = 0
        size = np.where(constant, 0, sd)
    else:
        for part in chunks(*out.shape):
            out[part] = X[rows[part]]
        means, size = 0 * means, magnitude
    if not problem.standardize:
        return means, np.ones(len(size)), size
    scale = np.where(constant, np.where(size > 0, size, 1), sd)
    out /= scale
    return means, scale, size / scale


def _check_range(problem: Problem, magnitude: Floats) -> None:
    """Refuse values whose squares would overflow or vanish."""
    advice = "is outside 1e-60 to 1e60 in size; change its units"
    odd = np.flatnonzero(~((magnitude > 1e-60) & (magnitude < 1e60)))
    if len(odd) and len(odd := odd[problem.X[np.ix_(problem.counted, odd)].any(axis=0)]):
        raise ValueError(f"{problem.describe_column(odd[0])} {advice}")
    largest = abs(problem.y[problem.counted]).max()
    if largest and not 1e-60 < largest < 1e60:
        raise ValueError(f"y {advice}")


def _prepare_exactly(problem: Problem, y: Array, weights: Array, level: Number) -> Design:
    """The penalized columns times one common denominator, which the penalty then makes up for."""
    cells, denominator = linalg.integers(problem.X[problem.counted])
    if max(abs(cells).max(), denominator) >= 10**EXACT_DIGITS:
        raise ValueError(
            f"X needs more than {EXACT_DIGITS} digits over a common denominator, too many for "
            "exact=True; round it or use exact=False"
        )
    counts, total = linalg.integers(weights)
    sums, denominator = counts @ cells, denominator * total
    centered = cells * total - sums
    X = centered if problem.intercept else cells * total
    centers = sums * Fraction(int(problem.intercept), denominator)
    scale = linalg.ones(len(sums), X)
    if problem.standardize:
        for j, squares in enumerate(counts @ (centered * centered)):
            sd = problem.exact_sd(Fraction(squares, total), j) or abs(X[0, j]) or denominator
            scale[j] = Fraction(sd, denominator)
        multiples, below = linalg.integers(1 / scale)
        X, denominator = X * multiples, denominator * below
    size = np.sqrt(weights.astype(float) @ X.astype(float) ** 2)
    spread = float(weights @ (y * y)) ** 0.5
    loss = Loss(X, y, weights, 0 * y, GAUSSIAN, size, 1.0, spread)
    penalty = Penalty(problem.penalty.l1 * denominator, problem.penalty.l2 * denominator**2)
    return Design(loss, penalty, centers, scale / denominator, level, 0 * size, problem.names)

"""Is this answer right? Judged from the caller's data and the returned numbers alone.

Nothing here comes from the solver or its design: the means and standard deviations are worked
out again, so that a fault in either cannot vouch for itself.

The objective is convex, so a fit is optimal exactly when the scores sum to zero (the intercept's
condition) and each column's KKT condition holds (`Penalty.gaps`). The *violation* is the largest
gap divided by its yardstick, and in floats it must not exceed `TOLERANCE`.
"""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from shrinkage.maths import tolerances
from shrinkage.maths.families import GAUSSIAN, NonGaussian
from shrinkage.maths.linalg import (
    Array,
    Floats,
    Indices,
    Mask,
    Number,
    chunks,
    is_exact,
    ones,
    product,
    tiles,
    worth_taking,
    zeros,
)
from shrinkage.maths.problem import Problem
from shrinkage.maths.tolerances import EPS, ROUNDING, TOLERANCE


class NotCertifiedError(ArithmeticError):
    """Floating point could not reach coefficients that pass the optimality conditions."""


@dataclass(frozen=True, eq=False)
class Certificate:
    """What was measured of L fits."""

    violations: Array
    """Shape (L,)."""
    optimal: Mask
    """Shape (L,)."""
    correlations: Array
    """Of the last fit, on the scale that is penalized, shape (p,)."""
    scale: Array
    """What each column is divided by before it is penalized, shape (p,)."""
    levels: Array
    """The intercepts for centered columns, shape (L,): η = offset + level + (X - centers)β."""
    _columns: "_Columns"

    def linear_predictor(self, problem: Problem, coef: Array) -> Array:
        """η of the last fit, whose coefficients these are, for every row."""
        centered = self._columns.times(problem.X, coef[None])[0]
        eta: Array = centered + self.levels[-1] + problem.offset
        return eta


@dataclass(frozen=True, eq=False)
class _Columns:
    """The columns' centers, and their sizes about those centers, in the caller's units.

    Products with X - centers are taken with X and corrected after, except for the columns `far`
    from zero, where that would lose digits.
    """

    centers: Array
    size: Array
    scale: Array
    far: Indices

    def times(self, X: Array, coefs: Array) -> Array:
        """(X - centers)β for each of L fits, shape (L, n)."""
        if is_exact(X):  # fractions are not centered
            return product(coefs, X.T)
        near, far = np.asarray((coefs != 0).any(axis=0)), self.far
        near[far] = False
        used = worth_taking(near)
        part = coefs[:, used] * near[used]
        result = product(part, X[:, used].T) - product(part, self.centers[used])[:, None]
        if len(far):
            for rows in chunks(len(X), len(far)):
                result[:, rows] += coefs[:, far] @ (X[rows, far] - self.centers[far]).T
        return result


def check(problem: Problem, lams: Array, intercepts: Array, coefs: Array) -> Certificate:
    """Measure fits with intercepts of shape (L,) and coefficients of shape (L, p)."""
    if problem.exact:
        return _check_exactly(problem, lams, intercepts, coefs)
    columns = _measure_columns(problem)
    levels = intercepts + coefs @ columns.centers
    violations = np.empty(len(lams))
    for fits in chunks(len(lams), coefs.shape[1], least=25):
        violations[fits], correlations = _violations(
            problem, columns, lams[fits], levels[fits], coefs[fits]
        )
    # An intercept that cancels large column means cannot be stored exactly. It may move toward
    # the best one by its own rounding error, and no further.
    for fit in np.flatnonzero((violations > TOLERANCE) & problem.intercept):
        rounding = 8 * EPS * (abs(intercepts[fit]) + abs(coefs[fit]) @ abs(columns.centers))
        best, one = _best_level(problem, columns, coefs[fit]), slice(fit, fit + 1)
        levels[fit] = np.clip(float(best), levels[fit] - rounding, levels[fit] + rounding)
        violations[one], again = _violations(problem, columns, lams[one], levels[one], coefs[one])
        correlations = again if fit == len(lams) - 1 else correlations
    optimal, last = violations <= TOLERANCE, correlations[-1]
    return Certificate(violations, optimal, last, columns.scale, levels, columns)


def best_intercept(problem: Problem, coef: Array) -> Array:
    """The intercept that goes best with these coefficients, shape (1,)."""
    if not problem.intercept:
        return zeros(1, coef)
    columns = _exact_columns(problem) if problem.exact else _measure_columns(problem)
    return np.array([_best_level(problem, columns, coef) - product(columns.centers, coef)])


def _best_level(problem: Problem, columns: _Columns, coef: Array) -> Number:
    rows = problem.counted
    eta = columns.times(problem.X, coef[None])[0, rows] + problem.offset[rows]
    return problem.family.best_intercept(problem.y[rows], eta, problem.shares[rows])


def _measure_columns(problem: Problem) -> _Columns:
    means = problem.shares @ problem.X
    first, second = np.zeros((2, len(means)))
    for part, columns in tiles(len(problem.counted), len(means)):
        rows = problem.counted_in(part)
        deviations = problem.X[rows, columns] - means[columns]
        first[columns] += problem.shares[rows] @ deviations
        second[columns] += problem.shares[rows] @ np.square(deviations, out=deviations)
    means, sd = means + first, np.sqrt(np.maximum(second - first**2, 0))
    constant = tolerances.is_constant(means, sd)
    size = np.where(constant, 0, sd) if problem.intercept else np.hypot(means, sd)
    scale = np.ones(len(sd))
    if problem.standardize:
        scale = np.where(constant, np.where(size > 0, size, 1), sd)
    centers = means * problem.intercept
    return _Columns(centers, size, scale, np.flatnonzero(abs(centers) > 8 * size))


def _violations(
    problem: Problem, columns: _Columns, lams: Floats, levels: Floats, coefs: Floats
) -> tuple[Floats, Floats]:
    """Each fit's violation, and its correlations."""
    correlations, mean_score, score_size = _scores(problem, columns, levels, coefs)
    correlations *= np.where(columns.size > 0, 1 / columns.scale, 0)

    # Only these columns can have a gap.
    reached = abs(correlations) > lams[:, None] * problem.penalty.l1
    live = np.flatnonzero((reached | (coefs != 0)).any(axis=0))
    penalty, scale, size = problem.penalty.on(live), columns.scale[live], columns.size[live]
    gaps = penalty.gaps(correlations[:, live], coefs[:, live] * scale, lams)

    # The yardstick is λ, but never more than the column's correlation could be, nor less than
    # floats can resolve. The noise in a column's cells counts for that column alone.
    terms = _terms(problem, levels, score_size, abs(coefs[:, live]) @ size)
    noise = 2 * tolerances.DEPENDENT * tolerances.cell_noise(columns.centers[live], size)
    rounding = (np.outer(4 * ROUNDING * terms, size) + np.outer(score_size, noise)) / scale
    rounding += 1e-290 * lams[:, None]  # a coefficient this small underflows
    lam_each = np.outer(lams, np.where(penalty.free, 1, penalty.factors))
    yardstick = np.maximum(
        np.minimum(lam_each, np.outer(terms, size / scale)), rounding / TOLERANCE
    )
    violations = (gaps / np.maximum(yardstick, 1e-300)).max(axis=1, initial=0)
    if problem.intercept:
        gap = abs(mean_score)
        if problem.family == GAUSSIAN:  # the level is stored only to its last digit
            gap -= EPS * abs(levels)
        violations = np.maximum(violations, gap / np.maximum(terms, 1e-300))
    else:
        violations[levels != 0] = np.inf
    overflowed = np.isnan(violations) | ~np.isfinite(score_size)
    return np.where(overflowed, np.inf, violations), correlations


def _scores(
    problem: Problem, columns: _Columns, levels: Floats, coefs: Floats
) -> tuple[Floats, Floats, Floats]:
    """The scores' products with the centered columns, their mean and their root mean square."""
    centers, far = columns.centers, columns.far
    mean, squares = np.zeros((2, len(levels)))
    products, far_products = np.zeros(coefs.shape), np.zeros((len(levels), len(far)))
    for part in chunks(len(problem.counted), len(levels)):
        rows = problem.counted_in(part)
        X, y, shares = problem.X[rows], problem.y[rows], problem.shares[rows]
        eta = columns.times(X, coefs)
        if problem.family == GAUSSIAN:  # y less the level first, in case y is far from zero
            scores = y - problem.offset[rows] - levels[:, None] - eta
        else:
            eta += levels[:, None]
            eta += problem.offset[rows]
            scores = problem.family.score(y, eta)
        weighted = scores * shares
        products += weighted @ X
        far_products += weighted @ (X[:, far] - centers[far])
        mean += scores @ shares
        squares += np.einsum("ij,ij->i", weighted, scores)
    products -= np.outer(mean, centers)
    products[:, far] = far_products
    return products, mean, np.sqrt(squares)


def _terms(problem: Problem, levels: Floats, score_size: Floats, contributions: Floats) -> Floats:
    """About how large the terms that make up a score are, which sets its rounding error.

    `contributions` is Σ|βⱼ|·sizeⱼ. It is capped, so that huge coefficients cannot excuse a gap.
    """
    family, shares, rows = problem.family, problem.shares, problem.counted
    if isinstance(family, NonGaussian):
        eta = np.minimum(contributions, tolerances.MOST_CANCELLATION)
        eta += 1 + abs(levels) + shares @ abs(problem.offset)
        return (score_size + family.score_scale(problem.y[rows], shares[rows])) * eta
    y = problem.y - problem.offset
    response = float(np.sqrt(shares @ (y - problem.intercept * (shares @ y)) ** 2))
    return score_size + np.minimum(contributions, tolerances.MOST_CANCELLATION * response)


def _exact_columns(problem: Problem) -> _Columns:
    """Fractions lose no digits, so they need no centering."""
    X, shares = problem.X, problem.shares
    centers, scale = zeros(X.shape[1], X), ones(X.shape[1], X)
    if problem.standardize:
        means = product(shares, X)
        for j, variance in enumerate(product(shares, X * X) - means * means):
            constant_size = 0 if problem.intercept else abs(means[j])
            scale[j] = problem.exact_sd(variance, j) or constant_size or Fraction(1)
    return _Columns(centers, scale, scale, np.empty(0, np.intp))


def _check_exactly(problem: Problem, lams: Array, intercepts: Array, coefs: Array) -> Certificate:
    columns = _exact_columns(problem)
    eta = columns.times(problem.X, coefs) + intercepts[:, None] + problem.offset
    scores = (problem.y - eta) * problem.shares
    correlations = product(scores, problem.X) / columns.scale
    worst = problem.penalty.gaps(correlations, coefs * columns.scale, lams).max(axis=1)
    worst = np.maximum(worst, abs(scores.sum(axis=1) if problem.intercept else intercepts))
    violations = worst / np.where(lams > 0, lams, 1)
    return Certificate(violations, worst == 0, correlations[-1], columns.scale, intercepts, columns)

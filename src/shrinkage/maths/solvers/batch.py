"""Solve several neighboring values of λ together, so that they share the costly steps."""

from contextlib import suppress

import numpy as np

from shrinkage.maths.families import GAUSSIAN
from shrinkage.maths.linalg import Floats
from shrinkage.maths.solvers import active_set, homotopy
from shrinkage.maths.solvers.active_set import Point
from shrinkage.maths.solvers.proximal_newton import ProximalNewton
from shrinkage.maths.solvers.quadratic import Quadratic
from shrinkage.maths.tolerances import CONVERGED

_MANY_ROWS = 2000
"""From here on, a pass over the rows costs more than minimizing a quadratic model."""


def solve_batch(
    newton: ProximalNewton, lams: Floats, start: Point, lam: float
) -> tuple[Floats, Floats]:
    """Coefficients and correlations, each (L, p), from the solution `start` at a larger `lam`."""
    loss, penalty = newton.loss, newton.penalty
    if loss.family == GAUSSIAN:
        model, guesses = newton.model_at(start.coef), None
        if penalty.l1.all() and not penalty.has_ridge:
            with suppress(np.linalg.LinAlgError):
                guesses = homotopy.follow(model, penalty.l1, *start, lam, lams)
        if guesses is None:
            guesses = _on_model(newton, model, lams, start)
        return newton.finish(lams, start.coef, guesses)
    if len(loss.y) >= _MANY_ROWS and len(lams) > 2:
        return _sharing_passes(newton, lams, start)
    points = [start]
    for value in lams:
        points.append(newton.solve(value, _ahead(points)))
    coefs, correlations = zip(*points[1:], strict=True)
    return np.array(coefs), np.array(correlations)


def _ahead(points: list[Point]) -> Floats:
    """Continue the last two solutions in a straight line, stopping any coefficient at zero."""
    last, before = points[-1].coef, points[max(len(points) - 2, 0)].coef
    ahead = 2 * last - before
    return np.where(ahead * last > 0, ahead, 0)


def _on_model(newton: ProximalNewton, model: Quadratic, lams: Floats, start: Point) -> Floats:
    """The path of a quadratic model that is anchored at `start`."""
    points, slacks = [start], newton.loss.slack(newton.penalty, lams, start.coef[None])
    for lam, slack in zip(lams, slacks, strict=True):
        coef, last, penalty = _ahead(points), points[-1], newton.penalty.times(lam)
        correlations = last.correlations - model.times(coef - last.coef)
        points.append(active_set.minimize(model, penalty, coef, correlations, slack / 2))
    return np.array([point.coef for point in points[1:]])


def _sharing_passes(newton: ProximalNewton, lams: Floats, start: Point) -> tuple[Floats, Floats]:
    """Proximal Newton rounds with one Hessian, and one pass over the rows for all the fits.

    There is no line search, so a fit whose gap fails to halve is left to `newton`.
    """
    loss, penalty = newton.loss, newton.penalty
    coefs = _on_model(newton, newton.model or newton.model_at(start.coef), lams, start)
    model, correlations = newton.model_at(coefs[len(lams) // 2]), np.empty_like(coefs)
    gap, done, open_fits = (
        np.full(len(lams), np.inf),
        np.zeros(len(lams), bool),
        np.arange(len(lams)),
    )
    was_within = done.copy()
    while len(open_fits):
        correlations[open_fits] = loss.correlations_of(loss, coefs[open_fits])
        slack, gaps = loss.slack(penalty, lams, coefs), penalty.gaps(correlations, coefs, lams)
        within = np.asarray((gaps <= slack).all(axis=1))
        done |= within & (was_within | (gaps.max(axis=1) <= CONVERGED * lams))
        previous, gap, was_within = gap, (gaps / loss.size).max(axis=1), within
        open_fits = np.flatnonzero(~done & (within | (gap < previous / 2)))
        for fit in open_fits:
            coefs[fit], _ = active_set.minimize(
                model, penalty.times(lams[fit]), coefs[fit], correlations[fit], slack[fit] / 2
            )
    for fit in np.flatnonzero(~done):
        coefs[fit], correlations[fit] = newton.solve(
            lams[fit], coefs[fit - 1] if fit else start.coef
        )
    return coefs, correlations

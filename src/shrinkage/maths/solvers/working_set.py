"""Solve a few λ at a time on the columns likely to matter, then check all the others."""

import math
from dataclasses import dataclass

import numpy as np

from shrinkage.maths.display import Progress
from shrinkage.maths.families import GAUSSIAN
from shrinkage.maths.linalg import Floats, Indices
from shrinkage.maths.loss import Loss
from shrinkage.maths.penalty import Penalty
from shrinkage.maths.solvers.active_set import Point
from shrinkage.maths.solvers.batch import solve_batch
from shrinkage.maths.solvers.edges import Ties, clear_rounding, find_ties
from shrinkage.maths.solvers.proximal_newton import ProximalNewton

_REACH = 0.4
"""A batch ends once λ has fallen to this share of its first value."""
_MOST_HALVINGS = 40
_CLEAR = 1e-6
"""A column outside the working set must be this far below its bound, so that it cannot tie."""
_SPARE = 120
"""Columns in the working set beyond twice those in use."""


def solve_path(
    loss: Loss, penalty: Penalty, lams: Floats, start: Floats, report: Progress
) -> tuple[Floats, Ties]:
    """Coefficients (L, p) at decreasing `lams`, for a penalty with a lasso term, and their ties.

    `start` is the fit of the free columns alone, which is the solution for large λ.
    """
    p, free = len(start), penalty.free
    point, spare = Point(start, loss.correlations(start)), _SPARE
    priority = abs(point.correlations) / np.where(free, np.inf, penalty.l1)
    lam = float(priority.max())  # where the first penalized column enters
    steps = _fill_gaps(lam, lams) if p > min(_SPARE, len(loss.y) - 1) else lams
    done = int(np.count_nonzero(steps >= lam))
    path = _Path(lams, np.zeros((len(lams), p)), {})
    path.coefs[:done, free] = start[free]

    columns = np.empty(0, np.intp)
    while done < len(steps):
        if len(columns) < p:
            columns = _choose(np.where(free | (point.coef != 0), np.inf, priority), spare)
            newton = ProximalNewton(loss.on(columns), penalty.on(columns))
        batch = steps[done:]
        if len(columns) < p or loss.family != GAUSSIAN:
            batch = batch[batch >= _REACH * batch[0]]
        within = Point(point.coef[columns], point.correlations[columns])
        found, correlations = solve_batch(newton, batch, within, lam)

        # Keep the fits before the first that a column outside the working set would enter.
        kept, everywhere = len(batch), correlations
        if len(columns) < p:
            everywhere = loss.correlations_of(newton.loss, found)
            kept, priority = _first_miss(everywhere, penalty, batch, columns)
            spare = _SPARE if kept else 2 * spare
        if kept:
            path.record(newton, columns, batch[:kept], found[:kept], correlations[:kept])
            done, lam, point = (
                done + kept,
                batch[kept - 1],
                Point(np.zeros(p), everywhere[kept - 1]),
            )
            point.coef[columns] = found[kept - 1]
            report(done / len(steps))
    return path.coefs, path.ties


@dataclass(frozen=True)
class _Path:
    """The results so far, at the values of λ that were asked for."""

    lams: Floats
    coefs: Floats
    ties: Ties

    def record(
        self, newton: ProximalNewton, columns: Indices, steps: Floats, found: Floats, corr: Floats
    ) -> None:
        """Store the fits on a working set, apart from those at steps that only filled a gap."""
        fits = np.searchsorted(-self.lams, -steps)
        asked = self.lams[fits] == steps
        fits, lams, found, penalty = fits[asked], steps[asked], found[asked], newton.penalty
        slack = newton.loss.slack(penalty, lams, found)
        found = clear_rounding(newton.loss, penalty, lams, found, slack)
        self.coefs[fits[:, None], columns] = found
        for i, (tied, signs) in find_ties(penalty, lams, found, corr[asked], slack).items():
            self.ties[int(fits[i])] = columns[tied], signs


def _first_miss(
    correlations: Floats, penalty: Penalty, lams: Floats, columns: Indices
) -> tuple[int, Floats]:
    """How many fits leave every outside column below its bound, and each column's priority."""
    entry = abs(correlations)
    entry /= np.where(penalty.free, np.inf, penalty.l1)  # the λ at which it would enter
    priority = entry[-1] / lams[-1]
    entry[:, columns] = 0
    missed = np.flatnonzero(entry.max(axis=1) > lams * (1 - _CLEAR))
    if not len(missed):
        return len(lams), priority
    return int(missed[0]), np.maximum(priority, entry[missed[0]] / lams[missed[0]])


def _fill_gaps(top: float, lams: Floats) -> Floats:
    """Each solve starts from the last, so add values wherever λ would fall by more than half."""
    above, runs = np.minimum(np.append(top, lams[:-1]), top), [lams]
    for high, low in zip(above[above > 2 * lams], lams[above > 2 * lams], strict=True):
        halvings = min(math.ceil(math.log2(high) - math.log2(low)), _MOST_HALVINGS)
        runs.append(np.geomspace(high, low, halvings + 1)[1:-1])
    return np.sort(np.concatenate(runs))[::-1]


def _choose(priority: Floats, spare: int) -> Indices:
    """The columns of infinite priority, as many again, and `spare` more; or else all of them."""
    width = 2 * np.count_nonzero(np.isinf(priority)) + spare
    if 2 * width >= len(priority):
        return np.arange(len(priority))
    return np.sort(np.argpartition(priority, -width)[-width:])

"""Columns at the edge of a solution: coefficients that are barely nonzero, and ties."""

import numpy as np

from shrinkage.maths.linalg import Array, Floats, Indices
from shrinkage.maths.loss import Loss
from shrinkage.maths.penalty import Penalty
from shrinkage.maths.solvers.proximal_newton import ProximalNewton
from shrinkage.maths.tolerances import NEAR_TIE

Ties = dict[int, tuple[Indices, Array]]
"""By the fit's position: the tied columns, and the signs of their correlations."""

_DOUBTFUL = 1e5
"""Among correlated columns, rounding can leave a coefficient this many slacks from zero."""


def clear_rounding(
    loss: Loss, penalty: Penalty, lams: Floats, coefs: Floats, slack: Floats
) -> Floats:
    """Set to zero each coefficient that only rounding keeps from it, so that it is not selected."""
    effect = abs(coefs) * (loss.curvature * loss.size + lams[:, None] * penalty.l2 / loss.size)
    least = (slack / loss.size).min(axis=1, keepdims=True)
    if not ((effect <= _DOUBTFUL * least) & (coefs != 0)).any():
        return coefs
    coefs = np.where(effect <= least / 2, 0, coefs)
    doubtful = (effect <= _DOUBTFUL * least) & (coefs != 0) & (penalty.l1 > 0)
    for fit in np.flatnonzero(doubtful.any(axis=1)):  # refit without them, and see if that will do
        others = np.flatnonzero(((coefs[fit] != 0) | penalty.free) & ~doubtful[fit])
        trial = np.zeros(len(loss.size))
        if len(others):
            newton = ProximalNewton(loss.on(others), penalty.on(others))
            trial[others] = newton.solve(lams[fit], coefs[fit, others]).coef
        if (
            penalty.gaps(loss.correlations(trial)[None], trial[None], lams[[fit]]) <= slack[fit]
        ).all():
            coefs[fit] = trial
    return coefs


def find_ties(
    penalty: Penalty, lams: Array, coefs: Array, correlations: Array, slack: Floats | int
) -> Ties:
    """For each lasso fit in which an unused column may be tied, all the tied columns."""
    if penalty.has_ridge:
        return {}
    margins = lams[:, None] * penalty.l1 - abs(correlations)
    waiting = (margins <= NEAR_TIE * slack) & (coefs == 0) & ~penalty.free
    if not waiting.any():
        return {}
    ties, used = {}, (coefs != 0) & ~penalty.free
    for fit in np.flatnonzero(waiting.any(axis=1) & used.any(axis=1)).tolist():
        tied = np.flatnonzero(waiting[fit] | used[fit])
        signs = np.where(used[fit], coefs[fit], correlations[fit])[tied]
        ties[fit] = tied, np.where(signs < 0, -1, 1)
    return ties

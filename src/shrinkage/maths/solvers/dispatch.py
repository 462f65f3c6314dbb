"""The one way into the solvers."""

from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from shrinkage.maths.certificate import NotCertifiedError
from shrinkage.maths.design import Design
from shrinkage.maths.display import Progress, silent
from shrinkage.maths.linalg import Array, Floats, Indices, chunks, clearly_independent, zeros
from shrinkage.maths.loss import Loss
from shrinkage.maths.penalty import Penalty
from shrinkage.maths.solvers import active_set, ridge, working_set
from shrinkage.maths.solvers.copies import Copies, find_copies
from shrinkage.maths.solvers.edges import Ties, clear_rounding, find_ties
from shrinkage.maths.solvers.proximal_newton import ProximalNewton
from shrinkage.maths.solvers.quadratic import Quadratic
from shrinkage.maths.solvers.separation import require_finite_fit

_FEW_COLUMNS = 3
"""With so few, exact mode finds the signs sooner than floats would."""


@dataclass(frozen=True, eq=False)
class Structure:
    """What, besides one solution, decides whether there are others."""

    ties: Ties
    """Among the leaders of the groups of copies."""
    copies: Copies
    penalty: Penalty
    """The design's, or none at all if λ is 0."""
    free_can_trade: bool
    """Whether the unpenalized columns depend on one another."""


def solve(design: Design, lams: Array, report: Progress) -> tuple[Array, Structure]:
    """One optimal point at each λ, shape (L, p), with copies sharing evenly.

    The `lams` are decreasing and positive, or else a single zero.
    """
    full_penalty = design.penalty.times(lams[0] * 0) if lams[0] == 0 else design.penalty
    copies = find_copies(design, full_penalty.factors)

    # Solve on one column from each group of copies, and on a basis of the free columns.
    free = _basis(design, unpenalized := np.flatnonzero(full_penalty.free))
    require_finite_fit(design, free, lam_is_zero=lams[0] == 0)
    kept = np.sort(np.append(free, np.flatnonzero((copies.count > 0) & ~full_penalty.free)))
    count = copies.count[kept].astype(full_penalty.l2.dtype)
    loss = copies.merged(design.loss, kept)
    penalty = Penalty(full_penalty.l1[kept], full_penalty.l2[kept] / count)

    ties: Ties = {}
    if not len(kept):
        found = zeros((len(lams), 0), lams)
    elif loss.exact:
        found, ties = _solve_exactly(loss, penalty, lams)
    else:
        found, ties = _solve_in_floats(loss, penalty, lams, report)
    coefs = found
    if len(kept) < len(copies.count):
        coefs = zeros((len(lams), len(copies.count)), lams)
        coefs[:, kept] = found
    ties = {fit: (kept[tied], signs) for fit, (tied, signs) in ties.items()}
    copies.share(coefs)
    return coefs, Structure(ties, copies, full_penalty, len(free) < len(unpenalized))


def null_correlations(design: Design) -> Floats:
    """Each column's correlation when only the free columns are fitted, as they are at large λ."""
    free = _basis(design, np.flatnonzero(design.penalty.free))
    require_finite_fit(design, free, lam_is_zero=False)
    try:
        with np.errstate(all="ignore"):
            coef = _fit_unpenalized(design.loss, free)
    except (ArithmeticError, np.linalg.LinAlgError):
        raise NotCertifiedError(
            "floats could not fit the unpenalized columns. Try dropping any near copies."
        ) from None
    return design.loss.correlations(coef)


def _basis(design: Design, columns: Indices) -> Indices:
    if len(columns) < 2:
        return columns[design.loss.size[columns] > 0]
    loss = design.loss.on(columns)
    if not loss.exact and clearly_independent(loss.X, loss.weights, loss.size):
        return columns
    return np.sort(columns[design.dependence(columns).basis])


def _fit_unpenalized(loss: Loss, columns: Indices) -> Floats:
    """Coefficients of shape (p,) for the model that has only these columns."""
    coef, nothing = np.zeros(len(loss.size)), np.zeros(len(columns))
    if len(columns):
        loss, penalty = loss.on(columns), Penalty.none(nothing)
        found, lams = ProximalNewton(loss, penalty).solve(0.0, nothing).coef[None], np.zeros(1)
        slack = loss.slack(penalty, lams, found)
        coef[columns] = clear_rounding(loss, penalty, lams, found, slack)[0]
    return coef


def _solve_in_floats(
    loss: Loss, penalty: Penalty, lams: Floats, report: Progress
) -> tuple[Floats, Ties]:
    start = _fit_unpenalized(loss, np.flatnonzero(penalty.free))
    if penalty.has_lasso:
        return working_set.solve_path(loss, penalty, lams, start, report)
    if not penalty.has_ridge:
        return np.tile(start, (len(lams), 1)), {}
    coefs = ridge.solve_path(loss, penalty, lams, start, report)
    for fits in chunks(len(lams), len(start), least=1):
        slack = loss.slack(penalty, lams[fits], coefs[fits])
        coefs[fits] = clear_rounding(loss, penalty, lams[fits], coefs[fits], slack)
    return coefs, {}


def _solve_exactly(loss: Loss, penalty: Penalty, lams: Array) -> tuple[Array, Ties]:
    """Start from the signs that floats find, which are usually right."""
    signs = np.zeros(len(loss.size))
    if penalty.has_lasso and len(signs) > _FEW_COLUMNS:
        with suppress(ArithmeticError, np.linalg.LinAlgError):
            signs = _signs_in_floats(loss, penalty, lams)
    start = np.array([Fraction(int(sign)) for sign in signs])
    model, no_slack = Quadratic(loss.X, loss.weights), zeros(len(start), start)
    coef, correlations = active_set.minimize(
        model, penalty.times(lams[0]), start, loss.correlations(start), no_slack
    )
    return coef[None], find_ties(penalty, lams, coef[None], correlations[None], slack=0)


def _signs_in_floats(loss: Loss, penalty: Penalty, lams: Array) -> Floats:
    X, y, weights, l1, l2, lams = (
        np.asfortranarray(array, dtype=float)
        for array in (loss.X, loss.y, loss.weights, penalty.l1, penalty.l2, lams)
    )
    if not 1e-200 < lams[0] < 1e200:
        raise OverflowError
    rough = replace(loss, X=X, y=y, weights=weights, offset=0 * y)
    coefs, _ = _solve_in_floats(rough, Penalty(l1, l2), lams, silent)
    return np.sign(coefs[0, :])

"""Refuse a problem whose loss falls forever along some unpenalized direction.

Such a direction moves η only on rows whose response is at an edge of its range, and only toward
that edge: separated classes, or a level with no claims.
"""

import numpy as np

from shrinkage.maths import linalg
from shrinkage.maths.design import Design
from shrinkage.maths.display import label, listing
from shrinkage.maths.families import Binomial, NonGaussian
from shrinkage.maths.linalg import Floats, Indices
from shrinkage.maths.penalty import Penalty
from shrinkage.maths.problem import NoFiniteFitError
from shrinkage.maths.solvers import active_set
from shrinkage.maths.solvers.quadratic import Quadratic
from shrinkage.maths.tolerances import NEGLIGIBLE, SEPARATED

_MOST_TRIED = 12


def require_finite_fit(design: Design, free: Indices, lam_is_zero: bool) -> None:
    """Raise `NoFiniteFitError` if the independent columns `free` allow such a direction."""
    family = design.loss.family
    if not isinstance(family, NonGaussian):
        return
    escape, ones = family.escape(design.loss.y), free[free >= len(design.scale)]
    if len(ones) == len(free) or (direction := _direction(design, free, escape)) is None:
        return
    # Name as few columns as will do: one alone, or else those that the direction leans on most.
    suspects = free[np.argsort(-abs(direction))][: np.count_nonzero(abs(direction) > SEPARATED)]
    suspects = suspects[suspects < len(design.scale)]
    most = min(len(suspects), _MOST_TRIED)
    trials = [suspects[[j]] for j in range(most)] + [suspects[:k] for k in range(2, most)]
    enough = (
        t for t in trials if _direction(design, np.append(np.sort(t), ones), escape) is not None
    )
    names = [repr(label(design.names, j)) for j in np.sort(next(enough, suspects))]
    many = len(names) > 1
    subject = f"columns {listing(names)} together" if many else f"column {names[0]}"
    cause = (
        f"separate{'' if many else 's'} the classes in some or all rows"
        if isinstance(family, Binomial)
        else f"pick{'' if many else 's'} out rows whose response is always 0"
    )
    remedy = "use a lam above 0" if lam_is_zero else "give a penalty_factor above 0"
    raise NoFiniteFitError(
        f"no finite fit exists: {subject} {cause}, so the coefficients grow without bound; "
        f"{remedy}, or merge or drop those rows"
    )


def _direction(design: Design, columns: Indices, escape: Floats) -> Floats | None:
    """A direction, on columns of size 1, that moves rows only the way they can escape."""
    loss = design.loss.on(columns)
    # The rows that cannot escape must not move, which leaves the null space of those rows.
    if linalg.clearly_independent(loss.X, 1.0 * (escape == 0), loss.size):
        return None
    pinned = linalg.gram_root(loss.X, 1.0 * (escape == 0)) / loss.size
    _, values, axes = np.linalg.svd(pinned)
    axes = axes[np.count_nonzero(values > NEGLIGIBLE * len(escape) ** 0.5) :]
    if not len(axes):
        return None
    margins = (axes / loss.size) @ loss.X.T
    margins *= escape
    margins[abs(margins) < SEPARATED / 100] = 0  # enough weight on rounding would balance anything
    # Either some positive weights on the rows balance their margins, or a direction exists
    # (Stiemke's lemma). The least imbalance over weights of 1 or more is that direction.
    total, nothing = margins.sum(axis=1), np.zeros(len(escape))
    slack = NEGLIGIBLE * len(escape) * np.sqrt(np.einsum("ij,ij->j", margins, margins))
    model, no_penalty = Quadratic(margins, np.ones(len(axes))), Penalty.none(nothing)
    extra, _ = active_set.minimize(
        model, no_penalty, nothing, -total @ margins, slack, nonnegative=True
    )
    imbalance = total + margins @ extra
    length = float(np.linalg.norm(imbalance))
    if length < SEPARATED or (imbalance @ margins).min() < -SEPARATED * length:
        return None
    direction: Floats = imbalance @ axes / length
    return direction

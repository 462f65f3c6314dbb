"""An active-set method for a quadratic loss plus the penalty, in floats or rationals.

With the signs of the nonzero coefficients fixed, the objective is quadratic and one Newton step
reaches its minimum. A step stops where a coefficient would change sign, and that column leaves.
Columns whose correlation exceeds its bound then enter. The objective falls at every step.
It is a form of feature-sign search.
"""

from typing import NamedTuple

import numpy as np

from shrinkage.maths.linalg import Array, Indices, Number, is_exact, zeros
from shrinkage.maths.penalty import Penalty
from shrinkage.maths.solvers.quadratic import Quadratic


class Point(NamedTuple):
    """Coefficients of shape (p,), and the columns' correlations there."""

    coef: Array
    correlations: Array


def minimize(
    model: Quadratic,
    penalty: Penalty,
    start: Array,
    correlations: Array,
    slack: Array,
    *,
    nonnegative: bool = False,
) -> Point:
    """The minimizer and its correlations, given the `correlations` at `start`.

    `penalty` has λ multiplied in. A column enters once it passes its bound by more than its
    `slack`. Without a ridge term, the columns in use stay linearly independent.
    """
    coef, bound = start.copy(), penalty.l1 + slack
    # Columns with no lasso term are always in use, with either sign.
    unsigned = np.asarray(penalty.l1 == 0, dtype=bool) & (not nonnegative)
    # Whether `coef` is the minimum over the columns in use. After a step that was cut short, no
    # column may enter until it is again, which is what makes the method finish.
    stationary = not (coef.any() or unsigned.any())
    may_enter, one_at_a_time = stationary or not is_exact(coef), False
    for _ in range(100 + 20 * len(coef)):
        excess = (correlations if nonnegative else abs(correlations)) - bound
        active = (coef != 0) | unsigned
        entering = ((excess > 0) & ~active).nonzero()[0] if may_enter else np.empty(0, np.intp)
        if not len(entering) and stationary:
            break
        room = 1 if one_at_a_time else 4 + np.count_nonzero(active) // 2
        entering = entering[np.argsort(-excess[entering])[:room]]
        used = np.concatenate([active.nonzero()[0], entering])
        signs = np.sign(np.concatenate([coef[active], correlations[entering]])) * ~unsigned[used]

        # Several columns may enter together only while that leaves the system well conditioned.
        careful = len(entering) == 0 or (stationary and len(entering) == 1) or penalty.has_ridge
        step = _newton_step(model, penalty, coef, correlations, used, signs, bool(careful))
        if step is None:
            one_at_a_time, may_enter = True, stationary
            continue
        # An entering column that would move against its correlation has to wait.
        while (wrong := (step * signs < 0) & (coef[used] == 0)).any():
            if len(entering) == 1 and stationary:  # only rounding made it a candidate
                bound[entering] += 2 * excess[entering]
            used, signs = used[~wrong], signs[~wrong]
            step = _newton_step(model, penalty, coef, correlations, used, signs, careful=True)
            assert step is not None
            one_at_a_time |= stationary and len(used) == np.count_nonzero(active)
        stationary = may_enter = not (crossing := (coef[used] + step) * signs < 0).any()

        move = zeros(len(coef), coef)
        move[used] = step
        if not stationary:
            move = _cut_short(model, penalty, coef, correlations, move, used[crossing])
        coef, correlations = coef + move, correlations - model.times(move)
    return Point(coef, correlations)


def _newton_step(
    model: Quadratic,
    penalty: Penalty,
    coef: Array,
    correlations: Array,
    used: Indices,
    signs: Array,
    careful: bool,
) -> Array | None:
    """The step to the minimum with these signs; None if ill conditioned, unless `careful`."""
    l2 = penalty.l2[used]
    penalty_gradient = penalty.l1[used] * signs + l2 * coef[used]
    descent = correlations[used] - penalty_gradient
    step = model.newton_step(used, descent, l2) if len(used) else descent
    if step is not None or not careful:
        return step
    if not is_exact(coef):
        return model.careful_step(used, correlations[used], penalty_gradient, l2)
    # The fit is the same all along this direction, so go far enough that some column must leave.
    direction = model.null_direction(used)
    reach = 1 + abs(coef).sum() / abs(direction[direction != 0]).min()
    far: Array = direction * (reach if direction @ descent >= 0 else -reach)
    return far


def _cut_short(
    model: Quadratic,
    penalty: Penalty,
    coef: Array,
    correlations: Array,
    move: Array,
    crossing: Indices,
) -> Array:
    """Stop all the crossing coefficients at zero if that helps, or else stop at the first."""
    if len(crossing) > 1 and penalty.has_ridge:
        clipped = move.copy()
        clipped[crossing] = -coef[crossing]
        change: Number = np.dot(clipped, model.times(clipped) / 2 - correlations)
        if change + penalty.value(coef + clipped) < penalty.value(coef):
            return clipped
    shares = -coef[crossing] / move[crossing]
    short: Array = move * shares.min()
    first = crossing[shares == shares.min()]
    short[first] = -coef[first]
    return short

"""Follow the Gaussian lasso's path, which is linear in λ between knots.

At each knot one column enters or leaves, as in least angle regression. This is quick, but
rounding accumulates and ties can mislead it, so what it returns is a guess for others to check.
"""

import math

import numpy as np

from shrinkage.maths.linalg import Floats
from shrinkage.maths.solvers.quadratic import Quadratic
from shrinkage.maths.tolerances import ILL_CONDITIONED, TIE


def follow(
    model: Quadratic, l1: Floats, start: Floats, correlations: Floats, lam: float, lams: Floats
) -> Floats:
    """Coefficients at each of the decreasing `lams`, from the solution `start` at `lam`."""
    p, found = len(start), np.zeros((len(lams), len(start)))
    active = _ActiveSet(model, start, l1)
    # How far each correlation is below λ·l1, then above -λ·l1, and how fast that room is closing.
    room = np.concatenate([lam * l1 - correlations, lam * l1 + correlations])
    room.reshape(2, p)[:, start != 0] = np.inf
    least_room, closing = TIE * lams[-1] * np.concatenate([l1, l1]), np.empty(2 * p)
    closing_above, closing_below = closing[:p], closing[p:]
    targets, done = [*lams.tolist(), -math.inf], 0
    for _ in range(10 * p + 10):
        k = active.k
        values, velocity = active.values[:k], active.velocity[:k]
        drift = velocity.dot(active.rows[:k])
        np.subtract(l1, drift, out=closing_above)
        np.add(l1, drift, out=closing_below)

        # λ falls to the next knot: where a correlation meets its bound, or a coefficient zero.
        side = int((closing / np.maximum(room, least_room)).argmax())
        speed, growth = closing.item(side), velocity / values
        slot = int(growth.argmin()) if k else 0
        to_entry = max(room.item(side), 0) / speed if speed > 0 else math.inf
        to_exit = -1 / growth.item(slot) if k and growth.item(slot) < 0 else math.inf
        fall = min(to_entry, to_exit, 2 * lam)
        while targets[done] >= lam - fall:
            found[done][active.columns[:k]] = values + max(lam - targets[done], 0) * velocity
            done += 1
        if done == len(lams):
            break
        lam -= fall
        values += fall * velocity
        room -= fall * closing
        if to_entry <= to_exit:
            column = side % p
            room[column] = room[p + column] = math.inf
            active.add(column, l1.item(column) if side < p else -l1.item(column))
        else:
            column, bound = active.columns.item(slot), active.bounds.item(slot)
            room[column], room[p + column] = lam * (abs(bound) - bound), lam * (abs(bound) + bound)
            active.remove(slot)
    return found


class _ActiveSet:
    """The first `k` entries of each array describe the columns in use.

    `bounds` holds sign·l1, and `velocity` the change in each value per unit fall in λ. The inverse
    of their Gram matrix is kept as rootᵀroot, to which a new column only adds a row.
    """

    def __init__(self, model: Quadratic, start: Floats, l1: Floats) -> None:
        used = np.flatnonzero(start)
        self.model, self.k = model, len(used)
        k, most = self.k, max(min(model.X.shape), len(used)) + 1
        self.columns = np.empty(most, np.intp)
        self.values, self.bounds, self.velocity = np.empty((3, most))
        self.rows, self.root = np.empty((most, len(start))), np.zeros((most, most))
        if not k:
            return
        self.columns[:k], self.values[:k] = used, start[used]
        self.bounds[:k], self.rows[:k] = np.sign(start[used]) * l1[used], model.rows(used)
        block = self.rows[:k, used]
        unit = block.diagonal() ** -0.5
        self.root[:k, :k] = np.linalg.inv(np.linalg.cholesky(block * unit * unit[:, None])) * unit
        self._find_velocity()

    def add(self, column: int, bound: float) -> None:
        """Take in a column, unless it depends on those in use."""
        k, row = self.k, self.model.rows(column)
        root = self.root[:k, :k]
        overlap = root @ self.rows[:k, column]
        remainder = row.item(column) - overlap.dot(overlap)
        if not remainder > row.item(column) / ILL_CONDITIONED or k + 1 == len(self.columns):
            return
        self.columns[k], self.bounds[k], self.rows[k], self.k = column, bound, row, k + 1
        self.values[k], self.velocity[k] = 1e-300 * bound, 0  # a zero that keeps its sign
        new, length = self.root[k, : k + 1], math.sqrt(remainder)
        np.divide(overlap @ root, -length, out=new[:k])
        new[k] = 1 / length
        self.velocity[: k + 1] += new.dot(self.bounds[: k + 1]) * new

    def remove(self, slot: int) -> None:
        """Remove a column, and move the last one into its slot."""
        root = self.root[: self.k, : self.k]
        # A Householder reflection gathers that column of the root into the last row, which goes.
        mirror = root[:, slot].copy()
        mirror[-1] += math.copysign(math.sqrt(mirror.dot(mirror)), mirror[-1])
        root -= mirror[:, None] * (2 / mirror.dot(mirror) * (mirror @ root))
        self.k -= 1
        for array in root.T, self.columns, self.values, self.bounds, self.rows:
            array[slot] = array[self.k]
        root[:, -1] = 0
        self._find_velocity()

    def _find_velocity(self) -> None:
        root = self.root[: self.k, : self.k]
        self.velocity[: self.k] = (root @ self.bounds[: self.k]) @ root

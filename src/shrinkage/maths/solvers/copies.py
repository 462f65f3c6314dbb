"""Find columns that are equal up to sign, so that the solver can treat each group as one."""

from dataclasses import dataclass

import numpy as np

from shrinkage.maths.design import Design
from shrinkage.maths.linalg import Array, Floats, Indices, chunks, probe
from shrinkage.maths.loss import Loss


@dataclass(frozen=True, eq=False)
class Copies:
    """Column j is `sign[j]` times column `leader[j]`, the first of its group."""

    leader: Indices
    sign: Indices
    count: Indices
    """The size of the group that each column leads; 0 for the others and for zero columns."""
    noisy: Indices
    """The columns that match their leader only to within rounding."""

    def merged(self, loss: Loss, leaders: Indices) -> Loss:
        """The loss on these leaders, each replaced by the average of its group."""
        merged = loss.on(leaders)
        for j in self.noisy:
            leader = self.leader[j]
            difference = self.sign[j] * loss.X[:, j] - loss.X[:, leader]
            merged.X[:, np.searchsorted(leaders, leader)] += difference / self.count[leader]
        return merged

    def share(self, totals: Array) -> None:
        """Split each leader's coefficient evenly over its group, in place, in an (L, p) array."""
        if self.count.max() < 2:
            return
        split = (self.count > 1) & (totals != 0).any(axis=0)
        members = np.flatnonzero(split[self.leader])
        leaders = self.leader[members]
        divisors = (self.count[leaders] * self.sign[members]).astype(totals.dtype)
        totals[:, members] = totals[:, leaders] / divisors + 0  # adding 0 clears -0.0

    def members(self, leader: int | np.intp) -> Indices:
        """The columns of one group."""
        return np.flatnonzero(self.leader == leader)


def find_copies(design: Design, factors: Array) -> Copies:
    """Group the columns that differ only by their noise, and have equal positive factors."""
    X, size = design.loss.X, design.loss.size
    leader, sign = np.arange(len(size)), np.ones(len(size), dtype=np.intp)
    distance = np.zeros(len(size))
    pending = np.flatnonzero((size > 0) & (factors > 0))
    if design.loss.exact:
        seen: dict[tuple[object, ...], int] = {}
        for j in pending.tolist():
            negated = seen.get((factors[j], *-X[:, j]))
            sign[j] = 1 if negated is None else -1
            leader[j] = seen.setdefault((factors[j], *X[:, j]), j) if negated is None else negated
    else:
        _group_floats(design, factors, pending, leader, sign, distance)
    count = np.bincount(leader[size > 0], minlength=len(size))
    return Copies(leader, sign, count, np.flatnonzero(distance))


def _group_floats(
    design: Design,
    factors: Floats,
    pending: Indices,
    leader: Indices,
    sign: Indices,
    distance: Floats,
) -> None:
    """Copies have the same product with any vector, so sorting those brings them together."""
    X, noise = design.loss.X, design.noise
    shares = design.loss.weights / design.loss.weights.sum()
    marks = abs((probe(len(X)) * shares) @ X)
    pending = pending[np.argsort(marks[pending])]
    while len(pending) > 1:
        # Compare each column with the first of its run of equal marks, then repeat on the rest.
        before, after = pending[:-1], pending[1:]
        apart = marks[after] - marks[before] > 4 * (noise[after] + noise[before])
        if apart.all():
            break
        starts = np.flatnonzero(np.concatenate([[True], apart]))
        lengths = np.diff(starts, append=len(pending))
        firsts = np.repeat(np.minimum.reduceat(pending, starts), lengths)
        pending, firsts = pending[pending != firsts], firsts[pending != firsts]
        for part in chunks(len(pending), len(X), least=1):
            these, those = pending[part], firsts[part]
            difference, originals = X.T[these], X.T[those]
            signs = np.sign(np.einsum("ij,ij->i", difference, originals))
            difference -= originals * signs[:, None]
            gap = np.sqrt(np.square(difference) @ shares)
            same = (gap <= noise[these] + noise[those]) & (factors[these] == factors[those])
            distance[these[same]] = gap[same]
            leader[these[same]], sign[these[same]] = those[same], signs[same]
        pending = pending[leader[pending] == pending]

"""The optimal face: the columns that can trade with one another without changing the fit."""

import numpy as np

from shrinkage.maths import linalg
from shrinkage.maths.design import Design
from shrinkage.maths.linalg import Array, Dependence
from shrinkage.maths.solutions.polytope import Polytope
from shrinkage.maths.solvers.dispatch import Structure
from shrinkage.maths.tolerances import DEPENDENT, TIE


class Face:
    """All the solutions at one λ, as totals for the leaders in `columns`. The rest cannot move.

    The polytope's entries are the coefficients times `unit`, which gives float columns one size.
    """

    def __init__(self, design: Design, structure: Structure, fit: int, coef: Array) -> None:
        """`coef` is any solution at that fit's λ in which copies share evenly."""
        p, penalty, size = len(design.scale), structure.penalty, design.loss.size
        count, signs = structure.copies.count[:p], np.where(coef[:p] < 0, -1, 1)
        trading = (coef[:p] != 0) & (count > 0) & (penalty.l2[:p] == 0)  # a ridge term pins one
        trading |= penalty.free[:p]
        if fit in structure.ties:
            tied, tied_signs = structure.ties[fit]
            trading[tied], signs[tied] = True, tied_signs

        self.design, self.columns = design, np.flatnonzero(trading)
        self.count = np.maximum(count[self.columns], 1)
        self.coef = coef[self.columns] * self.count.astype(coef.dtype)
        size = np.where(size > 0, size, 1)[self.columns]
        self.unit = linalg.ones(len(size), coef) if design.loss.exact else size
        self.dependence = design.dependence(self.columns)
        basis, others, weights = self.dependence
        self.polytope = Polytope(
            Dependence(basis, others, weights * self.unit[basis, None] / self.unit[others]),
            self.coef * self.unit,
            signs[self.columns],
            penalty.l1[self.columns] / self.unit,
            TIE + DEPENDENT * (design.noise[self.columns] / size).max(initial=0),
        )

    def smallest(self) -> Array:
        """The totals of least Euclidean norm, once copies share each of them evenly."""
        X, basis = self.design.root[:, self.columns], self.dependence.basis
        exact, rows = self.design.loss.exact, None
        if exact and self.polytope.free.all() and len(self.columns) > len(X):
            rows = X[linalg.exact_dependence(X[:, basis].T).basis]
        coef: Array = self.polytope.smallest(self.count * self.unit**2, rows) / self.unit + 0
        if not exact:  # the columns depend only to within their noise, so restore the fit
            used = np.flatnonzero(coef)
            basis = used[self.design.dependence(self.columns[used]).basis] if len(used) else used
            drift = X @ (coef - self.coef)
            correction = np.linalg.lstsq(X[:, basis] / self.unit[basis], drift, rcond=1e-15)[0]
            coef[basis] -= correction / self.unit[basis]
        return coef


def move_to_smallest(design: Design, structure: Structure, coefs: Array) -> None:
    """Replace each fit in `coefs` with the solution of least Euclidean norm."""
    fits = range(len(coefs)) if structure.free_can_trade else structure.ties.keys()
    for fit in fits:
        face = Face(design, structure, fit, coefs[fit])
        if len(face.dependence.others):
            totals = coefs[[fit]] * structure.copies.count.astype(coefs.dtype)
            totals[0, face.columns] = face.smallest()
            structure.copies.share(totals)
            coefs[fit] = totals[0]

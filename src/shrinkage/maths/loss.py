"""The loss on the solver's own columns."""

from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from shrinkage.maths.families import GAUSSIAN, Family
from shrinkage.maths.linalg import (
    Array,
    Floats,
    Indices,
    chunks,
    is_exact,
    product,
    worth_taking,
)
from shrinkage.maths.penalty import Penalty
from shrinkage.maths.tolerances import CONVERGED, ROUNDING


@dataclass(frozen=True, eq=False)
class Loss:
    """Σ weightsᵢ · d(yᵢ, ηᵢ)/2 at η = offset + Xβ. A GLM's intercept is the last column."""

    X: Array
    """Shape (n, p), stored by columns, so that taking some of them is quick."""
    y: Array
    weights: Array
    offset: Array
    family: Family
    size: Floats
    """Each column's root mean square."""
    curvature: float
    """About how much the score changes with η: 1 for squared error."""
    spread: float
    """About how large the score's terms are at β = 0."""

    @property
    def exact(self) -> bool:
        """Whether the arithmetic is rational."""
        return is_exact(self.X)

    def on(self, columns: Indices) -> "Loss":
        """The loss of a model with only these columns, which are in increasing order."""
        if len(columns) == len(self.size):
            return self
        return replace(self, X=self.X.T[columns].T, size=self.size[columns])

    def linear_predictor(self, coef: Array) -> Array:
        """η for coefficients of shape (p,)."""
        used = worth_taking(coef != 0)
        eta: Array = product(self.X[:, used], coef[used]) + self.offset
        return eta

    def value(self, eta: Floats) -> float:
        """The loss at this linear predictor."""
        return float(self.weights @ self.family.deviance(self.y, eta)) / 2

    def scores(self, eta: Array) -> Array:
        """Each row's score at this linear predictor, times its weight."""
        scores: Array = self.weights * self.family.score(self.y, eta)
        return scores

    def correlations(self, coef: Array) -> Array:
        """Minus the gradient at coefficients of shape (p,)."""
        return self.correlate(self.scores(self.linear_predictor(coef)))

    def correlate(self, scores: Array) -> Array:
        """Each column's product with the weighted scores."""
        parts = (product(scores[rows], self.X[rows]) for rows in chunks(len(scores), 1))
        total: Array = reduce(np.add, parts)
        return total

    def correlations_of(self, fitted: "Loss", coefs: Floats) -> Floats:
        """The same for L fits whose coefficients are on the columns of `fitted`, shape (L, p)."""

        def of(rows: slice) -> Floats:
            scores = self.family.score(self.y[rows], coefs @ fitted.X[rows].T + self.offset[rows])
            correlations: Floats = (scores * self.weights[rows]) @ self.X[rows]
            return correlations

        return reduce(np.add, map(of, chunks(len(self.y), len(coefs))))

    def slack(
        self, penalty: Penalty, lams: Array, coefs: Array, scores: Array | None = None
    ) -> Array:
        """The gap at which each optimality condition counts as met, shape (L, p).

        It is a share of λ, or of the largest possible correlation if that is less, plus rounding.
        """
        terms = self.spread + self.curvature * (abs(coefs) @ self.size)[:, None]
        if scores is not None and self.family != GAUSSIAN:  # far from the data, they dwarf y
            terms *= 1 + abs(scores).sum() / self.curvature
        # A free column is held to the strictest of the others' slacks, size for size.
        per_size = (penalty.factors + penalty.free) / self.size
        per_size[penalty.free] = per_size.min()
        relative = CONVERGED * np.minimum(lams[:, None] * per_size, terms) + ROUNDING * terms
        slack: Array = relative * self.size
        return slack

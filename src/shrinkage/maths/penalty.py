"""The elastic-net penalty, with a factor for each column."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from shrinkage.maths.linalg import Array, Indices, Mask, Number, product


@dataclass(frozen=True, eq=False)
class Penalty:
    """Σ l1ⱼ|βⱼ| + l2ⱼβⱼ²/2, which λ multiplies. For a factor v, l1 is αv and l2 is (1-α)v."""

    l1: Array
    l2: Array

    @classmethod
    def none(cls, zeros: Array) -> "Penalty":
        """No penalty, on as many columns as there are `zeros`."""
        return cls(zeros, zeros)

    @cached_property
    def factors(self) -> Array:
        """Each column's whole weight."""
        total: Array = self.l1 + self.l2
        return total

    @cached_property
    def free(self) -> Mask:
        """Which columns are not penalized."""
        return np.asarray(self.factors == 0, dtype=bool)

    @cached_property
    def has_lasso(self) -> bool:
        """Whether any column has a lasso term."""
        return bool(self.l1.any())

    @cached_property
    def has_ridge(self) -> bool:
        """Whether any column has a ridge term."""
        return bool(self.l2.any())

    def on(self, columns: Indices) -> "Penalty":
        """The penalty on some of the columns."""
        return Penalty(self.l1[columns], self.l2[columns])

    def times(self, lam: Number) -> "Penalty":
        """The penalty with λ multiplied in."""
        factor = np.array(lam)
        return Penalty(self.l1 * factor, self.l2 * factor)

    def value(self, coef: Array) -> Number:
        """The penalty on coefficients of shape (p,)."""
        total = product(abs(coef), self.l1) + product(coef * self.l2, coef) / 2
        return total if isinstance(total, Fraction) else float(total)

    def gaps(self, correlations: Array, coefs: Array, lams: Array) -> Array:
        """By how much each optimality (KKT) condition fails, shape (L, p).

        At the minimum, correlation - λ·l2·β equals λ·l1·sign(β) where β is nonzero, and lies
        between -λ·l1 and λ·l1 where it is zero.
        """
        if not self.has_lasso:
            return np.asarray(abs(correlations - lams[:, None] * (self.l2 * coefs)))
        gaps: Array = abs(correlations) - lams[:, None] * self.l1
        np.maximum(gaps, 0 * lams[0], out=gaps)
        fits, columns = np.divmod((coefs != 0).ravel().nonzero()[0], coefs.shape[1])
        used = coefs[fits, columns]
        gradient = self.l1[columns] * np.sign(used)
        if self.has_ridge:
            gradient += self.l2[columns] * used
        gaps[fits, columns] = abs(correlations[fits, columns] - lams[fits] * gradient)
        return gaps

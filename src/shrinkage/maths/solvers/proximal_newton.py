"""The loop that finishes a fit in floats: model the loss as a quadratic, minimize that, repeat.

Each round starts from the true gradient, so for squared error it is iterative refinement. For
other families it is the proximal Newton method.
"""

import numpy as np

from shrinkage.maths.families import NonGaussian
from shrinkage.maths.linalg import Array, Floats, Indices, Number
from shrinkage.maths.loss import Loss
from shrinkage.maths.penalty import Penalty
from shrinkage.maths.solvers import active_set
from shrinkage.maths.solvers.active_set import Point
from shrinkage.maths.solvers.quadratic import Quadratic
from shrinkage.maths.tolerances import CONVERGED, NEGLIGIBLE

_MOST_ROUNDS = 500
_MOST_REFINEMENTS = 10
_SAFE_STEP = 0.5
"""A change in η over which no family's curvature changes enough to spoil a Newton step."""
_GOOD_PROGRESS = 0.02
"""A Hessian is kept for as long as each round leaves at most this share of the gap."""


class NotConvergedError(ArithmeticError):
    """The gaps stopped falling before they were within the slack."""


class ProximalNewton:
    """Solves one loss at many values of λ, keeping its Hessian from one to the next if it can."""

    def __init__(self, loss: Loss, penalty: Penalty) -> None:
        self.loss, self.penalty = loss, penalty
        self.model: Quadratic | None = None

    def model_at(self, coef: Array) -> Quadratic:
        """The Hessian at these coefficients, which is kept for the rounds to come."""
        loss = self.loss
        if isinstance(loss.family, NonGaussian):
            curvature = loss.family.curvature(loss.y, loss.linear_predictor(coef))
            self.model = Quadratic(loss.X, loss.weights * curvature)
        elif self.model is None:
            self.model = Quadratic(loss.X, loss.weights)
        return self.model

    def solve(self, lam: Number, coef: Array) -> Point:
        """The minimum at λ, starting from `coef`."""
        loss, penalty, lams = self.loss, self.penalty.times(lam), np.array([lam])
        eta, previous, was_within = loss.linear_predictor(coef), np.inf, False
        for _ in range(_MOST_ROUNDS if isinstance(loss.family, NonGaussian) else _MOST_REFINEMENTS):
            scores = loss.scores(eta)
            correlations = loss.correlate(scores)
            slack = loss.slack(self.penalty, lams, coef[None], scores)[0]
            gaps = self.penalty.gaps(correlations[None], coef[None], lams)[0]
            # The slack's allowance for rounding is generous, so refine once more before using it.
            within = (gaps <= slack).all()
            if within and (was_within or gaps.max() <= CONVERGED * lam):
                return Point(coef, correlations)
            gap = float((gaps / loss.size).max())
            if not np.isfinite(gap):
                break
            model = self.model
            if model is None or (gap > _GOOD_PROGRESS * previous and not within):
                model = self.model_at(coef)
            target, _ = active_set.minimize(model, penalty, coef, correlations, slack / 2)
            coef, eta = self._line_search(penalty, coef, eta, target)
            previous, was_within = gap, within
        raise NotConvergedError

    def check(self, lams: Floats, coefs: Floats) -> tuple[Floats, Indices]:
        """The correlations of L fits, from one pass over the rows, and the fits that fail."""
        correlations = self.loss.correlations_of(self.loss, coefs)
        gaps = self.penalty.gaps(correlations, coefs, lams)
        within = gaps <= self.loss.slack(self.penalty, lams, coefs)
        return correlations, np.flatnonzero(~within.all(axis=1))

    def finish(self, lams: Floats, start: Floats, guesses: Floats) -> tuple[Floats, Floats]:
        """Coefficients and correlations at each λ, each (L, p). Guesses that are optimal stand.

        The others are solved afresh, each from the solution before it, and the first from `start`.
        """
        coefs, (correlations, failing) = guesses, self.check(lams, guesses)
        for fit in failing:
            coefs[fit], correlations[fit] = self.solve(lams[fit], coefs[fit - 1] if fit else start)
        return coefs, correlations

    def _line_search(
        self, penalty: Penalty, coef: Array, eta: Array, target: Array
    ) -> tuple[Array, Array]:
        """Go all the way to `target`, unless the step is long and must be halved to descend."""
        loss, new_eta = self.loss, self.loss.linear_predictor(target)
        length = float(abs(new_eta - eta).max()) if isinstance(loss.family, NonGaussian) else 0
        if not np.isfinite(length):
            raise NotConvergedError
        if length > _SAFE_STEP:
            self.model = None
            ceiling = (loss.value(eta) + penalty.value(coef)) * (1 + NEGLIGIBLE)
            while (
                length > _SAFE_STEP and not loss.value(new_eta) + penalty.value(target) <= ceiling
            ):
                target, new_eta, length = (coef + target) / 2, (eta + new_eta) / 2, length / 2
        return target, new_eta

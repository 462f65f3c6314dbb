"""One fit, and any other coefficients measured against it."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from shrinkage.maths import certificate, inputs, pipeline
from shrinkage.maths.certificate import Certificate
from shrinkage.maths.design import prepare
from shrinkage.maths.display import Result, label, model_name, read_only, show
from shrinkage.maths.families import GAUSSIAN, Family
from shrinkage.maths.linalg import Array, Number, product
from shrinkage.maths.pipeline import Solved
from shrinkage.maths.problem import Names, Problem
from shrinkage.maths.solutions.summary import Solutions, describe

_quietly = np.errstate(all="ignore")
"""A mean can be too large for floats, in a row of no weight or under a caller's coefficients."""


@dataclass(frozen=True, eq=False, repr=False)
class Candidate(Result):
    """Some coefficients and an intercept. Numbers are floats, or `Fraction`s when exact."""

    coef: Array
    """The coefficients on the original scale, shape (p,)."""
    intercept: Number
    """The unpenalized intercept; 0 if the model has none."""
    scale: Array
    """What each column is divided by before it is penalized: 1 unless standardizing."""
    correlations: Array
    """Minus the loss's gradient, such as xⱼᵀr/n, for each column as the penalty sees it."""
    violation: Number
    """The largest gap as a share of λ, or of what floats can resolve if λ is smaller."""
    is_optimal: bool
    """Whether the violation is at most `TOLERANCE`, which is 1e-9, or is 0 when exact."""
    lam: Number
    """The regularization parameter, λ."""
    alpha: Number
    """The mixing parameter α: the weight on the lasso term."""
    family: Family
    """The response's family."""
    names: Names
    """The column names, if `X` was a data frame."""
    _problem: Problem
    _certificate: Certificate

    @cached_property
    @_quietly
    def fitted(self) -> Array:
        """The fitted means for the training rows, with their offsets, shape (n,)."""
        return read_only(self.family.mean(self._eta))

    @cached_property
    def residuals(self) -> Array:
        """The response less the fitted values, shape (n,)."""
        return read_only(self._problem.y - self.fitted)

    @cached_property
    @_quietly
    def rss(self) -> Number:
        """The residual sum of squares, with the weights."""
        return self._weighted_sum(self.residuals[self._problem.counted] ** 2)

    @cached_property
    @_quietly
    def deviance(self) -> Number:
        """Σ wᵢ d(yᵢ, μᵢ). For the Gaussian family it is the RSS."""
        rows = self._problem.counted
        return self._weighted_sum(self.family.deviance(self._problem.y[rows], self._eta[rows]))

    @cached_property
    def loss(self) -> Number:
        """The deviance divided by 2Σw, such as RSS/(2n)."""
        return self.deviance / _plain(2 * self._problem.weights[self._problem.counted].sum())

    @cached_property
    @_quietly
    def penalty(self) -> Number:
        """λ Σ vⱼ((1-α)/2 βⱼ² + α|βⱼ|), of the standardized coefficients if standardizing."""
        return self.lam * self._problem.penalty.value(self.coef * self.scale)

    @property
    def objective(self) -> Number:
        """The loss plus the penalty."""
        return self.loss + self.penalty

    @cached_property
    @_quietly
    def gaps(self) -> Array:
        """By how much each column's optimality (KKT) condition fails, shape (p,)."""
        penalized, lams = (self.coef * self.scale)[None], np.array([self.lam])
        return read_only(self._problem.penalty.gaps(self.correlations[None], penalized, lams)[0])

    @property
    def named_coef(self) -> dict[str, Number]:
        """Every coefficient by its column's name, or as x1, x2, … if `X` had no names."""
        names = inputs.distinct_names(self.names, len(self.coef))
        return dict(zip(names, self.coef.tolist(), strict=True))

    def predict(self, X_new: Any, offset: Any = None) -> Array:
        """Predict the means of new rows. A frame's columns, or a Series' labels, match by name.

        A model that was fitted with an offset needs one here: a value for each row, or one for all.
        """
        rows, shift = inputs.new_rows(self._problem, X_new, offset)
        return self.family.mean(product(rows, self.coef) + self.intercept + shift)

    def mean_deviance(
        self, X_new: Any, y: Any, *, weights: Any = None, offset: Any = None
    ) -> Number:
        """Score new rows as `cross_validate` does. For the Gaussian family this is the MSE."""
        exact = self._problem.exact
        inputs.require_same_order(X_new=X_new, y=y, weights=weights)
        rows, shift = inputs.new_rows(self._problem, X_new, offset)
        y, weights = inputs.response(y, weights, self.family, len(rows), "X_new", exact=exact)
        eta = product(rows, self.coef) + self.intercept + shift
        counted = weights > 0
        mean = weights[counted] @ self.family.deviance(y[counted], eta[counted]) / weights.sum()
        return mean if exact else float(mean)

    @cached_property
    def _eta(self) -> Array:
        return self._certificate.linear_predictor(self._problem, self.coef)

    def _weighted_sum(self, terms: Array) -> Number:
        return _plain(product(self._problem.weights[self._problem.counted], terms))

    def _verdict(self) -> str:
        if self.is_optimal:
            return "These coefficients are optimal."
        worst = label(self.names, int(self.gaps.argmax()))
        return f"Not optimal: the condition for {worst} fails by {show(self.gaps.max())}."

    def _summary(self) -> tuple[list[str], list[list[str]]]:
        name = model_name(self.alpha, self.family)
        if self.lam == 0:
            name = "Least squares" if self.family == GAUSSIAN else f"GLM ({self.family})"
        shown = np.flatnonzero(self.coef) if len(self.coef) > 10 else np.arange(len(self.coef))
        lines = [
            f"{name} at lam = {show(self.lam)}: n = {len(self.fitted)}, p = {len(self.coef)}, "
            f"nonzero coefficients {np.count_nonzero(self.coef)}.",
            f"Objective {show(self.objective)} = loss {show(self.loss)} "
            f"+ penalty {show(self.penalty)}.",
            self._verdict(),
        ]
        rows = [[label(self.names, j), show(self.coef[j])] for j in shown.tolist()]
        return lines, [["term", "coef"], ["(intercept)", show(self.intercept)], *rows]


@dataclass(frozen=True, eq=False, repr=False)
class Fit(Candidate):
    """A certified solution, with every field of a `Candidate`.

    Where there are many solutions, it is the one of least Euclidean norm on the penalized scale.
    """

    _solved: Solved

    @cached_property
    def solutions(self) -> Solutions:
        """Every solution of this problem, worked out on first use."""
        return describe(self._solved.design, self._solved.structure, self.coef)

    def at(self, coef: Any, intercept: Any = None) -> Candidate:
        """Measure other coefficients, given on the original scale, against the same problem.

        A dict or a labeled Series is matched by name. They get their best intercept, unless one
        is given.

        Examples:
            >>> import shrinkage as sh
            >>> fit = sh.fit([[-1, -1], [0, 0], [1, 1]], [-2, 0, 2], "2/3", exact=True)
            >>> rival = fit.at([1.3, -0.3])
            >>> rival.objective, rival.is_optimal
            (Fraction(7, 5), False)
        """
        problem, exact = self._problem, self._problem.exact
        given = inputs.per_column(coef, "coef", len(self.coef), self.names, exact=exact)
        with np.errstate(all="ignore"):
            if intercept is None:
                intercepts = certificate.best_intercept(problem, given)
            else:
                intercepts = np.array([inputs.number(intercept, "intercept", exact=exact)])
            checked = certificate.check(problem, np.array([self.lam]), intercepts, given[None])
            return Candidate(**_fields(problem, self.lam, intercepts[0], given, checked))

    def _verdict(self) -> str:
        if self.solutions.unique:
            return "This is the only solution."
        return "This is the smallest of many solutions: see .solutions."


def fit(
    X: Any,
    y: Any,
    lam: Any,
    alpha: Any = 1,
    intercept: bool = True,
    standardize: bool = False,
    exact: bool = False,
    *,
    family: str | Family = "gaussian",
    weights: Any = None,
    offset: Any = None,
    penalty_factor: Any = None,
) -> Fit:
    """Minimize Σ wᵢ d(yᵢ, μᵢ)/(2Σw) + λ Σ vⱼ((1-α)/2 βⱼ² + α|βⱼ|), with g(μ) = o + β₀ + Xβ.

    By default the first term is RSS/(2n).

    Args:
        X: One row per observation: nested lists, an array or a data frame of numeric columns.
        y: The response, one value per row.
        lam: The regularization parameter λ. At 0 the fit is least squares, or an ordinary GLM.
        alpha: The mixing parameter α: 0 is ridge and 1 the lasso.
        intercept: Whether to fit an unpenalized intercept.
        standardize: Whether to penalize the coefficients of columns divided by their standard
            deviation (centered, weighted, with divisor Σw). Results stay on the original scale.
        exact: Whether to compute in rationals, reading `"2/3"` as that fraction and `0.1` as
            1/10. It is for the Gaussian family. `X` may have up to 100,000 cells of up to 60
            digits, with at most 64 rows or at most 64 columns, and fewer digits when it is large.
        family: The unit deviance d and link g: `"gaussian"` (identity), `"binomial"` (logit, for
            0 and 1 or proportions), or `"poisson"`, `"gamma"` or `Tweedie(power)` (log).
        weights: Each row's weight w, 0 or more. A whole number acts as that many repeats.
        offset: Each row's offset o, on the scale of the link, such as the log of its exposure.
        penalty_factor: Each column's factor v, used as given. At 0 the column is not penalized.
            In a dict by name, a column left out gets 1.

    Raises:
        ValueError: An argument cannot be used. The message names it, and the row and column.
        NoFiniteFitError: An unpenalized column separates the classes, or marks rows with no claims.
        NotCertifiedError: Floats could not reach coefficients that pass the optimality conditions.

    Examples:
        >>> import shrinkage as sh
        >>> sh.fit([[-1, -1], [0, 0], [1, 1]], [-2, 0, 2], lam="2/3", exact=True)
        Lasso at lam = 2/3: n = 3, p = 2, nonzero coefficients 2.
        Objective 1 = loss 1/3 + penalty 2/3.
        This is the smallest of many solutions: see .solutions.
        term         coef
        (intercept)     0
        x1            1/2
        x2            1/2
        >>> sh.fit([0, 1], [10, 30], lam=2.5, family="poisson").fitted.round(6)
        array([15., 25.])
    """
    lam = inputs.strength(lam, exact=exact)
    problem = inputs.problem(
        X, y, alpha, intercept, standardize, family, weights, offset, penalty_factor, exact=exact
    )
    solved = pipeline.solve(problem, prepare(problem), np.array([lam]))
    return as_fit(detached(problem), lam, solved)


def detached(problem: Problem) -> Problem:
    """The problem with its own copy of X, which the caller can no longer change."""
    return replace(problem, X=problem.X.copy(order="K"))


def as_fit(problem: Problem, lam: Number, solved: Solved) -> Fit:
    """The result for a problem that was solved at one λ."""
    fields = _fields(problem, lam, solved.intercepts[0], solved.coefs[0], solved.certificate)
    return Fit(**fields, _solved=solved)


def _fields(
    problem: Problem, lam: Number, intercept: Number, coef: Array, checked: Certificate
) -> dict[str, Any]:
    """The fields of a `Candidate`, which works out its other measures on first use."""
    return {
        "coef": coef,
        "intercept": Fraction(intercept) if problem.exact else float(intercept),
        "scale": checked.scale,
        "correlations": checked.correlations,
        "violation": (Fraction if problem.exact else float)(checked.violations[0]),
        "is_optimal": bool(checked.optimal[0]),
        "lam": lam,
        "alpha": problem.alpha,
        "family": problem.family,
        "names": problem.names,
        "_problem": problem,
        "_certificate": checked,
    }


def _plain(value: Any) -> Number:
    return value if isinstance(value, Fraction) else float(value)

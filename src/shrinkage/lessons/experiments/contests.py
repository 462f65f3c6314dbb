"""Methods compared on simulated samples, where the true coefficients give the exact test error."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

import shrinkage as sh
from shrinkage.lessons.stepwise import Direction
from shrinkage.lessons.subsets import Subsets
from shrinkage.maths.linalg import Array

Method = Callable[[Array, Array], Array]
"""From X and y to one coefficient per column. The intercept makes the residuals sum to zero."""
FOLDS = 5


@dataclass(frozen=True)
class Population:
    """Normal predictors with mean 0, and a linear response with normal noise."""

    covariance: Array
    coef: Array
    noise: float
    """The standard deviation of the noise, and so the least possible test RMSE."""

    def sample(self, n: int, rng: np.random.Generator) -> tuple[Array, Array]:
        """The predictors and response of n observations."""
        X = rng.normal(size=(n, len(self.coef))) @ np.linalg.cholesky(self.covariance).T
        return X, X @ self.coef + self.noise * rng.normal(size=n)

    def rmse(self, intercept: float, coef: Array) -> float:
        """The RMSE of a fitted model on an unlimited test set."""
        error = coef - self.coef
        return math.sqrt(self.noise**2 + intercept**2 + error @ self.covariance @ error)


@dataclass(frozen=True)
class Results:
    """One method's fits to every sample."""

    coefs: Array
    """Shape (samples, p)."""
    rmse: Array
    """The test RMSE of each fit."""

    @property
    def kept(self) -> float:
        """The mean number of predictors selected."""
        return float(np.count_nonzero(self.coefs, axis=1).mean())

    @property
    def changed(self) -> float:
        """The mean number of predictors that are selected in just one of two different samples."""
        samples, times = len(self.coefs), np.count_nonzero(self.coefs, axis=0)
        return float(times @ (samples - times) / math.comb(samples, 2))

    @property
    def spread(self) -> float:
        """The root mean variance of a coefficient from sample to sample."""
        return math.sqrt(self.coefs.var(axis=0, ddof=1).mean())

    def lead_over(self, rival: "Results") -> float:
        """By how many paired standard errors the mean RMSE is below the rival's."""
        gaps = rival.rmse - self.rmse
        return float(gaps.mean() / gaps.std(ddof=1) * math.sqrt(len(gaps)))


def contest(
    population: Population, methods: Mapping[str, Method], n: int, samples: int, seed: int = 0
) -> dict[str, Results]:
    """Fit every method to the same samples of n observations."""
    rng = np.random.default_rng(seed)
    data = [population.sample(n, rng) for _ in range(samples)]
    results = {}
    for name, method in methods.items():
        coefs = np.array([method(X, y) for X, y in data])
        fits = zip(data, coefs, strict=True)
        rmse = [population.rmse((y - X @ coef).mean(), coef) for (X, y), coef in fits]
        results[name] = Results(coefs, np.array(rmse))
    return results


def equicorrelated(p: int, correlation: float) -> Array:
    """The covariance of p predictors with variance 1 and the same correlation in every pair."""
    return np.where(np.eye(p), 1, correlation)


def least_squares(X: Array, y: Array) -> Array:
    """Ordinary least squares on every column."""
    return np.asarray(np.linalg.lstsq(X - X.mean(axis=0), y)[0])


def selected(price: float, direction: Direction) -> Method:
    """Least squares on the columns that stepwise selection keeps at this price per coefficient."""

    def method(X: Array, y: Array) -> Array:
        subsets = Subsets({str(j): column for j, column in enumerate(X.T)}, y)
        kept = [int(term) for term in subsets.search(price, direction)[-1].terms]
        coef = np.zeros(X.shape[1])
        coef[kept] = least_squares(X[:, kept], y)
        return coef

    return method


def tuned(candidates: Method) -> Method:
    """Of the rows of coefficients that `candidates` gives, that with least cross-validated error.

    Rows come simplest first, so a tie goes to the simpler model. Each fold needs the same rows.
    """

    def method(X: Array, y: Array) -> Array:
        folds, errors = np.arange(len(y)) % FOLDS, []
        for fold in range(FOLDS):
            held, train = folds == fold, folds != fold
            coefs = candidates(X[train], y[train])
            fitted = y[train].mean() + coefs @ (X[held] - X[train].mean(axis=0)).T
            errors.append(((y[held] - fitted) ** 2).sum(axis=1))
        return np.asarray(candidates(X, y)[np.sum(errors, axis=0).argmin()])

    return method


def penalized(alpha: float, lams: Array) -> Method:
    """Ridge or the lasso, with the λ of least cross-validated error among `lams`."""
    return by_both_rules(alpha, lams)[0]


def by_both_rules(alpha: float, lams: Array) -> tuple[Method, Method]:
    """The same by the minimum and by the one-SE rule, which share each cross-validation."""
    done: dict[tuple[bytes, bytes], sh.CrossValidation] = {}

    def cross_validated(X: Array, y: Array) -> sh.CrossValidation:
        if (sample := (X.tobytes(), y.tobytes())) not in done:
            done[sample] = sh.cross_validate(X, y, alpha, np.arange(len(y)) % FOLDS, lams=lams)
        return done[sample]

    return (
        lambda X, y: cross_validated(X, y).fit_min.coef,
        lambda X, y: cross_validated(X, y).fit_1se.coef,
    )

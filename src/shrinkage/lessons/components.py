"""Principal components regression and partial least squares. Columns are centered, not scaled.

Both give one row of coefficients for each number of components, from none to the rank of X.
The last row is least squares.
"""

import numpy as np

from shrinkage.maths.linalg import Array


def principal_components(X: Array) -> tuple[Array, Array]:
    """Each component's variance (divisor n) and, as a row, its loadings. Largest first."""
    centered = X - X.mean(axis=0)
    _, singular_values, loadings = np.linalg.svd(centered, full_matrices=False)
    rank = np.linalg.matrix_rank(centered)
    return singular_values[:rank] ** 2 / len(X), loadings[:rank]


def pcr(X: Array, y: Array) -> Array:
    """Regress y on the leading principal components of X."""
    variances, loadings = principal_components(X)
    # Components are uncorrelated, so each has the coefficient that it would have alone.
    on_components = loadings @ X.T @ (y - y.mean()) / len(y) / variances
    return np.vstack([np.zeros(X.shape[1]), np.cumsum(on_components[:, None] * loadings, axis=0)])


def pls(X: Array, y: Array) -> Array:
    """Regress y on components that weight each column by its covariance with the residual."""
    centered, weights, coefs = X - X.mean(axis=0), [], [np.zeros(X.shape[1])]
    for _ in range(np.linalg.matrix_rank(centered)):
        weights.append(centered.T @ (y - centered @ coefs[-1]))
        basis = np.transpose(weights)  # each is orthogonal to those before
        coefs.append(basis @ np.linalg.lstsq(centered @ basis, y)[0])
    return np.array(coefs)

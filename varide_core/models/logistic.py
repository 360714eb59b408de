"""Logistic regression that starts from a prior, so that a handful of labels cannot derail it."""

from typing import Any

import numpy as np

from varide_core.arrays import Array, sigmoid


def fit_logistic(
    features: Any,
    labels: Array,
    penalty: float | Array,
    offset: Array | float = 0.0,
    start: Array | None = None,
    steps: int = 100,
) -> Array:
    """The weights `w` of the score `offset + features @ w`, under a Gaussian prior round zero.

    `features` has shape (examples, weights), dense or sparse.
    """
    from scipy.optimize import minimize

    # Dividing by the curvature makes rare and common features converge together.
    squares = np.asarray((features * features).sum(axis=0)).ravel()
    scale = 1 / np.sqrt(penalty + 0.02 * squares.astype(np.float64))
    kind = features.dtype

    def loss(scaled: Array) -> tuple[float, Array]:
        weights = scaled * scale
        score = offset + features @ weights.astype(kind)
        misfit = np.logaddexp(0, np.where(labels, -score, score)).sum(dtype=np.float64)
        gradient = features.T @ (sigmoid(score) - labels).astype(kind) + penalty * weights
        return misfit + 0.5 * (penalty * weights * weights).sum(), gradient * scale

    first = np.zeros(features.shape[1]) if start is None else start / scale
    options = {"maxiter": steps, "ftol": 1e-6, "maxcor": 5}
    return minimize(loss, first, jac=True, method="L-BFGS-B", options=options).x * scale

"""Logistic regression that starts from a prior, so that a handful of labels cannot derail it."""

from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from varide_core.arrays import Array, sigmoid


def fit_logistic(
    features: Any,
    labels: Array,
    penalty: float | Array,
    offset: Array | float = 0.0,
    steps: int = 100,
    counts: Array | None = None,
) -> Array:
    """The weights `w` of the score `offset + features @ w`, under a Gaussian prior round zero.

    `features` has shape (examples, weights), dense or sparse. With `counts`, of shape
    (examples, fits), several fits share each pass over the features, and `w` has a column for each.
    """
    from scipy.optimize import minimize

    kind, size = features.dtype, len(labels)
    shares = np.ones((size, 1), kind) if counts is None else counts.astype(kind)
    signs = np.where(labels[:, None] if labels.ndim == 1 else labels, -1, 1).astype(kind)
    offsets, penalties = np.reshape(offset, (-1, 1)).astype(kind), np.reshape(penalty, (-1, 1))
    # Dividing by the curvature makes rare and common features converge together.
    squares = np.asarray((features * features).sum(axis=0), np.float64).reshape(-1, 1)
    scale = 1 / np.sqrt(penalties + 0.02 * squares)
    shape = len(scale), shares.shape[1]

    def loss(scaled: Array) -> tuple[float, Array]:
        weights = scaled.reshape(shape) * scale
        wrong = signs * (offsets + features @ weights.astype(kind))
        misfit = shares * (np.maximum(wrong, 0) + np.log1p(np.exp(-np.abs(wrong))))
        pull = penalties * weights
        gradient = features.T @ (shares * signs * sigmoid(wrong)) + pull
        return misfit.sum(dtype=np.float64) + 0.5 * (pull * weights).sum(), (
            gradient * scale
        ).ravel()

    options = {"maxiter": steps, "ftol": 1e-6, "maxcor": 5}
    with threadpool_limits(
        1, "blas"
    ):  # the same sums on every machine, and no waiting on a busy one
        found = minimize(
            loss, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B", options=options
        )
    weights = found.x.reshape(shape) * scale
    return weights[:, 0] if counts is None else weights

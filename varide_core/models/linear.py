"""The ranker's first stage: a logistic regression over figures and hashed flags."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from varide_core.arrays import Array, mix
from varide_core.features.anatomy import Anatomy
from varide_core.features.evidence import TOPICS, Figure, flags
from varide_core.models.calibration import FOLDS
from varide_core.models.logistic import fit_logistic
from varide_core.packing import storable

_CELLS = 1 << 20
_FLAG_PENALTY, _FIGURE_PENALTY = 5.0, 30.0
_ROWS_AT_ONCE = 100_000


@dataclass
class Figures:
    values: Array
    """Shape (candidates, figures)."""
    topics: list[int]
    signs: list[int]

    @classmethod
    def of(cls, listed: Iterable[Figure], rows: int, count: int) -> "Figures":
        """Filled a column at a time, so that the columns are never all held twice."""
        figures = cls(np.empty((rows, count), np.float32, order="F"), [], [])
        for at, (topic, values, sign) in zip(range(count), listed, strict=True):
            figures.values[:, at] = values
            figures.topics.append(TOPICS.index(topic))
            figures.signs.append(sign)
        return figures


def _cells(template: int, keys: Array) -> Array:
    return (mix(template, keys) % np.uint64(_CELLS)).astype(np.int32)


@storable
@dataclass
class Linear:
    """One row of weights for each held-out fold, and last, their mean. A stored model has that alone."""

    figure_weights: Array
    flag_weights: Array

    @classmethod
    def fit(
        cls, parts: Anatomy, figures: Array, offset: Array, labels: Array, folds: Array
    ) -> "Linear":
        from scipy.sparse import csr_array, hstack

        found = [
            (rows, _cells(template, keys)) for template, (_, rows, keys) in enumerate(flags(parts))
        ]
        rows, cells = (np.concatenate(part) for part in zip(*found, strict=True))
        used = np.flatnonzero(np.bincount(cells, minlength=_CELLS) > 1)
        column = np.full(_CELLS, -1, np.int32)
        column[used] = np.arange(len(used))
        kept = column[cells] >= 0
        sparse = csr_array(
            (np.ones(kept.sum(), np.float32), (rows[kept], column[cells[kept]])),
            (len(labels), len(used)),
        )
        design = hstack([csr_array(figures), sparse], format="csr")
        penalty = np.repeat([_FIGURE_PENALTY, _FLAG_PENALTY], [figures.shape[1], len(used)])
        seen = folds[:, None] != np.arange(FOLDS)
        fits = fit_logistic(design, labels, penalty, offset, 40, seen).T
        weights = np.array([*fits, fits.mean(axis=0)], np.float32)
        flag_weights = np.zeros((FOLDS + 1, _CELLS), np.float32)
        flag_weights[:, used] = weights[:, figures.shape[1] :]
        return cls(weights[:, : figures.shape[1]], flag_weights)

    def final(self) -> "Linear":
        return Linear(self.figure_weights[-1:], self.flag_weights[-1:].copy())

    def explain(
        self, parts: Anatomy, figures: Figures, prior: dict[str, Array], folds: Array
    ) -> Array:
        """The log-odds by topic, shape (candidates, topics). `folds` picks each row's weights."""
        evidence = np.zeros((len(TOPICS), len(folds)), np.float32)
        for name, values in prior.items():
            evidence[TOPICS.index(name)] = values
        for at, topic in enumerate(figures.topics):
            evidence[topic] += figures.values[:, at] * self.figure_weights[folds, at]
        for start in range(0, len(folds), _ROWS_AT_ONCE):
            chunk = np.arange(start, min(start + _ROWS_AT_ONCE, len(folds)))
            some = parts if len(chunk) == len(folds) else parts.select(chunk)
            for template, (name, rows, keys) in enumerate(flags(some)):
                weights = self.flag_weights[folds[chunk][rows], _cells(template, keys)]
                evidence[TOPICS.index(name), chunk] += np.bincount(rows, weights, len(chunk))
        return evidence.T

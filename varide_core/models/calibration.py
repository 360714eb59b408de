"""Turning held-out scores into confidences and a threshold."""

import numpy as np

from varide_core.arrays import Array
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.labels import Labels
from varide_core.models.logistic import fit_logistic

FOLDS = 5
# New text is less like the training folds than they are like each other, so it scores lower.
_BOLDNESS = 0.85


def calibrate(scores: Array, labels: Array, prior: list[float], trust: float = 3.0) -> Array:
    """Weights for the columns of `scores` and an intercept; `prior` is what no data would give."""
    design = np.column_stack([scores, np.ones(len(scores))])
    return prior + fit_logistic(design, labels, trust, offset=design @ np.array(prior))


def best_threshold(confidence: Array, labels: Array, gold: int) -> float:
    """The threshold with the best F1, given `gold` MWEs to find.

    For calibrated confidences that is half the best F1 (Lipton et al. 2014), which varies far
    less between samples than the cut that happens to reach it.
    """
    if not labels.any():
        return 0.5
    found = np.cumsum(labels[np.argsort(-confidence, kind="stable")])
    return _BOLDNESS * float((found / (np.arange(1, len(found) + 1) + gold)).max())


def calibration_error(confidence: Array, labels: Array) -> float:
    """The expected calibration error, in ten bins of equal width."""
    bins = np.minimum((confidence * 10).astype(int), 9)
    return float(np.abs(np.bincount(bins, confidence - labels)).sum() / max(len(labels), 1))


def sentence_folds(corpus: Corpus, labels: Labels, count: int = FOLDS) -> Array:
    """Stretches of text with equally many labels; a sentence with none gets the number `count`.

    Neighbouring sentences share a topic and an annotator, which new text will not.
    """
    labelled = np.sort(
        np.append(np.flatnonzero(labels.read), corpus.sentence[labels.decided().first])
    )
    folds = np.full(corpus.sentence_count, count)
    folds[labelled] = np.searchsorted(labelled, labelled) * count // max(len(labelled), 1)
    return folds

"""What words and candidates mean in their sentence, as an encoder's vectors."""

from dataclasses import dataclass

import numpy as np

from varide_core.arrays import Array
from varide_core.corpus.spans import Spans, Words
from varide_core.encoder.vectors import Vectors

_SAMPLE = 5000
SPANS_AT_ONCE = 2000


def standard_of(vectors: Vectors) -> Array:
    """Each dimension's mean and spread. A few dimensions would otherwise drown the rest."""
    sample = vectors[np.arange(0, len(vectors), len(vectors) // _SAMPLE + 1)]
    return np.stack([sample.mean(axis=0), sample.std(axis=0) + 1e-3])


@dataclass
class Meanings:
    vectors: Vectors
    standard: Array

    def of_words(self, words: Array) -> Array:
        found = self.vectors[words]
        found -= self.standard[0]
        found /= self.standard[1]
        return found

    def mean(self, spans: Spans, counted: Array) -> Array:
        """Of each span's words where `counted` is true; zeros if there are none."""
        from scipy.sparse import csr_array

        owner = spans.owner[counted]
        words, column = np.unique(spans.words[counted], return_inverse=True)
        shares = (1 / np.bincount(owner)[owner]).astype(np.float32)
        return csr_array((shares, (owner, column)), (len(spans), len(words))) @ self.of_words(words)

    def of_candidates(self, spans: Spans, head: Array) -> Array:
        """Side by side: the head word, the other words, their product and their distance."""
        own, others = self.of_words(head), self.mean(spans, spans.words != head[spans.owner])
        return np.hstack([own, others, own * others, np.abs(own - others) - 1])

    def directions(self, spans: Spans) -> Array:
        """Unit vectors, whose product says how alike two occurrences are."""
        means = self.mean(spans, np.ones(len(spans.words), bool))
        return means / (np.linalg.norm(means, axis=1, keepdims=True) + 1e-6)


class Neighbours:
    """Occurrences, among which to find those that mean most nearly the same as another."""

    def __init__(self, meanings: Meanings, spans: Spans) -> None:
        self._meanings, self.spans, self._directions = meanings, spans, meanings.directions(spans)

    def nearest(self, words: Words, count: int) -> Array:
        """Places in `spans`, leaving out those that share a word with `words`."""
        likeness = self._directions @ self._meanings.directions(Spans.of([words]))[0]
        apart = np.flatnonzero(~self.spans.reduce(np.logical_or, np.isin(self.spans.words, words)))
        return apart[np.argsort(-likeness[apart], kind="stable")[:count]]

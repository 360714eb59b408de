"""The category of an MWE: its expression's usual one, or that of annotated MWEs like it."""

from dataclasses import dataclass

import numpy as np

from varide_core.arrays import Array, among, find, group, mix, take
from varide_core.candidates.expressions import Majority
from varide_core.corpus.categories import NO_CATEGORY
from varide_core.corpus.column import Column
from varide_core.features.anatomy import Anatomy
from varide_core.packing import storable
from varide_core.tally import Tally

_CLUES = ("shape", "tags", "head", "other words", "head with function words")
_GUESSING_FROM = 30  # expressions; with fewer, every pattern is rare, and no guide to a new one


def _clues(parts: Anatomy) -> list[Array]:
    clues = [parts.pos_norm, *map(parts.kinds.__getitem__, _CLUES)]
    return [mix(at, keys) for at, keys in enumerate(clues)]


def _given_keys(given: Column) -> Array:
    """Stored after the clues, but only looked up: they cast no vote."""
    return mix(len(_CLUES) + 1, given.keys)


@storable
@dataclass
class Categoriser:
    usual: Majority
    names: list[str]
    keys: Array
    counts: Array
    """Shape (keys, categories): how many distinct expressions have each clue."""
    odd: Array
    """For each category, its POS patterns that were met only once: a guess for a new pattern."""

    @classmethod
    def learn(
        cls, annotated: Anatomy, categories: Column, given: Column | None = None
    ) -> "Categoriser":
        """`given` is the category that a construction, a lexicon or a seed suggests, or ""."""
        once = group(mix(annotated.expression, annotated.shape, categories.codes))[1]
        clues = _clues(annotated) + ([_given_keys(given)] if given else [])
        keys = np.concatenate([clue[once] for clue in clues])
        codes, first = group(keys)
        counts = np.zeros((len(first), len(categories.values)), np.float32)
        np.add.at(counts, (codes, np.resize(categories.codes[once], len(codes))), 1)
        patterns = annotated.pos_norm[once]
        odd = np.bincount(
            categories.codes[once], Tally.of(patterns)[patterns] == 1, len(categories.values)
        )
        return cls(
            Majority.of(annotated.expression, categories),
            categories.values,
            keys[first],
            counts,
            odd,
        )

    def predict(self, parts: Anatomy, given: Column | None = None) -> Column:
        """`given` stands where no annotated MWE was given the same, or none is like the candidate."""
        size, odd = len(parts.spans), self.odd * (len(self.usual.keys) >= _GUESSING_FROM)
        votes = np.tile(1e-3 * odd / (odd.sum() + 1), (size, 1)).astype(np.float32)
        for clue in _clues(parts):
            counts = take(self.counts, find(self.keys, clue))
            votes += counts / (counts.sum(axis=1, keepdims=True) + 1)
        votes = np.column_stack([np.zeros(size, np.float32), votes])
        guess = Column(votes.argmax(axis=1), [NO_CATEGORY, *self.names]).map(str)
        if given:
            is_new = ~among(_given_keys(given), self.keys) | (votes.max(axis=1) < 0.4)
            guess = guess.where(given.test(bool) & is_new, given)
        return guess.where(
            among(parts.expression, self.usual.keys), self.usual.lookup(parts.expression)
        )

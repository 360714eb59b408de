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


def _clues(parts: Anatomy) -> list[Array]:
    return [
        mix(at, keys)
        for at, keys in enumerate([parts.pos_norm, *map(parts.kinds.__getitem__, _CLUES)])
    ]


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
    def learn(cls, annotated: Anatomy, categories: Column) -> "Categoriser":
        once = group(mix(annotated.expression, annotated.shape, categories.codes))[1]
        keys = np.concatenate([clue[once] for clue in _clues(annotated)])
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

    def predict(self, parts: Anatomy, fallback: Column | None = None) -> Column:
        """`fallback` serves, where it is not "", for a candidate unlike any annotated MWE."""
        size = len(parts.spans)
        votes = np.tile(1e-3 * self.odd / (self.odd.sum() + 1), (size, 1)).astype(np.float32)
        for clue in _clues(parts):
            counts = take(self.counts, find(self.keys, clue))
            votes += counts / (counts.sum(axis=1, keepdims=True) + 1)
        guess = (
            Column(votes.argmax(axis=1), self.names)
            if self.names
            else Column.filled(NO_CATEGORY, size)
        )
        if fallback is not None:
            guess = guess.where(
                fallback.test(bool) & (votes.max(axis=1, initial=0) < 0.4), fallback
            )
        return guess.where(
            among(parts.expression, self.usual.keys), self.usual.lookup(parts.expression)
        )

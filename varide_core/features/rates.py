"""How often things of each kind are annotated when they occur."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from varide_core.arrays import Array, group, mix, take
from varide_core.corpus.labels import IDIOMATIC, UNKNOWN
from varide_core.packing import storable


@storable
@dataclass
class Rates:
    keys: Array
    counts: Array
    """Shape (keys, 2): the idiomatic occurrences, and all the labelled ones."""

    @classmethod
    def learn(cls, keys: Array, labels: Array, folds: Array) -> tuple["Rates", Array, Array]:
        """The rates, and each row's two counts as if its own fold had no labels."""
        (codes, first), (in_fold, _) = group(keys), group(mix(keys, folds))
        counted = labels == IDIOMATIC, labels != UNKNOWN
        totals = np.column_stack([np.bincount(codes, rows) for rows in counted]).astype(np.float32)
        yes, total = (
            totals[codes, at] - np.bincount(in_fold, rows)[in_fold]
            for at, rows in enumerate(counted)
        )
        met = totals[:, 1] > 0
        return cls(keys[first][met], totals[met]), yes.astype(np.float32), total.astype(np.float32)

    @cached_property
    def _index(self) -> "pd.Index[int]":
        return pd.Index(self.keys)

    def __getitem__(self, keys: Array) -> tuple[Array, Array]:
        counts = take(self.counts, self._index.get_indexer(pd.Index(keys, copy=False)))
        return counts[:, 0], counts[:, 1]

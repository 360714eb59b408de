"""Counts by key."""

from dataclasses import dataclass

import numpy as np

from varide_core.arrays import Array, find, group, take
from varide_core.packing import storable


@storable
@dataclass
class Tally:
    keys: Array
    counts: Array

    @classmethod
    def of(cls, keys: Array, weights: Array | None = None) -> "Tally":
        codes, first = group(keys)
        return cls(keys[first], np.bincount(codes, weights).astype(np.float32))

    def __getitem__(self, keys: Array) -> Array:
        return take(self.counts, find(self.keys, keys))

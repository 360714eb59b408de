"""Keeping two annotators from being handed the same card."""

import threading
import time
from collections.abc import Collection

import numpy as np

from varide_core.arrays import Array, among

_SECONDS = 120.0  # a closed tab gives its cards back after this long


class Leases:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._held: dict[tuple[str, str], tuple[float, Array]] = {}

    def renew(self, annotator: str, tab: str) -> None:
        with self._lock:
            if lease := self._held.get((annotator, tab)):
                self._held[annotator, tab] = time.monotonic() + _SECONDS, lease[1]

    def take(
        self, annotator: str, tab: str, keys: Array, count: int, kept: Collection[int]
    ) -> Array:
        """The first of these candidates that nobody else holds, as a fair share of them.

        `kept` are the cards that the tab has already, and may be showing by now.
        """
        with self._lock:
            now = time.monotonic()
            self._held = {who: lease for who, lease in self._held.items() if lease[0] > now}
            others = {
                who: held
                for who, (_, held) in self._held.items()
                if who[0] != annotator and among(held, keys).any()
            }
            taken = np.concatenate([keys[:0], *others.values()])
            share = -(-len(keys) // (len({name for name, _ in others}) + 1))
            places = np.flatnonzero(~among(keys, taken))[: min(count, share)]
            held = np.append(keys[places], np.array(list(kept), np.uint64))
            self._held[annotator, tab] = now + _SECONDS, held
            return places

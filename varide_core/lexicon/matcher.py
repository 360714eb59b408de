"""Finding sequences of words in a corpus, with or without gaps. Every search goes through here."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from varide_core.arrays import Array, among, group, mix, offsets_of, rank_in_group
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.spans import Spans
from varide_core.packing import storable

# From one word, only the nearest ways of matching are followed: a sentence that repeats a
# word would otherwise match in exponentially many ways.
_WAYS_PER_START = 4


@storable
@dataclass
class Matcher:
    """A trie of key sequences, flattened: each node is the key of a prefix."""

    vocabulary: Array
    nodes: Array
    reach: Array
    """For each node, the widest gap that a longer sequence through it allows; -1 if none does."""
    entry: Array
    """For each node, the first sequence that ends there, or -1."""
    gaps: Array
    """For each sequence, how many words may stand in its gaps, in all."""

    @classmethod
    def of(cls, keys: Array, lengths: Array | list[int], gaps: Array | int) -> "Matcher":
        """From the sequences' keys laid end to end."""
        sizes, starts = np.asarray(lengths, np.int64), offsets_of(lengths)[:-1]
        gaps = np.broadcast_to(gaps, len(sizes)).astype(np.int32)
        prefixes, live = np.zeros(len(keys), np.uint64), np.arange(len(sizes))
        for place in range(sizes.max(initial=0)):
            live = live[sizes[live] > place]
            at = starts[live] + place
            prefixes[at] = mix(prefixes[at - 1] if place else 0, keys[at])
        node, first = group(prefixes)
        allowed = np.repeat(gaps, sizes)
        allowed[starts + sizes - 1] = -1
        reach, entry = np.full((2, len(first)), -1, np.int32)
        np.maximum.at(reach, node, allowed)
        entry[node[starts + sizes - 1][::-1]] = np.arange(len(sizes))[::-1]
        return cls(keys[group(keys)[1]], prefixes[first], reach, entry, gaps)

    @cached_property
    def _index(self) -> "pd.Index[int]":
        return pd.Index(self.nodes)  # its hash table is built once

    def _find(self, prefixes: Array) -> Array:
        return self._index.get_indexer(pd.Index(prefixes, copy=False))

    def match(self, corpus: Corpus, layers: Sequence[Array]) -> tuple[Spans, Array]:
        """The matches and their sequences. A word matches by its key in any of `layers`."""
        words, keys = self._known_words(layers)
        node = self._find(mix(0, keys))
        paths, node = words[node >= 0, None], node[node >= 0]
        found, entries = [], [np.zeros(0, np.int32)]
        while len(node):
            gap = paths[:, -1] - paths[:, 0] + 1 - paths.shape[1]
            entry = self.entry[node]
            complete = (entry >= 0) & (gap <= self.gaps[entry])
            found.append(Spans.from_rows(paths[complete]))
            entries.append(entry[complete])
            sentence_end = corpus.offsets[corpus.sentence[paths[:, 0]] + 1]
            limit = np.minimum(paths[:, -1] + 2 + self.reach[node] - gap, sentence_end)
            paths, node = self._extend(paths, node, limit, words, keys)
        return Spans.concatenate(found), np.concatenate(entries)

    def _known_words(self, layers: Sequence[Array]) -> tuple[Array, Array]:
        known = [among(layer, self.vocabulary) for layer in layers]
        for later, layer in enumerate(layers):
            for earlier in layers[:later]:
                known[later] &= layer != earlier
        words, which = np.nonzero(np.stack(known, axis=1))
        return words, np.stack(layers)[which, words]

    def _extend(
        self, paths: Array, node: Array, limit: Array, words: Array, keys: Array
    ) -> tuple[Array, Array]:
        """Every path made longer by a known word that stands before its `limit`."""
        at, stop = np.searchsorted(words, paths[:, -1] + 1), np.searchsorted(words, limit)
        live = np.flatnonzero(at < stop)
        longer, nodes = [np.zeros((0, paths.shape[1] + 1), np.int64)], [node[:0]]
        while len(live):
            child = self._find(mix(self.nodes[node[live]], keys[at[live]]))
            hit = live[child >= 0]
            longer.append(np.column_stack([paths[hit], words[at[hit]]]))
            nodes.append(child[child >= 0])
            at[live] += 1
            live = live[at[live] < stop[live]]
        paths, node = np.concatenate(longer), np.concatenate(nodes)
        order = np.lexsort((paths[:, -1], paths[:, 0]))
        kept = order[rank_in_group(mix(paths[order, 0], node[order])) < _WAYS_PER_START]
        return paths[kept], node[kept]

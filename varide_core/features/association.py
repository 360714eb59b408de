"""How strongly words attract each other, in all the text at hand, annotated or not."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from varide_core.arrays import Array, mix
from varide_core.corpus.corpus import Corpus
from varide_core.packing import storable

_CELLS = 1 << 23


def pair_key(corpus: Corpus, one: Array, other: Array) -> Array:
    return corpus.norm_lemma.keys[one] + corpus.norm_lemma.keys[other]


def pair_and_parts(corpus: Corpus, one: Array, other: Array) -> tuple[Array, Array, Array]:
    lemmas = corpus.norm_lemma.keys
    return pair_key(corpus, one, other), lemmas[one], lemmas[other]


def form_key(corpus: Corpus, word: Array, partner: Array) -> Array:
    return mix(corpus.norm_form.keys[word], corpus.norm_lemma.keys[partner])


@storable
@dataclass
class Cooccurrence:
    """Counts in a table of fixed size, so that memory is bounded and shards simply add up."""

    cells: Array
    counts: Array
    words: int

    @classmethod
    def of(cls, corpus: Corpus) -> "Cooccurrence":
        index, head = np.arange(len(corpus)), corpus.head
        above = np.append(head, -1)[head]
        attached, deep = index[head >= 0], index[(above >= 0) & (abs(above - index) > 1)]
        beside = index[:-1][
            (np.diff(corpus.sentence) == 0) & (head[:-1] != index[1:]) & (head[1:] != index[:-1])
        ]
        one, other = (
            np.concatenate([attached, beside]),
            np.concatenate([head[attached], beside + 1]),
        )
        keys = [
            corpus.norm_lemma.keys,
            pair_key(corpus, one, other),
            pair_key(corpus, deep, above[deep]),
            form_key(corpus, one, other),
            form_key(corpus, other, one),
            mix(corpus.norm_lemma.keys[head[attached]], corpus.norm_deprel.keys[attached], 1),
            mix(corpus.norm_lemma.keys[attached], corpus.norm_deprel.keys[attached], 2),
        ]
        cells, counts = np.unique(_cell(np.concatenate(keys)), return_counts=True)
        return cls(cells, counts.astype(np.uint32), len(corpus))

    @classmethod
    def total(cls, parts: Iterable["Cooccurrence"]) -> "Cooccurrence":
        table, words = np.zeros(_CELLS, np.uint32), 0
        for part in parts:
            table[part.cells] += part.counts
            words += part.words
        cells = np.flatnonzero(table).astype(np.int32)
        return cls(cells, table[cells], words)

    def table(self) -> Array:
        table = np.zeros(_CELLS, np.uint32)
        table[self.cells] = self.counts
        return table


class Counts:
    """Counts as they would be in a text of `words` words, which is what training saw."""

    def __init__(self, cooccurrence: Cooccurrence, words: int) -> None:
        self._table, self.words = cooccurrence.table(), max(words, 1)
        self._scale = np.float32(self.words / max(cooccurrence.words, 1))

    def raw(self, keys: Array, *parts: Array) -> Array:
        """Keys may share a cell, so nothing is counted more often than any of its `parts`."""
        return np.minimum.reduce([self._table[_cell(own)] for own in (keys, *parts)])

    def others(self, keys: Array, *parts: Array) -> Array:
        """Without the occurrence that is being looked at."""
        return np.maximum(self.raw(keys, *parts).astype(np.float32) - 1, 0) * self._scale


def _cell(keys: Array) -> Array:
    return (keys % np.uint64(_CELLS)).astype(np.int32)

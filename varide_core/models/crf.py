"""A CRF's weights: trained by CRFsuite, kept as arrays."""

import tempfile
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd

from varide_core.arrays import Array, group, offsets_of
from varide_core.features.word_features import WordFeatures
from varide_core.packing import storable

_NAMED = 300  # the strongest features keep a readable name


@dataclass(frozen=True)
class Effort:
    l1: float
    l2: float
    steps: int
    least_count: int = 1


@storable
@dataclass
class Crf:
    keys: Array
    weights: Array
    """Shape (features + 1, tags). The last row, of zeros, serves unknown features."""
    transitions: Array
    names: list[str]
    """Of the first features, which are the strongest."""

    @classmethod
    def train(
        cls, features: WordFeatures, sentences: Array, tags: Array, tag_count: int, effort: Effort
    ) -> "Crf":
        """`tags` has a number for every word of the corpus."""
        import pycrfsuite

        words = features.corpus.words_of(sentences)
        keys = np.stack(list(features.keys(words)), axis=1)
        codes, first = group(keys.ravel())
        kept = (np.bincount(codes) >= effort.least_count)[codes]
        names = np.array([b"%d" % code for code in range(len(first))], object)[codes[kept]].tolist()
        items = [
            names[start:end]
            for start, end in pairwise(offsets_of(kept.reshape(keys.shape).sum(1)).tolist())
        ]
        labels = list(map(str, tags[words].tolist()))
        options = {"c1": effort.l1, "c2": effort.l2, "max_iterations": effort.steps}
        trainer = pycrfsuite.Trainer(
            "lbfgs", {**options, "feature.possible_transitions": True}, verbose=False
        )
        for start, end in pairwise(offsets_of(features.corpus.lengths[sentences]).tolist()):
            trainer.append(items[start:end], labels[start:end])
        del items, names
        with tempfile.TemporaryDirectory() as folder:
            trainer.train(path := str(Path(folder) / "model"))
            with pycrfsuite.Tagger().open(path) as tagger:
                learned = tagger.info()
        transitions = np.zeros((tag_count, tag_count))
        for (before, after), weight in learned.transitions.items():
            transitions[int(before), int(after)] = weight
        cells = np.array(
            [(int(code), int(tag)) for code, tag in learned.state_features], int
        ).reshape(-1, 2)
        used, row = np.unique(cells[:, 0], return_inverse=True)
        weights = np.zeros((len(used) + 1, tag_count), np.float32)
        weights[row, cells[:, 1]] = list(learned.state_features.values())
        order = np.argsort(-np.abs(weights[:-1]).max(axis=1), kind="stable")
        examples = first[used[order]]
        named = [
            features.describe(at % keys.shape[1], words[at // keys.shape[1]])
            for at in examples[:_NAMED]
        ]
        return cls(keys.ravel()[examples], weights[np.append(order, -1)], transitions, named)

    @classmethod
    def average(cls, crfs: list["Crf"]) -> "Crf":
        keys = np.concatenate([crf.keys for crf in crfs])
        codes, first = group(keys)
        weights = np.zeros((len(first) + 1, len(crfs[0].transitions)), np.float32)
        np.add.at(weights, codes, np.concatenate([crf.weights[:-1] for crf in crfs]) / len(crfs))
        return cls(
            keys[first], weights, np.mean([crf.transitions for crf in crfs], axis=0), crfs[0].names
        )

    @cached_property
    def _index(self) -> "pd.Index[int]":
        return pd.Index(self.keys)

    def emissions(self, features: WordFeatures, words: Array) -> Array:
        scores = np.zeros((len(words), len(self.transitions)), np.float32)
        for keys in features.keys(words):
            scores += self.weights.take(self._index.get_indexer(pd.Index(keys, copy=False)), axis=0)
        return scores

"""The tree shapes that annotated MWEs take, and the other subtrees that have them."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from varide_core.arrays import Array, among, mix, offsets_of, rank_in_group, text_keys
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.spans import Spans, Words
from varide_core.packing import storable

MOST_WORDS, MOST_BRIDGES = 4, 2
_BRIDGE = "any word"
_WAYS_PER_ROOT = 12  # a word with hundreds of dependents must not yield all their combinations

Shape = tuple[tuple[int, str, str], ...]
"""Nodes, each with its parent's place, its relation and its POS. A *bridge* connects the MWE's
words without being one of them, as the noun does in “rely on luck”."""


def _shape_of(corpus: Corpus, words: Words) -> Shape | None:
    lines = []
    for word in words:
        lines.append([word])
        while len(lines[-1]) <= MOST_WORDS and (head := int(corpus.head[lines[-1][-1]])) >= 0:
            lines[-1].append(head)
    root = next((node for node in lines[0] if all(node in line for line in lines)), None)
    if root is None:
        return None
    nodes = {node for line in lines for node in line[: line.index(root)]}
    if len(nodes) + 1 - len(words) > MOST_BRIDGES:
        return None

    def label(node: int) -> tuple[str, str]:
        return corpus.norm_deprel[node] if node != root else "", corpus.pos[
            node
        ] if node in words else _BRIDGE

    order, shape = [root], [(0, *label(root))]
    for place, parent in enumerate(order):
        for child in sorted((node for node in nodes if corpus.head[node] == parent), key=label):
            order.append(child)
            shape.append((place, *label(child)))
    return tuple(shape)


@storable
@dataclass
class Shapes:
    """A trie of shapes: each key stands for a shape's first nodes."""

    prefixes: Array
    growing: Array
    """Each prefix with each place in it at which a longer one attaches a node."""
    complete: Array

    @classmethod
    def learn(cls, corpus: Corpus, annotated: Spans) -> "Shapes":
        counts = Counter(
            _shape_of(corpus, words) for words in annotated if len(words) <= MOST_WORDS
        )
        # In a large corpus, a shape met once in thousands is a parsing error.
        shapes = [
            shape for shape, count in counts.items() if shape and count * 3000 > len(annotated)
        ]
        found: list[list[Array]] = [[text_keys([])] for _ in range(3)]
        for shape in shapes:
            key = mix(0, shape[0][2])
            for place, relation, pos in shape[1:]:
                found[0].append(key)
                found[1].append(mix(key, place))
                key = mix(key, place, relation, pos)
            found[0].append(key)
            found[2].append(key)
        return cls(*(np.unique(np.concatenate(keys)) for keys in found))

    def find(self, corpus: Corpus) -> Spans:
        roots = np.arange(len(corpus))
        nodes, is_word, keys = self._known(
            corpus, roots[:, None], np.ones((len(roots), 0), bool), [0]
        )
        found = []
        while len(keys):
            done = among(keys, self.complete)
            last = len(corpus)  # sorts bridges to the end of their row
            rows = np.sort(np.where(is_word[done], nodes[done], last), axis=1)
            found.append(Spans(rows[rows < last], offsets_of(is_word[done].sum(axis=1))))
            grown = [
                self._grow(corpus, nodes, is_word, keys, place) for place in range(nodes.shape[1])
            ]
            nodes, is_word, keys = (np.concatenate(part) for part in zip(*grown, strict=True))
            kept = rank_in_group(mix(nodes[:, 0], keys)) < _WAYS_PER_ROOT
            nodes, is_word, keys = nodes[kept], is_word[kept], keys[kept]
        return Spans.concatenate(found)

    def _grow(
        self, corpus: Corpus, nodes: Array, is_word: Array, keys: Array, place: int
    ) -> tuple[Array, Array, Array]:
        open_rows = np.flatnonzero(among(mix(keys, place), self.growing))
        owner, child = corpus.dependents(nodes[open_rows, place])
        rows = open_rows[owner]
        new = (nodes[rows] != child[:, None]).all(axis=1) & (abs(child - nodes[rows, place]) < 40)
        rows, child = rows[new], child[new]
        before: list[Array | int] = [keys[rows], place, corpus.norm_deprel.keys[child]]
        return self._known(corpus, np.column_stack([nodes[rows], child]), is_word[rows], before)

    def _known(
        self, corpus: Corpus, nodes: Array, is_word: Array, before: list[Array | int]
    ) -> tuple[Array, Array, Array]:
        """The rows that start some shape, taking their last node as a word or as a bridge."""
        as_bridge = np.broadcast_to(mix(*before, _BRIDGE), len(nodes))
        keys = np.append(mix(*before, corpus.pos.keys[nodes[:, -1]]), as_bridge)
        hits = np.flatnonzero(among(keys, self.prefixes))
        rows = hits % max(len(nodes), 1)
        return nodes[rows], np.column_stack([is_word[rows], hits < len(nodes)]), keys[hits]

"""How words relate in the dependency tree."""

import numpy as np

from varide_core.arrays import Array
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.spans import Spans

LINKS = ["direct", "serial", "parallel"]


def is_attached(corpus: Corpus, spans: Spans) -> Array:
    """For each item of `spans.words`, whether its head is in the same span."""
    return spans.holds(spans.owner, corpus.head[spans.words])


def pieces(corpus: Corpus, spans: Spans) -> Array:
    """Into how many connected pieces of the tree each span falls."""
    return spans.lengths - spans.reduce(np.add, is_attached(corpus, spans).astype(int))


def tree_path(corpus: Corpus, one: Array, other: Array) -> tuple[Array, Array]:
    """For pairs of words: how many words lie between them in the tree, and their `LINKS` code.

    Both are -1 for words that the tree does not connect.
    """
    depth, head = np.append(corpus.depth, -1), np.append(corpus.head, -1)
    left, right = one.copy(), other.copy()
    while len(apart := np.flatnonzero(left != right)):
        deeper = depth[left[apart]] >= depth[right[apart]]
        left[apart[deeper]] = head[left[apart[deeper]]]
        right[apart[~deeper]] = head[right[apart[~deeper]]]
    between = depth[one] + depth[other] - 2 * depth[left] - 1
    link = np.where(between == 0, 0, np.where((left == one) | (left == other), 1, 2))
    return np.where(left < 0, -1, between), np.where(left < 0, -1, link)

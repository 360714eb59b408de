"""Finding the same sentences in another copy of a text."""

import numpy as np

from varide_core.arrays import Array, find, mix, rank_in_group, text_keys
from varide_core.corpus.document import Document
from varide_core.tally import Tally


def align(sought: Document, within: Document) -> Array:
    """For each sentence of `sought`, the one of `within` with the same words, or -1.

    A sentence that recurs is told from its twins by its id, or by its turn if both texts have it
    equally often. It is never guessed.
    """
    words = [document.corpus.sentence_keys for document in (sought, within)]
    named = [
        mix(keys, text_keys(doc.sentence_ids))
        for keys, doc in zip(words, (sought, within), strict=True)
    ]
    places, free = np.full(len(words[0]), -1), np.ones(len(words[1]), bool)
    for ours, theirs in (words, named, words):
        rows, others = np.flatnonzero(places < 0), np.flatnonzero(free)
        left, right = ours[rows], theirs[others]
        match = find(mix(right, rank_in_group(right)), mix(left, rank_in_group(left)))
        sure = Tally.of(left)[left] == Tally.of(right)[left]
        places[rows[sure]] = others[match[sure]]
        free[others[match[sure]]] = False
    return places

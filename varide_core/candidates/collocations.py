"""Words that keep turning up together: the cold start where there are no UD tags to go by."""

import numpy as np

from varide_core.arrays import Array, among, group
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.spans import Spans
from varide_core.tally import Tally

_MOST_EXPRESSIONS = 1000


def find_collocations(corpus: Corpus, sentences: Array) -> Spans:
    """In the sentences of this mask: recurring pairs, linked in the tree or else side by side."""
    index, lemmas = np.arange(len(corpus)), corpus.norm_lemma.keys
    partner = corpus.head if (corpus.head >= 0).any() else corpus.neighbour(index, 1)
    is_word = np.append(corpus.norm_lemma.test(lambda lemma: lemma[:1].isalpha()), False)
    words = index[is_word[index] & is_word[partner]]
    pairs = Spans.from_rows(np.sort(np.column_stack([words, partner[words]]), axis=1))
    expressions = corpus.lemm_norms(pairs)
    codes, first = group(expressions)
    together, alone = np.bincount(codes), Tally.of(lemmas)
    chance = alone[lemmas[pairs.first[first]]] * alone[lemmas[pairs.last[first]]] / len(corpus)
    strength = (together - 1) * np.log(together / chance / 4)
    best = np.argsort(-strength, kind="stable")[:_MOST_EXPRESSIONS]
    kept = among(codes, best[(strength[best] > 0) & (together[best] > 1)])
    return pairs.select(kept & sentences[corpus.sentence[pairs.first]])

"""The annotated expressions: their usual category, and their other occurrences."""

from dataclasses import dataclass

import numpy as np

from varide_core.arrays import Array, find, group, mix, take
from varide_core.corpus.categories import NO_CATEGORY
from varide_core.corpus.column import Column
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.spans import Spans
from varide_core.lexicon.matcher import Matcher
from varide_core.packing import storable


@storable
@dataclass
class Majority:
    """The commonest text under each key; the first met wins a tie."""

    keys: Array
    texts: Column

    @classmethod
    def of(cls, keys: Array, texts: Column) -> "Majority":
        pair, first = group(mix(keys, texts.codes))
        commonest_first = first[np.argsort(-np.bincount(pair), kind="stable")]
        winners = commonest_first[group(keys[commonest_first])[1]]
        return cls(keys[winners], texts.select(winners))

    def lookup(self, keys: Array, missing: str = NO_CATEGORY) -> Column:
        codes = take(self.texts.codes, find(self.keys, keys), len(self.texts.values))
        return Column(codes, [*self.texts.values, missing]).map(str)


def expression_names(corpus: Corpus, spans: Spans) -> Column:
    """Each span's lemmas, in the order of the text."""
    order = spans.sequence(corpus.norm_lemma.keys[spans.words])
    return Column.describing(order, lambda row: corpus.expression(spans[row]))


def seen_matcher(corpus: Corpus, annotated: Spans, max_gap: int) -> Matcher:
    """Matches the same lemmas whatever their POS: in a seen order, or with an end word moved."""
    lemmas = corpus.norm_lemma.keys
    seen = annotated.select(group(annotated.sequence(lemmas[annotated.words]))[1])
    start, length = seen.offsets[seen.owner], seen.lengths[seen.owner]
    orders = [seen.words[start + (seen.place + turn) % length] for turn in (0, 1, -1)]
    return Matcher.of(lemmas[np.concatenate(orders)], np.tile(seen.lengths, 3), max_gap)


def find_seen(corpus: Corpus, matcher: Matcher) -> Spans:
    return matcher.match(corpus, [corpus.norm_lemma.keys])[0]

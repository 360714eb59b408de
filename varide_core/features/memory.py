"""The annotated expressions as one more lexicon, which also knows how reliable each one is."""

from dataclasses import dataclass

import numpy as np

from varide_core.arrays import Array, group
from varide_core.corpus.column import Column
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.labels import UNKNOWN, Labels
from varide_core.corpus.spans import Spans
from varide_core.features.lexicon_columns import concatenated, places
from varide_core.features.rates import Rates
from varide_core.lexicon.lexicon import GAP
from varide_core.lexicon.matcher import Matcher
from varide_core.packing import storable


def _keys(corpus: Corpus, spans: Spans) -> Array:
    return spans.sequence(corpus.norm_lemma.keys[spans.words])


def _column(length: int, spans: Spans, yes: Array, total: Array) -> Column:
    known = np.flatnonzero(yes > 0)
    match, (words, place) = places(spans.select(known))
    share = (yes / (total + 0.5))[known][match]
    often = Column(np.digitize(share, [0.25, 0.6]), ["rarely", "sometimes", "mostly"])
    return concatenated(length, (words, place.combine(often, " ")))


@storable
@dataclass
class Memory:
    matcher: Matcher
    rates: Rates

    @classmethod
    def learn(cls, corpus: Corpus, labels: Labels, folds: Array) -> tuple["Memory", Column]:
        """Also the training text's own column, in which each fold knows only the others."""
        annotated = labels.annotated()[0]
        distinct = annotated.select(group(_keys(corpus, annotated))[1])
        matcher = Matcher.of(corpus.norm_lemma.keys[distinct.words], distinct.lengths, GAP)
        spans = matcher.match(corpus, [corpus.norm_lemma.keys])[0]
        known = labels.label(corpus, spans)
        fold = np.where(known == UNKNOWN, folds.max() + 1, folds[corpus.sentence[spans.first]])
        rates, yes, total = Rates.learn(_keys(corpus, spans), known, fold)
        return cls(matcher, rates), _column(len(corpus), spans, yes, total)

    def column(self, corpus: Corpus) -> Column:
        spans = self.matcher.match(corpus, [corpus.norm_lemma.keys])[0]
        return _column(len(corpus), spans, *self.rates[_keys(corpus, spans)])

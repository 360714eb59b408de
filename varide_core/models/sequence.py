"""`--method crf` as a source of suggestions: the tagger's MWEs, with a category and a marginal."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from varide_core.arrays import Array, among, find, take
from varide_core.candidates.proposers import closed_classes, unite
from varide_core.corpus.categories import WEAK
from varide_core.corpus.column import Column
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.labels import Labels
from varide_core.corpus.spans import Spans
from varide_core.features.anatomy import Anatomy
from varide_core.lexicon.lexicon import LIST, Lexicon
from varide_core.models.categoriser import Categoriser
from varide_core.models.dossier import CRF, LEXICON
from varide_core.models.probes import Reading
from varide_core.models.settings import Settings
from varide_core.models.suggestions import Suggestions
from varide_core.models.tagger import Tagger
from varide_core.packing import storable

_EAGERNESS = 2.5  # for the queue, also what a bolder tagger would find


@storable
@dataclass
class SequenceModel:
    tagger: Tagger
    categoriser: Categoriser
    closed: Array

    @classmethod
    def train(
        cls,
        corpus: Corpus,
        labels: Labels,
        settings: Settings,
        lexicons: Sequence[Lexicon],
        reading: Reading | None,
    ) -> "SequenceModel":
        tagger, (annotated, categories) = (
            Tagger.train(corpus, labels, settings, lexicons, reading),
            labels.annotated(),
        )
        text, strong = corpus.bare() if settings.joint else corpus, ~categories.test(WEAK.__eq__)
        closed = closed_classes(text)
        parts = Anatomy(text, annotated.select(strong), closed)
        return cls(tagger, Categoriser.learn(parts, categories.select(strong).compact()), closed)

    def suggest(
        self, corpus: Corpus, variants: Suggestions, reading: Reading | None
    ) -> Suggestions:
        tagger, text = self.tagger, corpus.bare() if self.tagger.is_joint else corpus
        found, chain = tagger.find(corpus, reading)
        bolder = tagger.scheme.mwes(tagger.decode(corpus, chain, _EAGERNESS))
        proposals = {CRF: Spans.of(mwe.words for mwe in found + bolder)}
        proposals |= {
            LEXICON + lex.name: lex.match(text)[0] for lex in tagger.lexicons if lex.kind == LIST
        }
        spans, sources = unite(proposals)
        weak = among(spans.keys, Spans.of(mwe.words for mwe in found if mwe.category == WEAK).keys)
        category = self.categoriser.predict(Anatomy(text, spans, self.closed))
        if tagger.is_joint:  # a category like Sequoia's starts with the unit's POS
            tags = tagger.parts_of_speech(corpus, chain).select(spans.first)
            stated = category.map(lambda name: name.partition("|")[2])
            category = category.where(stated.test(bool), tags.combine(stated, "|"))
        marginal = np.minimum(tagger.scheme.probability(chain, spans), 1)
        return Suggestions(
            spans,
            category.where(weak, Column.filled(WEAK, len(spans))),
            marginal,
            among(spans.keys, Spans.of(mwe.words for mwe in found).keys),
            sources,
            {
                "crf": marginal,
                "nb": take(variants.measure("nb"), find(variants.spans.keys, spans.keys), np.nan),
            },
        )

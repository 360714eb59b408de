"""Candidates taken apart: their head, their shape, and the kinds of thing that each one is."""

from functools import cached_property

import numpy as np

from varide_core.arrays import Array, among, mix, take
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.spans import Spans
from varide_core.features.syntax import is_attached


class Anatomy:
    """Attributes named in the plural have one value per item of `spans.words`; others, per span."""

    def __init__(self, corpus: Corpus, spans: Spans, closed: Array) -> None:
        self.corpus, self.spans, self.closed = corpus, spans, closed
        words = spans.words
        self.lemmas, self.tags = corpus.norm_lemma.keys[words], corpus.pos.keys[words]
        self.attachments = is_attached(corpus, spans)
        self.relations = corpus.norm_deprel.keys[words] * self.attachments
        self.functions = among(self.tags, closed)
        self.head = self._first_by(corpus.depth[words] * 2 + self.functions)
        self.heads = words == self.head[spans.owner]
        self.partner = self._first_by(
            corpus.depth[words] + 100 * self.functions + 1000 * self.heads
        )
        self.expression, self.pos_norm = spans.bag(self.lemmas), spans.bag(self.tags)
        self.order = spans.sequence(self.tags)
        self.gap = np.digitize(spans.gap, [1, 2, 3, 5, 9])

    def select(self, rows: Array) -> "Anatomy":
        return Anatomy(self.corpus, self.spans.select(rows), self.closed)

    def _first_by(self, rank: Array) -> Array:
        size = max(len(self.corpus), 1)
        return self.spans.reduce(np.minimum, rank * size + self.spans.words) % size

    @cached_property
    def shape(self) -> Array:
        corpus, words = self.corpus, self.spans.words
        parents = corpus.head[words]
        bridged = ~self.attachments & ~self.heads
        link = np.where(
            bridged,
            mix(corpus.norm_deprel.keys[words], take(corpus.norm_deprel.keys, parents)),
            self.relations,
        )
        return self.spans.bag(
            mix(self.tags, link, take(corpus.pos.keys, parents) * self.attachments)
        )

    @cached_property
    def kinds(self) -> dict[str, Array]:
        """Keys for which it is worth knowing how often they are annotated."""
        corpus, spans, expression = self.corpus, self.spans, self.expression
        head, partner = corpus.norm_lemma.keys[self.head], corpus.norm_lemma.keys[self.partner]
        # For a single word, its beginning plays the part of the other words.
        beginning = corpus.affix(3)[self.head]
        ending = corpus.affix(-3)[self.partner]
        rest = np.where(spans.lengths > 1, expression - head, beginning)
        content = spans.bag(self.lemmas * ~self.functions)
        has_content = spans.reduce(np.add, (~self.functions).astype(int)) > 1
        return {
            "expression": expression,
            "content words": np.where(has_content, content, expression),
            "expression in this shape": mix(expression, self.shape),
            "expression with this gap": mix(expression, self.order, np.minimum(self.gap, 3)),
            "forms": spans.bag(corpus.norm_form.keys[spans.words]),
            "head": mix(head, self.pos_norm),
            "head in this shape": mix(head, self.shape),
            "head with function words": mix(
                head, spans.bag(np.where(self.functions, self.lemmas, self.tags))
            ),
            "other words": rest,
            "partner": mix(partner, spans.lengths > 1),
            "other words in this shape": mix(rest, self.shape),
            "stems": spans.bag(corpus.affix(4)[spans.words]),
            "partner's stem": mix(self.pos_norm, corpus.affix(5)[self.partner]),
            "head with this ending": mix(head, ending),
            "ending in this shape": mix(self.shape, ending),
            "shape": self.shape,
            "tags": mix(self.order, np.minimum(self.gap, 3)),
            "shape in this order": mix(self.shape, self.order, self.gap),
        }

    def outside_dependents(self) -> tuple[Array, Array]:
        """The dependents that are not in the span, beside their head's item in `spans.words`."""
        spans = self.spans
        item, words = self.corpus.dependents(spans.words)
        outside = ~spans.holds(spans.owner[item], words)
        return item[outside], words[outside]

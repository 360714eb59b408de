"""What is known to be idiomatic or literal: the training labels."""

from dataclasses import dataclass, field, replace

import numpy as np

from varide_core.arrays import Array, among
from varide_core.corpus.categories import NOT_MWE, TODO
from varide_core.corpus.column import Column
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.spans import Spans, Words

IDIOMATIC, LITERAL, UNKNOWN = 1, 0, -1


@dataclass
class Labels:
    read: Array
    """For each sentence, whether whatever is not accepted there counts as literal."""
    accepted: dict[Words, str] = field(default_factory=dict)
    rejected: set[Words] = field(default_factory=set)
    unsure: set[Words] = field(default_factory=set)

    @classmethod
    def of(cls, corpus: Corpus) -> "Labels":
        """The labels that the corpus's own files give."""
        labels = cls(corpus.read.copy())
        for words, category in zip(corpus.mwes, corpus.categories.tolist(), strict=True):
            if category == NOT_MWE:
                labels.rejected.add(words)
            elif category == TODO:
                labels.unsure.add(words)
            else:
                labels.accepted.setdefault(words, category)
        labels.rejected -= labels.accepted.keys()
        labels.unsure -= labels.accepted.keys()
        return labels

    def copy(self) -> "Labels":
        return Labels(self.read.copy(), dict(self.accepted), set(self.rejected), set(self.unsure))

    def within(self, corpus: Corpus, sentences: Array) -> "Labels":
        """Only what is known of the sentences where this mask is true."""

        def kept(words: Words) -> bool:
            return sentences[corpus.sentence[words[0]]]

        accepted = {words: self.accepted[words] for words in filter(kept, self.accepted)}
        others = (set(filter(kept, spans)) for spans in (self.rejected, self.unsure))
        return Labels(self.read & sentences, accepted, *others)

    def applied_to(self, corpus: Corpus) -> Corpus:
        """The corpus with these labels as its annotation."""
        mwes, categories = self.annotated()
        return replace(corpus, read=self.read.copy(), mwes=mwes, categories=categories)

    def forget(self, words: Words) -> None:
        self.accepted.pop(words, None)
        self.rejected.discard(words)
        self.unsure.discard(words)

    def annotated(self) -> tuple[Spans, Column]:
        """The idiomatic occurrences in text order, and their categories."""
        ordered = sorted(self.accepted)
        return Spans.of(ordered), Column.of([self.accepted[words] for words in ordered])

    def decided(self) -> Spans:
        return Spans.of(sorted({*self.accepted, *self.rejected, *self.unsure}))

    def label(self, corpus: Corpus, spans: Spans) -> Array:
        labels = np.where(self.read[corpus.sentence[spans.first]], LITERAL, UNKNOWN)
        labels[among(spans.keys, Spans.of(self.rejected).keys)] = LITERAL
        labels[among(spans.keys, Spans.of(self.unsure).keys)] = UNKNOWN
        labels[among(spans.keys, Spans.of(self.accepted).keys)] = IDIOMATIC
        return labels

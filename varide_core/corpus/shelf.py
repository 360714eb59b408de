"""Several documents seen as one corpus."""

from bisect import bisect_right
from collections.abc import Sequence

import numpy as np

from varide_core.arrays import Array, offsets_of
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.document import Block, Document
from varide_core.corpus.spans import Words


class Shelf:
    def __init__(self, documents: Sequence[Document], ids: Sequence[int] | None = None) -> None:
        self.documents = list(documents)
        self.ids = list(range(len(documents)) if ids is None else ids)
        self.corpus = Corpus.concatenate([document.corpus for document in documents])
        self.first_sentences = offsets_of([doc.corpus.sentence_count for doc in documents])

    def sentences_of(self, file: int) -> range:
        at = self.ids.index(file)
        return range(*self.first_sentences[at : at + 2].tolist())

    def document(self, file: int) -> Document:
        return self.documents[self.ids.index(file)]

    def address(self, sentence: int) -> tuple[int, int]:
        """A sentence's file, and its position there, from 1."""
        at = bisect_right(self.first_sentences, sentence) - 1
        return self.ids[at], int(sentence - self.first_sentences[at]) + 1

    def files_of(self, sentences: Array) -> Array:
        return np.array(self.ids)[
            np.searchsorted(self.first_sentences, sentences, side="right") - 1
        ]

    def positions(self, words: Words) -> tuple[int, ...]:
        """The words' positions in their sentence, from 1."""
        before = int(self.corpus.offsets[self.corpus.sentence[words[0]]]) - 1
        return tuple(word - before for word in words)

    def locate(
        self, file: int, position: int, words: Sequence[int] = ()
    ) -> tuple[int, Words] | None:
        """The inverse of `address` and `positions`; None if the shelf has no such place."""
        if file not in self.ids or not 0 < position <= len(self.sentences_of(file)):
            return None
        sentence = self.sentences_of(file)[position - 1]
        if not all(0 < word <= self.corpus.lengths[sentence] for word in words):
            return None
        before = int(self.corpus.offsets[sentence]) - 1
        return sentence, tuple(before + word for word in words)

    def block(self, sentence: int) -> Block:
        file, position = self.address(sentence)
        return self.document(file).block(position - 1)

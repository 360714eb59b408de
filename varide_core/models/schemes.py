"""The two ways of saying MWEs with tags: gappy, given the POS; or joint, with the POS."""

from dataclasses import dataclass

import numpy as np

from varide_core.arrays import Array
from varide_core.corpus import tags as gappy
from varide_core.corpus.categories import NO_CATEGORY
from varide_core.corpus.codes import Mwe
from varide_core.corpus.column import Column
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.spans import Spans
from varide_core.corpus.units import tag_column, to_units, unit_tags
from varide_core.models.chain import Chain
from varide_core.packing import storable


@storable
@dataclass
class Scheme:
    tags: list[str]
    pos_column: str
    """The column that a joint scheme predicts; "" for the gappy one."""
    one_word: bool

    @classmethod
    def learn(
        cls, corpus: Corpus, mwes: list[Mwe], joint: bool
    ) -> tuple["Scheme", Array, list[Mwe]]:
        """The scheme, each word's tag in it, and the MWEs that it cannot express."""
        column = tag_column(corpus) if joint else ""
        texts, lost = unit_tags(corpus, mwes, column) if joint else gappy.to_tags(len(corpus), mwes)
        tags = Column.of(texts)
        one_word = any(len(mwe.words) == 1 for mwe in mwes)
        return cls(tags.values, column, one_word), tags.codes, lost

    def mask(self, *endings: str) -> Array:
        return np.array([tag.endswith(endings) for tag in self.tags])

    def grammar(self) -> tuple[Array, Array, Array]:
        if self.pos_column:
            begins, pos = self.mask("-B"), np.array([tag[:-2] for tag in self.tags])
            return begins, begins | (pos[:, None] == pos), np.ones(len(pos), bool)
        known = [gappy.TAGS.index(tag) for tag in self.tags]
        starts, follows, ends = gappy.grammar(self.one_word)
        return starts[known], follows[np.ix_(known, known)], ends[known]

    @property
    def in_mwe(self) -> Array:
        return self.mask("-I") if self.pos_column else ~self.mask("O", "o")

    def mwes(self, path: Array) -> list[Mwe]:
        texts = Column(path, self.tags).tolist()
        if self.pos_column:
            return [Mwe(words, NO_CATEGORY) for words, _ in to_units(texts) if len(words) > 1]
        return gappy.to_mwes(texts)

    def probability(self, chain: Chain, spans: Spans) -> Array:
        """The marginal probability that each span is an MWE, whole."""
        if self.pos_column:
            return chain.probability(
                spans, self.mask("-B"), self.mask("-I"), self.mask(), self.mask("-B")
            )
        levels = [("B", "IW", "obiw", "OB"), ("b", "iw", "", "obIW")][: 1 + ("b" in self.tags)]
        return sum(
            chain.probability(spans, *(self.mask(*tags) for tags in level)) for level in levels
        )  # type: ignore[return-value]

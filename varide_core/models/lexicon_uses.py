"""Two of the ways to use a lexicon in a CRF: as a filter on tags, and as extra examples."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from varide_core.arrays import Array, find, group, mix, offsets_of, take
from varide_core.candidates.expressions import Majority
from varide_core.corpus.column import Column
from varide_core.corpus.corpus import TEXT_COLUMNS, Corpus
from varide_core.corpus.spans import Spans
from varide_core.features.lexicon_columns import lexicon_columns
from varide_core.lexicon.lexicon import CLUSTERS, Lexicon
from varide_core.packing import storable

_EVIDENCE = 10  # a rarer combination of categories rules nothing out
_MOST_EXAMPLES = 20_000


def _said(corpus: Corpus, lexicons: Sequence[Lexicon]) -> Array:
    """A key for all that the lexicons say of each word; 0 where they say nothing."""
    columns = lexicon_columns(corpus, lexicons, per_category=False).values()
    known = sum((column.test(bool) for column in columns), np.zeros(len(corpus), bool))
    return np.where(known, mix(*(column.keys for column in columns)), 0)


@storable
@dataclass
class TagFilter:
    """A lexicon's categories are not the corpus's tags, so what each allows is read off training."""

    keys: Array
    allowed: Array

    @classmethod
    def learn(
        cls, corpus: Corpus, lexicons: Sequence[Lexicon], words: Array, tags: Array
    ) -> "TagFilter":
        keys = _said(corpus, lexicons)[words]
        codes, first = group(keys)
        allowed = np.zeros((len(first), tags.max() + 1), bool)
        allowed[codes, tags[words]] = True
        kept = (np.bincount(codes) >= _EVIDENCE) & (keys[first] != 0)
        return cls(keys[first][kept], allowed[kept])

    def mask(self, corpus: Corpus, lexicons: Sequence[Lexicon]) -> Array:
        return take(self.allowed, find(self.keys, _said(corpus, lexicons)), True)


def as_examples(corpus: Corpus, lexicons: Sequence[Lexicon], tags: Column) -> tuple[Corpus, Array]:
    """Entries as sentences, each tagged as its category's matches in the corpus usually are."""
    forms, lengths, codes = [], [], list[int]()
    for lexicon in (lexicon for lexicon in lexicons if lexicon.kind != CLUSTERS and lexicon.texts):
        spans, matched = lexicon.match(corpus)
        continued = spans.lengths > 1
        continued[continued] = tags.select(spans.last[continued]).test(
            lambda tag: tag.endswith("I")
        )
        usual = [
            Majority.of(matched.keys[continued], tags.select(spans.first[continued])),
            Majority.of(lexicon.look_up(corpus).keys, tags),
        ]
        opening = Column.concatenate(
            majority.lookup(listed.keys, "")
            for majority, listed in zip(
                usual, (lexicon.categories, lexicon.word_categories), strict=True
            )
        )
        for at in range(0, len(lexicon), len(lexicon) * len(lexicons) // _MOST_EXAMPLES + 1):
            words, first = lexicon.texts[at].split(), opening[at]
            wanted = [first, *[f"{first[:-1]}I"] * (len(words) - 1)]
            if words and first.endswith(("B", "O")) and set(wanted) <= set(tags.values):
                forms += words
                lengths.append(len(words))
                codes += map(tags.values.index, wanted)
    blank = dict.fromkeys(TEXT_COLUMNS, Column.filled("_", len(forms)))
    examples = Corpus(
        **blank | {"form": Column.of(forms)},
        head=np.full(len(forms), -1),
        offsets=offsets_of(lengths),
        read=np.ones(len(lengths), bool),
        mwes=Spans.of([]),
        categories=Column.of([]),
    )
    return examples, np.array(codes, int)

"""A lexicon, ready for matching."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from varide_core import limits
from varide_core.arrays import Array, find, take, text_keys
from varide_core.corpus.column import Column, normalise
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.spans import Spans
from varide_core.lexicon.grammars import match_grammars
from varide_core.lexicon.matcher import Matcher
from varide_core.packing import storable

LIST, DICTIONARY, CLUSTERS, GRAMMARS = "list", "dictionary", "clusters", "grammars"
GAP = 5
_SLOT = re.compile(r"_.+_|\.\.\.|…|\*")  # where a lexicon leaves room for other words


class Entry(NamedTuple):
    text: str
    category: str = ""
    allows_gaps: bool = True


def _tokenisations(text: str) -> Iterator[tuple[str, ...]]:
    """Corpora differ on apostrophes and hyphens, so each way of cutting them is matched."""
    yield tuple(word for word in text.split() if not _SLOT.fullmatch(word))
    if "\xa0" in text:  # how VarIDE writes a space inside a lemma
        yield tuple(word.replace("\xa0", " ") for word in text.split(" "))
    for mark, cuts in (("'", ("' ", " '")), ("-", (" - ",))):
        for cut in cuts if mark in text else ():
            yield tuple(
                word for word in text.replace(mark, cut).split() if not _SLOT.fullmatch(word)
            )


@storable
@dataclass
class Lexicon:
    name: str
    kind: str
    """In a list, every entry is an MWE. A dictionary also gives the POS of ordinary words."""
    matcher: Matcher
    categories: Column
    """For each of the matcher's sequences; several are joined by `|`."""
    word_keys: Array
    word_categories: Column
    entries: int
    """As its file counts them; one may be matched in several ways."""
    texts: list[str] = field(default_factory=list)
    """The sequences and then the words, as text. Only training needs them."""
    problems: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, name: str, kind: str, entries: Iterable[Entry]) -> "Lexicon":
        words: dict[str, str] = {}
        sequences: dict[tuple[str, ...], str] = {}
        gappy, joined = set(), dict[tuple[str, str], str]()

        def add(old: str, new: str) -> str:
            if (old, new) not in joined:
                joined[old, new] = "|".join(sorted({*old.split("|"), new} - {""}))
            return joined[old, new]

        count = 0
        for text, category, allows_gaps in entries:
            text, count = normalise(text), count + 1
            if kind != LIST and " " not in text:
                if kind == DICTIONARY or text not in words:
                    words[text] = add(words.get(text, ""), category)
                if text.isalpha() or kind == CLUSTERS:
                    continue
            for tokens in _tokenisations(text):
                if (kind != LIST) < len(tokens) <= limits.MWE_WORDS:
                    sequences[tokens] = add(sequences.get(tokens, ""), category)
                    if allows_gaps:
                        gappy.add(tokens)
        keys = Column.of(list(chain.from_iterable(sequences))).keys
        gaps = np.array([GAP * (tokens in gappy) for tokens in sequences], int)
        return cls(
            name,
            kind,
            Matcher.of(keys, [len(tokens) for tokens in sequences], gaps),
            Column.of(list(sequences.values())),
            text_keys(words),
            Column.of(list(words.values())),
            count,
            [*map(" ".join, sequences), *words],
        )

    @classmethod
    def of_grammars(cls) -> "Lexicon":
        return cls.of("numbers, dates and names", GRAMMARS, [])

    def __len__(self) -> int:
        return len(self.categories) + len(self.word_keys)

    def for_model(self, keep_words: bool) -> "Lexicon":
        """Only what tagging needs."""
        if keep_words or self.kind == CLUSTERS:
            return replace(self, texts=[], problems=[])
        return replace(
            self.for_model(True), word_keys=self.word_keys[:0], word_categories=Column.of([])
        )

    def match(self, corpus: Corpus) -> tuple[Spans, Column]:
        """Its MWEs in the corpus, each word by form or by lemma, and their categories."""
        if self.kind == GRAMMARS:
            return match_grammars(corpus)
        spans, entries = self.matcher.match(corpus, [corpus.norm_form.keys, corpus.norm_lemma.keys])
        return spans, self.categories.select(entries)

    def look_up(self, corpus: Corpus) -> Column:
        """Each word's own categories, or its cluster; "" for a word that is not listed."""
        forms, known = corpus.norm_form, self.word_categories
        codes = take(known.codes, find(self.word_keys, text_keys(forms.values)), len(known.values))
        return Column(codes[forms.codes], [*known.values, ""])

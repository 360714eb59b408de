"""Words in integer-coded columns, with the MWEs that their file gave them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from varide_core.arrays import Array, expand, offsets_of
from varide_core.corpus.column import Column, normalise
from varide_core.corpus.spans import Spans, Words
from varide_core.packing import storable

TEXT_COLUMNS = ("form", "lemma", "upos", "xpos", "feats", "deprel")


_SINCE_UD_2 = {
    **{"dobj": "obj", "nsubjpass": "nsubj:pass", "csubjpass": "csubj:pass", "auxpass": "aux:pass"},
    **{"mwe": "fixed", "name": "flat", "neg": "advmod"},
}


def is_missing(cell: str) -> bool:
    return cell.strip() in ("_", "")


@storable
@dataclass
class Corpus:
    form: Column
    lemma: Column
    upos: Column
    xpos: Column
    feats: Column
    deprel: Column
    head: Array
    """The index of each word's head; -1 for a root or a word with no parse."""
    offsets: Array
    """Sentence `i` is the words from `offsets[i]` up to `offsets[i + 1]`."""
    read: Array
    """For each sentence, whether its file says that someone looked at every word."""
    mwes: Spans
    categories: Column
    """One for each of `mwes`, `NotMWE` and `TODO` included."""

    @classmethod
    def concatenate(cls, parts: Sequence["Corpus"]) -> "Corpus":
        if len(parts) == 1:
            return parts[0]
        placed = list(zip(parts, offsets_of([len(part) for part in parts]), strict=False))
        nothing = np.zeros(0, np.int64)
        heads = [np.where(part.head < 0, -1, part.head + start) for part, start in placed]
        return cls(
            **{
                name: Column.concatenate(getattr(part, name) for part in parts)
                for name in (*TEXT_COLUMNS, "categories")
            },
            head=np.concatenate([nothing, *heads]),
            offsets=offsets_of(np.concatenate([nothing, *(part.lengths for part in parts)])),
            read=np.concatenate([np.zeros(0, bool), *(part.read for part in parts)]),
            mwes=Spans.concatenate(
                Spans(part.mwes.words + start, part.mwes.offsets) for part, start in placed
            ),
        )

    def select(self, sentences: Array) -> "Corpus":
        """A corpus of the sentences with these distinct numbers, in the order given."""
        words = self.words_of(sentences)
        moved = np.full(len(self) + 1, -1)
        moved[words] = np.arange(len(words))
        kept = np.flatnonzero(moved[self.mwes.first] >= 0)
        mwes = self.mwes.select(kept)
        return Corpus(
            **{name: getattr(self, name).select(words).compact() for name in TEXT_COLUMNS},
            head=moved[self.head[words]],
            offsets=offsets_of(self.lengths[sentences]),
            read=self.read[sentences],
            mwes=Spans(moved[mwes.words], mwes.offsets),
            categories=self.categories.select(kept),
        )

    def bare(self) -> "Corpus":
        """The word forms alone."""
        blank = Column.filled("_", len(self))
        return replace(
            self,
            lemma=blank,
            upos=blank,
            xpos=blank,
            feats=blank,
            deprel=blank,
            head=np.full(len(self), -1),
        )

    def __len__(self) -> int:
        return len(self.head)

    @property
    def sentence_count(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def lengths(self) -> Array:
        return np.diff(self.offsets)

    @cached_property
    def sentence(self) -> Array:
        """The sentence of each word."""
        return np.repeat(np.arange(self.sentence_count), self.lengths)

    @cached_property
    def sentence_keys(self) -> Array:
        """Equal for sentences with the same words."""
        return Spans(np.arange(len(self)), self.offsets).sequence(self.norm_form.keys)

    def neighbour(self, words: Array, offset: int) -> Array:
        """The words at this distance from `words`, or -1 past the edge of the sentence."""
        sentence, other = self.sentence[words], words + offset
        return np.where(
            (other >= self.offsets[sentence]) & (other < self.offsets[sentence + 1]), other, -1
        )

    def words_of(self, sentences: Array) -> Array:
        return expand(self.offsets[sentences], self.lengths[sentences])[1]

    @cached_property
    def pos(self) -> Column:
        return self.upos.where(self.upos.test(is_missing), self.xpos).map(str.strip)

    @cached_property
    def norm_form(self) -> Column:
        return self.form.map(normalise)

    @cached_property
    def norm_lemma(self) -> Column:
        """The lemma to match by: the form where there is none.

        Some treebanks split a derived word into rows, with the lemma on the first and the form
        on the last. The later rows then take the first one's lemma.
        """
        index = np.arange(len(self))
        continues = self.lemma.test(is_missing) & np.roll(self.form.test(is_missing), 1)
        continues[self.offsets[:-1]] = False
        lemma = self.lemma.select(np.maximum.accumulate(np.where(continues, 0, index)))
        return lemma.where(lemma.test(is_missing), self.form).map(normalise)

    @cached_property
    def norm_deprel(self) -> Column:
        """The relation to match by. One corpus may mix UD 1 with UD 2, whose names are used here."""
        named = self.deprel.map(lambda name: _SINCE_UD_2.get(name, name))
        of_verb = np.append(self.pos.test("VERB".__eq__), False)[self.head]
        return named.where(of_verb & named.test("nmod".__eq__), Column.filled("obl", len(self)))

    @cached_property
    def _affixes(self) -> dict[int, Array]:
        return {}

    def affix(self, size: int) -> Array:
        """A key for each lemma's first letters or, with a negative size, its last."""
        if size not in self._affixes:
            part = slice(size) if size > 0 else slice(size, None)
            self._affixes[size] = self.norm_lemma.map(lambda lemma: lemma[part]).keys
        return self._affixes[size]

    @cached_property
    def morphology(self) -> tuple[Array, Column, Column]:
        """FEATS taken apart: offsets by FEATS code, then each item's attribute and value."""
        cells = [
            [] if is_missing(cell) else [item.partition("=") for item in cell.strip().split("|")]
            for cell in self.feats.values
        ]
        # Tagsets other than UD's list bare values, which count as flags.
        parsed = [{name: value or "Yes" for name, _, value in cell} for cell in cells]
        return (
            offsets_of([len(cell) for cell in parsed]),
            Column.of([name for cell in parsed for name in cell]),
            Column.of([value for cell in parsed for value in cell.values()]),
        )

    def morphology_of(self, words: Array) -> tuple[Array, Array]:
        """Each word's items in `morphology`, beside the word's place in `words`."""
        offsets, codes = self.morphology[0], self.feats.codes[words]
        return expand(offsets[codes], np.diff(offsets)[codes])

    @cached_property
    def _children(self) -> tuple[Array, Array]:
        sizes = np.bincount(self.head + 1, minlength=len(self) + 1)
        return np.argsort(self.head, kind="stable"), offsets_of(sizes)[1:]

    def dependents(self, words: Array) -> tuple[Array, Array]:
        """The dependents of `words`, beside their head's place in `words`."""
        children, offsets = self._children
        place, members = expand(offsets[words], offsets[words + 1] - offsets[words])
        return place, children[members]

    @cached_property
    def depth(self) -> Array:
        return climb(self.head)[0]

    def lemm_norms(self, spans: Spans) -> Array:
        """A key for each span's lemmas in any order: the identity of an expression."""
        return spans.bag(self.norm_lemma.keys[spans.words])

    def expression(self, words: Words) -> str:
        """The lemmas, separated by spaces. A space inside a lemma is written as a no-break one."""
        return " ".join(self.norm_lemma[word].replace(" ", "\xa0") for word in words)


def climb(head: Array) -> tuple[Array, Array]:
    """Each word's depth in its tree, and whether it never reaches a root."""
    depth, above = np.append(head >= 0, False).astype(np.int64), np.append(head, -1)
    for _ in range(16):  # each round doubles the distance climbed
        if (above < 0).all():
            break
        depth, above = depth + depth[above], above[above]
    return depth[:-1], above[:-1] >= 0

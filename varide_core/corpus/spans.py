"""Many sets of words at once: candidates, annotations or lexicon matches."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from typing import Any

import numpy as np

from varide_core.arrays import Array, expand, group, mix, offsets_of
from varide_core.packing import storable

Words = tuple[int, ...]
"""Indexes into a corpus, ascending and within one sentence."""


def share_most(shared: Any, length: Any, other_length: Any) -> Any:
    """Whether spans of these sizes, numbers or arrays, are rivals for one MWE.

    Two MWEs that only share a verb are not.
    """
    return (shared > 1) | (shared == length) | (shared == other_length)


def compete(one: Words, other: Words) -> bool:
    return share_most(len(set(one) & set(other)), len(one), len(other))


@storable
@dataclass
class Spans:
    """Span `i` is `words[offsets[i]:offsets[i + 1]]`. No span is empty."""

    words: Array
    offsets: Array

    @classmethod
    def of(cls, spans: Iterable[Words]) -> "Spans":
        listed = list(spans)
        words = np.fromiter(chain.from_iterable(listed), np.int64)
        return cls(words, offsets_of([len(span) for span in listed]))

    @classmethod
    def from_rows(cls, rows: Array) -> "Spans":
        return cls(rows.ravel().astype(np.int64), np.arange(len(rows) + 1) * rows.shape[1])

    @classmethod
    def concatenate(cls, parts: Iterable["Spans"]) -> "Spans":
        listed = [cls.of([]), *parts]
        lengths = np.concatenate([part.lengths for part in listed])
        return cls(np.concatenate([part.words for part in listed]), offsets_of(lengths))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, row: int) -> Words:
        return tuple(self.words[self.offsets[row] : self.offsets[row + 1]].tolist())

    def __iter__(self) -> Iterator[Words]:
        words = self.words.tolist()
        return (tuple(words[start:end]) for start, end in pairwise(self.offsets.tolist()))

    @cached_property
    def lengths(self) -> Array:
        return np.diff(self.offsets)

    @cached_property
    def owner(self) -> Array:
        """For each item of `words`, the span that it belongs to."""
        return np.repeat(np.arange(len(self)), self.lengths)

    @property
    def place(self) -> Array:
        """For each item of `words`, its place in its span, from 0."""
        return np.arange(len(self.words)) - self.offsets[self.owner]

    @cached_property
    def first(self) -> Array:
        return self.words[self.offsets[:-1]]

    @cached_property
    def last(self) -> Array:
        return self.words[self.offsets[1:] - 1]

    @property
    def gap(self) -> Array:
        return self.last - self.first + 1 - self.lengths

    @cached_property
    def keys(self) -> Array:
        """Equal for spans of the very same words."""
        return self.bag(mix(self.words))

    def reduce(self, operation: np.ufunc, values: Array) -> Array:
        """One result per span, from one value per item of `words`."""
        return operation.reduceat(values, self.offsets[:-1]) if len(self) else values[:0]

    def bag(self, keys: Array) -> Array:
        """One key per span, whatever the order of its words' keys."""
        return self.reduce(np.add, keys)

    def sequence(self, keys: Array) -> Array:
        """One key per span, which depends on the order of its words' keys."""
        return self.bag(mix(keys, self.place))

    def select(self, rows: Array) -> "Spans":
        lengths = self.lengths[rows]
        return Spans(self.words[expand(self.offsets[:-1][rows], lengths)[1]], offsets_of(lengths))

    def holds(self, rows: Array, words: Array) -> Array:
        """Whether each of these spans has the word beside it."""
        if not len(self):
            return np.zeros(0, bool)
        members, wanted = (
            self.owner << 32 | self.words,
            rows << 32 | np.where(words < 0, 1 << 31, words),
        )
        return members[np.minimum(np.searchsorted(members, wanted), len(members) - 1)] == wanted

    def distinct(self) -> "Spans":
        return self.select(group(self.keys)[1])

    def inserted(self) -> tuple[Array, Array]:
        """The words in the gaps, beside the span that each interrupts."""
        skipped = np.append(np.diff(self.words) - 1, 0)[: len(self.words)]
        skipped[self.offsets[1:] - 1] = 0
        item, words = expand(self.words + 1, skipped)
        return self.owner[item], words

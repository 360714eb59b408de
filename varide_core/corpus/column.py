"""A column of strings, held as integer codes."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from varide_core.arrays import Array, group, mix, text_keys
from varide_core.packing import storable


def normalise(text: str) -> str:
    """The spelling by which words are matched. What is stored keeps its own."""
    return unicodedata.normalize("NFC", text.strip().lower()).replace("’", "'")


@storable
@dataclass
class Column:
    codes: Array
    values: list[str]

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Column":
        index = {text: code for code, text in enumerate(dict.fromkeys(texts))}
        return cls(np.fromiter(map(index.__getitem__, texts), np.int32, len(texts)), list(index))

    @classmethod
    def filled(cls, text: str, length: int) -> "Column":
        return cls(np.zeros(length, np.int32), [text])

    @classmethod
    def concatenate(cls, columns: Iterable["Column"]) -> "Column":
        parts = list(columns)
        merged = cls.of(list(chain.from_iterable(part.values for part in parts)))
        codes, start = [np.zeros(0, np.int32)], 0
        for part in parts:
            codes.append(merged.codes[start + part.codes])
            start += len(part.values)
        return cls(np.concatenate(codes), merged.values)

    @classmethod
    def describing(cls, keys: Array, describe: Callable[[int], str]) -> "Column":
        """Rows named by `describe(row)`, which is called once for each distinct key."""
        codes, first = group(keys)
        return cls.of([describe(row) for row in first.tolist()]).select(codes)

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, row: int) -> str:
        return self.values[self.codes[row]]

    @cached_property
    def keys(self) -> Array:
        return text_keys(self.values)[self.codes]

    def select(self, rows: Array | slice) -> "Column":
        return Column(self.codes[rows], self.values)

    def compact(self) -> "Column":
        """The same rows, without the values that none of them has."""
        return Column.describing(self.codes, self.__getitem__)

    def map(self, change: Callable[[str], str]) -> "Column":
        return Column.of([change(value) for value in self.values]).select(self.codes)

    def test(self, holds: Callable[[str], object]) -> Array:
        return np.array([bool(holds(value)) for value in self.values], bool)[self.codes]

    def where(self, mask: Array, other: "Column") -> "Column":
        """This column, with the rows of `other` wherever `mask` is true."""
        if not mask.any():
            return self
        rows = np.arange(len(self)) + len(self) * mask
        return Column.concatenate([self, other]).select(rows)

    def combine(self, other: "Column", separator: str) -> "Column":
        return Column.describing(
            mix(self.codes, other.codes), lambda row: self[row] + separator + other[row]
        )

    def tolist(self) -> list[str]:
        return [self.values[code] for code in self.codes.tolist()]

"""Array helpers. Text is compared by 64-bit keys, which are the same in every corpus and run."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Array = NDArray[Any]

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_SHIFT = np.uint64(29)


def text_keys(texts: Iterable[str]) -> Array:
    digests = [blake2b(text.encode(), digest_size=8).digest() for text in texts]
    return np.frombuffer(b"".join(digests), dtype="<u8")


def mix(*parts: Array | int | str) -> Array:
    """One key for each combination of `parts`, in their order. Scalars are broadcast."""
    key: Array = np.ones(1, np.uint64)
    for part in parts:
        values = text_keys([part]) if isinstance(part, str) else np.asarray(part)
        key = key * _MULTIPLIER + values.astype(np.uint64, copy=False)
        key *= _MULTIPLIER
        key ^= key >> _SHIFT
    return key


def find(table: Array, keys: Array) -> Array:
    """The index of each key in `table`, whose values are distinct, or -1."""
    return pd.Index(table, copy=False).get_indexer(pd.Index(keys, copy=False))


def among(keys: Array, table: Array) -> Array:
    return find(pd.unique(table), keys) >= 0


def take(values: Array, index: Array, missing: Any = 0) -> Array:
    """`values[index]`, with `missing` where the index is -1."""
    return np.concatenate([values, np.full((1, *values.shape[1:]), missing, values.dtype)])[index]


def group(keys: Array) -> tuple[Array, Array]:
    """Each row's group of equal keys, numbered as first met, and each group's first row."""
    codes, distinct = pd.factorize(keys)
    first = np.empty(len(distinct), np.int64)
    first[codes[::-1]] = np.arange(len(keys))[::-1]
    return codes, first


def rank_in_group(keys: Array) -> Array:
    """How many earlier rows have the same key."""
    codes, _ = group(keys)
    ranks = np.empty(len(keys), np.int64)
    ranks[np.argsort(codes, kind="stable")] = expand(0, np.bincount(codes))[1]
    return ranks


def offsets_of(lengths: Array | list[int]) -> Array:
    return np.concatenate([[0], np.cumsum(lengths)]).astype(np.int64)


def expand(starts: Array | int, lengths: Array) -> tuple[Array, Array]:
    """Every member of the ranges `start, …, start + length - 1`, beside its range's number."""
    owner = np.repeat(np.arange(len(lengths)), lengths)
    return owner, np.arange(len(owner)) + (starts - offsets_of(lengths)[:-1])[owner]


def join(left: Array, right: Array) -> tuple[Array, Array]:
    """Every pair of rows, one from each side, whose keys are equal."""
    codes, first = group(right)
    sizes = np.bincount(codes)
    match = find(right[first], left)
    rows, members = expand(take(offsets_of(sizes)[:-1], match), take(sizes, match))
    return rows, np.argsort(codes, kind="stable")[members]


def sigmoid(score: Array) -> Array:
    return 0.5 * (1 + np.tanh(0.5 * score))


def logit(probability: Array) -> Array:
    bounded = np.clip(probability, 1e-6, 1 - 1e-6)
    return np.log(bounded / (1 - bounded))

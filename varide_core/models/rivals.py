"""Candidates that compete for the same words."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from varide_core.arrays import Array, among, group, join, mix
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.spans import Spans
from varide_core.features.evidence import RIVALS, Figure

_NO_RIVAL = -7.0


def overlaps(spans: Spans) -> tuple[Array, Array, Array]:
    """Every ordered pair of different spans that share words, and how many they share."""
    one, other = (spans.owner[items] for items in join(spans.words, spans.words))
    one, other = one[one != other], other[one != other]
    codes, first = group(one * len(spans) + other)
    return one[first], other[first], np.bincount(codes)


def rival_figures(spans: Spans, score: Array) -> Iterator[Figure]:
    one, other, shared = overlaps(spans)
    inside, around = shared == spans.lengths[other], shared == spans.lengths[one]
    best = np.full((3, len(spans)), _NO_RIVAL)
    np.maximum.at(best, (inside + 2 * around, one), score[other])
    for rival in best:
        yield RIVALS, rival, 0
    yield RIVALS, score - best.max(axis=0), +1
    yield RIVALS, score - best[1:].max(axis=0), +1


def _overlap_kinds(corpus: Corpus, spans: Spans) -> tuple[Array, Array, Array, Array]:
    one, other, shared = overlaps(spans)
    pos_norm = spans.bag(corpus.pos.keys[spans.words])
    nested = shared == np.minimum(spans.lengths[one], spans.lengths[other])
    return one, other, nested, mix(pos_norm[one], pos_norm[other], shared)


def attested_overlaps(corpus: Corpus, annotated: Spans) -> Array:
    return np.unique(_overlap_kinds(corpus, annotated)[3])


def resolve(
    corpus: Corpus, spans: Spans, confidence: Array, threshold: float, attested: Array
) -> Array:
    """Which spans to annotate. Of two that overlap, the less likely yields, unless annotators
    let such MWEs overlap, or each has words of its own and is more likely than not."""
    rows = np.flatnonzero(confidence >= threshold)
    likely = confidence[rows]
    one, other, nested, kinds = _overlap_kinds(corpus, spans.select(rows))
    clash = ~among(kinds, attested) & (nested | (likely[one] < 0.5))
    rivals = defaultdict(list)
    for loser, winner in zip(one[clash].tolist(), other[clash].tolist(), strict=True):
        rivals[loser].append(winner)
    kept = [False] * len(rows)
    for row in np.argsort(-likely, kind="stable").tolist():
        kept[row] = not any(kept[winner] for winner in rivals.get(row, ()))
    chosen = np.zeros(len(spans), bool)
    chosen[rows] = kept
    return chosen

"""Telling an expression's own uses from its words turning up for another reason."""

import numpy as np

from varide_core.arrays import Array, among, join, mix
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.spans import Spans
from varide_core.features.syntax import pieces
from varide_core.tally import Tally


def are_echoes(corpus: Corpus, spans: Spans, annotated: Spans) -> Array:
    """One word of an MWE, paired again with a second copy of the other."""
    own, taken = (mix(corpus.lemm_norms(s)[s.owner], s.words) for s in (spans, annotated))
    return spans.reduce(np.logical_or, among(own, taken)) & ~among(spans.keys, annotated.keys)


def are_coincidences(corpus: Corpus, spans: Spans) -> Array:
    """Words that stand far apart, with no link in the tree."""
    return (pieces(corpus, spans) > 1) & (spans.gap > 2)


def are_parts(spans: Spans, annotated: Spans) -> Array:
    """Words that all belong to one longer MWE."""
    items, theirs = join(spans.words, annotated.words)
    one, other = spans.owner[items], annotated.owner[theirs]
    pairs = mix(one, other)
    size = spans.lengths[one]
    inside = (Tally.of(pairs)[pairs] == size) & (annotated.lengths[other] > size)
    return np.bincount(one[inside], minlength=len(spans)) > 0


def count_as_uses(corpus: Corpus, unannotated: Spans, annotated: Spans) -> Array:
    """Which of `unannotated` are uses of their expression in their own right."""
    return ~(
        are_echoes(corpus, unannotated, annotated)
        | are_coincidences(corpus, unannotated)
        | are_parts(unannotated, annotated)
    )

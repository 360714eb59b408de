"""Planted errors that `check` lists early: `python -m benchmarks.checking`.

Of k planted errors, the share that is among the first 2k findings of their kind.
"""

import numpy as np

from benchmarks.data import parseme, table
from varide_core.candidates.expressions import find_seen, seen_matcher
from varide_core.corpus.labels import Labels
from varide_core.evaluation.consistency import CATEGORY, DOUBTFUL, MISSED, find_errors
from varide_core.tally import Tally


def recovered(corpus, kind, seed, find=find_errors):
    labels, random = Labels.of(corpus), np.random.default_rng(seed)
    annotated, categories = labels.annotated()
    expressions = corpus.lemm_norms(annotated)
    pool = annotated.select(Tally.of(expressions)[expressions] > 1)
    count = len(pool) // 10
    if kind == DOUBTFUL:  # the words of an annotated expression, close together, but not annotated
        pool = find_seen(corpus, seen_matcher(corpus, annotated, 5)).distinct()
        pool = pool.select(labels.label(corpus, pool) == 0)
    planted = set(pool.select(random.permutation(len(pool))[:count]))
    for words in sorted(planted):
        old = labels.accepted.pop(words, None)
        if kind != MISSED:
            labels.accepted[words] = random.choice(
                [name for name in categories.values if name != old]
            )
    listed = [found.words for found in find(corpus, labels) if found.kind == kind]
    return len(planted & set(listed[: 2 * len(planted)])) / len(planted)


if __name__ == "__main__":
    corpora = [parseme(language)[0] for language in ("EN", "FA", "FR")]
    shares = {
        kind: [np.mean([recovered(corpus, kind, seed) for seed in range(3)]) for corpus in corpora]
        for kind in (MISSED, DOUBTFUL, CATEGORY)
    }
    table(
        ["Planted", "EN", "FA", "FR", "Mean"],
        ([kind, *own, np.mean(own)] for kind, own in shares.items()),
    )

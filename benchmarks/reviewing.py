"""MWEs found from no annotation, with two decisions per gold MWE: `python -m benchmarks.reviewing`.

The queue's order is chosen on the first table, which uses no test file.
"""

import numpy as np

from benchmarks.data import parseme, table
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.labels import Labels
from varide_core.evaluation.simulation import replay
from varide_core.models.queue import DEFAULT_ORDER
from varide_core.models.settings import Settings

LANGUAGES = ("EN", "FA", "FR", "DE")


def found(corpora, order):
    shares = []
    for gold in corpora:
        wanted = len(Labels.of(gold).accepted)
        answers = replay(gold, Corpus.concatenate([]), 2 * wanted, Settings(), order=order)[1]
        shares.append(answers.sum() / wanted)
    return order, *shares, np.mean(shares)


if __name__ == "__main__":
    training, test = zip(*map(parseme, LANGUAGES), strict=True)
    training = [
        corpus.select(np.arange(corpus.sentence_count)[: 600 if name == "FA" else None])
        for name, corpus in zip(LANGUAGES, training, strict=True)
    ]
    table(
        ["Training files", *LANGUAGES, "Mean"],
        (found(training, order) for order in ("likely", "explore", "uncertain")),
    )
    table(["Test files", *LANGUAGES, "Mean"], [found(test, DEFAULT_ORDER)])

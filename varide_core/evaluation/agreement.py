"""How far two annotators agree."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd

from varide_core.corpus.corpus import Corpus
from varide_core.corpus.labels import UNKNOWN, Labels
from varide_core.corpus.spans import Spans, compete
from varide_core.errors import VarideError
from varide_core.evaluation.scores import span_score
from varide_core.models.rivals import overlaps

NO_MWE = "(no MWE)"


@dataclass
class Agreement:
    figures: dict[str, float]
    pairs: Counter[tuple[str, str]]
    """How many spans got each pair of categories."""

    def confusion(self, first: str, second: str) -> pd.DataFrame:
        return pd.DataFrame(
            [(*pair, count) for pair, count in sorted(self.pairs.items())],
            columns=[first, second, "spans"],
        )


def _kappa(pairs: list[tuple[object, object]]) -> float:
    """NaN where chance alone gives full agreement."""
    from nltk.metrics.agreement import AnnotationTask

    if len({label for pair in pairs for label in pair}) < 2:
        return float("nan")
    data = [
        (coder, item, label) for item, pair in enumerate(pairs) for coder, label in enumerate(pair)
    ]
    return AnnotationTask(data).kappa()


def agreement(corpus: Corpus, one: Labels, other: Labels) -> Agreement:
    """On what both have judged: the sentences that both read, and MWEs that both decided on."""
    spans = Spans.of(sorted({*one.accepted, *other.accepted}))
    is_judged = (one.label(corpus, spans) != UNKNOWN) & (other.label(corpus, spans) != UNKNOWN)
    for ours, theirs in zip(*overlaps(spans)[:2], strict=True):
        a, b = spans[ours], spans[theirs]
        if a in one.accepted and b in other.accepted and compete(a, b):
            is_judged[[ours, theirs]] |= not (a in other.unsure or b in one.unsure)
    spans = spans.select(is_judged)
    read = one.read & other.read
    if not len(spans):
        raise VarideError(
            "There is no MWE to compare: none lies in text that both annotators have judged."
        )
    pairs = [
        (one.accepted.get(words, NO_MWE), other.accepted.get(words, NO_MWE)) for words in spans
    ]
    # Kappa needs the cases where both said no. As in PARSEME, a verb is one chance of an MWE.
    is_verb = corpus.pos.test(lambda tag: tag.upper().startswith("V"))
    chances = (
        is_verb
        if spans.reduce(np.logical_or, is_verb[spans.words]).mean() > 0.8
        else np.ones(len(corpus), bool)
    )
    chances[spans.words] = False
    both_no = (chances & read[corpus.sentence]).sum() + sum(
        not read[corpus.sentence[words[0]]] for words in one.rejected & other.rejected
    )
    marked = set(spans)
    figures = {
        "F-measure on spans": span_score(
            marked & one.accepted.keys(), marked & other.accepted.keys()
        ).f1,
        "Kappa on spans": _kappa(
            [(a != NO_MWE, b != NO_MWE) for a, b in pairs + [(NO_MWE, NO_MWE)] * both_no]
        ),
        "Kappa on categories": _kappa([pair for pair in pairs if NO_MWE not in pair]),
    }
    return Agreement(figures, Counter(pairs))

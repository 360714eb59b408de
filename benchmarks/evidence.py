"""What each kind of evidence adds to `full`: `python -m benchmarks.evidence`.

The ranker is trained without it on four fifths of each training set, and scored on the last fifth.
"""

from unittest.mock import patch

import numpy as np

from benchmarks.data import LANGUAGES, parseme, table
from varide_core.corpus.labels import Labels
from varide_core.evaluation.scores import evaluate
from varide_core.features import evidence
from varide_core.models import dossier, linear, ranker
from varide_core.models.model import train
from varide_core.models.reasons import TOPIC_NAMES
from varide_core.models.settings import Settings

_UNUSED = (evidence.START, evidence.LEXICON, evidence.ENCODER, evidence.SEED)


def scores(corpus):
    kept, held = map(
        corpus.select, np.split(np.arange(corpus.sentence_count), [corpus.sentence_count * 4 // 5])
    )
    report = evaluate(held, train(kept, Labels.of(kept), Settings())[0].suggest(held).mwes(), kept)
    return report.mwe_based.f1, report.part("Seen").f1, report.part("Unseen").f1


def without(topic, corpora):
    weigh, flags, rivals = dossier.Dossier.weigh, linear.flags, ranker.rival_figures

    def blind_weigh(*given):
        figures, prior = weigh(*given)
        figures.values[:, [evidence.TOPICS[at] == topic for at in figures.topics]] = 0
        return figures, {name: values for name, values in prior.items() if name != topic}

    def blind(source):
        return lambda *given: (item for item in source(*given) if item[0] != topic)

    with (
        patch.object(dossier.Dossier, "weigh", blind_weigh),
        patch.object(linear, "flags", blind(flags)),
        patch.object(ranker, "rival_figures", blind(rivals)),
    ):
        return np.mean([scores(corpus) for corpus in corpora], axis=0)


if __name__ == "__main__":
    corpora = [parseme(language)[0] for language in LANGUAGES]
    topics = {"": "Nothing"} | {
        topic: name for topic, name in TOPIC_NAMES.items() if topic not in _UNUSED
    }
    table(
        ["Left out", "F1", "Seen", "Unseen"],
        ([name, *without(topic, corpora)] for topic, name in topics.items()),
    )

"""Train, then score on the test files: `python -m benchmarks.accuracy [full|nb|crf]...`."""

import sys

import numpy as np

from benchmarks.data import DEV_ONLY, LANGUAGES, parseme, table
from varide_core.arrays import among
from varide_core.corpus.labels import Labels
from varide_core.evaluation.scores import evaluate
from varide_core.models.calibration import calibration_error
from varide_core.models.model import train
from varide_core.models.settings import Settings

COLUMNS = ["F1", "Seen", "Unseen", "Among the candidates", "Calibration error"]


def measure(language, method="full", resources=None):
    training, test = parseme(language)
    found = train(training, Labels.of(training), Settings(method), resources)[0].suggest(test)
    report, gold = evaluate(test, found.mwes(), training), Labels.of(test)
    rated = found.confidence > (0 if method == "nb" else 0.05)
    return [
        *(score.f1 for score in (report.mwe_based, report.part("Seen"), report.part("Unseen"))),
        among(gold.annotated()[0].keys, found.spans.keys).mean(),
        calibration_error(found.confidence[rated], gold.label(test, found.spans)[rated]),
    ]


def rows(method):
    figures = {}
    for language in LANGUAGES:
        figures[language] = measure(language, method)
        yield language, *figures[language]
    yield "Mean of FR to TR", *np.mean([figures[name] for name in DEV_ONLY], axis=0)
    yield "Mean of all", *np.mean(list(figures.values()), axis=0)


if __name__ == "__main__":
    for method in sys.argv[1:] or ["full", "nb", "crf"]:
        table([method, *COLUMNS], rows(method))

"""How well a method does on text that it was not trained on."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from varide_core.arrays import Array, among
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.labels import IDIOMATIC, LITERAL, Labels
from varide_core.corpus.spans import Spans, Words
from varide_core.errors import VarideError
from varide_core.evaluation.scores import Familiarity, Report, Score, annotated_mwes, evaluate
from varide_core.models.calibration import FOLDS
from varide_core.models.model import Resources, train
from varide_core.models.settings import Settings
from varide_core.models.suggestions import Suggestions
from varide_core.progress import Progress, silent


@dataclass
class Trial:
    """One training, and its suggestions for gold text."""

    gold: Corpus
    origin: Array
    """Each gold word's index in the corpus that it was taken from."""
    suggestions: Suggestions
    report: Report
    diagnostics: dict[str, int]

    @property
    def is_correct(self) -> Array:
        return Labels.of(self.gold).label(self.gold, self.suggestions.spans) == IDIOMATIC

    def errors(self) -> list[tuple[str, Words]]:
        gold = {mwe.words for mwe in annotated_mwes(self.gold)}
        found, proposed = (
            {mwe.words for mwe in self.suggestions.mwes()},
            set(self.suggestions.spans),
        )
        errors = [("Wrongly suggested", words) for words in found - gold]
        errors += [
            ("Missed: scored too low" if words in proposed else "Missed: never proposed", words)
            for words in gold - found
        ]
        return [(kind, tuple(self.origin[list(words)].tolist())) for kind, words in errors]


def _run_trial(
    corpus: Corpus,
    labels: Labels,
    whole: Corpus,
    sentences: Array,
    settings: Settings,
    resources: Resources | None,
) -> Trial:
    gold = whole.select(sentences)
    model, own = train(corpus, labels, settings, resources)
    suggestions = model.suggest(gold)
    training = labels.applied_to(corpus)
    known = Familiarity(training)
    variants = Spans.of(
        words
        for words in {mwe.words for mwe in annotated_mwes(gold)}
        if known.is_seen(gold, words) and not known.is_identical(gold, words)
    )
    trained_on = labels.label(corpus, own.spans)
    diagnostics = {
        "idiomatic": (trained_on == IDIOMATIC).sum(),
        "literal": (trained_on == LITERAL).sum(),
        "variants": len(variants),
        "extracted": among(variants.keys, suggestions.spans.keys).sum(),
        "classified": among(variants.keys, suggestions.spans.keys[suggestions.chosen]).sum(),
    }
    report = evaluate(gold, suggestions.mwes(), training)
    return Trial(gold, whole.words_of(sentences), suggestions, report, diagnostics)


def assess(
    corpus: Corpus,
    labels: Labels,
    gold: Corpus | None,
    settings: Settings,
    resources: Resources | None = None,
    progress: Progress = silent,
) -> list[Trial]:
    """Against `gold`, or else by cross-validation over the corpus's read sentences."""
    whole = labels.applied_to(corpus) if gold is None else gold
    read = np.flatnonzero(whole.read)
    if len(read) < (FOLDS if gold is None else 1) or not len(whole.mwes):
        raise VarideError(
            "Scoring needs read sentences with annotated MWEs, in the project or in a gold file."
        )
    shuffled = np.random.default_rng(0).permutation(read)
    parts = np.array_split(shuffled, FOLDS if gold is None else 1)
    trials = []
    for at, part in enumerate(parts):
        progress(at / len(parts), f"Training {settings.method}, {at + 1} of {len(parts)}")
        # No copy of a scored sentence is trained on.
        apart = ~among(corpus.sentence_keys, whole.sentence_keys[part])
        trials.append(
            _run_trial(
                corpus, labels.within(corpus, apart), whole, np.sort(part), settings, resources
            )
        )
    return trials


def pooled_scores(trials: list[Trial]) -> dict[str, Score]:
    """The counts of all trials added up, part by part."""
    pooled: dict[str, Score] = {}
    for trial in trials:
        parts = {"All MWEs": trial.report.mwe_based, "All MWEs, by token": trial.report.token_based}
        for section in reversed(trial.report.sections):
            parts |= section.mwe_based
        for name, score in parts.items():
            pooled[name] = pooled.get(name, Score(0, 0, 0)) + score
    return pooled


def diagnostics(trials: list[Trial]) -> dict[str, str]:
    """The columns of the VarIDE paper's Table 3."""
    total = pd.DataFrame([trial.diagnostics for trial in trials]).sum()
    variants, labelled = total["variants"] or 1, total["idiomatic"] + total["literal"] or 1
    return {
        "Idiomatic candidates in training": f"{total['idiomatic'] // len(trials):,}",
        "Literal candidates in training": f"{total['literal'] // len(trials):,}",
        "Share idiomatic": f"{total['idiomatic'] / labelled:.0%}",
        "Variants of seen expressions in the gold text": f"{total['variants']:,}",
        "Recall of variants, before classification": f"{total['extracted'] / variants:.0%}",
        "Recall of variants, after classification": f"{total['classified'] / variants:.0%}",
    }


def precision_recall(trials: list[Trial], points: int = 200) -> pd.DataFrame:
    confidence = np.concatenate([trial.suggestions.confidence for trial in trials])
    order = np.argsort(-confidence, kind="stable")
    found = np.cumsum(np.concatenate([trial.is_correct for trial in trials])[order])
    gains = np.flatnonzero(np.diff(found, prepend=0))
    at = gains[:: max(len(gains) // points, 1)]
    gold = sum(trial.report.mwe_based.gold for trial in trials) or 1
    return pd.DataFrame(
        {
            "confidence": confidence[order][at],
            "precision": found[at] / (at + 1),
            "recall": found[at] / gold,
        }
    )


def scores_table(results: dict[str, list[Trial]]) -> pd.DataFrame:
    """The parts of the gold MWEs down, each method's scores across."""
    rows: dict[str, dict[str, float]] = {}
    for method, trials in results.items():
        for part, score in pooled_scores(trials).items():
            figures = {"P": score.precision, "R": score.recall, "F1": score.f1}
            row = rows.setdefault(part, {"Gold": score.gold})
            row |= {
                f"{method} {name}": round(value, 3) if score.gold else np.nan
                for name, value in figures.items()
            }
    return pd.DataFrame.from_dict(rows, orient="index")

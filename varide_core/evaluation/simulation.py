"""The app's review loop, replayed with a gold annotation in the annotator's place."""

from dataclasses import replace

import numpy as np
import pandas as pd

from varide_core.arrays import Array, among
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.labels import Labels
from varide_core.errors import VarideError
from varide_core.models.model import Resources
from varide_core.models.queue import DEFAULT_ORDER, Training, build_queue, train_for_review
from varide_core.models.settings import Settings
from varide_core.models.suggestions import Suggestions
from varide_core.progress import Progress, silent


def _next_training(made: int) -> int:
    """Often at first, when each decision teaches most."""
    return made + max(10, made // 6)


def replay(
    gold: Corpus,
    training: Corpus,
    decisions: int,
    settings: Settings,
    resources: Resources | None = None,
    order: str = DEFAULT_ORDER,
    progress: Progress = silent,
) -> tuple[Suggestions, Array]:
    """The cards shown, and whether each was an MWE. Nothing else of `gold`'s annotation is used."""
    answers = Labels.of(gold).accepted
    unread = Labels(np.zeros(gold.sentence_count, bool)).applied_to(gold)
    corpus = Corpus.concatenate([unread, training])
    labels, trained, due = Labels.of(corpus), Training.nothing(), 0
    cards, accepted = [], []
    for made in range(decisions):
        if made == due:
            progress(made / decisions, f"Reviewing with {settings.method}")
            trained, due = (
                train_for_review(corpus, labels, settings, resources)[1],
                _next_training(made),
            )
        queue = build_queue(corpus, labels, trained, settings.max_gap)
        rows = np.flatnonzero(queue.is_open & (queue.rows.spans.first < len(gold)))
        if not len(rows):
            break
        cards.append(card := queue.rows.select(queue.order(rows, order, 1)))
        accepted.append((words := card.spans[0]) in answers)
        if words in answers:
            labels.accepted[words] = answers[words]
        else:
            labels.rejected.add(words)
    return Suggestions.concatenate(cards), np.array(accepted, bool)


def review_curves(gold: Corpus, answers: dict[str, Array], decisions: int) -> pd.DataFrame:
    """MWEs found against decisions made, beside reading, where each sentence is one decision."""
    in_sentence = np.bincount(
        gold.sentence[Labels.of(gold).annotated()[0].first], minlength=gold.sentence_count
    )
    ways = {**answers, "reading every sentence": in_sentence[:decisions]}
    return pd.concat(
        pd.DataFrame(
            {
                "way": way,
                "decisions": np.arange(len(found) + 1),
                "MWEs found": np.cumsum([0, *found]),
            }
        )
        for way, found in ways.items()
    )


def compare_reviewing(
    corpus: Corpus,
    labels: Labels,
    gold: Corpus | None,
    settings: Settings,
    resources: Resources,
    progress: Progress = silent,
) -> pd.DataFrame:
    """Curves for `full` and `nb` on `gold`, or else on the last fifth of the read sentences."""
    if gold is None:
        read = np.flatnonzero(labels.read)
        gold = labels.applied_to(corpus).select(read[len(read) * 4 // 5 :])
    if not (wanted := len(Labels.of(gold).accepted)):
        raise VarideError(
            "A simulation needs read sentences with annotated MWEs, in the project or in a gold file."
        )
    training = labels.applied_to(corpus).select(
        np.flatnonzero(~among(corpus.sentence_keys, gold.sentence_keys))
    )
    decisions = min(2 * wanted, 1000)
    answers = {
        method: replay(
            gold,
            training,
            decisions,
            replace(settings, method=method),
            resources,
            progress=progress,
        )[1]
        for method in ("full", "nb")
    }
    return review_curves(gold, answers, decisions)

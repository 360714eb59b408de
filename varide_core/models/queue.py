"""The review queue: the last training's candidates, brought up to date with later decisions."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from varide_core.arrays import Array, among, logit, sigmoid
from varide_core.candidates.expressions import Majority, find_seen, seen_matcher
from varide_core.candidates.proposers import SEEN
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.labels import UNKNOWN, Labels
from varide_core.corpus.spans import Spans
from varide_core.features.syntax import pieces
from varide_core.models.dossier import LEXICON
from varide_core.models.model import Model, Resources, train
from varide_core.models.settings import Settings
from varide_core.models.suggestions import Suggestions
from varide_core.models.tagger import has_lesson
from varide_core.models.variants import SOURCE
from varide_core.packing import storable
from varide_core.tally import Tally

SAME_WORDS, DECIDED = "same words", "decided"
RECENT = "recent decisions"
"""The measure that holds the log-odds added since the last training."""

TAKEN = "taken words"
"""The measure that holds the log-odds lost for sharing words with an MWE."""
ORDERS = {
    "explore": "Likely and new first",
    "likely": "Most likely first",
    "uncertain": "Least certain first",
    "text": "Text order",
}
DEFAULT_ORDER = next(iter(ORDERS))
_WORTH_A_CARD = 0.003


@storable
@dataclass
class Training:
    """A model's candidates, and the labels that it knew."""

    suggestions: Suggestions
    accepted: Spans
    rejected: Spans

    @classmethod
    def nothing(cls) -> "Training":
        return cls(Suggestions.concatenate([]), Spans.of([]), Spans.of([]))


def train_for_review(
    corpus: Corpus, labels: Labels, settings: Settings, resources: Resources | None
) -> tuple[Model, Training]:
    if settings.method == "crf" and not has_lesson(corpus, labels):
        settings = replace(settings, method="full")  # until enough sentences are read
    model, found = train(corpus, labels, settings, resources)
    accepted = Spans.of(labels.accepted)
    kept = (
        (found.confidence >= _WORTH_A_CARD)
        | found.source.test(
            lambda names: bool({SOURCE, SEEN} & set(names.split("|"))) or LEXICON in names
        )
        | among(found.spans.keys, labels.decided().keys)
    )
    return model, Training(found.select(kept), accepted, Spans.of(labels.rejected))


@dataclass
class Queue:
    """Every candidate, and every span that someone annotated or decided on."""

    corpus: Corpus
    rows: Suggestions
    labels: Array
    is_undecided: Array

    @cached_property
    def lemm_norms(self) -> Array:
        return self.corpus.lemm_norms(self.rows.spans)

    @property
    def is_open(self) -> Array:
        return self.is_undecided & (self.labels == UNKNOWN)

    def order(self, rows: Array, order: str, count: int | None = None) -> Array:
        """The rows, or the first `count` of them, in one of `ORDERS`."""
        confidence = np.nan_to_num(self.rows.confidence[rows])
        priority = {"uncertain": abs(confidence - 0.5), "text": 0 * rows}.get(order, -confidence)
        if order == "explore":
            priority = -logit(confidence) - self._novelty()[rows]
        if count and count < len(rows):
            best = priority <= np.partition(priority, count)[count]
            rows, priority = rows[best], priority[best]
        return rows[np.lexsort((self.rows.spans.first[rows], priority))][:count]

    def _novelty(self) -> Array:
        """Log-odds to add where a decision teaches most: on new POS patterns and expressions."""
        spans, decided = self.rows.spans, ~self.is_undecided
        kinds = spans.bag(self.corpus.pos.keys[spans.words]), self.lemm_norms
        return sum(1 / np.sqrt(1 + Tally.of(keys[decided])[keys]) for keys in kinds)  # type: ignore[return-value]


def build_queue(corpus: Corpus, labels: Labels, training: Training, max_gap: int) -> Queue:
    accepted, categories = labels.annotated()
    rejected = Spans.of(labels.rejected)
    usual = Majority.of(corpus.lemm_norms(accepted), categories)
    known = training.suggestions
    newly_accepted = accepted.select(~among(accepted.keys, training.accepted.keys))
    newly_rejected = rejected.select(~among(rejected.keys, training.rejected.keys))

    # An expression that the model cannot propose, or not yet, still brings its other uses.
    unproposed = accepted.select(~among(accepted.keys, known.spans.keys))
    wanted = Spans.concatenate([newly_accepted, unproposed])
    others = find_seen(corpus, seen_matcher(corpus, wanted, max_gap)) if len(wanted) else wanted
    others = others.select(~among(others.keys, known.spans.keys))
    guess = np.where(pieces(corpus, others) == 1, 0.4, 0.3 / (1 + others.gap) ** 2)
    decided = labels.decided()
    rest = decided.select(~among(decided.keys, np.append(known.spans.keys, others.keys)))
    rows = Suggestions.concatenate(
        [
            known,
            Suggestions.unscored(
                others, usual.lookup(corpus.lemm_norms(others)), guess, SAME_WORDS
            ),
            Suggestions.unscored(rest, usual.lookup(corpus.lemm_norms(rest)), np.nan, DECIDED),
        ]
    )
    queue = Queue(
        corpus, rows, labels.label(corpus, rows.spans), ~among(rows.spans.keys, decided.keys)
    )
    is_seen = among(queue.lemm_norms, usual.keys)
    rows.category = rows.category.where(is_seen, usual.lookup(queue.lemm_norms))
    _apply_recent(queue, newly_accepted, newly_rejected, accepted)
    return queue


def _apply_recent(queue: Queue, accepted: Spans, rejected: Spans, mwes: Spans) -> None:
    """Until the next training, a decision moves the other uses of its expression by a rule."""
    corpus, rows = queue.corpus, queue.rows
    yes, no = (
        Tally.of(corpus.lemm_norms(spans))[queue.lemm_norms] for spans in (accepted, rejected)
    )
    rows.measures[RECENT] = 2.0 * (np.log1p(yes) - np.log1p(no)) * queue.is_undecided
    # Words rarely belong to two MWEs: an accepted span puts its rivals back.
    taken = np.zeros(len(corpus), np.int8)
    taken[mwes.words] = 1
    shared = rows.spans.reduce(np.add, taken[rows.spans.words])
    rows.measures[TAKEN] = -1.5 * np.minimum(shared, 2).astype(np.float32) * queue.is_undecided
    shift = rows.measures[RECENT] + rows.measures[TAKEN]
    moved = np.flatnonzero(shift)
    rows.confidence[moved] = sigmoid(logit(rows.confidence[moved]) + shift[moved])

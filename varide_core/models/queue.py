"""The review queue: the last training's candidates, brought up to date with later decisions."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from varide_core.arrays import Array, among, logit, sigmoid
from varide_core.candidates.expressions import Majority, find_seen, seen_matcher
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.labels import UNKNOWN, Labels
from varide_core.corpus.spans import Spans
from varide_core.features.syntax import pieces
from varide_core.models.suggestions import Suggestions
from varide_core.packing import storable
from varide_core.tally import Tally

SAME_WORDS, DECIDED = "same words", "decided"
RECENT = "recent decisions"
"""The measure that holds the log-odds added since the last training."""

ORDERS = {"likely": "Most likely first", "uncertain": "Least certain first", "text": "Text order"}


@storable
@dataclass
class Training:
    """A model's candidates, and the labels that it knew."""

    suggestions: Suggestions
    accepted: Spans
    rejected: Spans

    @classmethod
    def of(cls, suggestions: Suggestions, labels: Labels) -> "Training":
        return cls(suggestions, Spans.of(labels.accepted), Spans.of(labels.rejected))

    @classmethod
    def nothing(cls) -> "Training":
        return cls(Suggestions.concatenate([]), Spans.of([]), Spans.of([]))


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

    def order(self, rows: Array, order: str = "likely") -> Array:
        confidence = np.nan_to_num(self.rows.confidence[rows])
        priority = {"likely": -confidence, "uncertain": abs(confidence - 0.5)}.get(order, 0 * rows)
        return rows[np.lexsort((self.rows.spans.first[rows], priority))]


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
    _apply_recent(queue, newly_accepted, newly_rejected)
    return queue


def _apply_recent(queue: Queue, accepted: Spans, rejected: Spans) -> None:
    """Until the next training, a decision moves the other uses of its expression by a rule."""
    corpus, rows = queue.corpus, queue.rows
    yes, no = (
        Tally.of(corpus.lemm_norms(spans))[queue.lemm_norms] for spans in (accepted, rejected)
    )
    shift = 2.0 * np.log1p(yes) - 2.0 * np.log1p(no)
    # Words rarely belong to two MWEs: an accepted span puts its rivals back.
    taken = np.zeros(len(corpus), np.int8)
    taken[accepted.words] = 1
    shared = rows.spans.reduce(np.add, taken[rows.spans.words])
    shift = (shift - 1.5 * np.minimum(shared, 2)) * queue.is_undecided
    moved = np.flatnonzero(shift)
    rows.confidence[moved] = sigmoid(logit(rows.confidence[moved]) + shift[moved])
    rows.measures[RECENT] = shift

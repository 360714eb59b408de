"""The consistency check's findings that nobody has settled."""

from collections.abc import Collection

import numpy as np

from varide_core.corpus.labels import IDIOMATIC, LITERAL
from varide_core.corpus.spans import Spans, Words
from varide_core.evaluation.consistency import Checked, find_errors
from varide_core.features.uses import count_as_uses
from varide_core.project.desk import Desk
from varide_core.project.resources import ready_encoder
from varide_core.project.sentences import Data, occurrence_data
from varide_core.project.steps import ADJUDICATE, CHECK


def open_findings(desk: Desk, kinds: Collection[str]) -> dict[Words, Data]:
    """By span, its likeliest error.

    An expression whose annotation has changed waits for the next retraining's check, unless
    nothing else is left.
    """
    learned, version = desk.learner.learned, desk.annotation.version
    if learned and learned.steps >= desk.checked[0]:
        desk.checked = learned.steps, learned.checked
    if (items := _unsettled(desk, kinds)) or desk.checked[0] == version:
        return items
    project, corpus, labels = desk.project, desk.shelf.corpus, desk.listing().labels
    found = find_errors(corpus, labels, project.settings.max_gap, ready_encoder(project))
    desk.checked = version, Checked.of(found, corpus, labels)
    return _unsettled(desk, kinds)


def _unsettled(desk: Desk, kinds: Collection[str]) -> dict[Words, Data]:
    corpus, annotation = desk.shelf.corpus, desk.annotation

    def is_settled(words: Words) -> bool:
        outcome = annotation.outcomes.get(corpus.sentence[words[0]], {}).get(words)
        ruled = outcome and any(
            entry.step.kind in (CHECK, ADJUDICATE) for entry in outcome.opinions
        )
        return ruled or words in annotation.original.rejected

    items: dict[Words, Data] = {}
    findings = desk.checked[1].still_true(corpus, desk.listing().labels)
    with desk.lock:
        for found in findings:
            if found.kind in kinds and found.words not in items and not is_settled(found.words):
                items[found.words] = {
                    "category": found.category,
                    "finding": vars(found) | {"fix": desk.shelf.positions(found.fix)},
                }
    return items


def other_uses(desk: Desk, words: Words, count: int = 5) -> Data:
    """The same expression elsewhere: where it is annotated, and where it is not."""
    listing, corpus, span = desk.listing(), desk.shelf.corpus, Spans.of([words])
    spans, labels = listing.rows.spans, listing.queue.labels
    same = np.flatnonzero(listing.queue.lemm_norms == corpus.lemm_norms(span))
    same = same[spans.keys[same] != span.keys]
    annotated, literal = same[labels[same] == IDIOMATIC], same[labels[same] == LITERAL]
    literal = literal[count_as_uses(corpus, spans.select(literal), listing.mwes)]
    return {
        name: [
            occurrence_data(desk.shelf, spans[row]) | {"category": listing.category[row]}
            for row in listing.queue.order(rows, "likely", count)
        ]
        for name, rows in (("annotated", annotated), ("literal", literal))
    }

"""The consistency check's findings that nobody has settled."""

from collections.abc import Collection

import numpy as np

from varide_core.corpus.labels import IDIOMATIC, LITERAL
from varide_core.corpus.spans import Spans, Words
from varide_core.evaluation.consistency import MISSED, Finding, count_as_uses, find_errors
from varide_core.project.desk import Desk
from varide_core.project.resources import ready_encoder
from varide_core.project.sentences import Data, occurrence_data
from varide_core.project.steps import ADJUDICATE, CHECK


def open_findings(desk: Desk, kinds: Collection[str]) -> dict[Words, Data]:
    """By span, its likeliest error, as of the last retraining. “None” is never out of date."""
    learned, version = desk.learner.learned, desk.annotation.version
    if learned and learned.steps >= desk.findings[0]:
        desk.findings = learned.steps, learned.findings
    if (items := _standing(desk, kinds)) or desk.findings[0] == version:
        return items
    project, labels = desk.project, desk.listing().labels
    found = find_errors(desk.shelf.corpus, labels, project.settings.max_gap, ready_encoder(project))
    desk.findings = version, found
    return _standing(desk, kinds)


def _standing(desk: Desk, kinds: Collection[str]) -> dict[Words, Data]:
    corpus, labels, annotation = desk.shelf.corpus, desk.listing().labels, desk.annotation

    def stands(found: Finding) -> bool:
        outcome = annotation.outcomes.get(corpus.sentence[found.words[0]], {}).get(found.words)
        return (
            not (
                outcome
                and any(entry.step.kind in (CHECK, ADJUDICATE) for entry in outcome.opinions)
            )
            and found.words not in annotation.original.rejected
            and labels.accepted.get(found.words)
            == (None if found.kind == MISSED else found.category)
        )

    items: dict[Words, Data] = {}
    with desk.lock:
        for found in desk.findings[1]:
            if found.kind in kinds and found.words not in items and stands(found):
                items[found.words] = {
                    "category": found.category,
                    "finding": vars(found) | {"fix": desk.shelf.positions(found.fix)},
                }
    return items


def other_uses(desk: Desk, words: Words, count: int = 5) -> Data:
    """The same expression elsewhere: where it is annotated, and where it is not."""
    listing, corpus, span = desk.listing(), desk.shelf.corpus, Spans.of([words])
    spans, same = (
        listing.rows.spans,
        np.flatnonzero(listing.queue.lemm_norms == corpus.lemm_norms(span)),
    )
    annotated, literal = (
        same[listing.queue.labels[same] == label] for label in (IDIOMATIC, LITERAL)
    )
    literal = literal[count_as_uses(corpus, spans.select(literal), spans.select(annotated))]
    return {
        name: [
            occurrence_data(desk.shelf, spans[row]) | {"category": listing.category[row]}
            for row in listing.queue.order(rows[spans.keys[rows] != span.keys], "likely", count)
        ]
        for name, rows in (("annotated", annotated), ("literal", literal))
    }

"""The consistency check's findings that nobody has settled."""

from collections.abc import Collection

import numpy as np

from varide_core.corpus.labels import IDIOMATIC, LITERAL
from varide_core.corpus.spans import Spans, Words
from varide_core.evaluation.consistency import MISSED, Finding, find_errors
from varide_core.project.desk import Desk
from varide_core.project.resources import ready_encoder
from varide_core.project.sentences import Data, occurrence_data
from varide_core.project.steps import ADJUDICATE, CHECK


def open_findings(desk: Desk, kinds: Collection[str], afresh: bool) -> dict[Words, Data]:
    """By span, its likeliest error. With `afresh`, a check that decisions have outdated is redone."""
    corpus, labels, annotation = desk.shelf.corpus, desk.listing().labels, desk.annotation
    if desk.findings[0] < 0 or (afresh and desk.findings[0] != annotation.version):
        desk.findings = (
            annotation.version,
            find_errors(corpus, labels, desk.project.settings.max_gap, ready_encoder(desk.project)),
        )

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
    listing = desk.listing()
    same = listing.queue.lemm_norms == desk.shelf.corpus.lemm_norms(Spans.of([words]))
    same &= listing.rows.spans.keys != Spans.of([words]).keys
    return {
        name: [
            occurrence_data(desk.shelf, listing.rows.spans[row])
            | {"category": listing.category[row]}
            for row in listing.queue.order(
                np.flatnonzero(same & (listing.queue.labels == label)), "likely", count
            )
        ]
        for name, label in (("annotated", IDIOMATIC), ("literal", LITERAL))
    }

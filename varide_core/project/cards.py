"""Review cards as plain data: a candidate in its sentence, and the evidence on it."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from statistics import mode

import numpy as np

from varide_core.arrays import among
from varide_core.corpus.labels import IDIOMATIC, LITERAL
from varide_core.features.meaning import Neighbours
from varide_core.models.explanation import explain
from varide_core.models.reasons import Likeness, reasons, source_names
from varide_core.project.desk import Desk
from varide_core.project.listing import ACCEPTED, REJECTED, Listing
from varide_core.project.sentences import Data, figure, occurrence_data, row_data, sentences_data

_EXAMPLES, _NEAREST, _MOST_NEIGHBOURS = 4, 2, 3000


def cards_data(
    desk: Desk, listing: Listing, rows: Sequence[int], explained: Collection[str]
) -> list[Data]:
    """The browser has the profiles of the cards in `explained` already."""
    keys = [desk.key(listing.rows.spans[row]) for row in rows]
    profiles = _profiles(
        desk, listing, [r for r, key in zip(rows, keys, strict=True) if key not in explained]
    )
    sentences = sentences_data(desk, listing, listing.sentence[list(rows)].tolist())
    idiomatic = np.flatnonzero(listing.queue.labels == IDIOMATIC)
    expressions = listing.queue.lemm_norms[idiomatic]
    cards = []
    for row, key, sentence in zip(rows, keys, sentences, strict=True):
        uses = idiomatic[(expressions == listing.queue.lemm_norms[row]) & (idiomatic != row)]
        cards.append(
            {
                **row_data(listing, row),
                "expression": _usual_name(desk, listing, [*uses[:20].tolist(), row]),
                "key": key,
                "sentence": sentence,
                "sources": source_names(listing.rows.source[row]),
                "crf": figure(listing.rows.measure("crf")[row]),
                "reasons": reasons(desk.shelf.corpus, listing.rows, row),
                "uses": len(uses),
                "profile": profiles.get(row),
            }
        )
    return cards


def _usual_name(desk: Desk, listing: Listing, rows: list[int]) -> str:
    """“make decision”, even where the text has “decisions were made”."""
    return mode(desk.shelf.corpus.expression(listing.rows.spans[row]) for row in rows)


def _profiles(desk: Desk, listing: Listing, rows: list[int]) -> dict[int, Data]:
    learned, corpus = desk.learner.learned, desk.shelf.corpus
    if learned is None or not rows:
        return {}
    spans, trained = listing.rows.spans.select(np.array(rows)), learned.training.accepted
    explanations = explain(learned.model.variants, corpus, spans, trained)
    expressions = corpus.lemm_norms(trained)
    profiles, likeness = {}, Likeness(corpus, trained)
    for row, explanation in zip(rows, explanations, strict=True):
        others = ~among(trained.keys, listing.rows.spans.keys[[row]])
        compared = np.flatnonzero((expressions == listing.queue.lemm_norms[row]) & others)
        has_learned = learned.model.variants.classifier.class_counts.all()
        profiles[row] = {
            "nb": explanation.posterior if has_learned else None,
            "for": explanation.strongest(+1) if has_learned else [],
            "against": explanation.strongest(-1) if has_learned else [],
            "lines": [
                (line.feature.name, line.abs, line.rel, round(line.weight, 2))
                for line in sorted(explanation.lines, key=lambda line: -abs(line.weight))
            ],
            "compared": len(compared),
            "similar": likeness.similar(listing.rows.spans[row]),
            "nearest": {
                side: [
                    occurrence_data(desk.shelf, near.spans[at])
                    for at in near.nearest(listing.rows.spans[row], _NEAREST)
                ]
                for side, near in _neighbours(desk, desk.learner.generation).items()
            },
            "examples": [occurrence_data(desk.shelf, trained[at]) for at in compared[:_EXAMPLES]],
        }
    return profiles


@lru_cache(maxsize=1)
def _neighbours(desk: Desk, generation: int) -> dict[str, Neighbours]:
    """Accepted and rejected occurrences: people's own decisions, then the likeliest of the rest."""
    if (meanings := desk.meanings()) is None:
        return {}
    listing = desk.listing()
    order = np.lexsort((-listing.rows.confidence, ~listing.having(ACCEPTED, REJECTED)))
    return {
        side: Neighbours(
            meanings,
            listing.rows.spans.select(
                order[listing.queue.labels[order] == label][:_MOST_NEIGHBOURS]
            ),
        )
        for side, label in (("accepted", IDIOMATIC), ("rejected", LITERAL))
    }

"""Sentences as plain data for a screen: their words, MWEs, suggestions and notes."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from varide_core.arrays import Array
from varide_core.corpus.metadata import read_metadata, remarks
from varide_core.corpus.shelf import Shelf
from varide_core.corpus.spans import Words
from varide_core.corpus.surface import Surface
from varide_core.project.desk import Desk
from varide_core.project.listing import ACCEPTED, ANNOTATED, CONFLICT, OPEN, UNSURE, Listing

Data = dict[str, Any]
_SHOWN_FROM = 0.2  # a less likely suggestion would only clutter the text


def text_data(shelf: Shelf, sentence: int) -> Data:
    block, (file, position) = shelf.block(sentence), shelf.address(sentence)
    surface = Surface.of(block)
    return {
        "file": file,
        "fileName": shelf.document(file).name,
        "sentence": position,
        "id": block.sentence_id,
        "rtl": surface.is_right_to_left,
        **vars(surface),
    }


def occurrence_data(shelf: Shelf, words: Words) -> Data:
    sentence = shelf.corpus.sentence[words[0]]
    return {**text_data(shelf, sentence), "words": shelf.positions(words)}


def figure(value: float) -> float | None:
    return None if np.isnan(value) else round(float(value), 4)


def row_data(listing: Listing, row: int) -> Data:
    words = listing.rows.spans[row]
    return {
        "words": listing.shelf.positions(words),
        "expression": listing.shelf.corpus.expression(words),
        "category": listing.category[row],
        "status": listing.status[row],
        "confidence": figure(listing.rows.confidence[row]),
    }


def _uncluttered(listing: Listing, rows: Array) -> list[int]:
    """In text order; of suggestions on the same words, only the likeliest."""
    spans, kept, taken = listing.rows.spans, [], set[int]()
    for row in listing.queue.order(rows, "likely").tolist():
        is_open = listing.status[row] == OPEN
        if not is_open or taken.isdisjoint(spans[row]):
            kept.append(row)
            taken.update(spans[row] if is_open else ())
    return sorted(kept, key=spans.__getitem__)


def sentences_data(desk: Desk, listing: Listing, sentences: Iterable[int]) -> list[Data]:
    shelf, corpus = desk.shelf, desk.shelf.corpus
    likely = listing.having(OPEN) & (listing.rows.confidence >= _SHOWN_FROM)
    marked = np.flatnonzero(likely | listing.having(ANNOTATED, ACCEPTED, UNSURE, CONFLICT))
    marked_in = listing.sentence[marked]
    shown = []
    for sentence in sentences:
        words = slice(*corpus.offsets[sentence : sentence + 2])
        rows = _uncluttered(listing, marked[marked_in == sentence])
        with desk.lock:
            noted = [entry for entry in desk.annotation.entries(sentence) if entry.change.note]
        shown.append(
            {
                **text_data(shelf, sentence),
                "lemmas": corpus.norm_lemma.select(words).tolist(),
                "tags": corpus.pos.select(words).tolist(),
                "relations": corpus.deprel.select(words).tolist(),
                "heads": np.maximum(corpus.head[words] - words.start + 1, 0).tolist(),
                "read": bool(listing.labels.read[sentence]),
                "marks": [row_data(listing, row) for row in rows],
                "notes": [
                    {
                        "by": str(remark.get("annotator", "In the file")),
                        "text": str(remark["text"]),
                        "words": [],
                    }
                    for item in read_metadata(shelf.block(sentence).lines)
                    for remark in remarks(item)
                ]
                + [
                    {
                        "by": entry.step.annotator,
                        "text": entry.change.note,
                        "words": entry.change.words,
                    }
                    for entry in noted
                ],
            }
        )
    return shown

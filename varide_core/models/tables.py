"""Candidates as a table."""

import numpy as np
import pandas as pd

from varide_core.candidates.expressions import expression_names
from varide_core.corpus.shelf import Shelf
from varide_core.corpus.spans import Spans
from varide_core.models.suggestions import Suggestions


def places_table(shelf: Shelf, spans: Spans) -> pd.DataFrame:
    """Where each span is, with sentences and words counted from 1."""
    corpus = shelf.corpus
    sentence = corpus.sentence[spans.first]
    document = np.searchsorted(shelf.first_sentences, sentence, side="right") - 1
    positions = Spans(spans.words - corpus.offsets[sentence][spans.owner] + 1, spans.offsets)
    return pd.DataFrame(
        {
            "file": [shelf.documents[at].name for at in document.tolist()],
            "sentence": sentence - shelf.first_sentences[document] + 1,
            "words": [",".join(map(str, words)) for words in positions],
            "expression": expression_names(corpus, spans).tolist(),
        }
    )


def candidates_table(shelf: Shelf, rows: Suggestions) -> pd.DataFrame:
    return places_table(shelf, rows.spans).assign(
        category=rows.category.tolist(),
        nb=rows.measure("nb").astype(float).round(6),
        confidence=rows.confidence.round(6),
        source=rows.source.tolist(),
    )

"""Candidates as a table."""

import numpy as np
import pandas as pd

from varide_core.candidates.expressions import expression_names
from varide_core.corpus.shelf import Shelf
from varide_core.corpus.spans import Spans
from varide_core.features.profile import IRRELEVANT, Feature, Profiles
from varide_core.features.references import Comparison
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


def profiles_table(profiles: Profiles, comparison: Comparison) -> pd.DataFrame:
    """A column for each ABS and REL feature on which some candidate differs from the default."""
    columns = {}
    for code in sorted(profiles.feature.compact().values):
        feature, values = Feature.decode(code), np.full((2, len(profiles)), IRRELEVANT, object)
        has_role, listed = (
            profiles.role.test(feature.role.__eq__),
            profiles.feature.test(code.__eq__),
        )
        values[0, profiles.role_row[has_role]] = feature.default
        values[0, profiles.row[listed]] = profiles.value.select(listed).tolist()
        values[1, profiles.role_row[has_role & (comparison.uses > 0)]] = "true"
        values[1, comparison.false_row[comparison.false_feature.test(code.__eq__)]] = "false"
        columns[f"ABS_{feature.name}"] = values[0]
        if feature.is_comparable:
            columns[f"REL_{feature.name}"] = values[1]
    return pd.DataFrame(columns)

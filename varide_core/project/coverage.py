"""How a lexicon and a project's annotation cover each other."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from varide_core.arrays import among
from varide_core.candidates.expressions import expression_names
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.labels import LITERAL, Labels
from varide_core.lexicon.lexicon import Lexicon


@dataclass
class Coverage:
    share: float
    """Of the annotated MWEs, those that the lexicon matches."""
    matches: int
    unannotated: pd.DataFrame
    """By expression, the matches that nobody annotated or decided on."""


def coverage(corpus: Corpus, labels: Labels, lexicon: Lexicon) -> Coverage:
    matches, annotated = lexicon.match(corpus)[0].distinct(), labels.annotated()[0]
    others = matches.select(~among(matches.keys, labels.decided().keys))
    names, read = expression_names(corpus, others), labels.label(corpus, others) == LITERAL
    table = pd.DataFrame(
        {
            "Expression": names.values,
            "In read sentences": np.bincount(names.codes[read], minlength=len(names.values)),
            "In unread sentences": np.bincount(names.codes[~read], minlength=len(names.values)),
        }
    )
    table = table.sort_values(list(table.columns[1:]), ascending=False, ignore_index=True)
    return Coverage(
        among(annotated.keys, matches.keys).sum() / max(len(annotated), 1), len(matches), table
    )

"""What a project's model has learned, with examples."""

import numpy as np
import pandas as pd

from varide_core.corpus.labels import IDIOMATIC, LITERAL
from varide_core.corpus.spans import Words
from varide_core.models.explanation import having, informative_features
from varide_core.project.desk import Desk
from varide_core.project.project import Project
from varide_core.project.trainer import Learned, last_learned

_SEARCHED = 5000  # enough candidates to find examples of any charted feature


def by_family(features: pd.DataFrame) -> pd.DataFrame:
    """The share of the evidence that each family of features carries."""
    total = features.groupby(["family", "kind"], as_index=False)["information"].sum()
    total["share"] = total.pop("information") / (features["information"].sum() or 1)
    return total.sort_values("share", ascending=False)


def features_of(project: Project, viewer: str | None) -> pd.DataFrame | None:
    learned = last_learned(project, viewer if project.blind_files else None)
    return informative_features(learned.model.variants) if learned else None


def examples(
    desk: Desk, learned: Learned, feature: "pd.Series[str]", count: int = 5
) -> list[tuple[int, Words, str]]:
    """Idiomatic and literal uses that have the value in a row of `informative_features`."""
    corpus, listing, found = desk.shelf.corpus, desk.listing(), []
    in_training = ~np.isnan(listing.rows.measure("nb"))
    for use, label in (("idiomatic", IDIOMATIC), ("literal", LITERAL)):
        rows = np.flatnonzero(in_training & (listing.queue.labels == label))
        spans = listing.rows.spans.select(rows[:: len(rows) // _SEARCHED + 1])
        wanted = feature["kind"], feature["code"], feature["value"]
        has = having(learned.model.variants, corpus, spans, learned.training.accepted, *wanted)
        found += [
            (corpus.sentence[spans.first[at]], spans[at], use) for at in np.flatnonzero(has)[:count]
        ]
    return found

"""What a project's model has learned, with examples."""

import numpy as np
import pandas as pd

from varide_core.corpus.labels import IDIOMATIC, LITERAL
from varide_core.corpus.spans import Words
from varide_core.models.explanation import having, informative_features
from varide_core.models.ranker import EVIDENCE
from varide_core.models.reasons import TOPIC_NAMES
from varide_core.models.suggestions import Suggestions
from varide_core.models.tagger import Tagger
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
    learned = last_learned(project, viewer)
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


def crf_features(tagger: Tagger, count: int = 12) -> pd.DataFrame:
    """The features that speak most for a word being in an MWE, and most against."""
    weights, inside = tagger.crf.weights[: len(tagger.crf.names)], tagger.scheme.in_mwe
    for_mwe, against = (weights[:, tags].max(axis=1, initial=-np.inf) for tags in (inside, ~inside))
    table = pd.DataFrame(
        {"feature": tagger.crf.names, "weight": (for_mwe - against).astype(float).round(2)}
    )
    table = table.sort_values("weight", ascending=False).drop_duplicates("feature")
    return pd.concat([table[:count], table[count:][-count:]])


def crf_transitions(tagger: Tagger) -> pd.DataFrame:
    tags, allowed = np.array(tagger.scheme.tags), tagger.scheme.grammar()[1]
    before, after = np.nonzero(allowed)
    return pd.DataFrame(
        {
            "from": tags[before],
            "to": tags[after],
            "weight": tagger.crf.transitions[allowed].round(2),
        }
    )


def ranker_evidence(rows: Suggestions) -> pd.DataFrame:
    """How far each kind of evidence moves the plausible candidates apart, as a share of all."""
    plausible = rows.confidence > 0.05
    spread = {
        name: float(rows.measure(EVIDENCE + topic)[plausible].std()) if plausible.any() else 0
        for topic, name in TOPIC_NAMES.items()
    }
    table = pd.DataFrame(
        {
            "evidence": list(spread),
            "share": np.array([*spread.values()]) / (sum(spread.values()) or 1),
        }
    )
    return table[table["share"] > 0].sort_values("share", ascending=False).round(3)

"""A project as tables, for spreadsheets, R and pandas."""

from collections import Counter, defaultdict

import numpy as np
import pandas as pd

from varide_core.arrays import among
from varide_core.corpus.labels import IDIOMATIC
from varide_core.models.tables import candidates_table, profiles_table
from varide_core.project.desk import Desk
from varide_core.project.expressions import shape
from varide_core.project.listing import Listing

_LISTED_FROM = 0.05


def lexicon_table(listing: Listing) -> pd.DataFrame:
    """The annotated expressions. Its first two columns make it a lexicon that can be imported."""
    uses = defaultdict(list)
    accepted = np.flatnonzero(listing.queue.labels == IDIOMATIC)
    for row, name in zip(accepted.tolist(), listing.expressions(accepted).tolist(), strict=True):
        uses[name].append(row)

    def counted(values: Counter[str]) -> str:
        return "; ".join(f"{value} ({count})" for value, count in values.most_common())

    rows = []
    for name, own in sorted(uses.items(), key=lambda item: (-len(item[1]), item[0])):
        categories = Counter(listing.category[row] for row in own)
        variants = Counter(shape(listing, listing.rows.spans[row]) for row in own)
        rows.append(
            (
                name,
                categories.most_common(1)[0][0],
                len(own),
                counted(categories),
                counted(variants),
            )
        )
    return pd.DataFrame(
        rows, columns=["expression", "category", "occurrences", "all categories", "variants"]
    )


def profiled_candidates(desk: Desk) -> pd.DataFrame:
    """What was decided, has an ABS/REL posterior or is at all likely, with every feature."""
    listing, learned = desk.listing(), desk.learner.learned
    wanted = (
        ~listing.queue.is_undecided
        | (listing.rows.confidence >= _LISTED_FROM)
        | ~np.isnan(listing.rows.measure("nb"))
    )
    rows = listing.queue.order(np.flatnonzero(wanted), "likely")
    shown = listing.rows.select(rows)
    table = candidates_table(desk.shelf, shown).assign(
        category=listing.category.select(rows).tolist(), status=listing.status.select(rows).tolist()
    )
    if learned is None:
        return table
    is_reference = among(shown.spans.keys, learned.training.accepted.keys)
    return table.join(
        profiles_table(
            *learned.model.variants.profile(desk.shelf.corpus, shown.spans, is_reference)
        )
    )

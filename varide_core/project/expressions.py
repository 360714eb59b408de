"""The project by expression: counts, concordances and variability profiles."""

from collections import Counter
from functools import lru_cache

import numpy as np
import pandas as pd

from varide_core.arrays import Array, among, group, mix, rank_in_group
from varide_core.candidates.expressions import expression_names
from varide_core.corpus.column import Column, normalise
from varide_core.corpus.labels import IDIOMATIC, LITERAL
from varide_core.corpus.spans import Words
from varide_core.features.uses import count_as_uses
from varide_core.features.wording import relation_name, tag_name
from varide_core.project.listing import (
    ACCEPTED,
    ANNOTATED,
    CONFLICT,
    OPEN,
    PASSED,
    REJECTED,
    UNSURE,
    Listing,
)
from varide_core.project.steps import ACCEPT, Change

SORTS = {
    "confidence": "Confidence",
    "left": "Left context",
    "right": "Right context",
    "shape": "Variant shape",
    "text": "Text order",
}


@lru_cache(maxsize=1)
def expressions_table(listing: Listing) -> pd.DataFrame:
    """One row for each expression that was decided on, or is likely enough to be worth a look."""
    keys, likely = listing.queue.lemm_norms, listing.having(OPEN) & (listing.rows.confidence >= 0.1)
    rows = np.flatnonzero(among(keys, keys[likely | ~listing.queue.is_undecided]))
    names, accepted = listing.expressions(rows).compact(), listing.queue.labels[rows] == IDIOMATIC

    def count(*statuses: str) -> Array:
        return np.bincount(
            names.codes[listing.having(*statuses)[rows]], minlength=len(names.values)
        )

    given = zip(
        names.codes[accepted].tolist(),
        listing.category.select(rows[accepted]).tolist(),
        strict=True,
    )
    categories, outvoted = [""] * len(names.values), np.zeros(len(names.values), int)
    for (code, name), uses in Counter(given).most_common():
        outvoted[code] += uses * bool(categories[code])
        categories[code] += ", " * bool(categories[code]) + name
    table = pd.DataFrame(
        {
            "Expression": names.values,
            "Categories": categories,
            "Accepted": count(ANNOTATED, ACCEPTED),
            "Rejected": count(REJECTED),
            "Open": count(OPEN),
            "Not annotated": count(PASSED),
            "Unsure": count(UNSURE),
            "Disagreements": count(CONFLICT) + outvoted,
        }
    )
    return table.sort_values(
        ["Accepted", "Open"], ascending=False, kind="stable", ignore_index=True
    )


def shape(listing: Listing, words: Words) -> str:
    """The components' forms, with the POS of whatever is inserted."""
    corpus = listing.shelf.corpus
    stretch = range(words[0], words[-1] + 1)
    return " ".join(corpus.norm_form[w] if w in words else corpus.pos[w] for w in stretch)


def sort_concordance(listing: Listing, rows: Array, sort: str) -> Array:
    """`rows` come most likely first."""
    corpus, spans = listing.shelf.corpus, listing.rows.spans

    def context(row: int) -> object:
        start, end = corpus.offsets[listing.sentence[row] : listing.sentence[row] + 2]
        if sort == "left":
            return [corpus.norm_form[w] for w in range(spans.first[row] - 1, start - 1, -1)[:3]]
        if sort == "right":
            return [corpus.norm_form[w] for w in range(spans.last[row] + 1, end)[:3]]
        return shape(listing, spans[row]) if sort == "shape" else spans.first[row]

    return rows if sort == "confidence" else np.array(sorted(rows.tolist(), key=context), int)  # type: ignore[arg-type]


def plain_uses(listing: Listing, rows: Array) -> Array:
    """Those of one expression's open `rows`, given most likely first, that are safe to tick unseen.

    Not the same words by chance, nor words that an MWE or a likelier row has taken.
    """
    rows = rows[listing.having(OPEN)[rows]]
    rows = rows[count_as_uses(listing.shelf.corpus, listing.rows.spans.select(rows), listing.mwes)]
    spans = listing.rows.spans.select(rows)
    return rows[spans.reduce(np.maximum, rank_in_group(spans.words)) == 0]


def variability(listing: Listing, rows: Array) -> pd.DataFrame:
    """How often each order, insertion, inflection and dependent occurs, by kind of use."""
    corpus, records = listing.shelf.corpus, []
    for use, label in (("idiomatic", IDIOMATIC), ("literal", LITERAL)):
        spans = listing.rows.spans.select(rows[listing.queue.labels[rows] == label])
        gapped, inserted = spans.inserted()
        place, dependents = corpus.dependents(spans.words)
        outside = ~spans.holds(spans.owner[place], dependents)
        place, dependents = place[outside], dependents[outside]
        heads = corpus.norm_lemma.select(spans.words[place])
        tight = np.flatnonzero(spans.gap == 0)
        for aspect, owners, values in (
            ("Order", np.arange(len(spans)), expression_names(corpus, spans)),
            ("Insertions", tight, Column.filled("nothing", len(tight))),
            ("Insertions", gapped, corpus.pos.select(inserted).map(tag_name)),
            ("Inflection", spans.owner, corpus.norm_form.select(spans.words)),
            (
                "Dependents",
                spans.owner[place],
                heads.combine(corpus.norm_deprel.select(dependents).map(relation_name), ": "),
            ),
        ):
            counts = Counter(values.select(group(mix(owners, values.codes))[1]).tolist())
            records += [
                (aspect, value, use, n, n / len(spans)) for value, n in counts.most_common(6)
            ]
    return pd.DataFrame(records, columns=["aspect", "variant", "use", "occurrences", "share"])


def recategorise(listing: Listing, rows: Array, category: str) -> tuple[Change, ...]:
    """The changes that give this category to every accepted occurrence among `rows`."""
    shelf = listing.shelf
    return tuple(
        Change(
            *shelf.address(listing.sentence[row]),
            ACCEPT,
            shelf.positions(listing.rows.spans[row]),
            category,
        )
        for row in rows[listing.queue.labels[rows] == IDIOMATIC].tolist()
        if listing.category[row] != category
    )


def matching(table: pd.DataFrame, query: str) -> pd.DataFrame:
    """The rows of a table in whose texts every word of the query occurs."""
    texts = table.select_dtypes(exclude=["number", "bool"]).astype(str)
    haystack = (
        texts.iloc[:, 0].str.cat(texts.iloc[:, 1:], sep=" ").str.lower() if query.strip() else None
    )
    for word in normalise(query).split():
        haystack = haystack[haystack.str.contains(word, regex=False)]  # type: ignore[index, union-attr]
    return table if haystack is None else table.loc[haystack.index]

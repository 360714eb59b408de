"""What a project holds, in tables."""

from collections import Counter
from functools import lru_cache

import pandas as pd

from varide_core.candidates.patterns import learn_patterns
from varide_core.project.listing import Listing


def files_table(listing: Listing) -> pd.DataFrame:
    shelf, labels = listing.shelf, listing.labels
    mwes = Counter(shelf.address(shelf.corpus.sentence[words[0]])[0] for words in labels.accepted)
    rows = []
    for file, document in zip(shelf.ids, shelf.documents, strict=True):
        sentences = shelf.sentences_of(file)
        read = int(labels.read[sentences.start : sentences.stop].sum())
        rows.append((document.name, len(document.corpus), read, len(sentences) - read, mwes[file]))
    return pd.DataFrame(
        rows, columns=["File", "Words", "Read sentences", "Unread sentences", "MWEs"]
    )


def categories_table(listing: Listing) -> pd.DataFrame:
    counts = Counter(listing.labels.accepted.values()).most_common()
    return pd.DataFrame(counts, columns=["Category", "MWEs"])


@lru_cache(maxsize=1)
def patterns_table(listing: Listing, searched: int) -> pd.DataFrame:
    patterns = learn_patterns(listing.shelf.corpus, listing.labels.annotated()[0])
    return pd.DataFrame(
        [
            (
                " + ".join(pattern.pos_norm),
                ", ".join(f"{'-'.join(order)} ({n})" for order, n in pattern.orders.most_common()),
                *(pattern.occurrences, len(pattern.expressions)),
                " ".join(lemma for lemma, _ in pattern.expressions[0]),
                rank < searched,
            )
            for rank, pattern in enumerate(patterns)
        ],
        columns=["POSnorm", "Allowed orders", "Occurrences", "Expressions", "Example", "Searched"],
    )

"""A text cut into units, each with one POS: its continuous MWEs, and its other words."""

from collections.abc import Iterable

import numpy as np

from varide_core.corpus.codes import Mwe
from varide_core.corpus.column import Column
from varide_core.corpus.corpus import Corpus, is_missing
from varide_core.corpus.spans import Words

_MOST_TAGS = 60  # a larger XPOS set is morphology rather than parts of speech


def tag_column(corpus: Corpus) -> str:
    """The column that holds the finest usable parts of speech."""
    xpos = corpus.xpos.compact()
    return "XPOS" if len(xpos.values) <= _MOST_TAGS and not xpos.test(is_missing).any() else "UPOS"


def word_tags(corpus: Corpus, column: str) -> Column:
    return corpus.xpos if column == "XPOS" else corpus.pos


def unit_tags(corpus: Corpus, mwes: Iterable[Mwe], column: str) -> tuple[list[str], list[Mwe]]:
    """`NC-B`, `NC-I` and so on, and the MWEs left out for a gap or an overlap.

    An MWE's POS is the one in its category, as in Sequoia's `ADV|MWE|IRREG`, or else its head's.
    """
    pos, lost = word_tags(corpus, column), []
    tags, taken = [f"{tag}-B" for tag in pos.tolist()], np.zeros(len(corpus), bool)
    for mwe in sorted(mwes, key=lambda mwe: (-len(mwe.words), mwe.words)):
        first, end = mwe.words[0], mwe.words[-1] + 1
        if end - first > len(mwe.words) or taken[first:end].any():
            lost.append(mwe)
        elif len(mwe.words) > 1:
            head = next((word for word in mwe.words if corpus.head[word] not in mwe.words), first)
            stated, bar, _ = mwe.category.partition("|")
            tag = stated if bar and stated != "_" else pos[head]
            tags[first:end] = [f"{tag}-B", *[f"{tag}-I"] * (end - first - 1)]
            taken[first:end] = True
    return tags, lost


def to_units(tags: list[str]) -> list[tuple[Words, str]]:
    starts = [word for word, tag in enumerate(tags) if tag.endswith("-B")]
    return [
        (tuple(range(start, end)), tags[start][:-2])
        for start, end in zip(starts, [*starts[1:], len(tags)], strict=True)
    ]

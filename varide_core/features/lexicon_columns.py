"""What lexicons say of each word, as columns for a CRF."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from varide_core.arrays import Array, group, mix, offsets_of
from varide_core.corpus.column import Column
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.spans import Spans
from varide_core.lexicon.lexicon import CLUSTERS, Lexicon

Marks = tuple[Array, Column]
"""Words, and something said of each. A word may come several times."""
_PLACES = ["B", "I", "B…", "…I", "gap"]
_MOST_CATEGORIES = 30


def places(spans: Spans) -> tuple[Array, Marks]:
    """Where each word of a match, or of its gap, stands in it; beside the match's number."""
    owner, inserted = spans.inserted()
    codes = (spans.place > 0) + 2 * (spans.gap > 0)[spans.owner]
    place = Column(np.append(codes, np.full(len(owner), 4)), _PLACES)
    return np.append(spans.owner, owner), (np.append(spans.words, inserted), place)


def concatenated(length: int, marks: Marks) -> Column:
    """For each word, all that is said of it, in one value."""
    words, texts = marks
    once = group(mix(words, texts.codes))[1]
    once = once[np.argsort(words[once], kind="stable")]
    keys, offsets = (
        np.zeros(length, np.uint64),
        offsets_of(np.bincount(words[once], minlength=length)),
    )
    np.add.at(keys, words[once], mix(texts.codes[once]))
    return Column.describing(
        keys,
        lambda word: " ".join(sorted(texts[at] for at in once[offsets[word] : offsets[word + 1]])),
    )


def _marks(corpus: Corpus, lexicon: Lexicon, spans: Spans, categories: Column) -> Marks:
    match, (words, place) = places(spans)
    own = lexicon.look_up(corpus)
    listed = np.flatnonzero(own.test(bool))
    said = [categories.select(match).combine(place, ":"), own.select(listed)]
    return np.append(words, listed), Column.concatenate(said)


def _longest(length: int, spans: Spans) -> Column:
    """Each word's place in its longest, tightest match, and that match's length."""
    match, (words, place) = places(spans)
    best = np.lexsort((place.codes == 4, -spans.lengths[match], spans.gap[match]))
    best = best[group(words[best])[1]]
    sizes = Column(np.minimum(spans.lengths[match[best]], 4), list("01234"))
    return concatenated(length, (words[best], place.select(best).combine(sizes, " of ")))


def lexicon_columns(
    corpus: Corpus, lexicons: Sequence[Lexicon], per_category: bool
) -> dict[str, Column]:
    """Each lexicon as one concatenated column, or as one column for each of its categories."""
    columns, matches, size = {}, [], len(corpus)
    for at, lexicon in enumerate(lexicons, 1):
        if lexicon.kind == CLUSTERS:
            continue
        spans, categories = lexicon.match(corpus)
        matches.append(spans)
        words, texts = _marks(corpus, lexicon, spans, categories)
        name = f"lexicon {at} ({lexicon.name})"
        if not per_category:
            columns[name] = concatenated(size, (words, texts))
            continue
        listed = Counter(
            c
            for text in (*lexicon.categories.values, *lexicon.word_categories.values)
            for c in text.split("|")
        )
        for category, _ in (listed or Counter(["date", "number", "name"])).most_common(
            _MOST_CATEGORIES
        ):
            has = texts.map(lambda text: text.rpartition(":")[0] if ":" in text else text)
            rows = has.test(lambda text, wanted=category: wanted in text.split("|"))  # type: ignore[misc]
            place = texts.select(rows).map(
                lambda text: text.rpartition(":")[2] if ":" in text else "word"
            )
            columns[f"{name}: {category}"] = concatenated(size, (words[rows], place))
    if matches:
        spans = Spans.concatenate(matches)
        words, place = places(spans)[1]
        columns["any lexicon"] = concatenated(size, (words, place))
        columns["longest entry"] = _longest(size, spans)
    return columns

"""A user's search: forms or lemmas in order, with `...` where a gap may stand."""

import re
from itertools import product

import numpy as np

from varide_core.arrays import text_keys
from varide_core.corpus.column import normalise
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.spans import Spans
from varide_core.errors import VarideError
from varide_core.lexicon.matcher import Matcher

HELP = (
    "Forms or lemmas. Write ... where other words may stand, | between choices: take|have ... look"
)
_GAP = "…"
_MOST_SEQUENCES = 1000


def search(corpus: Corpus, query: str, max_gap: int) -> Spans:
    choices: list[list[str]] = []
    adjacent = []  # for each word, whether it must touch the one before
    terms = re.sub(r"\.\.\.|…|(?<!\S)\*(?!\S)", f" {_GAP} ", query).split()
    for before, term in zip([_GAP, *terms], terms, strict=False):
        if term != _GAP:
            choices.append([normalise(choice) for choice in term.split("|")])
            adjacent.append(before != _GAP)
    if not choices:
        return Spans.of([])
    if np.prod([float(len(choice)) for choice in choices]) > _MOST_SEQUENCES:
        raise VarideError(f"The search has more than {_MOST_SEQUENCES} combinations. Narrow it.")
    sequences = list(product(*choices))
    keys = text_keys(word for sequence in sequences for word in sequence)
    matcher = Matcher.of(keys, [len(choices)] * len(sequences), max_gap * (_GAP in terms))
    hits = matcher.match(corpus, [corpus.norm_lemma.keys, corpus.norm_form.keys])[0]
    apart = np.array(adjacent)[hits.place] & (np.diff(hits.words, prepend=0) != 1)
    return hits.select(~hits.reduce(np.logical_or, apart)).distinct()

"""The VarIDE paper's candidates: seen lemmas, in the orders that their parts of speech allow."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations, product
from math import factorial, prod

from varide_core.arrays import mix, text_keys
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.spans import Spans
from varide_core.lexicon.matcher import Matcher

Tags = tuple[str, ...]
Tagged = tuple[tuple[str, str], ...]
"""The (lemma, POS) of each word."""

_MOST_ORDERS = 24  # past this, words with the same POS keep the order in which they were seen


@dataclass
class Pattern:
    """One row of the paper's Table 1."""

    pos_norm: Tags
    orders: Counter[Tags]
    expressions: list[Tagged]

    @property
    def occurrences(self) -> int:
        return self.orders.total()


def pos_norm(occurrence: Tagged) -> Tags:
    return tuple(sorted(pos for _, pos in occurrence))


def learn_patterns(corpus: Corpus, annotated: Spans) -> list[Pattern]:
    """Every POSnorm, the most frequent first. A LemmNorm counts under its commonest POSnorm."""
    by_lemm_norm: dict[Tags, Counter[Tagged]] = defaultdict(Counter)
    for words in annotated:
        tagged = tuple((corpus.norm_lemma[word], corpus.pos[word]) for word in words)
        by_lemm_norm[tuple(sorted(lemma for lemma, _ in tagged))][tagged] += 1
    patterns: dict[Tags, Pattern] = {}
    for uses in by_lemm_norm.values():
        norm = Counter(map(pos_norm, uses.elements())).most_common(1)[0][0]
        kept = [(use, count) for use, count in uses.most_common() if pos_norm(use) == norm]
        pattern = patterns.setdefault(norm, Pattern(norm, Counter(), []))
        pattern.expressions.append(kept[0][0])
        for use, count in kept:
            pattern.orders[tuple(pos for _, pos in use)] += count
    return sorted(patterns.values(), key=lambda pattern: (-pattern.occurrences, pattern.pos_norm))


def _arrangements(expression: Tagged, order: Tags) -> Iterator[Tagged]:
    by_pos: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for word in expression:
        by_pos[word[1]].append(word)
    few = prod(factorial(len(words)) for words in by_pos.values()) <= _MOST_ORDERS
    choices = [permutations(words) if few else [tuple(words)] for words in by_pos.values()]
    for choice in product(*choices):
        supply = dict(zip(by_pos, map(iter, choice), strict=True))
        yield tuple(next(supply[pos]) for pos in order)


def pattern_matcher(patterns: list[Pattern], max_gap: int) -> Matcher:
    sequences = [
        sequence
        for pattern in patterns
        for expression, order in product(pattern.expressions, pattern.orders)
        for sequence in _arrangements(expression, order)
    ]
    lemmas = text_keys(lemma for sequence in sequences for lemma, _ in sequence)
    tags = text_keys(pos for sequence in sequences for _, pos in sequence)
    return Matcher.of(mix(lemmas, tags), [len(sequence) for sequence in sequences], max_gap)


def extract(corpus: Corpus, matcher: Matcher) -> Spans:
    return matcher.match(corpus, [mix(corpus.norm_lemma.keys, corpus.pos.keys)])[0]


def covered(corpus: Corpus, annotated: Spans, patterns: list[Pattern]) -> Spans:
    """The annotated occurrences with one of these POSnorms, which extraction may have missed."""
    norms = {pattern.pos_norm for pattern in patterns}
    return Spans.of(
        words for words in annotated if tuple(sorted(corpus.pos[w] for w in words)) in norms
    )

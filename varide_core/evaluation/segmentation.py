"""The measures of the sequence-labelling literature: links, parts of speech and units."""

from collections.abc import Iterable
from itertools import pairwise

from varide_core.corpus.categories import WEAK
from varide_core.corpus.codes import Mwe
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.spans import Words
from varide_core.corpus.units import tag_column, to_units, unit_tags, word_tags
from varide_core.evaluation.scores import Score, annotated_mwes


def _groups(mwes: Iterable[Mwe], keep_weak: bool) -> list[Words]:
    """A kept weak MWE takes the place of the strong ones inside it."""
    listed = list(mwes)
    weak = [mwe.words for mwe in listed if mwe.category == WEAK and keep_weak]
    around = {word: set(words) for words in weak for word in words}
    strong = (mwe.words for mwe in listed if mwe.category != WEAK)
    return weak + [words for words in strong if not around.get(words[0], set()) >= set(words)]


def _share_confirmed(groups: list[Words], others: list[Words]) -> float:
    """Of the links between a group's successive words, those whose ends share one of `others`."""
    homes: dict[int, set[int]] = {}
    for number, words in enumerate(others):
        for word in words:
            homes.setdefault(word, set()).add(number)
    links = {link for words in groups for link in pairwise(words)}
    return sum(bool(homes.get(a, set()) & homes.get(b, set())) for a, b in links) / (
        len(links) or 1
    )


def link_f1(gold: list[Mwe], predicted: list[Mwe]) -> float:
    """Schneider et al. 2014: the mean of the scores with weak links kept and dropped."""
    scores = []
    for keep_weak in (True, False):
        ours, theirs = _groups(gold, keep_weak), _groups(predicted, keep_weak)
        precision, recall = _share_confirmed(theirs, ours), _share_confirmed(ours, theirs)
        scores.append(2 * precision * recall / (precision + recall or 1))
    return sum(scores) / 2


def pos_accuracy(gold: Corpus, predicted: Corpus) -> float:
    column = tag_column(gold)
    return float((word_tags(gold, column).keys == word_tags(predicted, column).keys).mean())


def unit_score(gold: Corpus, predicted_tags: list[str]) -> Score:
    """Units, MWEs and single words alike, with both their span and their POS right."""
    ours = set(to_units(unit_tags(gold, annotated_mwes(gold), tag_column(gold))[0]))
    theirs = set(to_units(predicted_tags))
    return Score(len(ours & theirs), len(theirs), len(ours))


def segmentation_scores(gold: Corpus, predicted: Corpus) -> dict[str, float]:
    mwes = annotated_mwes(predicted)
    return {
        "Link-based F": link_f1(annotated_mwes(gold), mwes),
        "POS accuracy": pos_accuracy(gold, predicted),
        "Unit F (span and POS)": unit_score(
            gold, unit_tags(predicted, mwes, tag_column(gold))[0]
        ).f1,
    }

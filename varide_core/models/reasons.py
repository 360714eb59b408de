"""The evidence behind a confidence, in a linguist's words."""

import numpy as np

from varide_core.arrays import Array, group
from varide_core.candidates.proposers import SEEN, SHAPE, TAGS, VARIANT
from varide_core.candidates.universal import CONSTRUCTIONS
from varide_core.corpus.corpus import Corpus, is_missing
from varide_core.corpus.spans import Spans, Words
from varide_core.features import evidence
from varide_core.features.wording import plural, tag_name
from varide_core.models import dossier, queue
from varide_core.models.ranker import EVIDENCE, HELD_OUT
from varide_core.models.suggestions import Suggestions
from varide_core.models.variants import SOURCE
from varide_core.tally import Tally

TOPIC_NAMES = {
    evidence.EXPRESSION: "Other uses of the expression",
    evidence.WORDS: "Its words, in other MWEs",
    evidence.SHAPE: "Structure and gap",
    evidence.START: "Kind of construction",
    evidence.FORM: "Inflection and spelling",
    evidence.CONTEXT: "Dependents and neighbours",
    evidence.ASSOCIATION: "Co-occurrence",
    evidence.PROFILE: "ABS/REL profile (nb)",
    evidence.LEXICON: "Lexicons",
    evidence.CRF: "Word-by-word tagging (crf)",
    evidence.ENCODER: "Meaning in context (encoder)",
    evidence.SEED: "Seed model",
    evidence.RIVALS: "Rival candidates",
}
_SOURCES = {
    SOURCE: "annotated elsewhere",
    SEEN: "annotated elsewhere",
    queue.SAME_WORDS: "annotated elsewhere",
    VARIANT: "a variant of an annotated expression",
    SHAPE: "shaped like annotated MWEs",
    TAGS: "shaped like annotated MWEs",
    dossier.CONSTRUCTION: "a common MWE construction",
    dossier.COLLOCATION: "words that often go together",
    dossier.CRF: "the CRF",
    dossier.SEED: "the seed model",
    "search": "your search",
    "file": "the file's own suggestion",
}


def source_names(sources: str) -> list[str]:
    names = (
        name if name.startswith(dossier.LEXICON) else _SOURCES.get(name)
        for name in sources.split("|")
    )
    return list(dict.fromkeys(filter(None, names)))


def reasons(corpus: Corpus, rows: Suggestions, row: int) -> list[tuple[str, float]]:
    """Each kind of evidence with its weight. The weights add up to the confidence's log-odds."""
    known = {
        name: float(values[row])
        for name, values in rows.measures.items()
        if not np.isnan(values[row])
    }
    if EVIDENCE + evidence.START not in known:
        return []
    texts = _texts(corpus, rows.spans[row], known, rows.source[row].split("|"))
    weighed = [(texts[topic], known[EVIDENCE + topic]) for topic in evidence.TOPICS]
    weighed.append(("your decisions since the last retraining", known.get(queue.RECENT, 0)))
    weighed.append(("it shares words with an annotated MWE", known.get(queue.TAKEN, 0)))
    start = weighed.pop(evidence.TOPICS.index(evidence.START))
    return [start, *sorted((item for item in weighed if item[1]), key=lambda item: -abs(item[1]))]


def _texts(
    corpus: Corpus, words: Words, known: dict[str, float], sources: list[str]
) -> dict[str, str]:
    def rate(kind: str) -> str:
        yes, total = known[f"{kind} yes"], known[f"{kind} total"]
        return f"{yes:,.0f} of {total:,.0f}" if total else "no case yet"

    def opinion(who: str, measure: str, otherwise: str) -> str:
        if measure not in known:
            return otherwise
        weight = known[EVIDENCE + (evidence.PROFILE if measure == "nb" else measure)]
        aside = {
            (True, False): ", more than most candidates get",
            (False, True): ", but tends to overrate such cases",
        }
        return f"{who} gives it {known[measure]:.0%}" + aside.get(
            (weight > 0, known[measure] > 0.5), ""
        )

    head = words[0] + int(known["head place"])
    others = corpus.expression(tuple(word for word in words if word != head))
    lemmas = f"“{corpus.norm_lemma[head]}” in such combinations: {rate('head')}"
    lexicons = [
        name.removeprefix(dossier.LEXICON) for name in sources if name.startswith(dossier.LEXICON)
    ]
    tags, gap = (
        " + ".join(tag_name(corpus.pos[word]) for word in words),
        words[-1] - words[0] + 1 - len(words),
    )
    together = int(known["together"])
    where = " outside this part of the text" * bool(known.get(HELD_OUT))
    is_tagged = not any(is_missing(corpus.pos[word]) for word in words)
    is_parsed = not is_missing(corpus.deprel[head])
    construction = ["any candidate", *(kind.description for kind in CONSTRUCTIONS.values())]
    return {
        evidence.START: f"starting point for {construction[int(known['construction']) + 1]}",
        evidence.EXPRESSION: f"this expression was an MWE in {rate('expression')} other uses{where}"
        if known["expression total"]
        else f"no other use of this expression to go by{where}",
        evidence.WORDS: f"how often its words are in MWEs{where} ({lemmas}"
        + f"; “{others}”: {rate('other words')}" * bool(others)
        + ")",
        evidence.SHAPE: (
            f"its structure, {tags}" if is_tagged else f"its length, {plural(len(words), 'word')}"
        )
        + f" with a gap of {gap}" * bool(gap)
        + f" (MWEs: {rate('shape')})",
        evidence.FORM: "the inflection and spelling of its words",
        evidence.CONTEXT: "its dependents and " * is_parsed + "the words around it",
        evidence.ASSOCIATION: "how strongly its words attract each other"
        + f" (linked or side by side about {plural(together, 'time')})" * bool(together)
        if others
        else "how common the word is",
        evidence.PROFILE: opinion(
            "its ABS/REL profile: naive Bayes", "nb", "no ABS/REL comparison with annotated uses"
        ),
        evidence.LEXICON: f"listed in {', '.join(lexicons)}"
        if lexicons
        else "in none of the lexicons",
        evidence.CRF: opinion("the CRF, reading word by word,", "crf", "the CRF"),
        evidence.ENCODER: "its meaning in this sentence, as the encoder reads it",
        evidence.SEED: opinion("the seed model", "seed", "the seed model does not propose it"),
        evidence.RIVALS: "how it compares with other candidates on the same words",
        evidence.TOGETHER: "how these kinds of evidence combine",
    }


class Likeness:
    """Finds the annotated expressions most like a candidate: by rare shared lemmas, then by POS."""

    def __init__(self, corpus: Corpus, annotated: Spans) -> None:
        codes, first = group(corpus.lemm_norms(annotated))
        self._corpus, self._spans, self._uses = corpus, annotated.select(first), np.bincount(codes)
        self._lemmas = corpus.norm_lemma.keys[self._spans.words]
        self._rarity = 1 + 1 / Tally.of(self._lemmas)[self._lemmas]
        self._tags, self._expressions = self._pos_norms(self._spans), corpus.lemm_norms(self._spans)

    def _pos_norms(self, spans: Spans) -> Array:
        return spans.bag(self._corpus.pos.keys[spans.words])

    def similar(self, words: Words, count: int = 3) -> list[str]:
        corpus, span = self._corpus, Spans.of([words])
        shared = self._spans.reduce(
            np.add, np.isin(self._lemmas, corpus.norm_lemma.keys[span.words]) * self._rarity
        )
        score = shared + (self._tags == self._pos_norms(span)) + 0.01 * np.log(self._uses)
        rows = np.flatnonzero(
            (shared > 0) & (score >= 2) & (self._expressions != corpus.lemm_norms(span))
        )
        return [
            corpus.expression(self._spans[row])
            for row in rows[np.argsort(-score[rows], kind="stable")[:count]]
        ]

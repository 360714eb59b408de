"""PARSEME's official scores."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from varide_core.corpus.categories import NOT_MWE, TODO
from varide_core.corpus.codes import Mwe
from varide_core.corpus.corpus import Corpus, is_missing
from varide_core.corpus.document import Document
from varide_core.corpus.spans import Words
from varide_core.errors import FormatError


@dataclass(frozen=True)
class Score:
    correct: int
    predicted: int
    gold: int

    @property
    def precision(self) -> float:
        return self.correct / (self.predicted or 1)

    @property
    def recall(self) -> float:
        return self.correct / (self.gold or 1)

    @property
    def f1(self) -> float:
        return 2 * self.correct / (self.predicted + self.gold or 1)

    def __add__(self, other: "Score") -> "Score":
        return Score(
            self.correct + other.correct, self.predicted + other.predicted, self.gold + other.gold
        )

    def as_dict(self) -> dict[str, float]:
        return {**vars(self), "precision": self.precision, "recall": self.recall, "f1": self.f1}

    def __str__(self) -> str:
        return (
            f"P={self.correct}/{self.predicted}={self.precision:.4f} "
            f"R={self.correct}/{self.gold}={self.recall:.4f} F={self.f1:.4f}"
        )


@dataclass
class Section:
    title: str
    whole: Score
    """The MWEs that the parts divide among them."""
    mwe_based: dict[str, Score] = field(default_factory=dict)
    token_based: dict[str, Score] = field(default_factory=dict)


@dataclass
class Report:
    mwe_based: Score
    token_based: Score
    sections: list[Section]

    def part(self, prefix: str) -> Score:
        """The MWE-based score of the part whose name starts so, such as "Seen"."""
        parts = (item for section in self.sections for item in section.mwe_based.items())
        return next(score for name, score in parts if name.startswith(prefix))

    def as_dict(self) -> dict[str, Any]:
        parts = {"Global": {"mwe_based": self.mwe_based, "token_based": self.token_based}}
        for section in self.sections:
            for kind in ("mwe_based", "token_based"):
                for name, score in getattr(section, kind).items():
                    parts.setdefault(name, {})[kind] = score
        return {
            name: {kind: score.as_dict() for kind, score in scores.items()}
            for name, scores in parts.items()
        }

    def __str__(self) -> str:
        lines = ["## Global evaluation"]
        lines += [f"* MWE-based: {self.mwe_based}", f"* Tok-based: {self.token_based}", ""]
        for section in self.sections:
            lines.append(f"## {section.title}")
            for name, score in section.mwe_based.items():
                gold = _share(score.gold, section.whole.gold)
                predicted = _share(score.predicted, section.whole.predicted)
                lines.append(f"* {name}: MWE-proportion: gold={gold} pred={predicted}")
                lines.append(f"* {name}: MWE-based: {score}")
                if name in section.token_based:
                    lines.append(f"* {name}: Tok-based: {section.token_based[name]}")
            lines.append("")
        return "\n".join(lines)


def _share(part: int, whole: int) -> str:
    return f"{part}/{whole}={part / (whole or 1):.0%}"


def annotated_mwes(corpus: Corpus) -> list[Mwe]:
    pairs = zip(corpus.mwes, corpus.categories.tolist(), strict=True)
    return [Mwe(words, category) for words, category in pairs if category not in (NOT_MWE, TODO)]


def span_score(gold: set[Words], predicted: set[Words]) -> Score:
    return Score(len(gold & predicted), len(predicted), len(gold))


def _token_score(corpus: Corpus, gold: set[Words], predicted: set[Words]) -> Score:
    """Words in common, under the one-to-one pairing of MWEs that has the most."""
    from scipy.optimize import linear_sum_assignment

    sentences: dict[int, tuple[list[set[int]], list[set[int]]]] = defaultdict(lambda: ([], []))
    for side, mwes in enumerate((gold, predicted)):
        for words in mwes:
            sentences[corpus.sentence[words[0]]][side].append(set(words))
    correct = 0
    for ours, theirs in sentences.values():
        if ours and theirs:
            shared = np.array([[len(one & other) for other in theirs] for one in ours])
            correct += int(shared[linear_sum_assignment(shared, maximize=True)].sum())
    return Score(correct, sum(map(len, predicted)), sum(map(len, gold)))


class Familiarity:
    """Whether training had an MWE's lemmas (seen), and also its very text (identical)."""

    def __init__(self, training: Corpus) -> None:
        mwes = [mwe.words for mwe in annotated_mwes(training)]
        self._lemmas = {self._lemmas_of(training, words) for words in mwes}
        self._texts = {self._text_of(training, words) for words in mwes}

    @staticmethod
    def _lemmas_of(corpus: Corpus, words: Words) -> frozenset[tuple[str, int]]:
        lemmas = (corpus.form[w] if is_missing(corpus.lemma[w]) else corpus.lemma[w] for w in words)
        return frozenset(Counter(map(_composed, lemmas)).items())

    @staticmethod
    def _text_of(corpus: Corpus, words: Words) -> tuple[str, ...]:
        return tuple(_composed(corpus.form[word]) for word in range(words[0], words[-1] + 1))

    def is_seen(self, corpus: Corpus, words: Words) -> bool:
        return self._lemmas_of(corpus, words) in self._lemmas

    def is_identical(self, corpus: Corpus, words: Words) -> bool:
        return self._text_of(corpus, words) in self._texts


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text.strip())


def evaluate(
    corpus: Corpus, mwes: Iterable[Mwe], training: Corpus | None = None, seen_in: str = "train"
) -> Report:
    """Score `mwes` against the annotation of `corpus`. MWEs with the same words count once."""
    sides = annotated_mwes(corpus), list(mwes)
    gold, predicted = ({mwe.words for mwe in side} for side in sides)
    whole = span_score(gold, predicted)
    by_category = Section("Per-category evaluation (partition of Global)", whole)
    for name in sorted({mwe.category for side in sides for mwe in side}):
        ours, theirs = ({mwe.words for mwe in side if mwe.category == name} for side in sides)
        by_category.mwe_based[name] = span_score(ours, theirs)
        by_category.token_based[name] = _token_score(corpus, ours, theirs)

    def divide(
        title: str, names: tuple[str, str], is_first: Callable[[Words], bool], within: set[Words]
    ) -> Section:
        first = set(filter(is_first, within))
        parts = zip(names, (first, within - first), strict=True)
        scores = {name: span_score(gold & part, predicted & part) for name, part in parts}
        return Section(title, span_score(gold & within, predicted & within), scores)

    everything = gold | predicted
    sections = [
        by_category,
        divide(
            "MWE continuity (partition of Global)",
            ("Continuous", "Discontinuous"),
            lambda words: words[-1] - words[0] + 1 == len(words),
            everything,
        ),
        divide(
            "Number of tokens (partition of Global)",
            ("Multi-token", "Single-token"),
            lambda words: len(words) > 1,
            everything,
        ),
    ]
    if training is not None:
        known = Familiarity(training)
        seen = {words for words in everything if known.is_seen(corpus, words)}
        sections += [
            divide(
                "Whether seen in train (partition of Global)",
                (f"Seen-in-{seen_in}", f"Unseen-in-{seen_in}"),
                seen.__contains__,
                everything,
            ),
            divide(
                f"Whether identical to train (partition of Seen-in-{seen_in})",
                (f"Variant-of-{seen_in}", f"Identical-to-{seen_in}"),
                lambda words: not known.is_identical(corpus, words),
                seen,
            ),
        ]
    return Report(whole, _token_score(corpus, gold, predicted), sections)


def require_same_text(reference: Document, other: Document) -> None:
    """Refuse `other`, naming its first sentence that has other words than in `reference`."""
    ours, theirs = reference.corpus, other.corpus
    shared = min(ours.sentence_count, theirs.sentence_count)
    uneven = np.flatnonzero(ours.lengths[:shared] != theirs.lengths[:shared])
    first = int(uneven[0]) if len(uneven) else shared
    end = ours.offsets[first]
    forms = [corpus.form.map(_composed).keys[:end] for corpus in (ours, theirs)]
    for word in np.flatnonzero(forms[0] != forms[1])[:1]:
        first = int(ours.sentence[word])
    if first == ours.sentence_count == theirs.sentence_count:
        return
    holder = other if first < theirs.sentence_count else reference
    name = f"sentence {first + 1} ({holder.block(first).sentence_id or 'no id'})"
    cause = (
        f"{name} has other words than in {reference.name}."
        if first < shared
        else f"{name} is only in {holder.name}."
    )
    line = int(other.first_lines[first]) if holder is other else None
    raise FormatError(other.name, line, f"{cause} Both files must hold the same sentences.")

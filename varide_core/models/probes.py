"""Logistic regressions on an encoder's frozen vectors: on each word, and on each candidate."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from varide_core.arrays import Array
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.labels import Labels
from varide_core.corpus.spans import Spans
from varide_core.encoder.vectors import Encoder, open_encoder
from varide_core.features.anatomy import Anatomy
from varide_core.features.meaning import SPANS_AT_ONCE, Meanings, standard_of
from varide_core.models.calibration import FOLDS, sentence_folds
from varide_core.models.logistic import fit_logistic
from varide_core.packing import storable
from varide_core.progress import Progress

WORD_QUESTIONS = ("in an MWE", "continues an MWE", "an MWE goes on")
_WORD_PENALTY, _CANDIDATE_PENALTY = 300.0, 1000.0
_MOST_WORDS, _MOST_CANDIDATES = 20_000, 10_000
_STEPS = 20


def _fit(design: Array, answers: Array, folds: Array, penalty: float, offset: Array) -> Array:
    """Shape (FOLDS + 1, dimensions + 1, questions): each fold held out, then their mean."""
    questions = answers.shape[1]
    design = np.column_stack([design, np.full(len(design), 10, np.float32)])
    seen = np.repeat(folds[:, None] != np.arange(FOLDS), questions, axis=1)
    fits = fit_logistic(design, np.tile(answers, FOLDS), penalty, offset, _STEPS, seen)
    fits[-1] *= 10
    by_fold = fits.reshape(len(fits), FOLDS, questions).transpose(1, 0, 2)
    return np.array([*by_fold, by_fold.mean(axis=0)], np.float32)


def _score(weights: Array, design_of: Callable[[Array], Array], folds: Array) -> Array:
    scores = np.zeros((len(folds), weights.shape[2]), np.float32)
    for fold, own in enumerate(weights):
        rows = np.flatnonzero(folds == fold)
        for start in range(0, len(rows), SPANS_AT_ONCE):
            some = rows[start : start + SPANS_AT_ONCE]
            scores[some] = design_of(some) @ own[:-1] + own[-1]
    return scores


def _some(rows: Array, count: int) -> Array:
    return np.random.default_rng(0).permutation(rows)[:count]


@dataclass
class Reading:
    """What the encoder makes of a corpus."""

    meanings: Meanings
    scores: Array
    """Shape (words, `WORD_QUESTIONS`), in log-odds."""


@storable
@dataclass
class WordProbe:
    encoder: str
    identity: str
    standard: Array
    weights: Array

    @classmethod
    def train(
        cls, corpus: Corpus, labels: Labels, encoder: Encoder, progress: Progress
    ) -> tuple["WordProbe", Reading]:
        """Also its reading of `corpus`, with each labelled sentence held out."""
        vectors, mwes = encoder.vectors(corpus, progress), labels.annotated()[0]
        meanings = Meanings(vectors, standard_of(vectors))
        answers = np.zeros((len(corpus), len(WORD_QUESTIONS)), bool)
        answers[mwes.words, 0] = True
        answers[mwes.words[mwes.place > 0], 1] = True
        answers[mwes.words[mwes.words != mwes.last[mwes.owner]], 2] = True
        outside = labels.read[corpus.sentence]
        outside[Spans.of(labels.rejected).words] = True
        outside[Spans.of(labels.unsure).words] = False
        inside = _some(np.flatnonzero(answers[:, 0]), _MOST_WORDS // 2)
        others = _some(np.flatnonzero(outside & ~answers[:, 0]), _MOST_WORDS - len(inside))
        words, folds = np.append(inside, others), sentence_folds(corpus, labels)[corpus.sentence]
        weights = _fit(
            meanings.of_words(words), answers[words], folds[words], _WORD_PENALTY, np.zeros(1)
        )
        reading = Reading(meanings, _score(weights, meanings.of_words, folds))
        return cls(encoder.name, encoder.identity, meanings.standard, weights[-1:]), reading

    def meanings(self, corpus: Corpus) -> Meanings:
        return Meanings(open_encoder(self.encoder, self.identity).vectors(corpus), self.standard)

    def read(self, corpus: Corpus) -> Reading:
        meanings = self.meanings(corpus)
        return Reading(
            meanings, _score(self.weights, meanings.of_words, np.zeros(len(corpus), int))
        )


@storable
@dataclass
class CandidateProbe:
    weights: Array

    @classmethod
    def fit(
        cls,
        meanings: Meanings,
        parts: Anatomy,
        rows: Array,
        labels: Array,
        folds: Array,
        offset: Array,
    ) -> "CandidateProbe":
        rows = _some(rows, _MOST_CANDIDATES)
        design = meanings.of_candidates(parts.spans.select(rows), parts.head[rows])
        return cls(_fit(design, labels[rows, None], folds[rows], _CANDIDATE_PENALTY, offset[rows]))

    def final(self) -> "CandidateProbe":
        return CandidateProbe(self.weights[-1:])

    def score(self, meanings: Meanings, parts: Anatomy, rows: Array, folds: Array) -> Array:
        def design(some: Array) -> Array:
            return meanings.of_candidates(parts.spans.select(rows[some]), parts.head[rows[some]])

        return _score(self.weights, design, folds[rows])[:, 0]

"""`--method crf`: finding MWEs, seen or not, by tagging each word."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from varide_core.arrays import Array
from varide_core.corpus.codes import Mwe
from varide_core.corpus.column import Column
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.labels import Labels
from varide_core.corpus.spans import Spans
from varide_core.errors import VarideError
from varide_core.features.lexicon_columns import lexicon_columns
from varide_core.features.memory import Memory
from varide_core.features.word_features import WordFeatures
from varide_core.lexicon.lexicon import Lexicon
from varide_core.models.calibration import sentence_folds
from varide_core.models.chain import FORBIDDEN, Chain
from varide_core.models.crf import Crf, Effort
from varide_core.models.lexicon_uses import TagFilter, as_examples
from varide_core.models.probes import WORD_QUESTIONS, Reading
from varide_core.models.schemes import Scheme
from varide_core.models.settings import Settings
from varide_core.packing import storable

# Chosen by cross-validation on the training parts of STREUSLE and Sequoia.
GAPPY_EFFORT, JOINT_EFFORT = Effort(0.05, 0.7, 60), Effort(0.03, 0.02, 60)
GAPPY_RECALL_BIAS, JOINT_RECALL_BIAS = 0.6, 0.0
N_BEST = 10
_ADVISER_EFFORT = Effort(0.2, 0.5, 25, least_count=2)
_ADVISER_FOLDS, _ADVISER_WORDS = 3, 100_000
_ADVISER_FROM = 30  # read sentences with an MWE
_LEVELS = (-4, -3, -2, -1, 0, 1, 2)
_AS_COLUMNS = ("concatenated", "per-category")


@storable
@dataclass
class Tagger:
    scheme: Scheme
    lexicons: list[Lexicon]
    lexicon_use: str
    memory: Memory
    filter: TagFilter | None
    inexpressible: int
    """How many training MWEs its tags could not express."""
    crf: Crf

    @classmethod
    def train(
        cls,
        corpus: Corpus,
        labels: Labels,
        settings: Settings,
        lexicons: Sequence[Lexicon],
        reading: Reading | None = None,
    ) -> "Tagger":
        lesson = Lesson(corpus, labels, settings, lexicons, reading)
        return lesson.tagger(
            lesson.fit(lesson.sentences, JOINT_EFFORT if settings.joint else GAPPY_EFFORT)
        )

    @property
    def is_joint(self) -> bool:
        return bool(self.scheme.pos_column)

    def emissions(self, corpus: Corpus, reading: Reading | None = None) -> Array:
        corpus = corpus.bare() if self.is_joint else corpus
        features = _features(corpus, self.lexicons, self.lexicon_use, self.is_joint)
        _add_opinions(features, self.memory.column(corpus), reading)
        return self.crf.emissions(features, np.arange(len(corpus)))

    def chain(self, corpus: Corpus, emissions: Array) -> Chain:
        """Only well-formed tag sequences have any probability in it."""
        starts, follows, ends = self.scheme.grammar()
        scores = emissions.copy()
        scores[corpus.offsets[:-1]] += FORBIDDEN * ~starts
        scores[corpus.offsets[1:] - 1] += FORBIDDEN * ~ends
        return Chain(scores, np.where(follows, self.crf.transitions, FORBIDDEN), corpus.offsets)

    def decode(self, corpus: Corpus, chain: Chain, bias: float | None = None) -> Array:
        if bias is None:
            bias = JOINT_RECALL_BIAS if self.is_joint else GAPPY_RECALL_BIAS
        chain = replace(chain, emissions=chain.emissions + np.float32(bias) * self.scheme.in_mwe)
        if self.filter is None:
            return chain.best_paths()[0][0]
        allowed = self.filter.mask(corpus.bare() if self.is_joint else corpus, self.lexicons)
        if self.lexicon_use == "filter-before":  # a penalty, so that being well-formed comes first
            return replace(chain, emissions=chain.emissions - 50 * ~allowed).best_paths()[0][0]
        (paths, scores), words = chain.best_paths(N_BEST), np.arange(len(corpus))
        faults = np.add.reduceat(~allowed[words, paths], corpus.offsets[:-1], axis=1, dtype=int)
        best = np.where(scores > FORBIDDEN / 2, faults > 0, 2).argmin(axis=0)
        return paths[best[corpus.sentence], words]

    def find(self, corpus: Corpus, reading: Reading | None = None) -> tuple[list[Mwe], Chain]:
        chain = self.chain(corpus, self.emissions(corpus, reading))
        return self.scheme.mwes(self.decode(corpus, chain)), chain

    def parts_of_speech(self, corpus: Corpus, chain: Chain) -> Column:
        return Column(self.decode(corpus, chain), self.scheme.tags).map(lambda tag: tag[:-2])


def _features(corpus: Corpus, lexicons: Sequence[Lexicon], use: str, bare: bool) -> WordFeatures:
    features = WordFeatures.of(corpus, lexicons, bare)
    if use in _AS_COLUMNS:
        for name, column in lexicon_columns(corpus, lexicons, use == "per-category").items():
            features.add(
                name, column, in_context=use == "concatenated" or not name.startswith("lexicon")
            )
    return features


def _add_opinions(features: WordFeatures, remembered: Column, reading: Reading | None) -> None:
    features.add("annotated elsewhere", remembered)
    for question, scores in zip(WORD_QUESTIONS, reading.scores.T if reading else (), strict=False):
        # Lexicon entries that stand after the corpus as examples have no reading.
        levels = np.zeros(len(remembered), int)
        levels[: len(scores)] = np.digitize(scores, _LEVELS)
        names = [f"log-odds below {level:+}" for level in _LEVELS] + ["almost surely"]
        features.add(f"encoder: {question}", Column(levels, names))


class Lesson:
    """A corpus made ready for training. Only read sentences give whole tag sequences."""

    def __init__(
        self,
        corpus: Corpus,
        labels: Labels,
        settings: Settings,
        lexicons: Sequence[Lexicon],
        reading: Reading | None,
    ) -> None:
        self.settings, self.lexicons = settings, [lex.for_model(settings.joint) for lex in lexicons]
        usable = _usable(corpus, labels)
        self.sentences = np.flatnonzero(usable)
        if not len(self.sentences):
            raise VarideError("The CRF learns from read sentences, and there are none.")
        mwes = [
            Mwe(words, name)
            for words, name in labels.accepted.items()
            if usable[corpus.sentence[words[0]]]
        ]
        self.scheme, self.tags, self.lost = Scheme.learn(corpus, mwes, settings.joint)
        text = corpus.bare() if settings.joint else corpus
        self.filter = None
        if settings.lexicon_use.startswith("filter") and lexicons:
            self.filter = TagFilter.learn(
                text, self.lexicons, corpus.words_of(self.sentences), self.tags
            )
        self.memory, remembered = Memory.learn(text, labels, sentence_folds(corpus, labels))
        if settings.lexicon_use == "examples":
            examples, tags = as_examples(text, lexicons, Column(self.tags, self.scheme.tags))
            self.sentences = np.append(
                self.sentences, corpus.sentence_count + np.arange(examples.sentence_count)
            )
            text, self.tags = Corpus.concatenate([text, examples]), np.append(self.tags, tags)
            remembered = Column.concatenate([remembered, Column.filled("", len(examples))])
        self.features = _features(text, self.lexicons, settings.lexicon_use, settings.joint)
        _add_opinions(self.features, remembered, reading)

    def fit(self, sentences: Array, effort: Effort) -> Crf:
        return Crf.train(self.features, sentences, self.tags, len(self.scheme.tags), effort)

    def tagger(self, crf: Crf) -> Tagger:
        use = self.settings.lexicon_use
        return Tagger(
            self.scheme, self.lexicons, use, self.memory, self.filter, len(self.lost), crf
        )


def train_held_out(
    corpus: Corpus,
    labels: Labels,
    settings: Settings,
    lexicons: Sequence[Lexicon],
    reading: Reading | None,
) -> tuple[Tagger | None, Chain | None]:
    """A quick tagger to advise the ranker, and its view of `corpus` with each fold held out."""
    if not has_lesson(corpus, labels):
        return None, None
    has_mwe = _with_mwe(corpus, labels)
    lesson = Lesson(
        corpus,
        labels,
        replace(settings, joint=False, lexicon_use="concatenated"),
        lexicons,
        reading,
    )
    # Sentences with no MWE teach little, and the ranker corrects for the bias of leaving some out.
    shuffled = np.random.default_rng(0).permutation(lesson.sentences)
    wanted = has_mwe[shuffled] | (np.cumsum(~has_mwe[shuffled]) <= has_mwe[shuffled].sum())
    sentences = shuffled[wanted][np.cumsum(corpus.lengths[shuffled[wanted]]) <= _ADVISER_WORDS]
    folds = sentence_folds(corpus, labels, _ADVISER_FOLDS)
    # Thorough training only pays with the many weak features that lexicons bring.
    effort = GAPPY_EFFORT if lexicons else _ADVISER_EFFORT
    crfs = [
        lesson.fit(sentences[folds[sentences] != fold], effort) for fold in range(_ADVISER_FOLDS)
    ]
    tagger = lesson.tagger(Crf.average(crfs))
    emissions = np.zeros((len(corpus), len(lesson.scheme.tags)), np.float32)
    for fold, crf in enumerate([*crfs, tagger.crf]):
        words = np.flatnonzero(folds[corpus.sentence] == fold)
        emissions[words] = crf.emissions(lesson.features, words)
    return tagger, tagger.chain(corpus, emissions)


def _usable(corpus: Corpus, labels: Labels) -> Array:
    usable = labels.read.copy()
    usable[corpus.sentence[Spans.of(labels.unsure).first]] = False
    return usable


def _with_mwe(corpus: Corpus, labels: Labels) -> Array:
    has_mwe = np.zeros(corpus.sentence_count, bool)
    has_mwe[corpus.sentence[Spans.of(labels.accepted).first]] = True
    return has_mwe


def has_lesson(corpus: Corpus, labels: Labels) -> bool:
    """Whether enough read sentences have an MWE for a CRF to be of any use."""
    return bool((_with_mwe(corpus, labels) & _usable(corpus, labels)).sum() >= _ADVISER_FROM)

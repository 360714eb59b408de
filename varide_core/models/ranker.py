"""`--method full`: one ranker over the candidates of every source.

A logistic regression scores all candidates. Boosted trees then look again at the plausible ones,
knowing their rivals' scores too. Whatever comes from labels comes from other folds, so that
training meets unseen expressions as new text does.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from varide_core.arrays import Array, find, sigmoid
from varide_core.candidates.collocations import find_collocations
from varide_core.candidates.proposers import Proposers
from varide_core.candidates.universal import has_ud_tags
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.labels import IDIOMATIC, LITERAL, UNKNOWN, Labels
from varide_core.features.anatomy import Anatomy
from varide_core.features.association import Cooccurrence, Counts
from varide_core.features.evidence import ENCODER, START, TOGETHER, TOPICS
from varide_core.features.rates import Rates
from varide_core.lexicon.lexicon import Lexicon
from varide_core.models import dossier as sources
from varide_core.models.calibration import (
    FOLDS,
    best_threshold,
    calibrate,
    sentence_folds,
)
from varide_core.models.categoriser import Categoriser
from varide_core.models.dossier import Counted, Dossier, Opinions
from varide_core.models.forest import Forest
from varide_core.models.linear import Figures, Linear
from varide_core.models.probes import CandidateProbe
from varide_core.models.rivals import attested_overlaps, resolve, rival_figures
from varide_core.models.settings import Settings
from varide_core.models.suggestions import Suggestions
from varide_core.packing import storable
from varide_core.progress import Progress

EVIDENCE = "evidence: "
"""With a topic, names the measure that holds what the topic adds to the confidence's log-odds."""
HELD_OUT = "held out"
"""The measure that is 1 where a candidate was scored without its own stretch of the text."""
_PLAUSIBLE = -5.5
_FOREST_FROM = 60  # idiomatic examples; with fewer, trees learn noise
_MOST_EXAMPLES = 80_000
_LITERAL_PER_MWE = 15


@storable
@dataclass
class Ranker:
    proposers: Proposers
    lexicons: list[Lexicon]
    rates: dict[str, Rates]
    cooccurrence: Cooccurrence
    linear: Linear
    probe: CandidateProbe | None
    forest: Forest | None
    blend: Array
    """The weights of the two stages' log-odds, and an intercept."""
    slope: Array
    """The line that best gives, from the first stage's total, what the trees credit to it."""
    threshold: float
    overlaps: Array
    categoriser: Categoriser

    @classmethod
    def train(
        cls,
        corpus: Corpus,
        labels: Labels,
        settings: Settings,
        lexicons: Sequence[Lexicon],
        opinions: Opinions,
        progress: Progress,
    ) -> tuple["Ranker", Suggestions]:
        progress(0.45, "Proposing candidates")
        annotated, categories = labels.annotated()
        proposers = Proposers.learn(corpus, annotated, settings.max_gap)
        lexicons = [lexicon.for_model(keep_words=False) for lexicon in lexicons]
        extra = {sources.ANNOTATION: annotated}
        if not (labels.read.all() or has_ud_tags(corpus)):
            extra[sources.COLLOCATION] = find_collocations(corpus, ~labels.read)
        dossier = Dossier(corpus, proposers, lexicons, opinions, extra)
        known = labels.label(corpus, dossier.spans)
        folds = sentence_folds(corpus, labels)[corpus.sentence[dossier.spans.first]]
        folds[known == UNKNOWN] = FOLDS
        dossier.measures[HELD_OUT] = (folds < FOLDS).astype(np.float32)
        learned = {
            kind: Rates.learn(keys, known, folds) for kind, keys in dossier.parts.kinds.items()
        }
        counted: Counted = {kind: (yes, total) for kind, (_, yes, total) in learned.items()}
        rates = {kind: own for kind, (own, _, _) in learned.items()}
        cooccurrence = Cooccurrence.of(corpus)
        figures, prior = dossier.weigh(counted, Counts(cooccurrence, len(corpus)))
        usable = (known != UNKNOWN) & _would_be_proposed(dossier, counted)
        is_mwe = known == IDIOMATIC

        is_unlikely = (sum(prior.values()) < -3.5) & (counted["expression"][0] == 0)
        usable |= _presumed_literal(known, dossier.construction < 0, is_unlikely)
        progress(0.65, "Weighing the evidence")
        rows, correction = _sample(usable, is_mwe, counted)
        del counted, learned, dossier.parts.kinds  # a quarter of the peak of memory
        linear = Linear.fit(
            dossier.parts.select(rows),
            figures.values[rows],
            sum(values[rows] for values in prior.values()) + correction,
            is_mwe[rows],
            folds[rows],
        )
        first = linear.explain(dossier.parts, figures, prior, folds)

        progress(0.85, "Comparing rivals")
        probe, score = None, first.sum(axis=1)
        if opinions.reading:
            rows = np.flatnonzero(usable & (score > _PLAUSIBLE))
            probe = CandidateProbe.fit(
                opinions.reading.meanings, dossier.parts, rows, is_mwe, folds, score
            )
        plausible, again = _second_look(dossier, figures, first, probe, folds)
        del figures
        taught, targets = usable[plausible], is_mwe[plausible]
        forest, second = None, np.zeros((len(plausible), len(TOPICS) + 1), np.float32)
        fewest = min(targets[taught].sum(), (~targets[taught]).sum())
        if fewest >= _FOREST_FROM and (known == LITERAL).sum() > len(known) / 20:
            forest, second = Forest.fit_held_out(again, targets, taught, folds[plausible])
        stages = np.column_stack([first[plausible].sum(axis=1), second.sum(axis=1)])
        blend = calibrate(
            stages[taught], targets[taught], [0.4, 0.6, 0] if forest else [1, 0, 0], trust=30
        )
        slope = (
            np.polyfit(stages[:, 0], second[:, TOPICS.index(TOGETHER)], 1)
            if forest
            else np.zeros(2)
        )
        ranker = cls(
            proposers,
            lexicons,
            rates,
            cooccurrence,
            linear.final(),
            probe.final() if probe else None,
            forest,
            blend,
            slope,
            0.5,
            attested_overlaps(corpus, annotated),
            Categoriser.learn(
                Anatomy(corpus, annotated, proposers.closed),
                categories,
                dossier.given_category.select(find(dossier.spans.keys, annotated.keys)),
            ),
        )
        evidence = ranker._blended(first, plausible, second)
        ranker.threshold = best_threshold(
            sigmoid(evidence.sum(axis=1))[usable], is_mwe[usable], len(annotated)
        )
        return ranker, ranker._suggestions(dossier, evidence)

    def counts(self, text: Cooccurrence) -> Counts:
        return Counts(Cooccurrence.total([self.cooccurrence, text]), self.cooccurrence.words)

    def suggest(self, corpus: Corpus, opinions: Opinions, counts: Counts) -> Suggestions:
        dossier = Dossier(corpus, self.proposers, self.lexicons, opinions)
        counted = {kind: self.rates[kind][keys] for kind, keys in dossier.parts.kinds.items()}
        figures, prior = dossier.weigh(counted, counts)
        folds = np.zeros(len(dossier.spans), int)
        first = self.linear.explain(dossier.parts, figures, prior, folds)
        plausible, again = _second_look(dossier, figures, first, self.probe, folds)
        second = (
            self.forest.explain(again.values)
            if self.forest
            else np.zeros((len(plausible), len(TOPICS) + 1))
        )
        return self._suggestions(dossier, self._blended(first, plausible, second))

    def _blended(self, first: Array, plausible: Array, second: Array) -> Array:
        evidence = first.copy()
        linear, second = first[plausible], second.copy()
        # What the trees make of the total goes back to its topics, as far as it is proportional.
        second[:, :-1] += self.slope[0] * linear
        second[:, -1] += self.slope[1]
        second[:, TOPICS.index(TOGETHER)] -= np.polyval(self.slope, linear.sum(axis=1))
        evidence[plausible] = self.blend[0] * linear + self.blend[1] * second[:, :-1]
        evidence[plausible, TOPICS.index(START)] += self.blend[1] * second[:, -1] + self.blend[2]
        return evidence

    def _suggestions(self, dossier: Dossier, evidence: Array) -> Suggestions:
        confidence = sigmoid(evidence.sum(axis=1, dtype=np.float64))
        return Suggestions(
            dossier.spans,
            self.categoriser.predict(dossier.parts, dossier.given_category),
            confidence,
            resolve(dossier.corpus, dossier.spans, confidence, self.threshold, self.overlaps),
            dossier.sources,
            dossier.measures
            | {EVIDENCE + topic: evidence[:, at] for at, topic in enumerate(TOPICS)},
        )


def _would_be_proposed(dossier: Dossier, counted: Counted) -> Array:
    """Whether a candidate would be there if its own fold had no annotation."""
    by_others = dossier.proposed_by(
        sources.CONSTRUCTION, sources.COLLOCATION, sources.CRF, sources.LEXICON, sources.SEED
    )
    return by_others | np.any(
        [counted[kind][0] > 0 for kind in ("content words", "shape", "tags")], axis=0
    )


def _presumed_literal(known: Array, is_unusual: Array, is_unlikely: Any) -> Array:
    """Some unlikely, undecided candidates, while unusual MWEs far outnumber rejections.

    MWEs added by hand come with no literal counterparts, and would make everything look idiomatic.
    """
    wanted = _LITERAL_PER_MWE * (
        (is_unusual & (known == IDIOMATIC)).sum() - (known == LITERAL).sum() // 3
    )
    pool = np.flatnonzero(is_unlikely & (known == UNKNOWN))
    presumed = np.zeros(len(known), bool)
    presumed[np.random.default_rng(0).permutation(pool)[: max(wanted, 0)]] = True
    return presumed


def _sample(usable: Array, is_mwe: Array, counted: Counted) -> tuple[Array, Array]:
    """All MWEs and mostly the harder literal candidates; and the log-odds that make up for it."""
    rates = [yes / (total + 1) for yes, total in counted.values()]
    chance = (
        np.minimum(0.1 + 10 * np.max(rates, axis=0), 1)
        if usable.sum() > 5000
        else np.ones(len(usable))
    )
    share = min(_MOST_EXAMPLES / max(np.where(is_mwe, 1, chance)[usable].sum(), 1), 1)
    draws = np.random.default_rng(0).random(len(usable))
    rows = np.flatnonzero(usable & (draws < share * np.where(is_mwe, 1, chance)))
    return rows, -np.log(chance[rows])


def _second_look(
    dossier: Dossier, figures: Figures, first: Array, probe: CandidateProbe | None, folds: Array
) -> tuple[Array, Figures]:
    """The plausible candidates, with figures for the trees. The probe's view is added to `first`."""
    rows = np.flatnonzero(first.sum(axis=1) > _PLAUSIBLE)
    if probe and (reading := dossier.opinions.reading):
        first[rows, TOPICS.index(ENCODER)] += probe.score(
            reading.meanings, dossier.parts, rows, folds
        )
    score = first.sum(axis=1)
    added = [(TOGETHER, score[rows], +1), *rival_figures(dossier.spans.select(rows), score[rows])]
    columns = chain(
        (
            (TOPICS[topic], figures.values[rows, at], figures.signs[at])
            for at, topic in enumerate(figures.topics)
        ),
        ((topic, first[rows, at], +1) for at, topic in enumerate(TOPICS)),
        added,
    )
    return rows, Figures.of(columns, len(rows), len(figures.topics) + len(TOPICS) + len(added))

"""`--method nb`: the VarIDE paper's system, which finds variants of annotated expressions."""

from dataclasses import dataclass

import numpy as np

from varide_core.arrays import Array, among, sigmoid
from varide_core.candidates.expressions import Majority
from varide_core.candidates.patterns import covered, extract, learn_patterns, pattern_matcher
from varide_core.corpus.column import Column
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.labels import IDIOMATIC, UNKNOWN, Labels
from varide_core.corpus.spans import Spans
from varide_core.features.profile import Profiles, build_profiles, scan_features
from varide_core.features.references import Comparison, References
from varide_core.lexicon.matcher import Matcher
from varide_core.models.calibration import FOLDS, best_threshold, calibrate, sentence_folds
from varide_core.models.naive_bayes import TOPICS, NaiveBayes
from varide_core.models.settings import Settings
from varide_core.models.suggestions import Suggestions
from varide_core.packing import storable

SOURCE = "pattern"


def squash(log_odds: Array) -> Array:
    """Naive Bayes counts the same evidence many times over, so its extremes say little more."""
    return np.arcsinh(log_odds / 4)


def _signals(evidence: Array, comparison: Comparison) -> Array:
    """What the confidence rests on: the log-odds by topic and in all, and the false REL features."""
    mismatches = np.bincount(comparison.false_row, minlength=len(evidence))
    return np.column_stack([squash(evidence), squash(evidence.sum(axis=1)), np.log1p(mismatches)])


@storable
@dataclass
class VariantModel:
    matcher: Matcher
    categories: Majority
    references: References
    classifier: NaiveBayes
    calibration: Array
    threshold: float

    @classmethod
    def train(
        cls, corpus: Corpus, labels: Labels, settings: Settings
    ) -> tuple["VariantModel", Suggestions]:
        """The model, and its candidates in `corpus`, labelled ones with a held-out confidence."""
        annotated, categories = labels.annotated()
        patterns = learn_patterns(corpus, annotated)[: settings.patterns]
        matcher = pattern_matcher(patterns, settings.max_gap)
        extracted = extract(corpus, matcher)
        added_back = covered(corpus, annotated, patterns)
        # The other annotated occurrences serve as references alone.
        spans = Spans.concatenate([extracted, added_back, annotated]).distinct()
        was_extracted = among(spans.keys, extracted.keys)
        is_candidate = was_extracted | among(spans.keys, added_back.keys)
        known = labels.label(corpus, spans)
        is_reference, targets = known == IDIOMATIC, np.where(is_candidate, known, UNKNOWN)
        majority = Majority.of(corpus.lemm_norms(annotated), categories)
        profiles = build_profiles(corpus, spans, majority.lookup(corpus.lemm_norms(spans)))
        roles = profiles.role.select(is_candidate[profiles.role_row]).compact().values
        features = scan_features(corpus, roles)

        def fit(rows: Array) -> tuple[References, NaiveBayes, Comparison, Array]:
            references = References.of(profiles, is_reference & rows)
            comparison = references.compare(profiles, is_reference & rows)
            visible = np.where(rows, targets, UNKNOWN)
            classifier = NaiveBayes.fit(features, profiles, comparison, visible)
            return references, classifier, comparison, classifier.evidence(profiles, comparison)

        references, classifier, comparison, evidence = fit(np.ones(len(spans), bool))
        signals, log_odds = _signals(evidence, comparison), classifier.prior + evidence.sum(axis=1)
        held_out, folds = (
            np.full(len(spans), np.nan),
            sentence_folds(corpus, labels)[corpus.sentence[spans.first]],
        )
        for fold in range(FOLDS):
            _, partial, compared, scores = fit(folds != fold)
            # As in new text, only an expression that the other folds have is extracted.
            rows = (folds == fold) & was_extracted & (compared.uses[: len(spans)] > 0)
            held_out[rows] = partial.prior + scores[rows].sum(axis=1)
            rows &= known != UNKNOWN
            signals[rows] = _signals(scores, compared)[rows]
        tested = ~np.isnan(held_out) & (known != UNKNOWN)
        calibration = calibrate(
            signals[tested], known[tested], prior=[*[0.0] * len(TOPICS), 0.5, -1.0, 1.0]
        )
        model = cls(matcher, majority, references, classifier, calibration, 0.5)
        confidence = model._confidence(signals)
        # Halfway between what is best for the seen expressions alone and for all of them.
        goals = known[tested].sum(), len(annotated)
        model.threshold = (
            sum(best_threshold(confidence[tested], known[tested], n) for n in goals) / 2
        )
        suggestions = model._suggestions(spans, profiles, log_odds, confidence)
        suggestions.measures["held-out nb"] = held_out
        return model, suggestions.select(is_candidate)

    def profile(
        self, corpus: Corpus, spans: Spans, is_reference: Array | None = None
    ) -> tuple[Profiles, Comparison]:
        profiles = build_profiles(corpus, spans, self.categories.lookup(corpus.lemm_norms(spans)))
        counted = np.zeros(len(spans), bool) if is_reference is None else is_reference
        return profiles, self.references.compare(profiles, counted)

    def suggest(self, corpus: Corpus) -> Suggestions:
        spans = extract(corpus, self.matcher)
        profiles, comparison = self.profile(corpus, spans)
        evidence = self.classifier.evidence(profiles, comparison)
        log_odds = self.classifier.prior + evidence.sum(axis=1)
        confidence = self._confidence(_signals(evidence, comparison))
        return self._suggestions(spans, profiles, log_odds, confidence)

    def _confidence(self, signals: Array) -> Array:
        return sigmoid((signals * self.calibration[:-1]).sum(axis=1) + self.calibration[-1])

    def _suggestions(
        self, spans: Spans, profiles: Profiles, log_odds: Array, confidence: Array
    ) -> Suggestions:
        return Suggestions(
            spans,
            self.categories.lookup(profiles.lemm_norms),
            confidence,
            confidence >= self.threshold,
            Column.filled(SOURCE, len(spans)),
            {"nb": sigmoid(log_odds), "nb log-odds": log_odds},
        )

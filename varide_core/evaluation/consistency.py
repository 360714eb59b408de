"""Likely annotation errors: where a corpus disagrees with itself.

Each span is scored from the *other* uses of its expression, words and shape, by a logistic
regression that was fitted on other folds.
"""

from dataclasses import dataclass
from itertools import compress

import numpy as np
import pandas as pd

from varide_core.arrays import Array, among, mix, sigmoid
from varide_core.candidates.expressions import Majority, find_seen, seen_matcher
from varide_core.candidates.proposers import closed_classes
from varide_core.candidates.universal import find_constructions
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.labels import IDIOMATIC, UNKNOWN, Labels
from varide_core.corpus.shelf import Shelf
from varide_core.corpus.spans import Spans, Words, share_most
from varide_core.encoder.vectors import Encoder
from varide_core.features.anatomy import Anatomy
from varide_core.features.evidence import rate_figures, structure_figures
from varide_core.features.rates import Rates
from varide_core.features.uses import are_coincidences, are_echoes, are_parts
from varide_core.features.wording import plural
from varide_core.models.calibration import FOLDS
from varide_core.models.logistic import fit_logistic
from varide_core.models.probes import WordProbe
from varide_core.models.rivals import overlaps
from varide_core.models.tables import places_table
from varide_core.packing import storable
from varide_core.progress import silent
from varide_core.tally import Tally

MISSED, DOUBTFUL, CATEGORY, SPAN = KINDS = "missed", "doubtful", "category", "span"
# The log-odds of each slip, before the evidence. They only set how the kinds interleave.
_MISSING, _MISTAKING, _INVENTING = -0.5, -2.0, -5.5
_WORTH_A_LOOK = 0.02
_MOST_EXAMPLES = 30_000


@storable
@dataclass
class Finding:
    kind: str
    words: Words
    category: str
    """The one that it has; if it was missed, its expression's usual one."""
    confidence: float
    """That this is an error."""
    reason: str
    fix: Words
    fix_category: str

    def __post_init__(self) -> None:  # stored tuples come back as lists
        self.words, self.fix = tuple(self.words), tuple(self.fix)


class _Scored:
    def __init__(
        self, corpus: Corpus, labels: Labels, max_gap: int, encoder: Encoder | None
    ) -> None:
        annotated, categories = labels.annotated()
        others = Spans.concatenate(
            [
                find_seen(corpus, seen_matcher(corpus, annotated, max_gap)),
                constructions := find_constructions(corpus)[0],
            ]
        )
        spans = Spans.concatenate([annotated, others]).distinct()
        spans = spans.select(labels.label(corpus, spans) != UNKNOWN)
        self.spans = spans = spans.select(~are_echoes(corpus, spans, annotated))
        self.corpus, self.categories = corpus, categories  # the annotated spans come first
        self.parts, known = (
            Anatomy(corpus, spans, closed_classes(corpus)),
            labels.label(corpus, spans),
        )
        self.is_mwe, everyone = known == IDIOMATIC, np.arange(len(spans))
        self.is_part = ~self.is_mwe & are_parts(spans, annotated)
        known[self.is_part | (~self.is_mwe & are_coincidences(corpus, spans))] = UNKNOWN
        counted = {
            kind: Rates.learn(keys, known, everyone)[1:] for kind, keys in self.parts.kinds.items()
        }
        self.yes, self.total = counted["expression"]
        self._alike = counted["shape in this order"]
        figures = [
            figure for kind, rates in counted.items() for figure in rate_figures(kind, *rates)
        ]
        columns = [
            *(values for _, values, _ in [*figures, *structure_figures(self.parts)]),
            np.full(len(spans), 3),
        ]
        if encoder:
            inside = WordProbe.train(corpus, labels, encoder, silent)[1].scores[spans.words, 0] / 3
            columns += [spans.reduce(reduction, inside) for reduction in (np.minimum, np.maximum)]
        design = np.column_stack([column.astype(np.float32) for column in columns])
        self.score, is_seen = np.zeros(len(spans)), self.yes > 0
        folds = corpus.sentence[spans.first] % FOLDS
        prior = np.log((self.yes + 0.1) / (self.total - self.yes + 1)) - 0.5 * np.log1p(spans.gap)
        # An expression annotated elsewhere is judged on other grounds than one that is not.
        for scored, taught in (
            (is_seen, is_seen),
            (~is_seen & self.is_mwe, ~is_seen & among(spans.keys, constructions.keys)),
        ):
            for fold in range(FOLDS):
                rows, held = np.flatnonzero(taught & (folds != fold)), scored & (folds == fold)
                rows = rows[:: len(rows) // _MOST_EXAMPLES + 1]
                weights = fit_logistic(design[rows], self.is_mwe[rows], 5.0, prior[rows], steps=30)
                self.score[held] = prior[held] + design[held] @ weights
        self.usual = Majority.of(self.parts.expression[self.is_mwe], categories).lookup(
            self.parts.expression
        )

    def record(self, row: int) -> str:
        if not self.total[row]:
            return "the expression has no other use, and few words like these are annotated"
        if self.total[row] == 1:
            return "not " * (not self.yes[row]) + "annotated in its only other use"
        return (
            f"annotated in {self.yes[row]:,.0f} of its {plural(int(self.total[row]), 'other use')}"
        )

    def ground_for_doubt(self, row: int) -> str:
        if 2 * self.yes[row] <= self.total[row]:
            return self.record(row)
        yes, total = (counts[row] for counts in self._alike)
        if not total:
            return f"{self.record(row)}, but no other candidate has this structure and gap"
        return f"{self.record(row)}; with this structure and gap, {yes:,.0f} of {total:,.0f} others are"

    def finding(
        self,
        kind: str,
        row: int,
        log_odds: float,
        reason: str,
        fix: int | None = None,
        category: str = "",
    ) -> Finding:
        own = self.categories[row] if self.is_mwe[row] else self.usual[row]
        confidence = float(sigmoid(np.array(log_odds)))
        return Finding(
            kind,
            self.spans[row],
            own,
            confidence,
            reason,
            self.spans[row if fix is None else fix],
            category or own,
        )


def _other_spans(scored: _Scored) -> dict[int, int]:
    """Annotations, each with the likeliest more usual span on much the same words."""
    rows = np.flatnonzero(scored.is_mwe | (scored.yes > 0))
    one, other, shared = overlaps(scored.spans.select(rows))
    one, other, lengths = rows[one], rows[other], scored.spans.lengths
    close = share_most(shared, lengths[one], lengths[other])
    rivals = close & scored.is_mwe[one] & ~scored.is_mwe[other]
    better = (scored.yes[other] > scored.yes[one]) & (
        scored.score[other] > np.maximum(scored.score[one], -1.5)
    )
    pairs = sorted(
        zip(one[rivals & better].tolist(), other[rivals & better].tolist(), strict=True),
        key=lambda pair: scored.score[pair[1]],
    )
    scored.score[other[rivals & ~better]] -= 3  # a variant of an annotated span was not missed
    return dict(pairs)


def _category_findings(scored: _Scored) -> list[Finding]:
    names, size = scored.categories, len(scored.categories)
    expression, shape = scored.parts.expression[:size], scored.parts.shape[:size]
    by_expression, by_shape = (Tally.of(mix(keys, names.codes)) for keys in (expression, shape))
    same, same_shape = (
        by_expression[mix(expression, names.codes)] - 1,
        by_shape[mix(shape, names.codes)] - 1,
    )
    votes = np.column_stack(
        [
            by_expression[mix(expression, code)] * (names.codes != code)
            for code in range(len(names.values))
        ]
    )
    rival, most = votes.argmax(axis=1), votes.max(axis=1)
    log_odds = (
        np.log((most + 0.01) / (same + 0.5))
        + 0.5 * np.log((by_shape[mix(shape, rival)] + 1) / (same_shape + 1))
        - 0.7
    )
    return [
        scored.finding(
            CATEGORY,
            row,
            log_odds[row],
            f"{names.values[rival[row]]} in {most[row]:,.0f} of its "
            + plural(int(scored.yes[row]), "other annotated use"),
            category=names.values[rival[row]],
        )
        for row in np.flatnonzero((most > 0) & (most >= same)).tolist()
    ]


def find_errors(
    corpus: Corpus, labels: Labels, max_gap: int = 20, encoder: Encoder | None = None
) -> list[Finding]:
    """The likeliest first. What is missing from unread sentences is no error."""
    if not labels.accepted:
        return []
    scored = _Scored(corpus, labels, max_gap, encoder)
    usual_spans, score = _other_spans(scored), scored.score
    findings = _category_findings(scored)
    for row, usual in usual_spans.items():
        reason = f"“{corpus.expression(scored.spans[usual])}” is {scored.record(usual)}"
        # One other use does not make a span the usual one, however well it scores.
        habit = np.log(scored.yes[usual] / (scored.yes[row] + 1)) - 0.5
        odds = min(score[usual] - max(score[row], -1) - 1, habit)
        # With another category, the other span is rather another expression.
        odds -= 1.5 * (scored.usual[usual] != scored.categories[row])
        findings.append(scored.finding(SPAN, row, odds, reason, usual, scored.usual[usual]))
    doubt = np.where(scored.total > 0, _MISTAKING, _INVENTING) - np.maximum(score, -4)
    log_odds = np.where(scored.is_mwe, doubt, score + _MISSING)
    listed = (scored.is_mwe | (scored.yes > 0)) & (sigmoid(log_odds) >= _WORTH_A_LOOK)
    listed &= ~scored.is_part
    listed[[*usual_spans, *usual_spans.values()]] = False
    findings += [
        scored.finding(DOUBTFUL, row, log_odds[row], scored.ground_for_doubt(row))
        if scored.is_mwe[row]
        else scored.finding(MISSED, row, log_odds[row], scored.record(row))
        for row in np.flatnonzero(listed).tolist()
    ]
    return sorted(findings, key=lambda finding: (-finding.confidence, finding.words))


@storable
@dataclass
class Checked:
    """Findings, and the annotation that they rest on."""

    findings: list[Finding]
    annotations: Array
    expressions: Array

    @classmethod
    def of(cls, findings: list[Finding], corpus: Corpus, labels: Labels) -> "Checked":
        spans, categories = labels.annotated()
        return cls(findings, mix(spans.keys, categories.keys), corpus.lemm_norms(spans))

    def still_true(self, corpus: Corpus, labels: Labels) -> list[Finding]:
        """The findings on expressions that are annotated just as they were."""
        now = Checked.of([], corpus, labels)
        changed = np.append(
            self.expressions[~among(self.annotations, now.annotations)],
            now.expressions[~among(now.annotations, self.annotations)],
        )
        own = corpus.lemm_norms(Spans.of(found.words for found in self.findings))
        usual = corpus.lemm_norms(Spans.of(found.fix for found in self.findings))
        return list(compress(self.findings, ~among(own, changed) & ~among(usual, changed)))


def findings_table(shelf: Shelf, findings: list[Finding]) -> pd.DataFrame:
    fixes = places_table(shelf, Spans.of(found.fix for found in findings))
    return places_table(shelf, Spans.of(found.words for found in findings)).assign(
        category=[found.category for found in findings],
        nb=np.nan,
        confidence=[round(found.confidence, 6) for found in findings],
        kind=[found.kind for found in findings],
        reason=[found.reason for found in findings],
        usual_words=fixes["words"],
        usual_category=[found.fix_category for found in findings],
    )

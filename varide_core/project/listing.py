"""The queue as a project shows it: with each row's status, and narrowed by filters."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from varide_core.arrays import Array, among, find, take, text_keys
from varide_core.candidates.expressions import Majority, expression_names
from varide_core.corpus.categories import NO_CATEGORY
from varide_core.corpus.codes import Mwe
from varide_core.corpus.column import Column, normalise
from varide_core.corpus.labels import IDIOMATIC, LITERAL, Labels
from varide_core.corpus.shelf import Shelf
from varide_core.corpus.spans import Spans, Words
from varide_core.models.queue import DEFAULT_ORDER, Queue
from varide_core.models.suggestions import Suggestions
from varide_core.project.annotation import Annotation
from varide_core.project.opinions import CONFLICT
from varide_core.project.steps import ACCEPT

OPEN, PASSED, ANNOTATED, ACCEPTED = "open", "passed", "annotated", "accepted"
REJECTED, UNSURE = "rejected", "unsure"
ANY = "any"
STATUSES = {
    OPEN: "Open suggestions",
    PASSED: "Not annotated, in read sentences",
    ANNOTATED: "Annotated in the file",
    ACCEPTED: "Accepted",
    REJECTED: "Rejected",
    UNSURE: "Unsure",
    CONFLICT: "In conflict",
}


@dataclass
class Filters:
    statuses: Sequence[str] = (OPEN,)
    categories: Sequence[str] = ()
    files: Sequence[int] = ()
    expression: str = ""
    """Lemmas, in any order."""
    search: str = ""
    """A query whose hits take the place of the model's candidates."""
    confidence: Sequence[float] = field(default=(0.0, 1.0))
    order: str = DEFAULT_ORDER
    like: str = ""
    """A card's key: only the candidates nearest to it in meaning."""


def expression_key(expression: str) -> Array:
    """What `Corpus.lemm_norms` gives for these lemmas; a lemma's own spaces are no-break ones."""
    lemmas = [normalise(lemma).replace("\xa0", " ") for lemma in expression.split(" ") if lemma]
    return text_keys(lemmas).sum(keepdims=True)


class Listing:
    """A snapshot: it does not change when later decisions arrive."""

    def __init__(
        self, queue: Queue, labels: Labels, verdicts: dict[str, Spans], shelf: Shelf
    ) -> None:
        self.queue, self.labels, self.shelf, self._verdicts = queue, labels, shelf, verdicts
        names, keys = list(STATUSES), queue.rows.spans.keys
        codes = np.full(len(keys), names.index(UNSURE))
        for name, rows in (
            (REJECTED, queue.labels == LITERAL),
            (PASSED, queue.is_undecided),
            (OPEN, queue.is_open),
            (ANNOTATED, queue.labels == IDIOMATIC),
            (ACCEPTED, among(keys, verdicts[ACCEPT].keys)),
            (CONFLICT, among(keys, verdicts[CONFLICT].keys)),
        ):
            codes[rows] = names.index(name)
        self.status = Column(codes, names)
        annotated, categories = labels.annotated()
        self.mwes, given = annotated, find(annotated.keys, keys)
        own = Column(take(categories.codes, given), categories.values or [""])
        self.category = queue.rows.category.where(given >= 0, own)

    @staticmethod
    def verdicts(annotation: Annotation) -> dict[str, Spans]:
        return {name: Spans.of(annotation.with_verdict(name)) for name in (ACCEPT, CONFLICT)}

    @property
    def rows(self) -> Suggestions:
        return self.queue.rows

    @cached_property
    def sentence(self) -> Array:
        return self.shelf.corpus.sentence[self.rows.spans.first]

    def expressions(self, rows: Array) -> Column:
        """One name for all the uses of an expression: its lemmas in their commonest order."""
        lemm_norms, sure = self.queue.lemm_norms[rows], self.queue.labels[rows] == IDIOMATIC
        voters = sure | ~among(lemm_norms, lemm_norms[sure])
        names = expression_names(self.shelf.corpus, self.rows.spans.select(rows[voters]))
        return Majority.of(lemm_norms[voters], names).lookup(lemm_norms)

    def having(self, *statuses: str) -> Array:
        return self.status.test(statuses.__contains__)

    def suggested_mwes(self) -> list[Mwe]:
        """The open candidates that the model would annotate."""
        chosen = self.rows.select(self.having(OPEN)).mwes()
        return [Mwe(mwe.words, mwe.category or NO_CATEGORY) for mwe in chosen]

    def row_of(self, words: Words) -> int:
        return int(find(self.rows.spans.keys, Spans.of([words]).keys)[0])

    def including(self, spans: Spans, source: str) -> "Listing":
        """This listing, with a row for each of `spans` that has none."""
        new = spans.select(~among(spans.keys, self.rows.spans.keys)).distinct()
        if not len(new):
            return self
        corpus, queue = self.shelf.corpus, self.queue
        usual = Majority.of(queue.lemm_norms, self.category).lookup(corpus.lemm_norms(new), "")
        wider = Queue(
            corpus,
            Suggestions.concatenate([self.rows, Suggestions.unscored(new, usual, np.nan, source)]),
            np.append(queue.labels, self.labels.label(corpus, new)),
            np.append(queue.is_undecided, np.ones(len(new), bool)),
        )
        return Listing(wider, self.labels, self._verdicts, self.shelf)

    def select(self, filters: Filters, within: Spans | None = None) -> Array:
        """The rows that pass the filters, in their order."""
        kept = self.having(*filters.statuses or STATUSES)
        if within is not None:
            kept &= among(self.rows.spans.keys, within.keys)
        if filters.categories:
            kept &= self.category.test(filters.categories.__contains__)
        if filters.expression:
            kept &= self.queue.lemm_norms == expression_key(filters.expression)
        if filters.files:
            kept &= np.isin(self.shelf.files_of(self.sentence), filters.files)
        confidence = np.nan_to_num(self.rows.confidence)
        kept &= (confidence >= filters.confidence[0]) & (confidence <= filters.confidence[1])
        return self.queue.order(np.flatnonzero(kept), filters.order)

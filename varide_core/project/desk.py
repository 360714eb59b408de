"""An open project, as one view of its decisions sees it: annotation, model and queue."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

from varide_core.arrays import Array, among, group
from varide_core.candidates.search import search
from varide_core.corpus.column import Column
from varide_core.corpus.labels import Labels
from varide_core.corpus.spans import Spans, Words
from varide_core.encoder.vectors import open_encoder
from varide_core.errors import StorageError, VarideError
from varide_core.evaluation.consistency import Checked
from varide_core.features.meaning import Meanings, Neighbours
from varide_core.models.queue import Training, build_queue
from varide_core.models.suggestions import Suggestions
from varide_core.project.categories import Category, proposable
from varide_core.project.learner import Learner
from varide_core.project.listing import Filters, Listing
from varide_core.project.opinions import Outcome
from varide_core.project.project import Project
from varide_core.project.steps import Step

SEARCH, FILE = "search", "file"
_COMPARED, _ALIKE = 10_000, 50  # “More like this” picks among the head of the queue


class Desk:
    def __init__(self, project: Project, viewer: str | None = None) -> None:
        self.project, self.shelf, self.viewer = project, project.shelf, viewer
        self.lock = threading.RLock()
        """Held while `annotation` is read or changed."""
        self.annotation = project.annotation(viewer)
        self.learner = Learner(project, viewer, self.annotation.version)
        self.checked = -1, Checked.of([], self.shelf.corpus, Labels(self.shelf.corpus.read))
        """The last consistency check, and the version of the annotation that it saw."""
        self._building = threading.Lock()
        self._meanings: tuple[str, Meanings | None] | None = None
        self._listing: tuple[tuple[int, int], Listing] | None = None
        self._search = lru_cache(maxsize=8)(
            lambda query: search(self.shelf.corpus, query, project.settings.max_gap)
        )

    def check(self, step: Step) -> None:
        live, forwarding = self.shelf.ids, self.project.forwarding
        for change in forwarding.follow(step).changes:
            if forwarding.is_left_behind(change):
                raise VarideError("Its file was replaced by one that has other words there.")
            # A file that has since been removed keeps its decisions, for when it comes back.
            if change.file in live and not self.shelf.locate(
                change.file, change.sentence, change.words
            ):
                raise VarideError("A decision is about words that its file does not have.")

    def record(self, steps: Sequence[Step]) -> list[Outcome]:
        """When this returns, the steps are on disk. Gives the conflicts that they are part of."""
        for step in steps:
            self.check(step)
        self.project.store.save(steps=steps)
        self.catch_up()
        self.project.keep_snapshot()
        with self.lock:
            return self.annotation.disputed(steps)

    def catch_up(self) -> None:
        """Take in what anyone, in any process, has added to the log."""
        with self.lock:
            self.annotation.apply(self.project.steps(self.annotation.version))
            self.learner.notice(self.annotation.version)

    def place(self, annotator: str) -> dict[str, Any]:
        """Where the annotator stopped: a page of the app, a file and a sentence."""
        return self.project.stored.get(f"place of {annotator}", {})

    def remember_place(self, annotator: str, **place: Any) -> None:
        if (moved := self.place(annotator) | place) != self.place(annotator):
            self.project.stored[f"place of {annotator}"] = moved
            with suppress(StorageError):  # a full disk should not keep anyone from reading
                self.project.store.save((), (), **{f"place of {annotator}": moved})

    @property
    def version(self) -> tuple[int, int]:
        return self.annotation.version, self.learner.generation

    @property
    def categories(self) -> list[Category]:
        with self.lock:
            return self.project.categories(sorted(set(self.annotation.labels.accepted.values())))

    @cached_property
    def _suggested_by_files(self) -> Suggestions:
        starts = self.shelf.corpus.offsets[self.shelf.first_sentences]
        documents = self.shelf.documents
        spans = Spans.concatenate(
            Spans(doc.suggested.words + start, doc.suggested.offsets)
            for doc, start in zip(documents, starts, strict=False)
        )
        categories = Column.concatenate(doc.suggested_categories for doc in documents)
        return Suggestions.unscored(spans, categories, 0.5, FILE).select(group(spans.keys)[1])

    def listing(self) -> Listing:
        with self._building:
            if self._listing is None or self._listing[0] != self.version:
                with self.lock:
                    version, labels = self.version, self.annotation.labels.copy()
                    verdicts = Listing.verdicts(self.annotation)
                gap = self.project.settings.max_gap
                queue = build_queue(self.shelf.corpus, labels, self._training(), gap)
                names = {category.name for category in self.categories}
                queue.rows.category = queue.rows.category.map(lambda name: proposable(name, names))
                self._listing = version, Listing(queue, labels, verdicts, self.shelf)
            return self._listing[1]

    def _training(self) -> Training:
        training = self.learner.learned.training if self.learner.learned else Training.nothing()
        extra = self._suggested_by_files
        if not len(extra):
            return training
        extra = extra.select(~among(extra.spans.keys, training.suggestions.spans.keys))
        return replace(training, suggestions=Suggestions.concatenate([training.suggestions, extra]))

    def meanings(self) -> Meanings | None:
        """The encoder's vectors, once the model uses them."""
        probe = self.learner.learned.model.probe if self.learner.learned else None
        if probe is None:
            return None
        if self._meanings is None or self._meanings[0] != probe.identity:
            self._meanings = probe.identity, None
            with suppress(VarideError):  # the cache may have been emptied since
                if open_encoder(probe.encoder, probe.identity).is_ready(self.shelf.corpus):
                    self._meanings = probe.identity, probe.meanings(self.shelf.corpus)
        return self._meanings[1]

    def locate(self, key: str) -> Words | None:
        """The words of a card, from its key."""
        with suppress(ValueError):
            file, position, words = key.split(":")
            place = self.shelf.locate(int(file), int(position), [*map(int, words.split(","))])
            return place[1] if place else None
        return None

    def key(self, words: Words) -> str:
        file, position = self.shelf.address(self.shelf.corpus.sentence[words[0]])
        return f"{file}:{position}:{','.join(map(str, self.shelf.positions(words)))}"

    def select(self, filters: Filters) -> tuple[Listing, Array]:
        hits = self._search(filters.search) if filters.search.strip() else None
        listing = self.listing() if hits is None else self.listing().including(hits, SEARCH)
        rows = listing.select(filters, hits)
        if (words := self.locate(filters.like)) and (meanings := self.meanings()):
            rows = rows[:_COMPARED]
            rows = rows[
                Neighbours(meanings, listing.rows.spans.select(rows)).nearest(words, _ALIKE)
            ]
        return listing, rows

"""A project: its files as one corpus, its settings and its decisions."""

import threading
from bisect import bisect_left
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cached_property
from pathlib import Path

from varide_core.corpus.cupt import parse_cupt
from varide_core.corpus.document import Document
from varide_core.corpus.reading import parse_document
from varide_core.corpus.shelf import Shelf
from varide_core.corpus.writer import annotate, mark_suggestions
from varide_core.errors import VarideError
from varide_core.models.settings import Settings
from varide_core.project.annotation import Annotation
from varide_core.project.cache import Cache, fingerprint
from varide_core.project.categories import Category, extend
from varide_core.project.encoding import Encoding
from varide_core.project.forwarding import Forwarding
from varide_core.project.leases import Leases
from varide_core.project.snapshots import Snapshots
from varide_core.project.steps import Step
from varide_core.project.store import Store, StoredFile

SUFFIX = ".varide"
CORPUS, ORIGINAL, REMOVED = "corpus", "original", "removed"

STATUSES = {
    "auto": "As the file says",
    "read": "Read: it has no other MWE",
    "unread": "Unread: it may have more MWEs",
    "suggestions": "Its MWEs are only suggestions",
}


def with_status(document: Document, status: str) -> Document:
    """The document as the project sees it, given what the user said of its annotation."""
    if status == "auto" and not document.holds_suggestions:
        return document
    doubted = status in ("auto", "suggestions")
    data = annotate(document, [] if doubted else None, read=status == "read")
    seen = parse_cupt(document.name, mark_suggestions(data, False).decode())
    seen.notes = document.notes
    if doubted:
        seen.suggested, seen.suggested_categories = document.corpus.mwes, document.corpus.categories
    return seen


class Project:
    """The files and settings as they were when it was opened; the log as it is now."""

    def __init__(self, path: Path) -> None:
        self.path, self.store, self.cache = path, Store(path), Cache(path)
        self.stored, self.all_files = self.store.settings(), self.store.files()
        self.leases = Leases()
        self._encoding, self._lock = Encoding(path, ""), threading.Lock()
        self._copying = threading.Lock()

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def id(self) -> str:
        return self.stored["id"]

    @property
    def settings(self) -> Settings:
        return Settings(**self.stored.get("training", {}))

    @property
    def encoder(self) -> str:
        """The name or folder of the encoder that is switched on, if any."""
        return self.stored.get("encoder", "")

    def encoding(self, again: bool = False) -> Encoding:
        """The background run of that encoder, which this starts if need be."""
        with self._lock:
            if again or self._encoding.encoder != self.encoder:
                self._encoding.stop()
                self._encoding = Encoding(self.path, self.encoder)
            return self._encoding

    def keep_snapshot(self) -> None:
        """If one is due; in the background, and without failing a decision for lack of room."""

        def take() -> None:
            with suppress(VarideError, OSError):
                Snapshots(self.path).take_if_due()
            self._copying.release()

        if self._copying.acquire(blocking=False):
            threading.Thread(target=take).start()

    def close(self) -> None:
        with self._copying:
            self._encoding.stop()

    @property
    def files(self) -> list[StoredFile]:
        return self.with_role(CORPUS)

    def file_named(self, name: str) -> StoredFile:
        for file in self.files:
            if name in (file.name, file.options["stem"]):
                return file
        raise VarideError(
            f"{self.name} has no file “{name}”, only {', '.join(file.name for file in self.files)}."
        )

    def with_role(self, role: str) -> list[StoredFile]:
        return [file for file in self.all_files if file.role == role]

    @property
    def blind_files(self) -> set[int]:
        """Those in which, for now, each annotator sees only their own decisions."""
        return {file.id for file in self.files if len(file.options.get("blind", ())) % 2}

    @property
    def inputs(self) -> str:
        """Changes with everything that training depends on, decisions aside."""
        files = [asdict(file) for file in self.all_files if file.role != REMOVED]
        return fingerprint(self.id, files, asdict(self.settings))

    @cached_property
    def shelf(self) -> Shelf:
        return Shelf([self._document(file) for file in self.files], [f.id for f in self.files])

    def _document(self, file: StoredFile) -> Document:
        document = self.cache.get(f"file-{file.id}", _file_inputs(file))
        if document is None:
            self.remember(
                file, document := with_status(self.as_imported(file), file.options["status"])
            )
        return document

    def as_imported(self, file: StoredFile) -> Document:
        return parse_document(file.name, self.store.content(file), file.options["encoding"])

    def remember(self, file: StoredFile, document: Document) -> None:
        with suppress(OSError):  # without the cache, opening is only slower
            self.cache.put(f"file-{file.id}", _file_inputs(file), document)

    def set_blind(self, file: StoredFile, blind: bool) -> None:
        """The option "blind" lists the log's length at each start and end."""
        if blind != (file.id in self.blind_files):
            turns = [*file.options.get("blind", ()), len(self.store.steps())]
            self.store.save([(replace(file, options=file.options | {"blind": turns}), None)])

    @cached_property
    def forwarding(self) -> Forwarding:
        return Forwarding(self.with_role(REMOVED))

    def steps(self, after: int = 0) -> list[Step]:
        """The log, with each decision addressed to today's files."""
        return [*map(self.forwarding.follow, self.store.steps(after))]

    def categories(self, used: list[str] | None = None) -> list[Category]:
        """The project's own list, then any other that a file or a decision has."""
        own = [Category(**category) for category in self.stored.get("categories", [])]
        return extend(own, [*self.shelf.corpus.categories.values, *(used or [])])

    def annotation(self, viewer: str | None = None) -> Annotation:
        """Everyone's decisions; for a `viewer`, only their own in the files annotated blind."""
        blind, turns = self.blind_files, {f.id: f.options.get("blind", ()) for f in self.files}
        return Annotation(
            self.shelf,
            lambda file, turn: bisect_left(turns[file], turn) % 2 == 1,
            lambda step, change: viewer in (None, step.annotator) or change.file not in blind,
        ).apply(self.steps())


def _file_inputs(file: StoredFile) -> str:
    return fingerprint(file.name, file.digest, file.options["encoding"], file.options["status"])

"""The project file: imported files as they came, settings, and an append-only log of steps."""

import hashlib
import json
import sqlite3
import uuid
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from varide_core.errors import FormatError, VarideError
from varide_core.files import replacing
from varide_core.project.database import connect, damaged
from varide_core.project.steps import Step

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"VIDE")
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE files (
    id INTEGER PRIMARY KEY AUTOINCREMENT, role TEXT NOT NULL, name TEXT NOT NULL,
    digest TEXT NOT NULL, options TEXT NOT NULL
);
CREATE TABLE contents (digest TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE steps (
    id INTEGER PRIMARY KEY, uid TEXT NOT NULL UNIQUE, annotator TEXT NOT NULL, at TEXT NOT NULL,
    kind TEXT NOT NULL, target TEXT NOT NULL, saw INTEGER, changes TEXT NOT NULL
);
"""


@dataclass
class StoredFile:
    role: str
    """One of "corpus", "lexicon", "seed", the "original" of a converted file, or "removed"."""
    name: str
    digest: str
    options: dict[str, Any]
    id: int = 0

    @classmethod
    def holding(
        cls, role: str, name: str, data: bytes, **options: Any
    ) -> tuple["StoredFile", bytes]:
        return cls(role, name, hashlib.sha256(data).hexdigest(), options), data


class Store:
    """Each call opens its own connection, and the journal is not WAL: at rest, the one file is
    the whole project, and can be copied or mailed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if not path.is_file():
            raise VarideError(f"{path}: there is no such project. “varide import” creates one.")
        with connect(self.path) as db:
            application, version = (
                db.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("application_id", "user_version")
            )
        if application != _APPLICATION_ID:
            raise FormatError(path.name, None, "this is not a VarIDE project.")
        if version > FORMAT_VERSION:
            raise FormatError(path.name, None, "a newer VarIDE wrote this project. Upgrade VarIDE.")

    @classmethod
    def create(cls, path: Path) -> "Store":
        if path.exists():
            raise VarideError(f"A project named “{path.stem}” exists already.")
        with replacing(path) as scratch, connect(scratch, "rwc", path.name) as db:
            db.executescript(_SCHEMA)
            db.execute("INSERT INTO settings VALUES ('id', ?)", [json.dumps(uuid.uuid4().hex)])
        return cls(path)

    def check(self) -> None:
        with connect(self.path) as db:
            if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise damaged(self.path.name, "its pages do not add up")

    def settings(self) -> dict[str, Any]:
        with connect(self.path) as db:
            return {name: json.loads(value) for name, value in db.execute("SELECT * FROM settings")}

    def files(self) -> list[StoredFile]:
        with connect(self.path) as db:
            rows = db.execute("SELECT role, name, digest, options, id FROM files ORDER BY id")
            return [
                StoredFile(role, name, digest, json.loads(options), id)
                for role, name, digest, options, id in rows
            ]

    def content(self, file: StoredFile) -> bytes:
        with connect(self.path) as db:
            query = "SELECT CAST(data AS BLOB) FROM contents WHERE digest = ?"
            (data,) = db.execute(query, [file.digest]).fetchone() or [b""]
        if hashlib.sha256(data or b"").hexdigest() != file.digest:
            raise damaged(self.path.name, f"{file.name} is no longer as it was imported")
        return data

    def save(
        self,
        files: Iterable[tuple[StoredFile, bytes | None]] = (),
        steps: Iterable[Step] = (),
        **settings: Any,
    ) -> None:
        """All or nothing. A file with an id is updated; a step that is there already is skipped."""
        with connect(self.path) as db:
            db.execute("BEGIN IMMEDIATE")
            for file, data in files:
                if data is not None:
                    db.execute("INSERT OR IGNORE INTO contents VALUES (?, ?)", [file.digest, data])
                row = [file.id or None, file.role, file.name, file.digest, json.dumps(file.options)]
                file.id = (
                    db.execute("REPLACE INTO files VALUES (?, ?, ?, ?, ?)", row).lastrowid or 0
                )
            db.executemany(
                "INSERT INTO steps VALUES (NULL, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (uid) DO NOTHING",
                (
                    (s.uid, s.annotator, s.at, s.kind, s.target, s.saw, _changes_json(s))
                    for s in steps
                ),
            )
            rows = [(name, json.dumps(value)) for name, value in settings.items()]
            db.executemany("REPLACE INTO settings VALUES (?, ?)", rows)

    def steps(self, after: int = 0) -> list[Step]:
        """The log, less its first `after` steps."""
        with connect(self.path) as db:
            db.row_factory = sqlite3.Row
            rows = db.execute("SELECT * FROM steps WHERE id > ? ORDER BY id", [after]).fetchall()
            return [Step.parse({**row, "changes": json.loads(row["changes"])}) for row in rows]

    def copy_to(self, path: Path) -> None:
        """A consistent copy, even while decisions arrive."""
        with (
            replacing(path) as scratch,
            connect(self.path) as db,
            connect(scratch, "rwc", path.name) as copy,
        ):
            db.backup(copy)


def _changes_json(step: Step) -> str:
    return json.dumps([vars(change) for change in step.changes])

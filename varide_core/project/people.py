"""Who is using a workspace. A browser's secret is stored only as a hash."""

import hashlib
import secrets
from dataclasses import dataclass
from pathlib import Path

from varide_core.errors import VarideError
from varide_core.project.database import connect

_SCHEMA = """CREATE TABLE IF NOT EXISTS people (
    digest TEXT PRIMARY KEY, name TEXT NOT NULL, owner INTEGER NOT NULL, by_link INTEGER NOT NULL
)"""


@dataclass(frozen=True)
class Person:
    name: str
    is_owner: bool


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def check_name(name: str) -> str:
    tidy = " ".join(name.split())
    if not 0 < len(tidy) <= 60:
        raise VarideError("Give a name of 1 to 60 characters.")
    return tidy


class People:
    """With `by_link`, the holders of access links; without, browsers that gave a name."""

    def __init__(self, workspace: Path, by_link: bool) -> None:
        self._path, self.by_link = workspace / "people.sqlite", by_link

    def _read(self, condition: str, *values: str) -> list[Person]:
        if not self._path.exists():
            return []
        with connect(self._path, "rw") as db:
            db.execute(_SCHEMA)
            query = f"SELECT DISTINCT name, owner FROM people WHERE by_link = ? AND {condition}"
            return [
                Person(name, bool(owner))
                for name, owner in db.execute(query, [self.by_link, *values])
            ]

    def _write(self, statement: str, *values: object) -> int:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with connect(self._path, "rwc") as db:
            db.execute(_SCHEMA)
            return db.execute(statement, [*values, self.by_link]).rowcount

    def everyone(self) -> list[Person]:
        return self._read("1 ORDER BY name")

    def find(self, secret: str) -> Person | None:
        return next(iter(self._read("digest = ?", _digest(secret))), None)

    def add(self, name: str, is_owner: bool, secret: str | None = None) -> str:
        secret = secret or new_secret()
        self._write(
            "REPLACE INTO people VALUES (?, ?, ?, ?)", _digest(secret), check_name(name), is_owner
        )
        return secret

    def revoke(self, name: str) -> None:
        if not self._write("DELETE FROM people WHERE name = ? AND by_link = ?", name):
            raise VarideError(f"Nobody named “{name}” has an access link.")

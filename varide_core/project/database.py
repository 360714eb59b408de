"""SQLite connections, with errors in a user's words."""

import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from varide_core.errors import FormatError, StorageError

_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")


def damaged(name: str, detail: object) -> FormatError:
    cause = f"this is not a VarIDE project, or it is damaged ({detail}). It was left untouched."
    return FormatError(name, None, cause)


@contextmanager
def connect(path: Path, mode: str = "rw", name: str | None = None) -> Iterator[sqlite3.Connection]:
    """A connection whose work is committed at the end. Messages call the file `name`."""
    name = name or path.name
    try:
        # SQLite takes no host in a URI: a Windows share must be part of the path.
        uri = re.sub("^file://(?!/)", "file:////", f"{path.resolve().as_uri()}?mode={mode}")
        with closing(sqlite3.connect(uri, uri=True, timeout=60)) as db, db:
            db.execute("PRAGMA trusted_schema = OFF")
            db.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync stops at the disk's cache
            yield db
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        raise damaged(name, error) from None
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorname", "SQLITE_ERROR").startswith(_DAMAGE):
            raise damaged(name, error) from None
        remedy = "Check that the disk has room and that the folder can be written to."
        raise StorageError(f"{name} cannot be written ({error}). {remedy}") from None

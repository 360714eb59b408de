"""Word vectors, computed once for each sentence and encoder, and kept on disk."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path

from varide_core.arrays import Array, expand, find, group, offsets_of
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.spans import Spans
from varide_core.encoder.network import Network
from varide_core.encoder.weights import identity, locate
from varide_core.errors import StorageError, VarideError
from varide_core.progress import Progress, silent

_WORDS_AT_ONCE = 2500  # the most work that an interruption costs
_SCHEMA = "CREATE TABLE IF NOT EXISTS sentences (key INTEGER PRIMARY KEY, start, stop, width)"


@dataclass
class Vectors:
    """A corpus's vectors, read from disk as they are asked for."""

    table: Array
    rows: Array

    def __getitem__(self, words: Array) -> Array:
        return self.table[self.rows[words]].astype(np.float32)

    def __len__(self) -> int:
        return len(self.rows)


class Encoder:
    """Vectors go to the end of one file; an index, committed afterwards, says which are whole."""

    def __init__(self, name: str, cache: Path | None = None) -> None:
        self._weights = locate(name)
        self.name = str(self._weights.resolve()) if Path(name).is_dir() else name
        self.identity = identity(self._weights)
        root = cache or Path(
            os.environ.get("VARIDE_CACHE") or user_cache_path("VarIDE", appauthor=False)
        )
        self._folder = root / f"vectors-{self.identity}"

    @cached_property
    def _network(self) -> Network:
        return Network(self._weights)

    @contextmanager
    def _index(self) -> Iterator[sqlite3.Connection]:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._folder / "index", timeout=60)) as db, db:
                db.execute(_SCHEMA)
                yield db
        except (sqlite3.Error, OSError) as error:
            cause = f"The word vectors cannot be stored ({error}). Check that the disk has room."
            raise StorageError(cause) from None

    def _stored(self, keys: Array) -> tuple[Array, Array]:
        """The index's rows, and each sentence's place among them or -1."""
        with self._index() as db:
            rows = np.array(db.execute("SELECT * FROM sentences").fetchall(), np.int64).reshape(
                -1, 4
            )
        return rows, find(rows[:, 0], keys)

    def is_ready(self, corpus: Corpus) -> bool:
        return bool((self._stored(_keys(corpus))[1] >= 0).all())

    def vectors(self, corpus: Corpus, progress: Progress = silent) -> Vectors:
        keys = _keys(corpus)
        distinct = group(keys)[1]
        missing = distinct[self._stored(keys[distinct])[1] < 0]
        missing = missing[np.argsort(corpus.lengths[missing], kind="stable")]
        due = np.cumsum(corpus.lengths[missing])
        for part in (
            np.split(missing, np.flatnonzero(np.diff(due // _WORDS_AT_ONCE)) + 1)
            if len(missing)
            else ()
        ):
            progress(1 - due[-1] / len(corpus), "Encoding the sentences")
            forms = [
                corpus.form.select(slice(*corpus.offsets[at : at + 2])).tolist() for at in part
            ]
            self._append(keys[part], corpus.lengths[part], self._network.encode(forms))
            due -= corpus.lengths[part].sum()
        rows, places = self._stored(keys)
        shape = rows[:, 2].max(), rows[0, 3]
        table = np.memmap(self._folder / "vectors", np.float16, "r", shape=shape)
        return Vectors(np.asarray(table), expand(rows[places, 1], corpus.lengths)[1])

    def _append(self, keys: Array, lengths: Array, vectors: Array) -> None:
        with self._index() as db:
            db.execute("BEGIN IMMEDIATE")  # also keeps other writers off the vectors' file
            (path := self._folder / "vectors").touch()
            (end,) = db.execute("SELECT ifnull(max(stop), 0) FROM sentences").fetchone()
            bounds = end + offsets_of(lengths)
            with path.open("r+b") as file:
                file.seek(int(bounds[0]) * vectors.shape[1] * 2)
                file.write(vectors.astype(np.float16).tobytes())
                file.flush()
                os.fsync(file.fileno())
            rows = np.column_stack(
                [keys, bounds[:-1], bounds[1:], np.full(len(keys), vectors.shape[1])]
            )
            db.executemany("INSERT OR IGNORE INTO sentences VALUES (?, ?, ?, ?)", rows.tolist())


@lru_cache(maxsize=1)
def open_encoder(name: str, wanted: str) -> Encoder:
    """The encoder that a model was trained with, whose identity is `wanted`."""
    encoder = Encoder(name)
    if encoder.identity != wanted:
        raise VarideError(f"“{name}” is not the encoder that this model was trained with.")
    return encoder


def _keys(corpus: Corpus) -> Array:
    return Spans(np.arange(len(corpus)), corpus.offsets).sequence(corpus.form.keys).view(np.int64)

"""Opening a user's corpus file."""

from collections.abc import Iterable
from pathlib import Path

from varide_core.corpus.corpus import Corpus
from varide_core.corpus.cupt import parse_cupt
from varide_core.corpus.decoding import check_size, decode
from varide_core.corpus.document import Document


def read_bytes(path: Path) -> bytes:
    check_size(path.name, path.stat().st_size)
    return path.read_bytes()


def parse_document(name: str, data: bytes, encoding: str = "utf-8") -> Document:
    return parse_cupt(name, decode(name, data, encoding))


def read_document(path: Path, encoding: str = "utf-8") -> Document:
    return parse_document(path.name, read_bytes(path), encoding)


def read_corpus(paths: Iterable[Path], encoding: str = "utf-8") -> Corpus:
    return Corpus.concatenate([read_document(path, encoding).corpus for path in paths])

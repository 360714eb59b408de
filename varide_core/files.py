"""Writing files so that a reader sees the old one or the whole new one, never a part."""

import os
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from varide_core.errors import VarideError

SQLITE_MARK = b"SQLite format 3"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path that takes the place of `path` if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        yield scratch
        with scratch.open("r+b") as written:
            os.fsync(written.fileno())
        scratch.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        scratch.unlink(missing_ok=True)


def write_whole(path: Path, data: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(data)


def with_parses(paths: Iterable[Path]) -> list[Path]:
    """These files, and any CoNLL-U that stands beside a parsemetsv one and is read with it."""
    listed = [path.absolute() for path in paths]
    twins = [path.with_suffix(".conllu") for path in listed if path.suffix.lower() == ".parsemetsv"]
    return listed + [twin for twin in twins if twin.exists() and twin not in listed]


def refuse_overwrite(output: Path, inputs: Iterable[Path]) -> None:
    if output.is_dir():
        raise VarideError(f"{output} is a folder. Name a file for the output.")
    if output.is_file():
        with output.open("rb") as present:
            if present.read(len(SQLITE_MARK)) == SQLITE_MARK:
                raise VarideError(f"{output} is a project. Choose another name for the output.")
    inputs = with_parses(inputs)
    if output.exists() and any(path.exists() and output.samefile(path) for path in inputs):
        raise VarideError(f"{output} is also an input. Choose another name for the output.")

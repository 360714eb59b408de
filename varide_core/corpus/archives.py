"""Gzip and zip, unpacked in memory: a path inside an archive is only ever a name."""

import gzip
import io
import lzma
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import PurePath, PurePosixPath
from zipfile import BadZipFile, ZipFile

from varide_core import limits
from varide_core.corpus.decoding import check_size
from varide_core.errors import FormatError

File = tuple[str, bytes]
_GZIP, _ZIP = b"\x1f\x8b", b"PK\x03\x04"
BY_PRODUCT = re.compile(r"(?i)(readme|licen[cs]e)(\.(txt|md|rst|html|pdf))?|thumbs\.db|\..*")


@contextmanager
def _unpacking(name: str) -> Iterator[None]:
    try:
        yield
    except (
        BadZipFile,
        zlib.error,
        lzma.LZMAError,
        OSError,
        EOFError,
        RuntimeError,
        ValueError,
    ) as error:
        raise FormatError(name, None, f"the archive is damaged or locked ({error}).") from None


def _too_large(name: str) -> FormatError:
    most = f"{limits.FILE_BYTES // 10**6} MB or {limits.ARCHIVE_FILES} files"
    cause = f"it unpacks to more than {most}. Split it."
    return FormatError(name, None, cause)


def open_zip(name: str, data: bytes, room: int = limits.FILE_BYTES) -> ZipFile:
    """Python reads no more of a member than its stated size, so the sizes can be trusted."""
    with _unpacking(name):
        archive = ZipFile(io.BytesIO(data))
    members = archive.infolist()
    if len(members) > limits.ARCHIVE_FILES or sum(member.file_size for member in members) > room:
        raise _too_large(name)
    return archive


def is_workbook(data: bytes) -> bool:
    return data.startswith(_ZIP) and b"xl/workbook" in data


def _unpack(name: str, data: bytes, room: int, depth: int) -> Iterator[File]:
    if not is_archive(data):
        yield name, data
    elif depth > 2:
        raise FormatError(name, None, "archives are nested too deeply. Unpack it first.")
    elif data.startswith(_GZIP):
        with _unpacking(name):
            inner = gzip.GzipFile(fileobj=io.BytesIO(data)).read(room + 1)
        if len(inner) > room:
            raise _too_large(name)
        yield from _unpack(
            name[:-3] if name.lower().endswith(".gz") else name, inner, room, depth + 1
        )
    elif (archive := open_zip(name, data, room)) and is_workbook(data):
        yield name, data
    else:
        for member in archive.infolist():
            inner_name = PurePosixPath(member.filename.replace("\\", "/")).name
            if member.file_size and not BY_PRODUCT.fullmatch(inner_name):
                with _unpacking(name), archive.open(member) as stream:
                    inner = stream.read(member.file_size)
                yield from _unpack(inner_name, inner, room, depth + 1)


def unpack_all(files: Sequence[File]) -> list[File]:
    """The files, with each archive replaced by what it holds."""
    unpacked: list[File] = []
    for name, data in files:
        check_size(PurePath(name).name, len(data))
        before, size = len(unpacked), 0
        for file in _unpack(name, data, limits.FILE_BYTES, 0):
            unpacked.append(file)
            if (size := size + len(file[1])) > limits.FILE_BYTES:
                raise _too_large(name)
        if len(unpacked) == before:
            raise FormatError(name, None, "the archive holds no file to read.")
    return unpacked


def is_archive(data: bytes) -> bool:
    return data.startswith((_GZIP, _ZIP))


def stem_of(name: str) -> str:
    """`pt` for `pt.cupt`, `pt.cupt.gz` and `pt.folia.xml`."""
    return re.sub(r"(?i)(?<=.)(\.folia)?\.[^.]+(\.gz)?$", "", name, count=1)

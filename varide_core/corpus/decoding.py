"""Bytes to text, for every reader."""

from collections.abc import Iterable, Iterator

import webencodings

from varide_core import limits
from varide_core.errors import FormatError, VarideError

_REMEDY = (
    "Save it as UTF-8, or name its encoding: the Encoding setting in the app, "
    "--encoding in a command (for example windows-1252)."
)


def check_size(name: str, size: int) -> None:
    if size > limits.FILE_BYTES:
        cause = f"it holds more than {limits.FILE_BYTES // 10**6} MB. Split it into smaller files."
        raise FormatError(name, None, cause)


def decode(name: str, data: bytes, encoding: str = "utf-8") -> str:
    check_size(name, len(data))
    return "".join(decode_stream(name, [data], encoding))


def decode_stream(name: str, chunks: Iterable[bytes], encoding: str = "utf-8") -> Iterator[str]:
    """The text, with LF line ends. A BOM decides the encoding; otherwise `encoding` does."""
    if webencodings.lookup(encoding) is None:
        raise VarideError(f"“{encoding}” is not an encoding. Try utf-8 or windows-1252.")
    cause, lines, held = f"this is not {encoding} text. {_REMEDY}", 0, ""
    try:
        for piece in webencodings.iter_decode(chunks, encoding, errors="strict")[0]:
            if "\0" in piece:
                raise FormatError(name, None, cause)
            text = (piece := held + piece).rstrip("\r")
            held = piece[len(text) :]  # its LF may come with the next chunk
            lines += text.count("\n")
            yield (
                text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
                if "\r" in text
                else text
            )
    except UnicodeDecodeError as error:
        raise FormatError(
            name, lines + error.object.count(b"\n", 0, error.start) + 1, cause
        ) from None
    yield "\n" * len(held)

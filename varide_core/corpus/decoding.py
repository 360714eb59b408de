"""Bytes to text, for every reader."""

import re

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
    """The text, with LF line ends. A BOM decides the encoding; otherwise `encoding` does."""
    check_size(name, len(data))
    if webencodings.lookup(encoding) is None:
        raise VarideError(f"“{encoding}” is not an encoding. Try utf-8 or windows-1252.")
    try:
        text: str = webencodings.decode(data, encoding, errors="strict")[0]
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise FormatError(name, line, f"this is not {encoding} text. {_REMEDY}") from None
    if "\0" in text:
        raise FormatError(name, None, f"this is not {encoding} text. {_REMEDY}")
    return re.sub(r"\r+\n|\r", "\n", text) if "\r" in text else text

"""Cutting a file into shards without holding all of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from varide_core import limits
from varide_core.corpus.archives import is_archive
from varide_core.corpus.cupt import parse_cupt
from varide_core.corpus.decoding import decode_stream
from varide_core.corpus.document import Document
from varide_core.corpus.mending import HEADER
from varide_core.corpus.reading import CUPT, read_document, recognise
from varide_core.errors import FormatError

SHARD_CHARACTERS = 3_000_000  # about 50,000 words
_BLOCK_START = re.compile(r"\n[ \t]*\n(?=[#0-9](?:.*\n)+?[0-9])")


@dataclass
class Shard:
    name: str
    text: str
    header: str = ""
    """The columns that earlier shards named, if they did."""
    lines_before: int = 0
    notes: Sequence[str] = ()
    """On the conversion of the file; its last shard has them."""

    def parse(self) -> Document:
        try:
            return parse_cupt(self.name, self.header + self.text)
        except FormatError as error:
            line = error.line and error.line + self.lines_before - bool(self.header)
            raise FormatError(self.name, line, error.cause) from None


def _text(path: Path, encoding: str, pipeline: str, notes: list[str]) -> Iterator[str]:
    with path.open("rb") as file:
        if not is_archive(file.peek(4)):
            pieces = decode_stream(path.name, iter(partial(file.read, 1 << 20), b""), encoding)
            if recognise(path.name, first := next(pieces, "")) == CUPT:
                yield first
                yield from pieces
                return
    document = read_document(path, encoding, pipeline)
    notes += document.notes
    yield document.source.tobytes().decode()


def shards(path: Path, encoding: str, pipeline: str) -> Iterator[Shard]:
    """They depend on the file alone, so the output is the same however the work is spread."""
    header, lines, text, notes = "", 0, "", list[str]()
    for piece in _text(path, encoding, pipeline, notes):
        text, start = text + piece, 0
        while cut := _BLOCK_START.search(text, start + SHARD_CHARACTERS):
            part, start = text[start : cut.end()], cut.end()
            yield Shard(path.name, part, header, lines)
            named = [
                match[0]
                for match in re.finditer(HEADER + "\n", part, re.I)
                if part[match.start() - 1 : match.start()] in ("", "\n", "\ufeff")
            ]
            header, lines = [header, *named][-1], lines + part.count("\n")
        if len(text := text[start:]) > 10 * SHARD_CHARACTERS:
            raise FormatError(
                path.name,
                lines + 1,
                f"a sentence of more than {limits.SENTENCE_WORDS} words. Are blank lines missing?",
            )
    yield Shard(path.name, text, header, lines, notes)

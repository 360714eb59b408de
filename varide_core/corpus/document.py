"""One file: its words as a corpus, and its own lines, from which it is shown and written back."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property

from varide_core.arrays import Array
from varide_core.corpus.codes import Mwe, parse_codes
from varide_core.corpus.column import Column
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.mending import HEADER, MWE_COLUMN
from varide_core.corpus.spans import Spans
from varide_core.packing import storable

SUGGESTIONS_COMMENT = "# varide = the MWEs in this file are a model's suggestions"
_SENTENCE_ID = re.compile(r"# *(?:source_)?sent_id *=(.*)")


def find_headers(data: bytes) -> list[tuple[int, list[str]]]:
    """Where each change of columns starts, and the new columns."""
    headers: list[tuple[int, list[str]]] = []
    for match in re.finditer(HEADER.encode(), data, re.I):
        columns = match[1].decode().upper().split()
        starts_line = data[match.start() - 1 : match.start()] in (b"", b"\n")
        if starts_line and (not headers or headers[-1][1] != columns):
            headers.append((match.start(), columns))
    return headers


@dataclass
class Block:
    """A sentence's lines, with the comments above it and the blank lines below."""

    lines: list[str]
    columns: list[str]

    @cached_property
    def rows(self) -> dict[int, dict[str, str]]:
        """The cells of words, ranges and empty nodes, by their place in `lines`."""
        return {
            at: dict(zip(self.columns, line.split("\t"), strict=True))
            for at, line in enumerate(self.lines)
            if line and not line.startswith("#")
        }

    @cached_property
    def word_lines(self) -> list[int]:
        return [at for at, row in self.rows.items() if row["ID"].strip().isdigit()]

    @property
    def sentence_id(self) -> str:
        matches = filter(None, map(_SENTENCE_ID.match, self.lines))
        return next((match[1].strip().rpartition(" ")[2] for match in matches), "")

    def mwes(self) -> list[Mwe]:
        """The MWEs, with words counted from 0 in the sentence."""
        cells = [self.rows[at][MWE_COLUMN] for at in self.word_lines]
        return parse_codes(enumerate(cells), lambda word, cause: None)  # checked on reading


@storable
@dataclass
class Document:
    name: str
    corpus: Corpus
    source: Array
    """The `.cupt` bytes, mended where they had to be."""
    starts: Array
    """Block `i` is the bytes from `starts[i]` up to `starts[i + 1]`."""
    first_lines: Array
    """The line of each sentence's first word in the file as it came."""
    headers: list[tuple[int, list[str]]]
    notes: list[str] = field(default_factory=list)
    suggested: Spans = field(default_factory=lambda: Spans.of([]))
    """MWEs that the file came with, but that nobody vouches for."""
    suggested_categories: Column = field(default_factory=lambda: Column.of([]))

    @property
    def holds_suggestions(self) -> bool:
        return SUGGESTIONS_COMMENT in self.block(0).lines

    @cached_property
    def sentence_ids(self) -> list[str]:
        """Empty for a sentence that has none."""
        ids, starts = [""] * self.corpus.sentence_count, self.starts.tolist()
        for match in reversed(list(re.finditer(_SENTENCE_ID.pattern.encode(), self.source.data))):
            ids[bisect_right(starts, match.start()) - 1] = (
                match[1].decode().strip().rpartition(" ")[2]
            )
        return ids

    def block(self, sentence: int) -> Block:
        start, end = self.starts[sentence : sentence + 2]
        columns = self.headers[bisect_right(self.headers, end - 1, key=lambda h: h[0]) - 1][1]
        return Block(self.source[start:end].tobytes().decode().split("\n"), columns)

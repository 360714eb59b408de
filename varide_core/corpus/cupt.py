"""Reading `.cupt` and CoNLL-U, a column at a time."""

import re
from collections import defaultdict
from itertools import compress, groupby

import numpy as np

from varide_core import limits
from varide_core.arrays import Array
from varide_core.corpus.codes import Mwe, parse_codes, respell
from varide_core.corpus.column import Column
from varide_core.corpus.corpus import TEXT_COLUMNS, Corpus, climb
from varide_core.corpus.document import Document, find_headers
from varide_core.corpus.mending import MWE_COLUMN, mend
from varide_core.corpus.spans import Spans
from varide_core.errors import FormatError

_KEPT_COLUMNS = ("ID", "HEAD", MWE_COLUMN, *(name.upper() for name in TEXT_COLUMNS))
_LINES_AT_ONCE = 20_000  # bounds the memory that loose cells take
_NUMBER = re.compile(r" *[0-9]{1,9} *")
_OTHER_ID = re.compile(r" *[0-9]+[-.][0-9]+ *")


def parse_cupt(name: str, text: str) -> Document:
    mended, line_shift = mend(name, text)
    return _Reader(name, mended.encode(), line_shift).read()


def _numbers(column: Column) -> Array:
    """Each cell as a number, or -1."""
    values = [int(value) if _NUMBER.fullmatch(value) else -1 for value in column.values]
    return np.array(values, np.int64)[column.codes]


class _Reader:
    def __init__(self, name: str, data: bytes, line_shift: int) -> None:
        self.name, self.data, self.line_shift = name, data, line_shift
        self.headers = find_headers(data)
        self.notes: list[str] = []
        source = np.frombuffer(data, np.uint8)
        self.line_starts = np.concatenate([[0], np.flatnonzero(source == 10) + 1, [len(data) + 1]])
        opening = source[np.minimum(self.line_starts[:-1], len(data) - 1)]
        self.blank = np.diff(self.line_starts) == 1
        self.is_row = ~self.blank & (opening != ord("#"))

    def fail(self, line: int, cause: str) -> FormatError:
        return FormatError(self.name, int(line) + 1 + self.line_shift, cause)

    def read(self) -> Document:
        cells, lines = self._cells(), np.flatnonzero(self.is_row)
        ids = _numbers(cells["ID"])
        for row in np.flatnonzero((ids < 1) & ~cells["ID"].test(_OTHER_ID.fullmatch))[:1]:
            raise self.fail(lines[row], f"“{cells['ID'][row]}” is not a word's number.")
        is_word = ids > 0
        if not is_word.any():
            raise FormatError(self.name, None, "it has no words.")
        coded = ~cells[MWE_COLUMN].test(lambda cell: cell.strip() in ("*", "_"))
        for row in np.flatnonzero(coded & ~is_word)[:1]:
            cause = "an MWE code on a multiword token or empty node. Move it to the words."
            raise self.fail(lines[row], cause)
        cells = {name: column.select(is_word) for name, column in cells.items()}
        offsets, starts = self._sentences(lines, is_word, ids[is_word])
        lines, ids, codes = lines[is_word], ids[is_word], cells[MWE_COLUMN]
        sentence = np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))
        mwes = self._mwes(codes, np.flatnonzero(coded[is_word]), sentence, lines)
        unread = codes.test(lambda cell: cell.strip() == "_")
        corpus = Corpus(
            **{name: cells[name.upper()] for name in TEXT_COLUMNS},
            head=self._heads(_numbers(cells["HEAD"]), ids, sentence, lines),
            offsets=offsets,
            read=~np.logical_or.reduceat(unread, offsets[:-1]),
            mwes=Spans.of(mwe.words for mwe in mwes),
            categories=Column.of([mwe.category for mwe in mwes]),
        )
        first_lines = lines[offsets[:-1]] + 1 + self.line_shift
        source = self._respelled(codes, lines)
        return Document(self.name, corpus, source, starts, first_lines, self.headers, self.notes)

    def _cells(self) -> dict[str, Column]:
        parts: dict[str, list[Column]] = defaultdict(list)
        bounds = np.searchsorted(self.line_starts, [start for start, _ in self.headers]).tolist()
        ends = [*bounds[1:], len(self.is_row)]
        for (_, columns), start, end in zip(self.headers, bounds, ends, strict=True):
            for needed in ("ID", "FORM"):
                if needed not in columns:
                    raise self.fail(start, f"“# global.columns” names no {needed} column.")
            if len(set(columns)) < len(columns):
                raise self.fail(start, "“# global.columns” names a column twice.")
            for first in range(start, end, _LINES_AT_ONCE):
                flat = self._split(first, min(first + _LINES_AT_ONCE, end), len(columns))
                for name in _KEPT_COLUMNS:
                    parts[name].append(
                        Column.of(flat[columns.index(name) :: len(columns)])
                        if name in columns
                        else Column.filled("_", len(flat) // len(columns))
                    )
        return {name: Column.concatenate(columns) for name, columns in parts.items()}

    def _split(self, first: int, end: int, width: int) -> list[str]:
        """The cells of these lines, row after row."""
        lines = self.data[self.line_starts[first] : self.line_starts[end] - 1].decode().split("\n")
        is_row = self.is_row[first:end]
        rows = list(compress(lines, is_row.tolist()))
        widths = np.array([row.count("\t") + 1 for row in rows])
        for row in np.flatnonzero(widths != width)[:1]:
            cause = (
                f"{widths[row]} columns where {width} are expected. "
                "Separate columns with one tab, and write _ in an empty one."
            )
            raise self.fail(first + np.flatnonzero(is_row)[row], cause)
        return "\t".join(rows).split("\t") if rows else []

    def _sentences(self, lines: Array, is_word: Array, ids: Array) -> tuple[Array, Array]:
        """Where the sentences start, in words and in bytes."""
        words = lines[is_word]
        after_blank = np.diff(np.cumsum(self.blank)[words], prepend=-1) > 0
        after_comment = np.diff(np.cumsum(~self.is_row)[words], prepend=-1) > 0
        opens = after_blank | (after_comment & (ids == 1))
        expected = np.where(opens, 1, np.roll(ids, 1) + 1)
        for word in np.flatnonzero((ids != expected) & (ids != 1))[:1]:
            cause = (
                f"word {ids[word]} stands where word {expected[word]} should. "
                "Is a row missing, or a blank line misplaced?"
            )
            raise self.fail(words[word], cause)
        offsets = np.append(np.flatnonzero(opens), len(ids))
        for sentence in np.flatnonzero(np.diff(offsets) > limits.SENTENCE_WORDS)[:1]:
            cause = f"a sentence of more than {limits.SENTENCE_WORDS} words. Split it."
            raise self.fail(words[offsets[sentence]], cause)
        # A block ends with the blank lines that follow its last row.
        breaks, filled = np.flatnonzero(~self.is_row), np.flatnonzero(~self.blank)
        after_rows = breaks[np.searchsorted(breaks, words[offsets[1:-1] - 1])]
        starts = self.line_starts[filled[np.searchsorted(filled, after_rows)]]
        return offsets, np.concatenate([[0], starts, [len(self.data)]])

    def _heads(self, heads: Array, ids: Array, sentence: Array, lines: Array) -> Array:
        # IDs may restart inside a sentence: a head is counted within its own run of IDs.
        run = np.cumsum(ids == 1) - 1
        outside = heads > np.bincount(run)[run]
        head = np.where((heads > 0) & ~outside, np.arange(len(ids)) - ids + heads, -1)
        broken = np.flatnonzero(outside | climb(head)[1])
        if len(broken):
            sentences = np.unique(sentence[broken])
            head[np.isin(sentence, sentences)] = -1
            cause = (
                f"a broken tree (a cycle, or a head out of range); {len(sentences)} "
                "such sentence(s) will have no syntactic features."
            )
            self.notes.append(str(self.fail(lines[broken[0]], cause)))
        return head

    def _mwes(self, codes: Column, coded: Array, sentence: Array, lines: Array) -> list[Mwe]:
        def report(word: int, cause: str) -> None:
            raise self.fail(lines[word], cause)

        cells = zip(coded.tolist(), codes.select(coded).tolist(), strict=True)
        return [
            mwe
            for _, of_sentence in groupby(cells, lambda cell: sentence[cell[0]])
            for mwe in parse_codes(of_sentence, report)
        ]

    def _respelled(self, codes: Column, lines: Array) -> Array:
        source = np.frombuffer(self.data, np.uint8)
        misspelt = np.flatnonzero(codes.test(lambda cell: respell(cell) != cell))
        source = source.copy() if len(misspelt) else source
        for word in misspelt.tolist():
            start, end = self.line_starts[lines[word] : lines[word] + 2]
            at = self.data.rindex(codes[word].encode(), start, end)
            cell = respell(codes[word]).encode()
            source[at : at + len(cell)] = list(cell)
        return source

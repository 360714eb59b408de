"""Every format problem of a `.cupt` file, as it is: nothing is mended first."""

import codecs
import re
import unicodedata
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from varide_core.corpus.categories import KNOWN, NOT_MWE, TODO
from varide_core.corpus.corpus import climb
from varide_core.corpus.decoding import decode
from varide_core.corpus.document import SUGGESTIONS_COMMENT
from varide_core.corpus.mending import HEADER, MWE_COLUMN, STANDARD_COLUMNS, STANDARD_HEADER
from varide_core.corpus.metadata import METADATA
from varide_core.errors import FormatError

ERROR, WARNING = "error", "warning"
_CODE = re.compile(r"([1-9][0-9]{0,8})(?::([^\s:]+))?")
_OTHER_ID = re.compile(r"[0-9]+[-.][0-9]+")
_KEYED = re.compile(r"# *(text|source_sent_id|sent_id) *=(.*)")


class Problem(NamedTuple):
    line: int
    level: str
    cause: str

    def describe(self, name: str) -> str:
        return f"{name}, line {self.line}: {self.level}: {self.cause}"


def validate(
    name: str, data: bytes, release: bool = False, encoding: str = "utf-8"
) -> list[Problem]:
    try:
        text = decode(name, data, "utf-8" if release else encoding)
    except FormatError as error:
        return [Problem(error.line or 1, ERROR, error.cause)]
    checker = _Checker(release)
    if data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        checker.oddity(1, "the file starts with a byte-order mark. Save it as plain UTF-8.")
    if b"\r" in data:
        checker.oddity(
            data.count(b"\n", 0, data.index(b"\r")) + 1,
            "lines end in CR. Save the file with LF line ends.",
        )
    checker.check(text.split("\n"))
    return sorted(checker.problems, key=lambda problem: problem.line)


class _Checker:
    def __init__(self, release: bool) -> None:
        self.release, self.columns = release, list(STANDARD_COLUMNS)
        self.problems: list[Problem] = []
        self._ids: dict[str, int] = {}
        self._categories = set(KNOWN.values())

    def error(self, line: int, cause: str) -> None:
        self.problems.append(Problem(line, ERROR, cause))

    def warn(self, line: int, cause: str) -> None:
        self.problems.append(Problem(line, WARNING, cause))

    def oddity(self, line: int, cause: str) -> None:
        """What can be read, but not released."""
        (self.error if self.release else self.warn)(line, cause)

    def unreleasable(self, line: int, cause: str) -> None:
        """What is normal in a working file."""
        if self.release:
            self.error(line, cause)

    def check(self, lines: list[str]) -> None:
        if not re.match(HEADER, lines[0]):
            self.error(1, f"the first line must name the columns: “{STANDARD_HEADER}”.")
        comments: list[tuple[int, str]] = []
        rows: list[tuple[int, dict[str, str]]] = []
        sentences = 0
        for number, line in enumerate([*lines, ""], 1):
            if not unicodedata.is_normalized("NFC", line):
                self.oddity(number, "the text is not in Unicode's composed form (NFC).")
            if rows and (not line.strip() or (line[0] == "#" and _KEYED.match(line))):
                if line.strip() or number >= len(lines):
                    self.oddity(number - 1, "no blank line follows the sentence.")
                self._sentence(comments, rows)
                comments, rows, sentences = [], [], sentences + 1
            elif not line and number < len(lines):
                self.oddity(number, "a blank line too many.")
            if line.startswith("#"):
                comments.append((number, line))
                self._comment(number, line)
            elif line.strip():
                rows.append((number, self._cells(number, line)))
            elif line:
                self.error(number, "a blank line holds spaces or tabs.")
        if not sentences:
            self.error(1, "the file has no sentence.")

    def _comment(self, number: int, line: str) -> None:
        if line == SUGGESTIONS_COMMENT:
            self.warn(number, "the MWEs are a model's suggestions, which nobody has reviewed.")
        elif METADATA.match(line):
            self.unreleasable(number, "a release has no “# metadata” comment.")
        elif header := re.match(HEADER, line):
            self.columns = header[1].split()
            for needed in {"ID", "FORM", MWE_COLUMN} - set(self.columns):
                self.error(number, f"the header names no {needed} column.")
            if number > 1 or tuple(self.columns) != STANDARD_COLUMNS:
                self.unreleasable(
                    number, "a release has one header, on line 1, with the eleven standard columns."
                )

    def _cells(self, number: int, line: str) -> dict[str, str]:
        cells = line.split("\t")
        row = dict(zip(self.columns, map(str.strip, cells), strict=False))
        if len(cells) != len(self.columns):
            self.error(number, f"{len(cells)} columns where {len(self.columns)} are expected.")
            return {"ID": cells[0]}
        if "" in row.values() or list(row.values()) != cells:
            for column, cell in zip(self.columns, cells, strict=True):
                if not cell.strip():
                    self.error(number, f"the {column} column is empty. Write _ in it.")
                elif cell != cell.strip():
                    self.oddity(number, f"the {column} column starts or ends with a space.")
        return row

    def _sentence(
        self, comments: list[tuple[int, str]], rows: list[tuple[int, dict[str, str]]]
    ) -> None:
        words, last, restarts = [], 0, False
        for number, row in rows:
            word, code = row.get("ID", ""), row.get(MWE_COLUMN) or "*"
            if word.isdecimal() and len(word) < 10:
                if last and word == "1":
                    restarts = True
                    self.warn(number, "word numbers start again inside the sentence.")
                elif int(word) != last + 1:
                    self.error(number, f"word {word} stands where word {last + 1} should.")
                words.append((number, row))
                last = int(word)
            elif not _OTHER_ID.fullmatch(word):
                last += 1
                self.error(number, f"“{word[:20]}” is not a word's number.")
            elif code != "*":
                report = self.unreleasable if code == "_" else self.error
                report(number, "a multiword token or empty node must have * in the MWE column.")
        self._codes([(number, row.get(MWE_COLUMN) or "*") for number, row in words])
        if words and not restarts:
            self._tree(words)
        self._identity(comments, rows[0][0])

    def _tree(self, words: list[tuple[int, dict[str, str]]]) -> None:
        cells = (row.get("HEAD", "_") for _, row in words)
        heads = np.array(
            [int(cell) - 1 if cell.isdecimal() and len(cell) < 10 else -1 for cell in cells]
        )
        if heads.max() >= len(words) or climb(heads)[1].any():
            self.warn(words[0][0], "the tree has a cycle, or a head out of range.")

    def _codes(self, cells: list[tuple[int, str]]) -> None:
        lines: dict[int, list[int]] = defaultdict(list)
        for number in [number for number, cell in cells if cell == "_"][:1]:
            self.unreleasable(number, "_ in the MWE column: nobody has read this sentence.")
        for number, cell in cells:
            for text in () if cell in ("*", "_") else cell.split(";"):
                if not (code := _CODE.fullmatch(text)):
                    self.error(
                        number, f"“{cell[:40]}” is not an MWE code. Write *, 1:VID, 1 or 1;2:VID."
                    )
                    continue
                earlier, category = lines[int(code[1])], code[2]
                if number in earlier:
                    self.error(number, f"the word is in MWE {code[1]} twice.")
                elif earlier and category:
                    self.error(
                        number, f"MWE {code[1]} has a category on a word other than its first."
                    )
                elif not earlier and not category:
                    self.error(number, f"MWE {code[1]} has no category on its first word.")
                earlier.append(number)
                if category in (NOT_MWE, TODO):
                    self.unreleasable(number, f"a release has no {category}.")
                elif category and category not in self._categories:
                    self._categories.add(category)
                    self.warn(number, f"{category} is not one of PARSEME's categories.")
        if lines and max(lines) != len(lines):
            self.warn(lines[max(lines)][0], "the MWEs' numbers have a hole.")

    def _identity(self, comments: list[tuple[int, str]], first: int) -> None:
        keyed = [
            (number, match[1], match[2].split())
            for number, line in comments
            if (match := _KEYED.match(line))
        ]
        for key, wanted in (("text", 1), ("source_sent_id", 1), ("sent_id", 0)):
            if len(found := [number for number, name, _ in keyed if name == key]) != wanted:
                self.unreleasable(
                    [first, *found][-1],
                    f"a released sentence has {'one' if wanted else 'no'} “# {key}”; this has {len(found)}.",
                )
        for number, parts in (
            (number, parts) for number, key, parts in keyed if key == "source_sent_id"
        ):
            if len(parts) != 3:
                self.oddity(
                    number, "“# source_sent_id” needs three parts: an address, a path and an id."
                )
            if (earlier := self._ids.setdefault(" ".join(parts), number)) != number:
                self.oddity(number, f"line {earlier} has the same sentence id.")

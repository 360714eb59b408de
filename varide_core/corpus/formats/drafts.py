"""Sentences from another format, on their way to becoming `.cupt`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from varide_core import limits
from varide_core.corpus.codes import Mwe, format_codes
from varide_core.corpus.document import Block
from varide_core.corpus.mending import (
    HEADER,
    MWE_COLUMN,
    STANDARD_COLUMNS,
    STANDARD_HEADER,
    undo_spreadsheet,
)
from varide_core.errors import FormatError

Row = dict[str, str]
_ONE_LINE = str.maketrans("\t\n\r", "   ")


@dataclass
class Draft:
    rows: list[Row]
    """Cells by column name. A row with no ID is the next word."""
    mwes: list[Mwe] = field(default_factory=list)
    sentence_id: str = ""
    comments: list[str] = field(default_factory=list)
    read: bool = True
    line: int | None = None

    def lines(self, name: str, number: int) -> Iterator[str]:
        if len(self.rows) > limits.SENTENCE_WORDS:
            cause = f"a sentence of more than {limits.SENTENCE_WORDS} words. Split it."
            raise FormatError(name, self.line, cause)
        codes = format_codes(replace(m, number=m.number or n) for n, m in enumerate(self.mwes, 1))
        rows, words = [], 0
        for row in self.rows:
            is_word = row.get("ID", "1").isdecimal()
            code = codes.get(words) if is_word else None
            words += is_word
            rows.append({"ID": str(words), **row, MWE_COLUMN: code or ("*" if self.read else "_")})
        if not any(re.match(r"# *(source_)?sent_id *=", comment) for comment in self.comments):
            yield f"# source_sent_id = . . {'_'.join(self.sentence_id.split()) or number}"
        if not any(re.match(r"# *text *=", comment) for comment in self.comments):
            yield f"# text = {text_of(rows)}"
        yield from self.comments
        for row in rows:
            yield "\t".join(
                row.get(column, "").translate(_ONE_LINE).strip() or "_"
                for column in STANDARD_COLUMNS
            )
        yield ""


def comments_of(block: Block) -> list[str]:
    """Without the headers, which do not hold for a draft's columns."""
    return [
        line for line in block.lines if line.startswith("#") and not re.match(HEADER, line, re.I)
    ]


def text_of(rows: Iterable[Row]) -> str:
    text, covered = "", 0
    for row in rows:
        first, dash, last = row["ID"].strip().partition("-")
        if first.isdecimal() and (dash or int(first) > covered):
            covered = int(last) if last.isdecimal() else 0
            text += row["FORM"] + " " * ("SpaceAfter=No" not in row.get("MISC", ""))
    return " ".join(text.split())


def to_cupt(name: str, drafts: Iterable[Draft]) -> str:
    lines = [line for number, draft in enumerate(drafts, 1) for line in draft.lines(name, number)]
    return "\n".join([STANDARD_HEADER, *lines, ""])


def numbered_rows(name: str, text: str) -> Iterator[list[tuple[int, list[str]]]]:
    """The rows of each sentence of a tab-separated file, with their line numbers."""
    rows: list[tuple[int, list[str]]] = []
    started, last = False, 0
    for number, line in enumerate(
        [*undo_spreadsheet(text.replace("\n\ufeff", "\n")).split("\n"), ""], 1
    ):
        cells = [cell.strip() for cell in line.split("\t")]
        if line.startswith("#") or (line and not started and not re.match(r"[0-9-]+ *\t", line)):
            continue  # a comment, or a title
        if rows and (not line or (last and cells[0].split("-")[0] == "1")):
            yield rows
            rows, last = [], 0
        if line:
            if cells[0] != str(last + 1) and not re.fullmatch(
                rf"{last + 1}-[0-9]{{1,9}}", cells[0]
            ):
                raise FormatError(
                    name, number, f"“{cells[0][:20]}” stands where word {last + 1} should."
                )
            started, last = True, last + cells[0].isdecimal()
            rows.append((number, cells))

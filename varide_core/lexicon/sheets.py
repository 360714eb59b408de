"""What a linguist has at hand: a list or a sheet, with an expression and perhaps a category a row."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from varide_core.corpus.categories import KNOWN, standard_spelling
from varide_core.corpus.column import normalise
from varide_core.errors import FormatError
from varide_core.lexicon.lexicon import Entry

Rows = list[tuple[int, list[str]]]
_EXPRESSION = re.compile(r"(v?mwe|expression|lemma|entry|entrie|idiom|phrase|term)s?")
_CATEGORY = re.compile(r"(mwe )?(cat[eé]gor(y|ie|ies)|cat|type|label|class|pos)")
_TOP = 20  # the header is looked for in this many rows


def text_rows(name: str, text: str) -> Rows:
    lines = text.split("\n")
    stated = re.fullmatch(r"sep=(.)", lines[0], re.I)
    sample = [
        re.sub(r'"[^"]*"', "", line) for line in lines[:500] if line.strip() and line[0] != "#"
    ]

    def fitness(mark: str) -> tuple[int, bool]:
        cells = [normalise(cell) for line in sample if mark in line for cell in line.split(mark)]
        telling = sum(bool(cell in KNOWN or _CATEGORY.fullmatch(cell)) for cell in cells)
        # A comma may well belong to an expression: “easy come, easy go”.
        tight = sum(mark in line and (mark != "," or ", " not in line) for line in sample)
        return telling, 2 * tight >= len(sample) or (mark == "\t" and tight > 0)

    separator = stated[1] if stated else max("\t;,|", key=fitness)
    rows = []
    for number, line in enumerate(lines[bool(stated) :], 1 + bool(stated)):
        try:
            rows.append(
                (number, next(csv.reader([line], delimiter=separator, skipinitialspace=True), []))
            )
        except csv.Error as error:
            raise FormatError(name, number, f"this row cannot be read ({error}).") from None
    return rows


def excel_rows(name: str, data: bytes) -> Rows:
    from openpyxl import load_workbook

    try:
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in sheets:
            sheet.reset_dimensions()  # many programs state them wrongly
        tables = [
            [
                (n, ["" if cell is None else str(cell) for cell in row])
                for n, row in enumerate(sheet.values, 1)
                if any(row)
            ]
            for sheet in sheets
        ]
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise
        raise FormatError(name, None, f"this is not a readable .xlsx workbook ({error}).") from None
    filled = [table for table in tables if table]
    with_header = [table for table in filled if _header(table)]
    if len(with_header or filled) > 1:
        raise FormatError(
            name, None, "several sheets could be the lexicon. Save the one that is by itself."
        )
    return next(iter(with_header or filled), [])


def _header(rows: Rows) -> tuple[int, int, int | None] | None:
    """The header's place among the rows, and its expression and category columns."""
    for at, (_, cells) in enumerate(islice(rows, _TOP)):
        names = [normalise(cell) for cell in cells]
        found = [
            next((column for column, title in enumerate(names) if pattern.fullmatch(title)), None)
            for pattern in (_EXPRESSION, _CATEGORY)
        ]
        if found[0] is None and found[1] is not None:
            found[0] = next((c for c, title in enumerate(names) if title and c != found[1]), None)
        if found[0] is not None:
            return at, found[0], found[1]
    return None


def sheet_entries(name: str, rows: Rows, problems: list[str]) -> Iterator[Entry]:
    rows = [(n, [cell.strip() for cell in cells]) for n, cells in rows if "".join(cells).strip()]
    rows = [(n, cells) for n, cells in rows if not cells[0].startswith("#") or cells[0] == "#"]
    if header := _header(rows):
        rows, (expression, category) = rows[header[0] + 1 :], header[1:]
    else:
        expression, category = _columns(rows)
    for line, cells in rows:
        cell = dict(enumerate(cells))
        text = re.sub(r"^'(?=[=+@-])", "", cell.get(expression, ""))
        if not any(map(str.isalnum, text)):
            problems.append(str(FormatError(name, line, "this row has no expression.")))
        elif not (header and _EXPRESSION.fullmatch(normalise(text))):
            label = "" if category is None else re.sub(r"[\s;:|]+", "-", cell.get(category, ""))
            yield Entry(
                re.sub(r"(?<=[^\W_])_(?=[^\W_])", " ", text).replace(", ", " , "),
                standard_spelling(label),
            )


def _columns(rows: Rows) -> tuple[int, int | None]:
    """With no header, the expression is the first column of words that are not categories."""
    sample = [cells for _, cells in rows[:200]]
    columns = {
        at: words
        for at in range(max(map(len, sample), default=0))
        if (
            words := [
                cells[at] for cells in sample if any(map(str.isalpha, "".join(cells[at : at + 1])))
            ]
        )
    }
    known = [
        at
        for at, words in columns.items()
        if 2 * sum(w.lower() in KNOWN for w in words) > len(words)
    ]
    expression = next((at for at in columns if at not in known), 0)
    single = [
        at for at, words in columns.items() if at != expression and not any(" " in w for w in words)
    ]
    return expression, next(iter(known + single), None)

"""What a linguist has at hand: a list or a sheet, with an expression and perhaps a category a row."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from varide_core.corpus.categories import KNOWN, NOT_MWE, TODO, standard_spelling
from varide_core.corpus.column import normalise
from varide_core.errors import FormatError
from varide_core.lexicon.lexicon import Entry

Rows = list[tuple[int, list[str]]]
_EXPRESSION = re.compile(r"(v?mwe|expression|lemma|entry|entrie|idiom|phrase|term)s?")
_CATEGORY = re.compile(r"(mwe )?(cat[eé]gor(y|ie|ies)|cat|type|label|class|pos)")
_CELL_LINES = 20
# Dictionaries' placeholders, as in “keep one's promise”.
_PLACEHOLDER = re.compile(
    r"(?i)(?<!\S)\(?(one's|(sb|sth|s\.o|s\.th|someone|somebody)\.?('s)?|qqn|qqch|etw|jd[mn]?)\.?\)?(?!\S)"
)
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
    lines[0] = "" if stated else lines[0]
    reader = csv.reader(io.StringIO("\n".join(lines)), delimiter=separator, skipinitialspace=True)
    rows, done = [], 0
    try:
        for cells in reader:
            own = lines[done : reader.line_num]
            if len(own) > _CELL_LINES or (len(own) > 1 and "".join(own).count('"') % 2):
                raise csv.Error("a quotation mark is not closed")
            rows.append((done + 1, cells))
            done = reader.line_num
    except csv.Error as error:
        raise FormatError(name, done + 1, f"this row cannot be read ({error}).") from None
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
        names, width = [normalise(cell) for cell in cells], sum(map(bool, cells))
        below = [dict(enumerate(row)) for _, row in rows[at + 1 : at + 200]]
        phrases = [sum(" " in row.get(c, "").strip() for row in below) for c in range(len(cells))]
        titled = [c for c, title in enumerate(names) if _EXPRESSION.fullmatch(title)]
        categories = [c for c, title in enumerate(names) if _CATEGORY.fullmatch(title)]
        category = min(
            categories, key=lambda c: ("cat" not in names[c], names[c] == "pos"), default=None
        )
        # “idiom” may be a row's category, and “term” an entry of a plain list.
        is_data = category is None and (
            (width == 1 and at > 1)
            or any(2 * phrases[c] < max(phrases) for c in titled[:1] if len(titled) == 1)
        )
        if not is_data and (titled or (categories and width > 1)):
            others = [c for c, title in enumerate(names) if title and c not in categories]
            texts = [
                c for c in others if any(row.get(c, "").strip(" .0123456789") for row in below)
            ]
            return at, max(titled or texts[:1] or [0], key=phrases.__getitem__), category
        if width > 1 and any(name in KNOWN for name in names):
            break  # the entries have begun
    return None


def sheet_entries(name: str, rows: Rows, problems: list[str]) -> Iterator[Entry]:
    rows = [(n, [cell.strip() for cell in cells]) for n, cells in rows if "".join(cells).strip()]
    rows = [(n, cells) for n, cells in rows if not cells[0].startswith("#") or cells[0] == "#"]
    if header := _header(rows):
        rows, (expression, category) = rows[header[0] + 1 :], header[1:]
    else:
        expression, category = _columns(rows)
        is_bare = [sum(map(bool, cells)) == 1 for _, cells in rows]
        titles = is_bare.index(False) if category is not None and not all(is_bare) else 0
        if titles == sum(is_bare) < len(rows) / 2:  # every other row has a category
            problems += [
                str(FormatError(name, line, "taken for a title.")) for line, _ in rows[:titles]
            ]
            rows = rows[titles:]
    cites_infinitives = 4 * sum(
        "".join(c[expression:][:1]).lower().startswith("to ") for _, c in rows
    ) > len(rows)
    for line, cells in rows:
        cell = dict(enumerate(cells))
        text = (
            re.sub(r"^'(?=[=+@-])", "", cell.get(expression, ""))
            .replace("\n", " ")
            .replace("’", "'")
        )
        if not any(map(str.isalnum, text)):
            problems.append(str(FormatError(name, line, "this row has no expression.")))
        elif not (header and _EXPRESSION.fullmatch(normalise(text))):
            label = "" if category is None else re.sub(r"[\s;:|]+", "-", cell.get(category, ""))
            label = standard_spelling(label)
            text = re.sub(r"(?<=[^\W_])_(?=[^\W_])", " ", text).replace(", ", " , ")
            text, slots = _PLACEHOLDER.subn("…", text) if len(text.split()) > 2 else (text, 0)
            if (slots or cites_infinitives or label.startswith(("V", "LVC", "IAV"))) and len(
                text.split()
            ) > 2:
                text = re.sub("(?i)^to ", "", text)
            if label != NOT_MWE:
                yield Entry(text, "" if label == TODO else label)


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

"""Undo what editors and spreadsheets do to a CoNLL-U file, and give it an MWE column."""

import re

from varide_core.errors import FormatError

MWE_COLUMN = "PARSEME:MWE"
STANDARD_COLUMNS = (
    *("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"),
    MWE_COLUMN,
)
STANDARD_HEADER = "# global.columns = " + " ".join(STANDARD_COLUMNS)
HEADER = r"# *global\.columns *=([^\n]*)"

_WORD_ROW = re.compile(r"^\d[\d.-]* *\t[^\t\n].*", re.M)
_QUOTED_CELL = re.compile(r'(?<![^\t\n])"((?:[^"\t\n]|"")+)"(?![^\t\n])')
_BARE_QUOTE = re.compile(r'\t"(?![^\t\n])')


def first_row(text: str) -> str:
    """The first row of a word, by which a format is recognised."""
    match = _WORD_ROW.search(text, 0, 100_000)
    return match.group() if match else ""


def mend(name: str, text: str) -> tuple[str, int]:
    """`.cupt` text, and the number to add to its line numbers to get those of the original."""
    text = undo_spreadsheet(text.replace("\n\ufeff", "\n"))
    opening = _WORD_ROW.search(text)
    if opening is None:
        raise _no_words(name, text)
    lines = text[: opening.start()].split("\n")[:-1]
    header = next((at for at, line in enumerate(lines) if re.match(HEADER, line, re.I)), None)
    above = lines[:header]
    title = max((at + 1 for at, line in enumerate(above) if _is_title(line)), default=0)
    if header is None and title and any(line.startswith("#") for line in above[:title]):
        title = 0  # among a sentence's comments, it is a damaged row and must be reported
    while title < len(lines) and title and not lines[title]:
        title += 1
    text = text.split("\n", title)[-1]
    if header is None:
        width = opening.group().count("\t") + 1
        if width not in (10, 11):
            cause = (
                f"{width} columns, and no “# global.columns” line to name them. "
                "CoNLL-U has 10 and .cupt has 11, separated by tabs."
            )
            raise FormatError(name, len(lines) + 1, cause)
        text = f"# global.columns = {' '.join(STANDARD_COLUMNS[:width])}\n{text}"
    return _with_mwe_column(text), title - (header is None)


def _is_title(line: str) -> bool:
    return bool(line) and not line.startswith("#") and not re.match(r"\d+(\s+\S+){9}", line)


def _no_words(name: str, text: str) -> FormatError:
    row = re.search(r"^1[ ,;]", text, re.M)
    if row is None:
        return FormatError(name, None, "it has no rows of words. Is it a .cupt or CoNLL-U file?")
    line = text.count("\n", 0, row.start()) + 1
    return FormatError(name, line, "the columns are not separated by tabs. Save it with tabs.")


def undo_spreadsheet(text: str) -> str:
    padded = "\t\n" in text or text.endswith("\t")
    if padded or "\n " in text or "\n\t" in text:
        text = "\n".join(line.rstrip("\t") if line.strip() else "" for line in text.split("\n"))
    # A spreadsheet that quotes cells leaves no lone quotation mark, which real corpora are full of.
    if (padded or '\n"#' in text or '\t""""\t' in text) and not _BARE_QUOTE.search(text):
        text = _QUOTED_CELL.sub(lambda cell: cell[1].replace('""', '"'), text)
    return text


def _with_mwe_column(text: str) -> str:
    if all(MWE_COLUMN in columns.upper().split() for columns in re.findall(HEADER, text, re.I)):
        return text
    lines, lacking = text.split("\n"), False
    for at, line in enumerate(lines):
        if not line.startswith("#"):
            lines[at] += "\t_" if line and lacking else ""
        elif header := re.match(HEADER, line, re.I):
            lacking = MWE_COLUMN not in header[1].upper().split()
            lines[at] = f"{line.rstrip()} {MWE_COLUMN}" if lacking else line
    return "\n".join(lines)

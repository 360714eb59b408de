"""Tables for spreadsheets, in which corpus text must never run as a formula."""

import io
import re
from pathlib import Path

import pandas as pd

from varide_core.files import write_whole

_FORMULA = re.compile(r"^(?=\s*[=+\-@]|[\t\r])(?!-?[0-9.]+$)")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")


def to_delimited(table: pd.DataFrame, separator: str = ",") -> bytes:
    """CSV or TSV. A text that starts as a formula does gets an apostrophe in front."""
    safe = table.rename(columns=lambda name: _FORMULA.sub("'", str(name)))
    for name in safe.select_dtypes(exclude=["number", "bool", "datetime", "datetimetz"]):
        risky = [
            text for text in safe[name].unique() if isinstance(text, str) and _FORMULA.match(text)
        ]
        if risky:
            safe[name] = safe[name].mask(safe[name].isin(risky), "'" + safe[name].astype(str))
    # Excel takes a CSV without a BOM for the local code page.
    encoding = "utf-8-sig" if separator == "," else "utf-8"
    return safe.to_csv(sep=separator, index=False, lineterminator="\n").encode(encoding)


def to_excel(table: pd.DataFrame) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet()

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return None if pd.isna(value) else value
        text = WriteOnlyCell(sheet, _CONTROL.sub("", value))
        text.data_type = "s"
        return text

    for row in (table.columns, *table.itertuples(index=False)):
        sheet.append([cell(value) for value in row])
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def write_table(path: Path, table: pd.DataFrame) -> None:
    """As TSV, unless the name ends in `.csv` or `.xlsx`."""
    ending = path.suffix.lower()
    write_whole(
        path,
        to_excel(table)
        if ending == ".xlsx"
        else to_delimited(table, "," if ending == ".csv" else "\t"),
    )

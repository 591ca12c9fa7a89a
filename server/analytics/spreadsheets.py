"""Tables as CSV and xlsx files in which text stays text."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass

from xlsxwriter import Workbook

Cell = str | int | float | None

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]+)?")
_CELL_IN_EUROPE = re.compile(r'([;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])')
"""Where Excel splits on semicolons, it ignores the quotes of a comma-separated file."""
_SHEET_ROWS = 1_048_575


@dataclass(frozen=True)
class Table:
    name: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def as_csv(table: Table) -> bytes:
    written = {text: _inert(text) for text in {c for row in table.rows for c in row if type(c) is str}}
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(table.header)
    writer.writerows([written[c] if type(c) is str else c for c in row] for row in table.rows)
    text = file.getvalue()
    # Excel needs the byte-order mark to read accents. A file without accents is spared it.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _inert(text: str) -> str:
    if _FORMULA.match(text) and not _NUMBER.fullmatch(text):
        text = f"'{text}"
    return _CELL_IN_EUROPE.sub(r"\1'", text)


def as_xlsx(tables: Sequence[Table]) -> bytes:
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        for table in tables:
            for part, start in enumerate(range(0, len(table.rows) or 1, _SHEET_ROWS), 1):
                sheet = book.add_worksheet(table.name if part == 1 else f"{table.name} {part}")
                rows = table.rows[start : start + _SHEET_ROWS]
                for column, heading in enumerate(table.header):
                    widest = max([len(heading) + 2, *(len(str(row[column])) for row in rows[:200])])
                    sheet.set_column(column, column, min(widest + 2, 50))
                    sheet.write_string(0, column, heading, bold)
                for number, row in enumerate(rows, 1):
                    for column, cell in enumerate(row):
                        if isinstance(cell, str):
                            sheet.write_string(number, column, cell)
                        elif cell is not None:
                            sheet.write_number(number, column, cell)
                sheet.freeze_panes(1, 0)
                sheet.autofilter(0, 0, len(rows), len(table.header) - 1)
    return file.getvalue()

"""The cells of a CSV file or an Excel workbook, as the text that their author sees."""

import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time
from io import BytesIO
from typing import Any

from regression_lab.exchange import LabError
from regression_lab.tables import read_rows

from .archive import Archive, BadFile, is_zip

MAX_CELLS = 3_000_000

OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_UNCALCULATED = re.compile(rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


class Dated(str):
    """The text of a cell that Excel holds as a date, which it also makes of a typed 1/2 or 3-4."""


@dataclass(frozen=True)
class Sheet:
    name: str
    """Empty for a CSV file."""
    rows: list[tuple[int, list[str]]]
    """Each row that is not empty, with its number from 1. Cells are trimmed, and rows differ in length."""


def sheets(data: bytes) -> list[Sheet]:
    """The visible sheets. Raises BadFile."""
    if data.startswith(OLD_OFFICE):
        raise BadFile("This is an old or password-protected Office file. Save it as plain .xlsx or .pptx.")
    if is_zip(data):
        return _workbook(data)
    try:
        return [Sheet("", [(number, row) for number, row in enumerate(read_rows(data), 1) if any(row)])]
    except LabError as error:
        raise BadFile(str(error)) from error


def _workbook(data: bytes) -> list[Sheet]:
    import openpyxl

    archive = Archive(data)
    if "xl/workbook.xml" not in archive:
        raise BadFile("This is not an Excel workbook. Save it as .xlsx or CSV.")
    archive.verify()
    for name in archive.names:
        if name.startswith("xl/worksheets/") and (cell := _UNCALCULATED.search(archive.read(name))):
            reason = "It is a formula that was never calculated. Open the workbook in Excel and save it."
            raise BadFile(reason, f"cell {cell[1].decode()}")
    try:
        with warnings.catch_warnings(action="ignore"):
            workbook = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
            return list(_visible(workbook))
    except BadFile:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged part.
        raise BadFile("The workbook is damaged. Open it in Excel and save it again.") from error


def _visible(workbook: Any) -> Iterator[Sheet]:
    cells = 0
    for worksheet in workbook.worksheets:
        if worksheet.sheet_state != "visible":
            continue
        # Many writers state a wrong size, and openpyxl would stop there.
        worksheet.reset_dimensions()
        rows = []
        for number, row in enumerate(worksheet.iter_rows(), 1):
            cells += len(row) or 1
            if cells > MAX_CELLS:
                raise BadFile(f"The workbook has more than {MAX_CELLS:,} cells.")
            if any(texts := [_shown(cell) for cell in row]):
                rows.append((number, texts))
        yield Sheet(worksheet.title, rows)


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return value.replace("_x000D_", "").strip()
    if isinstance(value, bool):
        return str(value)
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, date | time):
        return Dated(value)
    if not isinstance(value, int | float):
        return str(value)
    style = cell.number_format or ""
    if "%" in style:
        return f"{value * 100:.12g}%"
    if re.fullmatch(r"0+", style) and value == int(value):
        return f"{int(value):0{len(style)}d}"
    if fixed := re.fullmatch(r"0\.(0+)", style):
        return f"{value:.{len(fixed[1])}f}"
    currency = re.search("[$€£¥]", re.sub(r"\[\$(?=[^\]])", "", style))
    return (currency[0] if currency else "") + (str(value) if isinstance(value, int) else f"{value:.15g}")

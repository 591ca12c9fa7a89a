"""Tables as spreadsheets save them: bytes to text, text to rows, rows to points."""

import csv
import io
import re
from collections import Counter
from datetime import datetime
from itertools import islice

from .exchange import LARGEST_VALUE, MOST_POINTS, LabError, Points

MOST_BYTES = 1_000_000
SAMPLE_ROWS = 200
# Ties go to the earliest: "1,5;2,5" is two numbers with decimal commas.
SEPARATORS = "\t;|,"

# What Notepad and Excel write round the world. Rarer candidates would win wrongly on short texts.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32"),
    *(f"cp{page}" for page in (*range(1250, 1259), 874, 932, 949)),
    *("gb18030", "big5hkscs", "koi8-r", "mac-roman"),
)

Row = list[str]


def _encoding(data: bytes) -> str:
    import chardet

    encoding = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=_ENCODINGS,
        no_match_encoding=None,
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise LabError("This is not a text file. Save it as UTF-8 text (for a table, CSV UTF-8).")
    return encoding


def decode(data: bytes) -> str:
    """The text of a file, in Unicode or a legacy encoding."""
    return data.decode(_encoding(data), "replace")


def encoding_doubt(data: bytes) -> str | None:
    """What to tell the user if `decode` had to judge the encoding by the text."""
    encoding = _encoding(data)
    if encoding.startswith(("ascii", "utf")):
        return None
    name = encoding.replace("cp", "Windows-")
    return f"The file is not UTF-8, so it was read as {name}. If any letters look wrong, save it as UTF-8."


def read_rows(data: bytes) -> list[Row]:
    """The trimmed cells of a CSV file. Empty rows stay, so `rows[i]` is the spreadsheet's row i + 1."""
    return _split(data)[0]


def _split(data: bytes) -> tuple[list[Row], str]:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise LabError("This is a workbook, not a CSV file. Use Save As and choose CSV UTF-8.")
    text = decode(data)
    if declared := re.match(r'"?sep=(.)"?(?=[\r\n])', text, re.IGNORECASE):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = max(SEPARATORS, key=lambda candidate: _even_rows(text, candidate))
    return _parse(text, separator), separator


def _parse(text: str, separator: str, limit: int | None = None) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        return [[cell.strip() for cell in row] for row in islice(reader, limit)]
    except csv.Error as error:
        raise LabError(f"Line {reader.line_num} cannot be read as CSV. Is a quote left open?") from error


def _even_rows(text: str, separator: str) -> int:
    """How many of the first rows this separator cuts into the same number of cells."""
    widths = Counter(len(row) for row in _parse(text, separator, limit=SAMPLE_ROWS) if len(row) > 1)
    return max(widths.values(), default=0)


def read_points(data: bytes) -> Points:
    """The (x, y) pairs of a table: the columns headed x and y, or else its two columns of numbers."""
    if len(data) > MOST_BYTES:
        raise LabError(f"The file is over {MOST_BYTES // 1_000_000} MB. Keep only the x and y columns.")
    rows, separator = _split(data)
    lines = {line: row for line, row in enumerate(rows, 1) if any(row) and not row[0].startswith("#")}
    if _is_spaced(list(islice(lines.values(), SAMPLE_ROWS)), separator):
        lines, separator = {line: separator.join(row).split() for line, row in lines.items()}, " "
    if not any(map(_is_data, lines.values())):
        lines = {line: [_as_years(cell) for cell in row] for line, row in lines.items()}
    cells = _point_cells(lines)
    if len(cells) > MOST_POINTS:
        raise LabError(f"The file has {len(cells):,} points, and the limit is {MOST_POINTS:,}.")
    return _values(cells, separator)


def _is_spaced(rows: list[Row], separator: str) -> bool:
    """Whether spaces part the columns, as in "1,5 2,5", and do not merely occur, as in "Jan 2020,3"."""
    spaced = [separator.join(row).split() for row in rows]
    cut, uncut = (sum(len(row) > 1 and all(map(_is_number, row)) for row in each) for each in (rows, spaced))
    return uncut > cut or all(len(row) == 1 for row in rows)


def _as_years(cell: str) -> str:
    """An ISO date as a number of years, spelled with neither decimal mark. Any other cell is unchanged."""
    try:
        moment = datetime.fromisoformat(cell).replace(tzinfo=None)
        start, end = (datetime(moment.year + years, 1, 1) for years in (0, 1))
    except ValueError:
        return cell
    years = moment.year + (moment - start) / (end - start)
    return cell if _is_number(cell) else f"{years * 1e12:.0f}e-12"


def _number(cell: str, decimal: str) -> float | None:
    """The cell's value if `decimal` is the decimal mark, and the other mark groups thousands."""
    text = cell.replace("−", "-").strip("'%$€£¥ \u00a0")
    group = "[,'’ \u00a0\u202f]" if decimal == "." else "[.'’ \u00a0\u202f]"
    whole = rf"(?:[1-9]\d{{0,2}}(?:{group}\d{{3}})+|\d+)"
    if not re.fullmatch(rf"[+-]?(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][+-]?\d+)?", text):
        return None
    return float(re.sub(group, "", text).replace(",", "."))


def _is_number(cell: str) -> bool:
    return _number(cell, ".") is not None or _number(cell, ",") is not None


def _is_data(row: Row) -> bool:
    return sum(map(_is_number, row)) >= 2


def _point_cells(lines: dict[int, Row]) -> list[tuple[int, str, str]]:
    """(line, x, y) for each row of the table, without the titles above it and the notes below."""
    numeric = [line for line, row in lines.items() if _is_data(row)]
    if not numeric:
        for line, row in lines.items():
            near_misses = [cell for cell in row if re.search(r"\d", cell) and not _is_number(cell)]
            if near_misses and any(map(_is_number, row)):
                raise LabError(
                    f"Line {line}: “{near_misses[0][:40]}” is not a number. "
                    "Leave out units, and write dates as 2024-12-31."
                )
        raise LabError("No line has two numbers. The file needs two columns, x and then y.")
    first, last = numeric[0], numeric[-1]
    # A row with one number is a damaged point, which must not pass for a header or a footnote.
    above = [line for line in lines if line < first]
    while above and any(map(_is_number, lines[above[-1]])):
        first = above.pop()
    header = [cell.casefold() for cell in lines[above[-1]]] if above else []
    x, y = _columns(header, [lines[line] for line in numeric], numeric[0])
    cells = []
    for line, row in lines.items():
        if line < first or [cell.casefold() for cell in row] == header:
            continue
        padded = row + [""] * (max(x, y) + 1 - len(row))
        if line <= last or _is_number(padded[x]) or _is_number(padded[y]):
            cells.append((line, padded[x], padded[y]))
        if header and any(map(_is_number, row[max(len(header), x + 1, y + 1) :])):
            raise LabError(
                f"Line {line} has more numbers than the header has names. "
                "With decimal commas, separate the columns with semicolons."
            )
    return cells


def _columns(header: Row, rows: list[Row], line: int) -> tuple[int, int]:
    if "x" in header and "y" in header:
        return header.index("x"), header.index("y")
    columns = sorted({index for row in rows for index, cell in enumerate(row) if _is_number(cell)})
    if len(columns) == 3 and columns[0] == 0 and header[:1] == [""]:
        columns = columns[1:]  # The row numbers that pandas and R write.
    if len(columns) > 2:
        line_note = f"The table that starts on line {line} has {len(columns)} columns of numbers."
        raise LabError(f"{line_note} Keep two, or head the two that you want x and y.")
    return columns[0], columns[1]


def _values(cells: list[tuple[int, str, str]], separator: str) -> Points:
    texts = [(line, text) for line, *pair in cells for text in pair]
    point, comma = ([_number(text, decimal) for _, text in texts] for decimal in ".,")
    if None not in point and None not in comma:
        for (line, text), one, other in zip(texts, point, comma, strict=True):
            if one != other and ("," in text or separator == ";"):
                raise LabError(
                    f"Line {line}: “{text}” could be {one:g} or {other:g}. Save the numbers "
                    "without thousands separators, or with other than three decimals."
                )
    values = []
    for (line, text), value in zip(texts, min(point, comma, key=lambda v: v.count(None)), strict=True):
        if not text:
            raise LabError(f"Line {line} lacks its x or its y. Fill it in or delete the row.")
        if value is None:
            fault = "has another decimal mark than the rest" if _is_number(text) else "is not a number"
            raise LabError(f"Line {line}: “{text[:40]}” {fault}.")
        if abs(value) > LARGEST_VALUE:
            raise LabError(f"Line {line}: “{text[:40]}” is beyond ±{LARGEST_VALUE:g}. Use larger units.")
        values.append(value)
    return tuple(zip(values[::2], values[1::2], strict=True))

import io
import zipfile

import openpyxl
import pytest
from PIL import Image

from server.quiz.reading import read
from server.quiz.writing import write


@pytest.fixture(scope="session")
def imported():
    """Reads text or bytes through the one door, and checks that the result survives as a quiz file."""

    def imported(data, name="bank.txt"):
        reading = read(name, data.encode() if isinstance(data, str) else data)
        if reading.quiz.items:
            again = read("quiz.md", write(reading.quiz).encode()).quiz
            assert (again.title, again.items) == (reading.quiz.title, reading.quiz.items)
        return reading

    return imported


@pytest.fixture(scope="session")
def png():
    def png(colour="red"):
        out = io.BytesIO()
        Image.new("RGB", (4, 4), colour).save(out, "PNG")
        return out.getvalue()

    return png


@pytest.fixture(scope="session")
def zipped():
    def zipped(files):
        out = io.BytesIO()
        with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in files.items():
                archive.writestr(name, data)
        return out.getvalue()

    return zipped


@pytest.fixture(scope="session")
def workbook():
    def workbook(*sheets, formats=None):
        book, out = openpyxl.Workbook(), io.BytesIO()
        for index, rows in enumerate(sheets):
            sheet = book.create_sheet(f"Week {index + 1}")
            for row in rows:
                sheet.append(row)
            for cell, style in (formats or {}).items():
                sheet[cell].number_format = style
        book.save(out)
        return out.getvalue()

    return workbook

import csv
import io

import openpyxl
import pytest

from server.analytics.report import session_report
from server.analytics.spreadsheets import Table, as_csv, as_xlsx
from server.analytics.tidy import answers_table, workbook_tables
from server.kinds.text import Text
from server.quiz.model import Item
from tests.analytics.classes import choice, lecture

FORMULAS = ["=SUM(A1:A9)", "+A1", "-1+A1", "@A1", " =A1", "x;=A1;"]


def read(data, delimiter=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=delimiter))


def test_one_row_per_answer_counting_from_one():
    votes = [(1, [(0, 3), 2]), (1, [None, 0], {"scored": False}), (0, ["Zoë", None])]
    record = lecture([Item(title="Why?", spec=Text()), choice()], votes)

    header, *rows = read(as_csv(answers_table(record)))

    assert header[:8] == [
        "participant",
        "item",
        "round",
        "value",
        "score",
        "correct",
        "abstained",
        "confidence",
    ]
    assert "name" not in header
    assert [row[:8] for row in rows] == [
        ["p0000", "1", "1", "Zoë", "", "", "0", ""],
        ["p0000", "2", "1", "A", "1", "1", "0", "3"],
        ["p0001", "2", "1", "C", "0", "0", "0", ""],
        ["p0001", "2", "2", "A", "", "1", "0", ""],
    ]
    assert rows[1][8:10] == ["5.0", "2026-09-07T10:01:05Z"]


@pytest.mark.parametrize("delimiter", ",;")
def test_no_csv_cell_starts_a_formula(delimiter):
    data = as_csv(Table("T", ["a", "b"], [(text, text) for text in FORMULAS]))
    assert not [
        cell for row in read(data, delimiter) for cell in row if cell.strip().startswith(tuple("=+-@"))
    ]


def test_negative_numbers_stay_numbers_and_accents_are_marked_as_utf8():
    assert as_csv(Table("T", ["a"], [("-1.5",), ("Zoë",)])) == "\ufeffa\r\n-1.5\r\nZoë\r\n".encode()


def test_the_workbook_holds_what_students_typed_as_text():
    typed = ["=SUM(A1:A9)", "https://example.org", "007", "Zoë 回归"]
    record = lecture([Item(title="Why?", spec=Text())], [(0, typed)], names=["=A1", "b\x07", "c", "d"])

    book = openpyxl.load_workbook(io.BytesIO(as_xlsx(workbook_tables(record, session_report(record)))))

    assert book.sheetnames == ["Answers", "Items", "Students", "Q&A"]
    assert [cell.value for cell in book["Answers"]["D"][1:]] == typed
    assert {cell.data_type for sheet in book for row in sheet for cell in row} <= {"s", "n"}
    assert book["Students"]["E2"].value == "=A1"

from datetime import date

import pytest

from server.quiz.formats.spreadsheet import template
from server.quiz.model import QuizError

HEADER = ["Question", "A", "B", "C", "Correct"]
KAHOOT = [
    None,
    "Question - max 120 characters",
    *(f"Answer {number} - max 75 characters" for number in range(1, 5)),
    "Time limit (sec) – 5, 10, 20, 30, 60, 90, 120, or 240 secs",
    "Correct answer(s) - choose at least one",
]


def test_the_template_imports_as_it_is(imported):
    reading = imported(template())
    specs = [item.spec for item in reading.quiz.items]
    assert " ".join(spec.name for spec in specs) == "choice choice choice number text order match text"
    assert [spec.right for spec in specs[:3]] == [[1], [0, 2], []]
    assert (specs[3].grade(3.1416), specs[4].grade("co2")) == (1, 1)
    assert not reading.skipped + reading.warnings


@pytest.mark.parametrize(
    "text",
    [
        'Question,A,B,C,Correct\nQ?,x,"y, z",,B\n',
        "My quiz\n\nquestion;option a;option b;option c;answer\n\nQ?;x;y, z;;b\n;;;;\n",
        "No.\tCorrect Answer\tQuestion Text\tOption 1\tOption 2\n1\t2\tQ?\tx\ty, z\n",
        '\ufeffQUESTION,Choice1,Choice2,Key\r\nQ?,x,"y, z","y, z"\r\n',
        'question,optionA,optionB,correctAnswer\nQ?,x,"y, z",Option B',
        'Type,Title,Correct,Choice,Choice\nMCQ,Q?,2,x,"y, z"\n',
        'Correct,B,A,Question\nB,"y, z",x,Q?\n,,,Total\n',
        'Question,A,C,Correct\nQ?,x,"y, z",C\n',
        '```csv\nＴｙｐｅ,Title,Correct,Choice,Choice,Remarks\nmcq,Q?,2,x,"y,\xa0z",checked\n```\n',
    ],
)
def test_tables_as_people_save_them(imported, text):
    reading = imported(text)
    (item,) = reading.quiz.items
    assert (item.title, item.spec.options, item.spec.right) == ("Q?", ("x", "y, z"), [1])
    assert not reading.skipped + reading.warnings


def test_kahoot(imported, workbook):
    rows = [
        [],
        [None, "Quiz template"],
        [None, "Add questions, and choose correct answers."],
        [],
        [],
        [],
        [],
        KAHOOT,
    ]
    rows += [[1, "2+2?", 4, 3, 2, 1, 20, 1], [2, "Gap?", "a", None, "c", "d", "30", "3, 4"]]
    rows += [[3, "Comma?", "a", "b", None, None, 5, 1.2], [4, "Bad?", "a", "b", None, None, 5, 3], [5], [6]]
    reading = imported(workbook(rows))
    assert [(item.spec.right, item.timer) for item in reading.quiz.items] == [
        ([0], 20),
        ([1, 2], 30),
        ([0, 1], 5),
    ]
    assert not reading.quiz.items[1].spec.select_all
    assert (reading.format, [remark.where for remark in reading.skipped]) == ("Kahoot", ["row 12"])


def test_wooclap(imported, workbook):
    rows = [
        ["Type", "Title", "Correct", "Choice", "Choice", None, "Réponse"],
        ["MCQ", "Q", "1,4", "a", "b", "c", "d", "e"],
        ["Poll", "Q", None, "a", "b"],
        ["Rating", "Rate", None, "Pace", "Sound"],
        ["OpenQuestion", "Q"],
        ["GuessNumber", "Q", "3,5"],
        ["Sorting", "Q", None, "a", "b"],
        ["Matching", "Q", None, "a --- 1", "b --- 2"],
        ["FillInTheBlanks", "Fill", None, "It is [red]."],
        ["LabelAnImage", "Q"],
    ]
    reading = imported(workbook(rows))
    specs = [item.spec for item in reading.quiz.items]
    assert " ".join(spec.name for spec in specs) == "choice choice scale scale text number order match text"
    assert (len(specs[0].options), specs[0].right, specs[5].answer) == (5, [0, 3], 3.5)
    assert (specs[7].pairs, specs[8].accept) == ((("a", "1"), ("b", "2")), ("red",))
    assert (reading.format, [remark.where for remark in reading.skipped]) == ("Wooclap", ["row 10"])


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("R?,x,y,,C", "does not name"),
        ("R?,2,3,4,2", "both an option's text and another's place"),
        ("R, or not?,x,y,z,A", "more cells"),
        (",x,y,z,A", "no question"),
    ],
)
def test_a_doubtful_row_is_skipped_with_its_cause(imported, row, cause):
    reading = imported(f"{','.join(HEADER)}\nQ?,x,y,z,A\n{row}\n")
    assert len(reading.quiz.items) == 1
    assert [(remark.where, cause in remark.reason) for remark in reading.skipped] == [("row 3", True)]


def test_cells_read_as_they_are_shown_and_dates_are_doubted(imported, workbook):
    rows = [[*HEADER, "Picture"], ["Q?", 0.25, 1.5, date(2026, 1, 2), "A", "a.png"]]
    reading = imported(workbook(rows, formats={"B2": "0%", "C2": "0.00"}))
    assert reading.quiz.items[0].spec.options == ("25%", "1.50", "2026-01-02")
    assert ["Picture" in reading.warnings[0].reason, "as a date" in reading.warnings[1].reason] == [
        True,
        True,
    ]


def test_every_sheet_is_read(imported, workbook):
    reading = imported(
        workbook([HEADER, ["Q?", "x", "y", "z", "A"]], [["Notes"]], [HEADER, ["R?", 1, 2, 3, "B"]])
    )
    assert reading.places == ("sheet Week 1, row 2", "sheet Week 3, row 2")
    assert [remark.where for remark in reading.warnings] == ["sheet Week 2"]


def test_a_formula_with_no_value_is_not_read_as_a_blank(imported, workbook):
    with pytest.raises(QuizError, match="cell B2: It is a formula"):
        imported(workbook([HEADER, ["Q?", "=1+1", "y", "z", "B"]]))


def test_keys_that_may_count_from_zero_are_not_guessed(imported):
    table = "question,option1,option2,option3,answer\nP?,x,y,z,1\nQ?,x,y,z,0\nR?,x,y,z,y\n"
    reading = imported(table)
    assert [item.title for item in reading.quiz.items] == ["R?"]
    assert ["count from 0" in remark.reason for remark in reading.skipped] == [True, True]
    assert len(imported(table + "S?,x,y,z,3\n").quiz.items) == 3


@pytest.mark.parametrize(
    "table",
    [
        "Question #,Question Text,Answer 1,Answer 2,Correct Answer(s)\n1,Q?,x,y,2",
        "Question,Option1,Option2,Correct_ans\nQ?,x,y,y",
        "Frage;Antwort A;Antwort B;Richtige Antwort\nQ?;x;y;B",
        "type,question,option_a,option_b,correct_option\nTheory,Q?,x,y,B",
        "question,option1,option2,correctIndex\nQ?,x,y,2",
    ],
)
def test_other_peoples_headings(imported, table):
    (item,) = imported(table).quiz.items
    assert (item.title, item.spec.options, item.spec.right) == ("Q?", ("x", "y"), [1])


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("Question,A,B,Oikea\nQ?,x,y,B", "“Oikea” seems to hold the keys"),
        ("question,option1,option2,answerIndex\nQ?,x,y,1", "may count from 0"),
    ],
)
def test_keys_are_never_dropped_or_shifted_by_a_heading(imported, table, cause):
    with pytest.raises(QuizError, match=cause):
        imported(table)


def test_a_passage_stays_with_its_question(imported):
    (item,) = imported("Passage,Question,A,B,Correct\nIt rained.,Was it wet?,Yes,No,A").quiz.items
    assert (item.title, item.prompt) == ("Was it wet?", "It rained.")


def test_a_number_may_be_typed_in_full_width(imported):
    assert imported("Question,Correct\nPi?,３．１４").quiz.items[0].spec.answer == 3.14

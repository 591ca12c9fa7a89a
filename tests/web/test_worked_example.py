"""A lecture of four students, small enough for every number to be worked out on paper."""

import csv
import io

import pytest

from tests.running import eventually, ok
from tests.web.students import Student, rule
from tests.web.test_course_reports import grades, upload

CHOICE = "\n## {}\n\n- [ ] Sydney\n- [x] Canberra\n- [?] No idea\n"
QUIZ = (
    "# Worked\n\n## Welcome\n\n```settings\nkind: slide\nexperiment: fit\n```\n"
    + "".join(map(CHOICE.format, ("First", "Second", "Dropped", "Unasked")))
    + "\n## Anything else?\n"
)
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Essay (77)
    Points Possible,,,,,10.00
"Ames, Ann",501,071,aa,A,
"Böll, Bo",502,072,bb,A,
"Cruz, Cy",503,073,cc,A,
"Student, Test",599,,5f1c0e,A,
"""
MOODLE = """\
"First name","Last name","ID number",Institution,Department,"Email address","Course total (Real)"
Ann,Ames,071,,,aa@example.org,-
Bo,Böll,072,,,bb@example.org,-
Cy,Cruz,073,,,cc@example.org,-
"""


def table(lecture, name):
    content = lecture.server.api.get(f"{lecture.path}/{name}.csv").content
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def vote(index, *ballots):
    for student, value in ballots:
        assert student.answer(index, value)["type"] == "saved"


@pytest.fixture(scope="module")
def lecture(server):
    """First-vote marks on First, Second and the question on the spot:

    Ann 1 1 1, Bo 0 1 0, Cy 0 (abstains) 0 (silent) 0, and the latecomer - 0 1.
    """
    lecture = server.lecture(QUIZ, named=True, options={"leaderboard": True})

    def named(name):
        ok((student := Student(lecture)).call("PUT", "name", name=name))
        return student

    ann, bo, cy = map(named, ("ann ames", "Boll, Bo", "Cy Cruz"))
    lecture.do("open", item=0)
    lecture.do("reveal")
    lecture.do("open", item=1)
    vote(1, (ann, [1]), (bo, [0]), (cy, [2]))
    lecture.do("close")
    lecture.do("revote")
    vote(1, (ann, [1]), (bo, [1]), (cy, [0]))
    lecture.do("reveal")
    late = named("73")
    lecture.do("open", item=2)
    vote(2, (ann, [1]), (bo, [1]), (late, [0]))
    lecture.do("reveal")
    lecture.do("open", item=3)
    vote(3, (cy, [1]))
    lecture.do("drop", item=3)
    lecture.do("open", item=5)
    vote(5, (ann, "=SUM(1)"))
    lecture.do("ask", content={"title": "How many?", "spec": {"kind": "number"}})
    vote(6, (ann, "3/4"), (bo, "2"), (cy, "2"), (late, "0,75"))
    lecture.do("timer", seconds=0.05)
    eventually(lambda: lecture.report()["items"][6]["open_seconds"] is not None)
    lecture.do("key", item=6, value=0.75)
    lecture.do("reveal")
    rule(lecture, bo.ask("=Why?"), "answer")
    ok(cy.call("POST", "pace", pace="lost"))
    lecture.do("end")
    return lecture


def test_the_report(lecture):
    report = lecture.report()
    assert [(item["answers"], item["counts"], item["correct_share"]) for item in report["items"]] == [
        (0, [], None),
        (3, [1, 1, 1], 1 / 3),
        (3, [1, 2, 0], 2 / 3),
        (1, [0, 1, 0], 1),
        (0, [0, 0, 0], None),
        (1, [], None),
        (4, [], 1 / 2),
    ]
    # Of the three complete cases, each item has a variance of 1/3, and the totals 3, 1, 0 have 7/3.
    assert (report["participants"], report["alpha"]) == (4, pytest.approx(3 / 2 * (1 - 3 / 7)))
    # 1 0 0 against 2 1 0.
    assert report["items"][1]["item_rest_r"] == pytest.approx(3**0.5 / 2)
    assert [item["item_rest_r"] is None for item in report["items"]] == [1, 0, 0, 1, 1, 1, 0]
    assert report["items"][1]["revotes"][0]["gain"] == pytest.approx(1 / 2)
    assert [(one["rank"], one["points"]) for one in report["leaderboard"]] == [
        (1, 3000),
        (2, 2000),
        (3, 1000),
        (4, 0),
    ]


def test_the_csv_files(lecture):
    rows = table(lecture, "answers")
    columns = ("item", "round", "value", "score", "on_the_spot", "leaderboard_points")
    assert sorted(",".join(row[column] for column in columns) for row in rows) == [
        *("2,1,A,0,0,0", "2,1,B,1,0,0", "2,1,C,0,0,0"),
        *("2,2,A,0,0,0", "2,2,B,1,0,1000", "2,2,B,1,0,1000"),
        *("3,1,A,0,0,0", "3,1,B,1,0,1000", "3,1,B,1,0,1000"),
        *("4,1,B,,0,0", "6,1,'=SUM(1),,0,0"),
        *("7,1,0.75,1,1,1000", "7,1,0.75,1,1,1000", "7,1,2,0,1,0", "7,1,2,0,1,0"),
    ]
    assert all(float(row["seconds"]) <= float(row["open_seconds"]) for row in rows)
    assert [list(row.values())[:4] for row in table(lecture, "questions")] == [
        ["'=Why?", "0", "answered", ""],
        ["", "", "", "lost"],
    ]


def test_the_page_has_the_slides_figure_the_leaderboard_and_what_was_answered(server, lecture):
    def page():
        return server.api.get(f"{lecture.path}/report.html").text

    eventually(lambda: "The figure, as it was shown" in page())
    text, leader = page(), lecture.report()["leaderboard"][0]["nickname"]
    assert [part for part in ("Slide 1", "Asked on the spot", "=Why?", leader) if part not in text] == []


@pytest.mark.parametrize(
    ("layout", "roster"), [("canvas", CANVAS), ("moodle", MOODLE)], ids=["canvas", "moodle"]
)
def test_the_gradebooks_leave_a_twice_claimed_student_open(server, lecture, layout, roster):
    (course,) = (one["id"] for one in ok(server.api.get("/api/courses")) if one["code"] == lecture.code)
    ok(upload(server, course, roster.encode()))
    for measure, points in (("correctness", ["3.0", "2.0", ""]), ("participation", ["4.0", "3.0", ""])):
        rows = grades(server, course, layout=layout, measure=measure)
        assert [row[-1] for row in rows if {"071", "072", "073"} & set(row)] == points


def test_a_restart_keeps_a_revote_confidence_a_late_key_a_timer_and_the_leaderboard(own_server):
    server = own_server()
    lecture = server.lecture(quiz=None, options={"leaderboard": True})
    spec = {"kind": "choice", "options": ["Yes", "No"]}
    lecture.do("ask", content={"title": "Well?", "confidence": True, "spec": spec})
    phone = lecture.phone()
    for number, value, step in ((1, [1], "revote"), (2, [0], "reveal")):
        phone.state("open", number=number)
        assert phone.answer(value, confidence=3)["type"] == "saved"
        lecture.do("close")
        lecture.do("key", item=0, value=[0])
        lecture.do(step)
    lecture.do("ask", content={"title": "And now?", "spec": spec})
    lecture.do("timer", seconds=600)
    deadline = phone.until("state", where=lambda state: state.get("deadline"))["deadline"]
    before = lecture.report(), table(lecture, "answers")
    assert [(row["confidence"], row["leaderboard_points"]) for row in before[1]] == [
        ("3", "0"),
        ("3", "1000"),
    ]

    server.restart()
    assert (lecture.report(), table(lecture, "answers")) == before
    assert lecture.phone(phone.token).state("open")["deadline"] == deadline


def test_a_self_paced_sessions_participation_is_in_the_order_of_the_quiz(server):
    lecture = server.lecture("# Many\n" + CHOICE.format("Which?") * 8, paced={"reveal": "end"})
    assert [vote["item"] for vote in lecture.report()["turnout"]] == list(range(8))

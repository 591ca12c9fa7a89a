import csv
import io

import openpyxl
import pytest

from server.kinds.text import Text
from server.quiz.model import Item
from server.store.tables import metadata
from tests.analytics.classes import MONDAY, WEEK, choice, lecture
from tests.analytics.stored import store
from tests.running import bearer, ok
from tests.web.students import Student, rule

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section
Points Possible,,,,
"Müller, Zoë",501,71,zm,A
"Ng, Al",502,72,an,A
"""


def upload(server, course, data):
    return server.api.put(f"/api/courses/{course}/roster", files={"file": ("class", data)})


def grades(server, course, **query):
    response = server.api.get(f"/api/courses/{course}/gradebook.csv", params=query)
    assert response.status_code == 200, response.text
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))


def on_disk(server):
    """PostgreSQL's files are its own affair, so there it is the rows."""
    if "SHOWHANDS_DATABASE_URL" in server.env:
        return repr([server.sql(f"SELECT * FROM {table}") for table in metadata.tables]).encode()
    return b"".join(path.read_bytes() for path in server.data.glob("showhands.sqlite3*"))


def test_from_roster_through_a_dispute_to_the_gradebook(server):
    names = ["zoe muller", "72", "Al Ng", "A Visitor"]
    course, _ = store(server, "credit", lecture([choice()], [(0, [0, 1, 0, 0])], names=names))
    assert ok(upload(server, course, CANVAS.encode())) == {"students": 2, "warning": None}

    assert [row[-1] for row in grades(server, course, layout="moodle", measure="correctness")[1:]] == [
        "1.0",
        "",
    ]
    report = ok(server.api.get(f"/api/courses/{course}/report"))
    assert [claim["typed"] for claim in report["unmatched"]] == ["A Visitor"]
    (dispute,) = report["disputed"]
    assert (
        server.api.post(f"/api/courses/{course}/claims", json={dispute["claims"][0]: "99"}).status_code == 422
    )
    ok(server.api.post(f"/api/courses/{course}/claims", json={dispute["claims"][0]: None}))

    assert grades(server, course, layout="canvas", measure="correctness", out_of=5)[1:] == [
        ["Points Possible", "", "", "", "", "5.0"],
        ["Müller, Zoë", "501", "71", "zm", "A", "5.0"],
        ["Ng, Al", "502", "72", "an", "A", "5.0"],
    ]


def test_a_workbook_is_a_roster_and_a_bad_file_leaves_it_alone(server):
    course, _ = store(server, "rosters", lecture([], []))
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes for the tutors"])
    sheet = book.create_sheet()
    for row in (["Vorname", "Nachname", "Matrikelnummer"], ["Zoë", "Müller", 202600000071]):
        sheet.append(row)
    book.save(file)
    assert ok(upload(server, course, file.getvalue())) == {"students": 1, "warning": None}

    refused = upload(server, course, b"Zoe,71\n")

    assert (refused.status_code, refused.json()["detail"][:9]) == (422, "No header")
    assert "Zoë Müller (202600000071)" in server.api.get(f"/courses/{course}").text
    assert server.api.get(f"/api/courses/{course}/gradebook.csv?layout=canvas&out_of=").status_code == 409


def test_asking_for_names_holds_from_the_next_session(server):
    course, _ = store(server, "asking", lecture([], []))
    ok(server.api.patch(f"/api/courses/{course}", json={"ask": "number"}))
    ok(server.api.patch(f"/api/courses/{course}", json={"revision": False}))
    server.lecture(code="asking")

    report = ok(server.api.get(f"/api/courses/{course}/report"))

    assert (report["ask"], report["revision"]) == ("number", False)
    assert [session["named"] for session in report["sessions"]] == [False, True]


@pytest.mark.parametrize("what", ["student", "session", "course"])
def test_what_is_deleted_leaves_no_trace_in_the_databases_files(server, what):
    words, name, phone = f"words-{what}-only", f"Name {what}-only", f"phone-{what}"
    ask = [Item(title="Why?", spec=Text())]
    shown = {"texts": {words: True, "common": True}}
    doomed = lecture(ask, [(0, [words, "common"], shown)], students=[phone, "kept"], names=[name, "Kept"])
    later = lecture(ask, [(0, ["later"])], students=["kept"], names=["Kept"], start=MONDAY + WEEK)
    course, (first, second) = store(server, f"erase-{what}", doomed, later)
    if what != "session":
        ok(upload(server, course, f"Name\n{name}\nKept\n"))
    ok(server.api.post(f"/api/courses/{course}/claims", json={f"{phone}:typed": None}))
    assert all(secret.encode() in on_disk(server) for secret in (words, name, phone))

    if what == "student":
        ok(server.api.post(f"/api/courses/{course}/erase", json={"participants": [phone], "student": name}))
        assert ok(server.api.get(f"/api/sessions/{first}/report"))["items"][0]["answers"] == 1
    else:
        ok(server.api.delete(f"/api/sessions/{first}" if what == "session" else f"/api/courses/{course}"))
        assert server.api.get(f"/api/sessions/{first}/report").status_code == 404

    assert not [secret for secret in (words, name, phone) if secret.encode() in on_disk(server)]
    left = server.api.get(f"/api/sessions/{second}/report")
    assert left.status_code == 404 if what == "course" else ok(left)["students"][0]["name"] == "Kept"


def test_a_phone_deletes_its_anonymous_data_but_not_its_credit_or_a_running_sessions(server):
    def hold(label, tokens=(None, None), **body):
        held = server.lecture(code="own-data", replace=True, **body)
        held.do("open", item=2)
        own, other = (Student(held, token) for token in tokens)
        for student in (own, other):
            ok(server.http.post("/api/join", json={"code": held.code}, headers=bearer(student.token)))
        for who, student in (("own", own), ("other", other)):
            student.answer(2, f"{who} {label} answer")
            rule(held, question := student.ask(f"{who} {label} question"), "show")
            ok(own.call("PUT", f"questions/{question}/upvote"))
            ok(student.call("POST", "pace", pace="lost"))
        held.do("moderate", text=f"own {label} answer", shown=True)
        return held, (own.token, other.token)

    def left(held):
        report = held.report()
        votes = [question["votes"] for question in report["unanswered"]]
        return report["participants"], report["items"][2]["answers"], votes, report["pace"][0]["lost"]

    anonymous, tokens = hold("anonymous")
    named, _ = hold("named", tokens, named=True)
    running, _ = hold("running", tokens)
    assert server.http.delete(f"/api/lectures/{running.id}/mine").status_code == 401

    own = Student(running, tokens[0])
    assert [ok(own.call("DELETE", "mine"))["deleted"] for _ in range(2)] == [True, False]

    assert left(anonymous) == (1, 1, [0], 1)
    assert left(named) == (2, 2, [0], 1)
    assert left(running) == (2, 2, [1, 1], 2)
    assert not [words for words in (b"own anonymous", b"own named question") if words in on_disk(server)]


def test_a_running_session_is_not_deleted_and_a_deleted_course_frees_its_id(server):
    running = server.lecture(code="running")
    phone = running.phone()
    (course,) = [one["id"] for one in ok(server.api.get("/api/courses")) if one["code"] == "running"]
    for path in (running.path, f"/api/courses/{course}"):
        assert "End it first" in server.api.delete(path).json()["detail"]

    running.do("end")
    ok(server.api.delete(f"/api/courses/{course}"))

    assert server.api.get(f"{running.path}/report").status_code == 404
    assert server.lecture(code="running").id != running.id
    phone.close()

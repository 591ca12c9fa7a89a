import csv
import io
import re

import openpyxl
import pytest

from tests.running import eventually, ok


def vote(lecture, phones, item, values):
    lecture.do("open", item=item)
    for phone, value in zip(phones, values, strict=False):
        phone.state("open", where=lambda state: state["item"]["index"] == item)
        assert phone.answer(value)["type"] == "saved"


@pytest.fixture
def held(server):
    lecture = server.lecture()
    phones = [lecture.phone() for _ in range(4)]
    vote(lecture, phones, 0, [[1], [0], [0], [3]])
    vote(lecture, phones, 2, ["=SUM(A1:A9)", "Zürich</script><b>"])
    yield lecture
    for phone in phones:
        phone.close()


def test_the_report_is_there_during_the_session_with_an_entry_per_item(held):
    report = held.report()

    assert (report["participants"], report["alpha"]) == (4, None)
    fields = ("answers", "counts", "correct_share", "item_rest_r", "flags")
    assert [[item[field] for field in fields] for item in report["items"]] == [
        [4, [2, 1, 0, 1], 0.25, None, []],
        [0, [0, 0, 0], None, None, []],
        [2, [], None, None, []],
    ]


def test_a_correction_after_the_end_regrades_the_report_and_the_csv(server, held):
    def scores():
        rows = csv.DictReader(
            io.StringIO(server.api.get(f"{held.path}/answers.csv").content.decode("utf-8-sig"))
        )
        return sorted((row["value"], row["score"]) for row in rows if row["item"] == "1")

    held.do("end")
    assert scores() == [("A", "0"), ("A", "0"), ("B", "1"), ("D", "0")]
    held.do("key", item=0, value=[0])
    assert held.report()["items"][0]["correct_share"] == 0.5
    assert scores() == [("A", "1"), ("A", "1"), ("B", "0"), ("D", "0")]
    held.do("drop", item=0)
    assert {score for _, score in scores()} == {""}


def test_students_texts_stay_text_in_every_download(server, held):
    def get(name):
        response = server.api.get(f"{held.path}/{name}")
        assert response.headers["content-disposition"].startswith("attachment")
        return response

    assert "'=SUM(A1:A9)" in get("answers.csv").text
    cells = openpyxl.load_workbook(io.BytesIO(get("report.xlsx").content))["Answers"]["D"]
    assert ("=SUM(A1:A9)", "s") in [(cell.value, cell.data_type) for cell in cells]
    assert "Zürich</script><b>" in [answer["value"] for answer in get("session.json").json()["answers"]]
    for page in (get("report.html").text, server.api.get(f"/sessions/{held.id}/report").text):
        assert "Zürich" in page
        assert "</script><b>" not in page


def test_the_printable_file_lists_no_student_and_points_to_no_server(server, held):
    page = server.api.get(f"{held.path}/report.html").text

    assert not [row for row in held.report()["students"] if row["participant"] in page]
    assert not re.findall(r'(?:src|href)="(?!data:|#)', page)


def test_no_report_is_given_to_a_guest(server, held):
    guest = {"Authorization": f"Bearer {held.join()}"}
    for name in ("report", "answers.csv", "report.xlsx", "session.json", "report.html", "figures/1.svg"):
        assert server.http.get(f"{held.path}/{name}", headers=guest).status_code == 401


def test_a_session_without_students_or_items_has_a_report(server):
    lecture = server.lecture(quiz=None)
    assert "Nobody has joined" in server.api.get(f"/sessions/{lecture.id}/report").text
    assert server.api.get(f"{lecture.path}/answers.csv").text.startswith(
        "participant,item,round,value,score,"
    )
    for name in ("report.xlsx", "session.json", "report.html"):
        assert server.api.get(f"{lecture.path}/{name}").status_code == 200
    assert ok(server.api.get(f"{lecture.path}/report"))["items"] == []


def test_a_student_deleted_in_mid_lecture_leaves_the_report_and_the_lecture_goes_on(server):
    lecture = server.lecture()
    gone, stays = phones = [lecture.phone() for _ in range(2)]
    vote(lecture, phones, 0, [[0]])
    (course,) = [one["id"] for one in ok(server.api.get("/api/courses")) if one["code"] == lecture.code]
    who = [row["participant"] for row in lecture.report()["students"] if row["answered"]]

    ok(server.api.post(f"/api/courses/{course}/erase", json={"participants": who}))
    stays.state("open")
    assert stays.answer([1])["type"] == "saved"
    lecture.do("results")

    assert stays.state("results")["results"]["n"] == 1
    assert lecture.report()["items"][0]["counts"] == [0, 1, 0, 0]
    gone.close()
    stays.close()


def test_a_rehearsal_can_be_deleted_while_it_runs(server):
    lecture = server.lecture(practice=True)
    ok(server.api.post(f"{lecture.path}/rehearsal", json={"students": 20, "seconds": 1}))
    lecture.do("open", item=0)
    eventually(lambda: lecture.report()["items"][0]["answers"])

    ok(server.api.delete(lecture.path))

    assert server.api.get(f"{lecture.path}/report").status_code == 404
    assert server.sql("SELECT count(*) FROM participants WHERE session_id = ?", lecture.id) == [(0,)]

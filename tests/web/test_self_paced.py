import time
from concurrent.futures import ThreadPoolExecutor

from tests.running import eventually, ok
from tests.web.students import FIGURES, Student

SECRETS = {"key", "explanation", "figure", "figure_error", "marks", "results"}


def assert_keeps_its_secrets(student, index):
    view = student.get(f"items/{index}")
    assert (view["phase"], SECRETS & view.keys(), "score" in view["me"]) == ("open", set(), False)
    assert student.get("items")["items"][index]["score"] is None
    for path in (f"items/{index}/figure", f"items/{index}/figure.svg", f"revision/{index}"):
        assert student.call("GET", path).status_code == 404
        assert (
            student.lecture.server.http.get(f"/api/lectures/{student.lecture.id}/{path}").status_code == 404
        )
    assert student.call("POST", f"revision/{index}", value=None).status_code == 404
    assert student.call("GET", "recap").status_code == 409


def test_the_reveal_comes_after_the_answer_and_makes_it_final(server):
    lecture = server.lecture(FIGURES, paced={"reveal": "answer"})
    student, other = Student(lecture), Student(lecture)
    assert student.call("POST", "items/0/reveal").status_code == 409
    assert [student.answer(0, value)["type"] for value in ([1], [0])] == ["saved", "saved"]
    student.answer(1, [2, 3])
    assert_keeps_its_secrets(student, 0)

    view = ok(student.call("POST", "items/0/reveal"))
    assert (view["key"]["correct"], view["me"]["answer"], view["me"]["score"]) == ([1], [0], 0)
    assert student.call("GET", "items/0/figure.svg").status_code == 200
    assert student.answer(0, [1])["reason"] == "final"
    assert ok(student.call("POST", "items/0/reveal")) == student.get("items/0") == view
    assert_keeps_its_secrets(student, 1)
    assert_keeps_its_secrets(other, 0)


def test_with_reveals_at_the_end_nothing_is_revealed_before_it(server):
    lecture = server.lecture(FIGURES, paced={"reveal": "end"}, options={"leaderboard": True})
    student = Student(lecture)
    for index, value in enumerate(([1], [2, 3])):
        student.answer(index, value)
        assert student.call("POST", f"items/{index}/reveal").status_code == 409
        assert_keeps_its_secrets(student, index)
    phone = lecture.phone(student.token)
    assert (phone.state("open")["leaderboard"], "points" in phone.until("me")) == ([], False)
    phone.close()
    lecture.do("end")
    assert student.get("items/0")["me"]["score"] == 1


def test_the_deadline_ends_the_answering_and_reveals(server):
    lecture = server.lecture(paced={"reveal": "end", "deadline": time.time() + 3600})
    student = Student(lecture)
    student.answer(0, [0])
    lecture.do("timer", seconds=None)
    lecture.do("timer", seconds=0.1)
    eventually(lambda: student.get("items/0")["phase"] == "revealed")
    assert student.answer(0, [1])["reason"] == "closed"


def test_an_answer_that_races_the_reveal_is_the_one_revealed_or_is_refused(server):
    lecture = server.lecture(paced={"reveal": "answer"})
    with ThreadPoolExecutor(2) as pool:
        for _ in range(10):
            student = Student(lecture)
            student.answer(0, [0])
            reply = pool.submit(student.answer, 0, [1])
            student.get("items/0")
            revealed = ok(student.call("POST", "items/0/reveal"))["me"]["answer"]
            assert revealed == ([1] if reply.result()["type"] == "saved" else [0])
            assert student.get("items/0")["me"]["answer"] == revealed


def test_a_student_cannot_reveal_an_item_of_a_live_session(server):
    lecture = server.lecture()
    lecture.do("open", item=0)
    student = Student(lecture)
    student.answer(0, [0])
    assert student.call("POST", "items/0/reveal").status_code == 409
    assert student.answer(0, [1])["type"] == "saved"


def test_simulated_students_work_through_the_whole_quiz(server):
    lecture = server.lecture(paced={"reveal": "answer"}, practice=True)
    ok(server.api.post(f"{lecture.path}/rehearsal", json={"students": 5, "seconds": 0.5}))
    finals = "SELECT count(*) FROM answers JOIN rounds ON round_id = id WHERE session_id = ? AND final"
    assert eventually(lambda: server.sql(finals, lecture.id) == [(15,)])


def test_a_final_answer_a_name_and_a_recap_link_survive_a_restart(own_server):
    server = own_server()
    lecture = server.lecture(paced={"reveal": "answer"}, named=True)
    student = Student(lecture)
    ok(student.call("PUT", "name", name="Ada"))
    student.answer(0, [0])
    ok(student.call("POST", "items/0/reveal"))
    over = Student(server.lecture())
    over.lecture.do("end")
    link = over.get("recap")

    server.restart()
    assert (student.answer(0, [1])["reason"], student.get("items/0")["phase"]) == ("final", "revealed")
    assert [one["name"] for one in ok(server.api.get(f"{lecture.path}/participants"))] == ["Ada"]
    assert over.get("recap") == link

from tests.running import ok
from tests.web.students import Student, set_course


def seat(lecture, token):
    phone = lecture.phone(token)
    found = phone.until("seat")
    phone.close()
    return found["ask"], found["name"]


def test_a_name_is_asked_once_in_a_course_and_can_be_corrected(server):
    first = server.lecture(named=True)
    set_course(first, ask="number")
    student = Student(first)
    phone = first.phone(student.token)
    assert phone.until("seat")["name"] is None
    ok(student.call("PUT", "name", name="  s1243\n"))
    assert phone.until("seat")["name"] == "s1243"
    phone.close()
    ok(student.call("PUT", "name", name="s1234"))
    assert seat(server.lecture(code=first.code, replace=True), student.token) == ("number", "s1234")


def test_a_new_name_leaves_ended_sessions_under_the_old_one(server):
    weeks = [server.lecture(named=True)]
    token = weeks[0].join()
    for name in ("Ada", "Bo", "Cy"):
        seat(weeks[-1], token)
        for typed in ("A slip", name):
            ok(Student(weeks[-1], token).call("PUT", "name", name=typed))
        weeks.append(server.lecture(code=weeks[0].code, named=True, replace=True))
    assert [week.report()["students"][0]["name"] for week in weeks[:3]] == ["Ada", "Bo", "Cy"]

    phone = weeks[0].report()["students"][0]["participant"]
    ok(server.api.post(f"/api/courses/{set_course(weeks[0])}/erase", json={"participants": [phone]}))
    assert server.sql("SELECT name FROM former_names WHERE participant = ?", phone) == []


def test_claiming_a_name_shows_nothing_of_its_earlier_answers(server):
    lecture = server.lecture(named=True)
    lecture.do("open", item=0)
    ada, other = Student(lecture), Student(lecture)
    ada.answer(0, [1])
    lecture.do("reveal")
    assert ok(ada.call("PUT", "name", name="Ada")) == ok(other.call("PUT", "name", name="Ada"))
    assert [one.get("items/0")["me"]["answer"] for one in (ada, other)] == [[1], None]
    assert [one["name"] for one in ok(server.api.get(f"{lecture.path}/participants"))] == ["Ada", "Ada"]


def test_a_named_sessions_downloads_do_not_time_its_questions(server):
    lecture = server.lecture(named=True)
    Student(lecture).ask("Why?")
    assert ok(server.api.get(f"{lecture.path}/session.json"))["questions"][0]["at"] is None
    assert server.api.get(f"{lecture.path}/questions.csv").text.splitlines()[1] == "Why?,0,pending,,"


def test_deleting_a_student_reaches_the_name_on_a_phone_that_was_removed(server):
    lecture = server.lecture(named=True)
    ok(Student(lecture).call("PUT", "name", name="Ada"))
    (phone,) = ok(server.api.get(f"{lecture.path}/participants"))
    ok(server.api.delete(f"{lecture.path}/participants/{phone['id']}"))
    ok(server.api.post(f"/api/courses/{set_course(lecture)}/erase", json={"student": "Ada"}))
    assert server.sql("SELECT name FROM names WHERE participant = ?", phone["id"]) == []


def test_a_name_is_bounded_and_an_anonymous_session_takes_none(server):
    student = Student(server.lecture(named=True))
    assert [student.call("PUT", "name", name=bad).status_code for bad in (" ", "x" * 101)] == [422, 422]
    assert Student(server.lecture()).call("PUT", "name", name="Ada").status_code == 409

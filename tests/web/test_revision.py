import httpx

from tests.running import QUIZ, bearer, ok
from tests.web.students import FIGURES, Student, set_course


def taught(server, text=QUIZ, **body):
    """A student got the first item wrong. The second was opened, and never revealed."""
    lecture = server.lecture(text, **body)
    lecture.do("open", item=0)
    student = Student(lecture)
    student.answer(0, [0])
    lecture.do("reveal")
    lecture.do("open", item=1)
    lecture.do("end")
    return lecture, student


def past(lecture, token=None):
    reply = lecture.server.http.get(
        f"/api/lectures/past?code={lecture.code}", headers=token and bearer(token)
    )
    return [(one["id"], one["attended"]) for one in ok(reply)["lectures"]]


def by_link(student):
    """Another device, on which the student has opened their link."""
    lecture = student.lecture
    address, _, fragment = student.get("recap")["url"].partition("#")
    assert (address.endswith(f"/j/{lecture.code}/recap"), student.token in fragment) == (True, False)
    device = httpx.Client(base_url=f"{lecture.server.url}/api/lectures/{lecture.id}/")
    device.key = fragment.partition("/")[2]
    ok(device.post("recap", json={"key": device.key}))
    return device


def test_the_recap_link_reads_one_students_revealed_items_and_nothing_else(server):
    lecture, student = taught(server)
    device = by_link(student)
    assert [(one["index"], one["score"]) for one in ok(device.get("items?link=true"))["items"]] == [(0, 0)]
    assert ok(device.get("items/0?link=true")) == student.get("items/0")
    assert device.get("items/1?link=true").status_code == 404
    assert device.post("questions", json={"text": "Hello"}).status_code == 401
    assert Student(lecture, device.key).call("GET", "items").status_code == 401
    assert device.post("recap", json={"key": device.key[:-1]}).status_code == 403

    following = server.lecture(code=lecture.code)
    assert (
        server.http.post(f"/api/lectures/{following.id}/recap", json={"key": device.key}).status_code == 403
    )


def test_the_recap_link_does_not_follow_a_lecture_that_is_taken_up_again(server):
    lecture, student = taught(server)
    device = by_link(student)
    lecture.do("back")
    assert device.get("items/1?link=true").status_code == 409


def test_an_absentee_tries_again_with_the_key_hidden_and_nothing_is_stored(server):
    lecture, student = taught(server)
    absentee = Student(lecture)
    assert (past(lecture), past(lecture, student.token)) == ([(lecture.id, False)], [(lecture.id, True)])
    assert [one["index"] for one in absentee.get("revision")["items"]] == [0]
    question = absentee.get("revision/0")
    assert (question["phase"], {"key", "explanation"} & question.keys()) == ("open", set())

    attempts = [ok(absentee.call("POST", "revision/0", value=value)) for value in ([1], [2], None)]
    assert [one["me"].get("score") for one in attempts] == [1, 0, None]
    assert all("compromise" in one["explanation"] and "results" not in one for one in attempts)
    assert absentee.call("POST", "revision/0", value=[9]).status_code == 422
    assert absentee.call("POST", "revision/1", value=[0]).status_code == 404
    assert absentee.call("GET", "items").status_code == 403
    assert (lecture.report()["participants"], lecture.report()["items"][0]["answers"]) == (1, 1)


def test_a_dropped_item_and_a_practice_session_are_not_offered(server):
    lecture, student = taught(server)
    lecture.do("drop", item=0)
    assert student.get("revision")["items"] == student.get("items")["items"] == []
    assert student.call("GET", "revision/0").status_code == 404
    assert taught(server, practice=True)[1].call("GET", "revision").status_code == 404


def test_with_revision_off_only_those_who_attended_can_read_a_lecture(server):
    lecture, student = taught(server, FIGURES)
    stranger = Student(lecture)
    assert stranger.call("GET", "items/0/figure.svg").status_code == 200
    course = set_course(lecture, revision=False)

    assert (past(lecture, stranger.token), past(lecture, student.token)) == ([], [(lecture.id, True)])
    for path in ("items", "items/0", "items/0/figure", "items/0/figure.svg", "items/0/data.svg", "recap"):
        assert (stranger.call("GET", path).status_code, student.call("GET", path).status_code) == (403, 200)
    for path in ("revision", "revision/0"):
        assert stranger.call("GET", path).status_code == 404
    assert by_link(student).get("items/0/figure.svg").status_code == 200
    assert server.http.get(f"/j/{lecture.code}/revision.html").status_code == 404
    assert "It follows the noise" in server.api.get(f"/api/courses/{course}/revision.html").text


def test_what_is_being_asked_again_is_withheld_until_it_is_revealed_again(server):
    lecture, student = taught(server, FIGURES)
    paths = ("revision/0", "items/0", "items/0/figure", "items/0/figure.svg")

    def readable():
        found = {student.call("GET", path).status_code == 200 for path in paths}
        found.add(student.call("POST", "revision/0", value=None).status_code == 200)
        found.add("It follows the noise" in server.http.get(f"/j/{lecture.code}/revision.html").text)
        listed = student.get("revision")
        return found | {bool(listed["items"]), not listed["withheld"]}

    unrelated = server.lecture(code=lecture.code)
    assert readable() == {True}
    unrelated.do("end")
    again = server.lecture(FIGURES.replace("Which curve overfits?", "Spot the overfit"), code=lecture.code)
    assert readable() == {False}
    again.do("open", item=0)
    again.do("reveal")
    assert readable() == {True}
    homework = server.lecture(FIGURES, paced={"reveal": "end"}, course=lecture.code)
    assert readable() == {False}
    homework.do("end")
    assert readable() == {True}


def test_the_offline_file_holds_nothing_of_any_student_and_nothing_unrevealed(server):
    lecture = server.lecture(QUIZ + FIGURES.removeprefix("# Fits"), named=True, options={"unmoderated": True})
    student = Student(lecture)
    ok(student.call("PUT", "name", name="Ada Quill"))
    student.ask("A question of mine")
    for index, value in ((0, [0]), (2, "Timbuktu"), (4, [2, 3])):
        lecture.do("open", item=index)
        student.answer(index, value)
        lecture.do("reveal")
    lecture.do("end")
    text = server.http.get(f"/j/{lecture.code}/revision.html").text
    assert "A planned compromise" in text
    for private in (
        "Ada Quill",
        "A question of mine",
        "Timbuktu",
        "Many pick",
        "Ottawa",
        '"figure"',
        lecture.id,
    ):
        assert private not in text

from concurrent.futures import ThreadPoolExecutor

import pytest

from server.session import voice
from server.session.state import Signal
from tests.running import bearer, eventually, ok
from tests.web.students import Student, rule


def listed(student):
    return [(one["text"], one["votes"], one["answered"]) for one in student.get("questions")["questions"]]


def projected(lecture):
    return [one["text"] for one in ok(lecture.server.api.get(f"{lecture.path}/questions/shown"))["questions"]]


def console(lecture):
    return ok(lecture.server.api.get(f"{lecture.path}/questions"))


def test_a_question_reaches_the_hall_only_once_it_is_let_through(server):
    lecture = server.lecture()
    author, other = Student(lecture), Student(lecture)
    id = author.ask("Why <b>?")
    assert [one["text"] for one in author.get("questions/mine")["questions"]] == ["Why <b>?"]
    assert (listed(other), projected(lecture), other.get("questions/mine")["questions"]) == ([], [], [])
    assert other.call("PUT", f"questions/{id}/upvote").status_code == 404

    for private in ("answer", "reopen"):
        rule(lecture, id, private)
        assert listed(other) == []
    rule(lecture, id, "show")
    assert (listed(other), projected(lecture)) == ([("Why <b>?", 0, False)], ["Why <b>?"])
    rule(lecture, id, "answer")
    assert listed(other) == [("Why <b>?", 0, True)]
    for hiding in ("hide", "answer", "reopen"):
        rule(lecture, id, hiding)
        assert (listed(other), projected(lecture)) == ([], [])


@pytest.mark.parametrize("named", [False, True])
def test_only_an_anonymous_sessions_console_is_told_when_a_question_was_asked(server, named):
    lecture = server.lecture(named=named, options={"unmoderated": True})
    student = Student(lecture)
    student.ask("First")
    student.ask("Second")
    assert [one["at"] is None for one in console(lecture)["questions"]] == [named, named]
    hall = ok(server.api.get(f"{lecture.path}/questions/shown"))["questions"]
    assert [(one["text"], one["number"], "at" in one) for one in hall] == [
        ("First", 1, False),
        ("Second", 2, False),
    ]


def test_an_unmoderated_session_shows_all_but_what_was_hidden(server):
    lecture = server.lecture()
    student = Student(lecture)
    student.ask("Kept")
    rule(lecture, student.ask("Rude"), "hide")
    lecture.do("options", options={"unmoderated": True})
    assert projected(lecture) == ["Kept"]
    lecture.do("options", options={"unmoderated": False})
    assert projected(lecture) == []


def test_each_phone_upvotes_once_and_can_take_it_back(server):
    lecture = server.lecture(options={"unmoderated": True})
    students = [Student(lecture) for _ in range(12)]
    students[0].ask("First")
    id = students[0].ask("Popular")
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda student: ok(student.call("PUT", f"questions/{id}/upvote")), students * 2))
    assert ok(students[0].call("DELETE", f"questions/{id}/upvote")) == {"votes": 11}
    assert listed(students[0]) == [("Popular", 11, False), ("First", 0, False)]
    assert [student.get("questions/mine")["upvoted"] for student in students[:2]] == [[], [id]]

    elsewhere = Student(server.lecture(options={"unmoderated": True}))
    assert elsewhere.call("PUT", f"questions/{id}/upvote").status_code == 404


def test_an_unchanged_list_is_not_sent_again(server):
    student = Student(server.lecture())
    first = student.call("GET", "questions")
    headers = bearer(student.token) | {"If-None-Match": first.headers["etag"]}
    assert server.http.get(first.url, headers=headers).status_code == 304


def test_a_silenced_author_can_ask_again_once_restored(server):
    lecture = server.lecture(options={"unmoderated": True})
    author, other = Student(lecture), Student(lecture)
    id = author.ask("Spam")
    author.ask("More spam")
    other.ask("Fair")
    rule(lecture, id, "silence")
    assert projected(lecture) == ["Fair"]
    assert author.call("POST", "questions", text="Again").status_code == 409
    rule(lecture, id, "reopen")
    author.ask("Sorry")


def test_questions_are_bounded_in_length_and_rate_and_a_repeat_counts_once(server):
    student = Student(server.lecture())
    for bad in ("", " \n\u200b", "x" * 501):
        assert student.call("POST", "questions", text=bad).status_code == 422
    assert student.ask("Two\n lines\x00\u202e") == student.ask("Two lines")
    student.ask("é" * 500)
    student.ask("Third")
    refused = student.call("POST", "questions", text="Fourth")
    assert (refused.status_code, "3 questions a minute" in refused.text) == (429, True)
    assert 429 in {student.call("POST", "pace", pace="fast").status_code for _ in range(60)}


def test_an_author_has_a_limited_number_of_questions():
    earlier = [voice.Asked(id, "?", 0, 0, "pending", False, False) for id in range(voice.MAX_PER_AUTHOR)]
    voice.require_may_ask(earlier[1:], 0, 0, now=1000)
    with pytest.raises(voice.Forbidden):
        voice.require_may_ask(earlier, 0, 0, now=1000)


def test_the_newest_questions_are_listed_however_many_have_more_votes():
    questions = [voice.Asked(id, "?", id, 1000 - id, "shown", True, False) for id in range(1000)]
    ids = [one["id"] for one in voice.hall_view(questions, False)["questions"]]
    assert ids == [*range(voice.TOP), *range(1000 - voice.NEWEST, 1000)]


def test_guests_who_are_removed_or_locked_out_take_no_part(server):
    lecture = server.lecture()
    removed = Student(lecture)
    (person,) = ok(server.api.get(f"{lecture.path}/participants"))
    ok(server.api.delete(f"{lecture.path}/participants/{person['id']}"))
    lecture.do("options", options={"locked": True})
    for guest in (removed, Student(lecture, server.lecture().join())):
        assert guest.call("GET", "questions").status_code == 403
        assert guest.call("POST", "questions", text="Hello").status_code == 403
        assert guest.call("POST", "pace", pace="lost").status_code == 403
        assert server.http.get(f"{lecture.path}/questions", headers=bearer(guest.token)).status_code == 401


def test_nothing_is_taken_when_questions_are_off_or_the_session_is_over(server):
    off, over = Student(server.lecture(options={"questions": False})), Student(server.lecture())
    over.lecture.do("end")
    assert [one.call("POST", "questions", text="Hello").status_code for one in (off, over)] == [409, 409]


def test_a_signal_counts_once_per_phone_and_can_be_changed(server):
    lecture = server.lecture()
    one, two, three = (Student(lecture) for _ in range(3))
    for student, pace in (
        (one, "fast"),
        (one, "fast"),
        (two, "fast"),
        (two, "lost"),
        (three, "lost"),
        (three, None),
    ):
        ok(student.call("POST", "pace", pace=pace))
    assert {pace: level["n"] for pace, level in console(lecture)["pace"].items()} == {"fast": 1, "lost": 1}
    assert two.get("questions/mine")["pace"] == "lost"


def test_a_signal_fades():
    levels = [voice.pace_view([Signal("lost", 0)], now)["lost"] for now in (0, 60, 120)]
    assert levels == [{"n": 1, "weight": 1}, {"n": 1, "weight": 0.5}, {"n": 0, "weight": 0}]


def test_authors_cannot_be_linked_to_participants_even_in_a_named_session(server):
    lecture = server.lecture(named=True, options={"unmoderated": True})
    student = Student(lecture)
    ok(student.call("PUT", "name", name="Ada"))
    ok(student.call("PUT", f"questions/{student.ask('Who am I?')}/upvote"))
    ok(student.call("POST", "pace", pace="lost"))
    ((author,),) = server.sql("SELECT author FROM questions WHERE session_id = ?", lecture.id)
    assert server.sql("SELECT id FROM participants WHERE id = ?", author) == []
    for text in (str(console(lecture)), server.api.get(f"{lecture.path}/session.json").text):
        assert "Who am I?" in text
        assert author not in text


def test_simulated_students_ask_signal_and_upvote(server):
    lecture = server.lecture(practice=True)
    ok(server.api.post(f"{lecture.path}/rehearsal", json={"students": 40, "seconds": 0}))
    eventually(lambda: sum(level["n"] for level in console(lecture)["pace"].values()))
    rule(lecture, eventually(lambda: console(lecture)["questions"])[0]["id"], "show")
    assert eventually(lambda: console(lecture)["questions"][0]["votes"]) > 0


def test_only_its_author_withdraws_a_question_and_it_still_counts_towards_the_limit(server):
    lecture = server.lecture(options={"unmoderated": True})
    author, other = Student(lecture), Student(lecture)
    regretted, *_ = (author.ask(text) for text in ("Oops", "Two", "Three"))
    ok(other.call("PUT", f"questions/{regretted}/upvote"))
    assert other.call("DELETE", f"questions/{regretted}").status_code == 404
    ok(author.call("DELETE", f"questions/{regretted}"))

    lists = other.get("questions"), author.get("questions/mine"), rule(lecture, regretted, "show")
    for questions in (*(one["questions"] for one in lists), lecture.report()["unanswered"]):
        assert [question["text"] for question in questions] == ["Two", "Three"]
    assert server.sql("SELECT text FROM questions WHERE id = ?", regretted) == [("",)]
    assert author.call("POST", "questions", text="Oops").status_code == 429

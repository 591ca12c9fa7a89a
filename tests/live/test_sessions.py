"""Starting, showing and ending sessions, against the real server."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from tests.running import QUIZ, Lecture, bearer, ok


def test_a_code_has_one_live_session_and_waiting_phones_move_into_the_next(server):
    first = server.lecture(code=" Weekly-1 ")
    phone = first.phone()
    phone.state("lobby", session=first.id)
    quiz = server.upload("# Next week\n\n## Why?\n")
    refused = server.api.post("/api/sessions", json={"quiz": quiz, "code": "weekly-1"})
    assert (refused.status_code, refused.json()["live"]) == (409, first.id)
    second = server.lecture(quiz=quiz, code="weekly-1", replace=True)
    phone.state("lobby", session=second.id)
    second.do("open", item=0)
    phone.state("open")
    assert phone.answer("Because")["type"] == "saved"
    assert first.attempt("open", item=0).status_code == 409
    assert first.attempt("back").status_code == 409
    people = [ok(server.api.get(f"{lecture.path}/participants"))[0]["id"] for lecture in (first, second)]
    assert people[0] == people[1]


def test_courses_run_side_by_side_with_unrelated_participants(server):
    lectures = [server.lecture(), server.lecture()]
    token = lectures[0].join()
    phones = [lecture.phone(token) for lecture in lectures]
    lectures[0].do("open", item=0)
    lectures[1].do("open", item=1)
    assert [phone.state("open")["item"]["index"] for phone in phones] == [0, 1]
    assert phones[1].answer([1], round=phones[0].round)["type"] == "refused"
    assert len({ok(server.api.get(f"{lecture.path}/participants"))[0]["id"] for lecture in lectures}) == 2


@pytest.mark.parametrize("code", ["two words", "x", "a/b", "é" * 5, "a" * 41])
def test_a_bad_session_id_is_explained(server, code):
    refused = server.api.post("/api/sessions", json={"code": code})
    assert (refused.status_code, "2 to 40 letters" in refused.json()["detail"]) == (422, True)
    assert server.http.post("/api/join", json={"code": code}).status_code == 404


def test_a_session_id_of_digits_may_be_sent_as_a_number(server):
    server.lecture(code=4711)
    assert ok(server.http.post("/api/join", json={"code": 4711}))["code"] == "4711"


def test_a_socket_without_a_genuine_token_is_closed(server):
    lecture = server.lecture()
    with pytest.raises(ConnectionClosed) as closed:
        lecture.phone(lecture.join()[:-1] + "x").until("state")
    assert closed.value.rcvd.code == 4401


def test_a_delayed_press_changes_nothing(server):
    lecture = server.lecture()
    version = lecture.do("open", item=0)["version"]
    lecture.do("advance", version=version)
    assert lecture.attempt("advance", version=version).status_code == 409
    lecture.phone().state("closed")


def test_neither_phone_nor_projector_gets_a_key_or_a_running_total_before_its_time(server):
    lecture = server.lecture()
    phone, projector, console = lecture.phone(), lecture.screen("projector"), lecture.screen("console")
    lecture.do("open", item=0)
    phone.state("open")
    phone.answer([1])
    console.until("console", marks={"right": 1, "n": 1})
    lecture.do("close")
    for socket in (phone, projector):
        socket.state("closed")
        assert not any("results" in message for message in socket.seen)
    lecture.do("results")
    for socket in (phone, projector):
        socket.until("state", where=lambda state: "results" in state)
        traffic = json.dumps(socket.seen)
        assert not [
            word
            for word in ('"key"', "correct", "compromise", "largest", "Ottawa", "marks")
            if word in traffic
        ]
    later = server.http.get(f"/api/lectures/{lecture.id}/items/1", headers=bearer(phone.token))
    assert later.status_code == 404
    lecture.do("reveal")
    revealed = projector.state("revealed")
    assert "compromise" in revealed["explanation"]
    assert "largest" not in json.dumps(revealed)


def test_a_students_text_is_projected_only_once_the_lecturer_shows_it(server):
    lecture = server.lecture()
    lecture.do("open", item=2)
    for text in ("Lisbon", "something rude"):
        phone = lecture.phone()
        phone.state("open")
        phone.answer(text)
    lecture.do("results")
    projector = lecture.screen("projector")
    assert "isbon" not in json.dumps(projector.until("state", where=lambda state: "results" in state))
    lecture.do("moderate", text="something rude", shown=False)
    lecture.do("moderate", shown=True)
    projector.until("state", where=lambda state: "Lisbon" in json.dumps(state))
    assert "rude" not in json.dumps(projector.seen)


def test_a_revote_hides_the_first_votes_and_then_shows_who_moved(server):
    lecture = server.lecture()
    console, phones = lecture.screen("console"), [lecture.phone() for _ in range(2)]
    lecture.do("open", item=0)
    for phone, value in zip(phones, ([0], [1]), strict=True):
        phone.state("open")
        phone.answer(value)
    lecture.do("close")
    assert console.until("console", where=lambda view: view.get("advice"))["advice"]["do"] == "discuss"
    lecture.do("revote")
    for phone in phones:
        assert "results" not in phone.state("open", number=2)
        phone.answer([1])
    lecture.do("reveal")
    state = phones[0].until("state", where=lambda state: state.get("marks"))
    assert state["results"]["before"]["summary"]["counts"] == [1, 1, 0, 0]
    assert {"from": "A", "to": "B", "n": 1} in state["results"]["moves"]
    assert (state["marks"]["gained"], state["marks"]["lost"]) == (1, 0)


def test_the_leaderboard_moves_only_at_a_reveal(server):
    lecture = server.lecture(options={"leaderboard": True})
    lecture.do("open", item=0)
    phone = lecture.phone()
    phone.state("open")
    phone.answer([1])
    lecture.do("results")
    assert phone.state("results")["leaderboard"] == []
    lecture.do("reveal")
    me = phone.until("me", points=1000, rank=1)
    top = phone.until("state", where=lambda state: state["leaderboard"])["leaderboard"]
    assert top == [{"nickname": me["nickname"], "rank": 1, "points": 1000}]


def test_a_view_too_large_for_the_socket_is_fetched_by_its_address(server):
    lecture = server.lecture("# Long\n\n## Sums\n\n" + "$\\frac{a}{b} + \\sqrt{c}$ " * 400)
    lecture.do("open", item=0)
    phone = lecture.phone()
    state = phone.state("open")
    assert len(json.dumps(state)) < 2000
    assert (
        ok(server.http.get(state["more"], headers=bearer(phone.token)))["item"]["prompt"].count("<math")
        == 400
    )


def test_a_restart_after_sigkill_resumes_mid_question(own_server, database_env, sort):
    server = own_server(env=database_env(sort))
    lecture = server.lecture()
    lecture.do("open", item=0)
    phone = lecture.phone()
    before = phone.state("open")
    phone.answer([1])
    server.restart()
    again = lecture.phone(phone.token)
    assert again.state("open") == before
    assert again.until("me")["answer"] == [1]
    assert again.answer([2], n=2)["type"] == "saved"


def test_simulated_students_join_practice_and_never_a_course(server):
    course, practice = server.lecture(), server.lecture(practice=True)
    assert server.api.post(f"{course.path}/rehearsal", json={}).status_code == 409
    ok(server.api.post(f"{practice.path}/rehearsal", json={"students": 8, "seconds": 0}))
    projector = practice.screen("projector")
    practice.do("open", item=0)
    projector.until("counts", joined=8, answered=8)
    assert practice.code not in [one["code"] for one in ok(server.api.get("/api/courses"))]
    taken = server.api.post("/api/sessions", json={"code": course.code, "practice": True, "replace": True})
    assert taken.status_code == 409


def test_a_session_without_a_quiz_takes_questions_made_on_the_spot(server):
    lecture = Lecture(server, **ok(server.api.post("/api/sessions", json={})))
    phone = lecture.phone()
    lecture.do("ask", content={"title": "Agree?", "spec": {"kind": "choice", "options": ["Yes", "No"]}})
    phone.state("open")
    phone.answer([1])
    lecture.do("close")
    lecture.do("key", item=0, value=[1])
    lecture.do("reveal")
    assert phone.until("me", answer=[1])["score"] == 1


def test_taking_back_revotes_keeps_the_stored_order_of_rounds(server):
    lecture = server.lecture()
    for step in [0, "close", "revote", 1, "close", "revote", 2, 0, "back", 1, "back", 2, "close", "revote"]:
        lecture.do(step) if isinstance(step, str) else lecture.do("open", item=step)
    stored = server.sql("SELECT item, number FROM rounds WHERE session_id = ? ORDER BY position", lecture.id)
    assert stored == [(0, 1), (1, 1), (2, 1), (2, 2)]


def test_a_hand_over_that_races_changes_to_the_old_session_ends_on_the_new_one(server):
    old = server.lecture()
    quiz = server.upload(QUIZ)
    for _ in range(5):
        with ThreadPoolExecutor() as pool:
            for _ in range(10):
                pool.submit(old.do, "drop", item=0)
            old = server.lecture(quiz=quiz, code=old.code, replace=True)
        assert old.phone().until("state")["session"] == old.id


def test_half_a_character_is_refused(server):
    lecture = server.lecture()
    body = rb'{"type": "ask", "content": {"title": "\ud800", "spec": {"kind": "text"}}}'
    refused = server.api.post(
        f"{lecture.path}/commands", content=body, headers={"content-type": "application/json"}
    )
    assert refused.status_code == 422


def test_a_deleted_courses_id_is_unknown_again(server):
    lecture = server.lecture()
    lecture.do("end")
    (course,) = [one for one in ok(server.api.get("/api/courses")) if one["code"] == lecture.code]
    ok(server.api.delete(f"/api/courses/{course['id']}"))
    assert server.http.post("/api/join", json={"code": lecture.code}).status_code == 404

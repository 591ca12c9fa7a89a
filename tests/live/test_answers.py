"""An answer's way from a phone to the database, against the real server."""

import json

import pytest

from tests.running import QUIZ, bearer, ok


@pytest.fixture
def lecture(server):
    started = server.lecture()
    started.do("open", item=0)
    return started


def voter(lecture, token=None):
    phone = lecture.phone(token)
    phone.state("open")
    return phone


def stored(lecture):
    query = "SELECT value FROM answers JOIN rounds ON id = round_id WHERE session_id = ? ORDER BY at"
    return [json.loads(value) for (value,) in lecture.server.sql(query, lecture.id)]


def test_saved_means_stored_and_counted(lecture):
    assert voter(lecture).answer([1])["type"] == "saved"
    assert stored(lecture) == [[1]]
    lecture.screen("projector").until("counts", joined=1, answered=1)


@pytest.mark.parametrize("step", [None, "close", "results", "reveal"])
def test_a_reload_in_any_phase_shows_the_same_answer(lecture, step):
    phone = voter(lecture)
    phone.answer([2])
    phone.close()
    if step:
        lecture.do(step)
    me = lecture.phone(phone.token).until("me")
    assert (me["round"], me["n"], me["answer"]) == (phone.round, 1, [2])


def test_typing_the_id_again_is_the_same_participant(lecture):
    token = lecture.join()
    again = lecture.server.http.post(
        "/api/join", json={"code": f" {lecture.code.upper()} "}, headers=bearer(token)
    )
    assert ok(again)["token"] == token
    assert len(ok(lecture.server.api.get(f"{lecture.path}/participants"))) == 1


def test_an_answer_sent_ten_times_counts_once_even_after_the_close(lecture):
    phone = voter(lecture)
    assert {phone.answer([1], n=7)["type"] for _ in range(10)} == {"saved"}
    lecture.do("close")
    assert phone.answer([1], n=7)["type"] == "saved"
    assert stored(lecture) == [[1]]


def test_an_answer_can_be_changed_until_the_close_and_then_is_too_late(lecture):
    phone = voter(lecture)
    phone.answer([0])
    phone.answer([1])
    lecture.do("close")
    late = phone.answer([2])
    assert (late["reason"], late["detail"]) == ("closed", "Too late: voting had closed.")
    assert stored(lecture) == [[1]]


def test_two_tabs_count_once_and_neither_loses_an_answer_silently(lecture):
    first = voter(lecture)
    second = voter(lecture, first.token)
    second.until("me", answer=None)
    first.answer([1], n=5)
    second.until("me", n=5, answer=[1])
    assert second.answer([0], n=5)["reason"] == "stale"
    assert second.until("me")["answer"] == [1]
    lecture.screen("projector").until("counts", joined=1, answered=1)


def test_a_reopened_item_gives_each_phone_its_answer_back(lecture):
    phone = voter(lecture)
    phone.answer([2])
    lecture.do("open", item=1)
    lecture.do("open", item=0)
    phone.until("me", round=phone.round, answer=[2])
    assert phone.answer([1])["type"] == "saved"


def test_revealing_an_open_vote_closes_it_in_the_same_step(lecture):
    phone = voter(lecture)
    phone.answer([1])
    lecture.do("reveal")
    assert phone.answer([0])["reason"] == "closed"
    state = phone.until("state", phase="revealed", where=lambda state: "results" in state)
    assert state["results"]["summary"]["counts"] == [0, 1, 0, 0]
    assert phone.until("me", answer=[1])["score"] == 1


def test_several_right_options_are_a_real_multi_select(lecture):
    lecture.do("open", item=1)
    phones = [voter(lecture) for _ in range(2)]
    phones[0].answer([2, 0])
    phones[1].answer([0])
    lecture.do("reveal")
    assert phones[0].until("state", where=lambda state: state.get("marks"))["marks"] == {"right": 1, "n": 2}


@pytest.mark.parametrize("value", [[9], [-1], [0, 1], "B", None, [True], {"a": 1}, [1.5], [0], [1]])
def test_the_reply_to_any_answer_is_the_same_whatever_the_key(server, value):
    replies = []
    for quiz in (QUIZ, QUIZ.replace("[ ] Sydney", "[x] Sydney").replace("[x] Canberra", "[ ] Canberra")):
        lecture = server.lecture(quiz)
        lecture.do("open", item=0)
        replies.append(voter(lecture).answer(value) | {"round": None})
    assert replies[0] == replies[1]
    assert (replies[0]["type"] == "saved") == (repr(value) in ("[0]", "[1]"))


@pytest.mark.parametrize("junk", ["", "{", "[]", "7", b"\xff\xfe", "[" * 20_000 + "]" * 20_000], ids=range(6))
def test_a_malformed_message_gets_an_error_and_the_session_goes_on(lecture, junk):
    phone = voter(lecture)
    phone.send(junk)
    assert "JSON object" in phone.until("error")["detail"]
    assert phone.answer([1])["type"] == "saved"


@pytest.mark.parametrize(
    "fields", [{"n": "1"}, {"n": -1}, {"n": 2**63}, {"round": "x"}, {"round": 1}, {"confidence": 9}]
)
def test_a_malformed_answer_is_refused_with_a_reason(lecture, fields):
    reply = voter(lecture).answer([1], **fields)
    assert reply["type"] == "refused"
    assert reply["detail"]
    assert stored(lecture) == []


def test_everything_works_without_websockets(lecture):
    http, headers = lecture.server.http, bearer(lecture.join())

    def poll(seen=""):
        reply = ok(http.get(f"/api/poll/{lecture.code}", params={"seen": seen}, headers=headers))
        return reply["tag"], {message["type"]: message for message in reply["messages"]}

    tag, messages = poll()
    answer = {"type": "answer", "round": messages["state"]["round"], "n": 1, "value": [1]}
    assert (
        ok(http.post(f"/api/send/{lecture.code}", json=answer, headers=headers))["messages"][0]["type"]
        == "saved"
    )
    lecture.do("reveal")
    _, messages = poll(tag)
    assert (messages["state"]["phase"], messages["me"]["score"]) == ("revealed", 1)


def test_a_timer_closes_the_vote_by_itself_and_can_be_extended(lecture):
    phone = voter(lecture)
    lecture.do("timer", seconds=100)
    first = phone.until("state", where=lambda state: state["deadline"])["deadline"]
    lecture.do("timer", seconds=30)
    phone.until("state", deadline=first + 30)
    lecture.do("timer", seconds=None)
    lecture.do("timer", seconds=0.1)
    phone.state("closed")
    assert phone.answer([1])["reason"] == "closed"


def test_a_removed_participant_loses_their_answers_and_stays_out(lecture):
    api, phone = lecture.server.api, voter(lecture)
    phone.answer([1])
    (person,) = ok(api.get(f"{lecture.path}/participants"))
    ok(api.delete(f"{lecture.path}/participants/{person['id']}"))
    phone.until("seat", status="removed")
    assert phone.answer([1])["reason"] == "removed"
    assert stored(lecture) == []


def test_a_removed_participants_moderated_text_goes_with_them(lecture):
    api = lecture.server.api
    lecture.do("open", item=2)
    for text in ("Rude words", "Lisbon"):
        voter(lecture).answer(text)
        lecture.do("moderate", text=text, shown=text == "Lisbon")
    (rude,) = [one for one in ok(api.get(f"{lecture.path}/participants")) if one["answer"] != "Lisbon"]
    ok(api.delete(f"{lecture.path}/participants/{rude['id']}"))
    assert api.delete(f"{lecture.path}/participants/nobody").status_code == 404
    for page in ("console", "session.json"):
        shown = api.get(f"{lecture.path}/{page}").text
        assert "Lisbon" in shown and "Rude words" not in shown
    kept = str(lecture.server.sql("SELECT texts FROM rounds WHERE session_id = ?", lecture.id))
    assert "Lisbon" in kept and "Rude words" not in kept


def test_locking_keeps_newcomers_out_and_lets_those_inside_return(server, lecture):
    inside = lecture.join()
    outsider = server.lecture().join()
    lecture.do("options", options={"locked": True})
    assert server.http.post("/api/join", json={"code": lecture.code}).status_code == 403
    assert voter(lecture, inside).answer([1])["type"] == "saved"
    waiting = lecture.phone(outsider)
    waiting.until("seat", status="locked")
    assert not [message for message in waiting.seen if message["type"] == "state"]
    lecture.do("options", options={"locked": False})
    waiting.state("open")

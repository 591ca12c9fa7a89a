import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.lecturers import browser, invited, lecture_of, link_to, linked, secret_of
from tests.running import PASSWORD, bearer, ok

OTHER = "nine sleepy herons"


def sign_in(server, name, password=PASSWORD, **fields):
    return server.http.post("/api/signin", json={"name": name, "password": password, **fields})


def choose(server, url, password=PASSWORD):
    return server.http.post("/api/signin/password", json={"secret": secret_of(url), "password": password})


def signed_in(client):
    return client.get("/api/account").status_code == 200


def test_an_invitation_works_once_and_a_short_password_does_not_use_it_up(server):
    invitation = ok(server.api.post("/api/users", json={"name": "  Zoë  LOVELACE "}))
    assert server.api.post("/api/users", json={"name": "zoë lovelace"}).status_code == 409
    assert sign_in(server, "zoë lovelace", "").status_code == 401
    assert "at least 10 characters" in choose(server, invitation["url"], "short").json()["detail"]
    with ThreadPoolExecutor(2) as pool:
        replies = pool.map(lambda _: choose(server, invitation["url"], "crème brûlée"), range(2))
        assert sorted(reply.status_code for reply in replies) == [200, 410]
    assert (
        ok(sign_in(server, "ZOE\u0308 Lovelace", "cre\u0300me bru\u0302le\u0301e"))["name"] == "zoë lovelace"
    )
    assert server.api.delete(f"/api/users/{invitation['id']}").status_code == 409


def test_a_link_dies_when_it_is_replaced_or_withdrawn(server):
    first = ok(server.api.post("/api/users", json={"name": "mistyped"}))
    second = ok(server.api.post(f"/api/users/{first['id']}/link"))
    assert choose(server, first["url"]).status_code == 410
    assert ok(server.http.post("/api/signin/link", json={"secret": secret_of(second["url"])})) == {
        "name": "mistyped"
    }
    ok(server.api.delete(f"/api/users/{first['id']}"))
    assert choose(server, second["url"]).status_code == 410


def test_a_wrong_name_and_a_wrong_password_look_the_same(server):
    wrong, unknown = sign_in(server, invited(server).name, OTHER), sign_in(server, "nobody")
    assert (wrong.status_code, wrong.text) == (unknown.status_code, unknown.text)
    assert wrong.status_code == 401 and "set-cookie" not in wrong.headers


@pytest.mark.parametrize("text", ["\\ud800", "a\\u0000", "x" * 5000])
def test_unusable_text_is_refused_clearly(server, text):
    body = f'{{"name": "{text}", "password": "{text}", "secret": "{text}"}}'
    for path in ("/api/signin", "/api/signin/link", "/api/signin/password", "/api/users"):
        reply = server.api.post(path, content=body, headers={"content-type": "application/json"})
        assert reply.status_code in (410, 422), path


def test_a_sign_in_outlives_the_browser_only_if_asked_to(server):
    name = invited(server).name
    brief, kept = (
        sign_in(server, name, remember=on).headers.get_list("set-cookie")[0] for on in (False, True)
    )
    assert "Max-Age" not in brief and "Max-Age" in kept
    assert "HttpOnly" in brief and "SameSite=lax" in brief and "Secure" not in brief


def test_signing_out_ends_the_cookie_on_the_server(server):
    lecturer = invited(server)
    copy = browser(server, cookie=f"showhands={lecturer.cookies['showhands']}")
    assert signed_in(copy)
    ok(lecturer.post("/api/signout"))
    assert "showhands" not in lecturer.cookies and not signed_in(copy)


@pytest.mark.parametrize(
    "next",
    ["//elsewhere.test", "https://elsewhere.test", "/\\elsewhere.test", "javascript:1", "a/../..", "\t//x"],
)
def test_next_cannot_leave_the_site(server, next):
    assert 'data-next="dashboard"' in server.http.get("/signin", params={"next": next}).text


def test_a_new_password_needs_the_old_one_and_signs_out_the_others(server):
    lecturer, elsewhere = invited(server), browser(server)
    ok(elsewhere.post("/api/signin", json={"name": lecturer.name, "password": PASSWORD}))
    lecture = lecture_of(server, lecturer)
    phone = linked("console", lecturer, lecture)
    assert (
        lecturer.post("/api/account/password", json={"current": OTHER, "password": OTHER}).status_code == 403
    )
    ok(lecturer.post("/api/account/password", json={"current": PASSWORD, "password": OTHER}))
    assert signed_in(lecturer) and not signed_in(elsewhere)
    assert phone.get(f"{lecture.path}/console").status_code == 401
    assert [sign_in(server, lecturer.name, one).status_code for one in (PASSWORD, OTHER)] == [401, 200]


def test_the_owners_password_cannot_be_replaced_from_a_stolen_token_or_cookie(server):
    owner = ok(server.api.get("/api/account"))["id"]
    for thief in (server.api, browser(server, cookie=f"showhands={server.cookie()}")):
        assert thief.post(f"/api/users/{owner}/link").status_code == 403
        assert thief.patch(f"/api/users/{owner}", json={"disabled": True}).status_code == 409
        assert thief.delete(f"/api/users/{owner}").status_code == 409


def test_a_token_is_listed_without_its_secret_and_can_be_revoked(server):
    lecturer = invited(server)
    token = ok(lecturer.post("/api/account/tokens", json={"label": "Grades"}))["token"]
    script = browser(server, **bearer(token))
    assert ok(script.get("/api/account"))["name"] == lecturer.name
    assert script.post("/api/account/tokens", json={}).status_code == 403
    listing = lecturer.get("/api/account")
    newest, own = ok(listing)["credentials"]
    assert (newest["label"], newest["current"], own["current"]) == ("Grades", False, True)
    assert token not in listing.text
    ok(lecturer.delete(f"/api/account/credentials/{newest['id']}"))
    assert not signed_in(script)


def test_disabling_shuts_every_door_and_keeps_the_work(server):
    lecturer = invited(server)
    lecture = lecture_of(server, lecturer)
    projector = linked("projector", lecturer, lecture)
    ok(server.api.patch(f"/api/users/{lecturer.id}", json={"disabled": True}))
    assert not signed_in(lecturer)
    assert sign_in(server, lecturer.name).status_code == 401
    assert server.api.post(f"/api/users/{lecturer.id}/link").status_code == 409

    ok(server.api.patch(f"/api/users/{lecturer.id}", json={"disabled": False}))
    assert not signed_in(lecturer) and projector.get(f"{lecture.path}/projector").status_code == 401
    ok(lecturer.post("/api/signin", json={"name": lecturer.name, "password": PASSWORD}))
    assert [one["id"] for one in ok(lecturer.get("/api/sessions"))["sessions"]] == [lecture.id]


def test_a_disabled_lecturers_courses_and_session_ids_go_to_a_successor(server):
    leaver, successor = invited(server), invited(server)
    lecture = lecture_of(server, leaver)
    practice = ok(leaver.post("/api/sessions", json={"quiz": lecture.quiz, "practice": True}))
    ok(leaver.post(f"/api/courses/{lecture.course}/assistants", json={"name": successor.name}))

    def hand_over(name):
        return server.api.post(f"/api/users/{leaver.id}/handover", json={"name": name}).status_code

    assert hand_over(successor.name) == 409
    ok(server.api.patch(f"/api/users/{leaver.id}", json={"disabled": True}))
    assert [hand_over(name) for name in ("nobody", leaver.name, successor.name)] == [404, 404, 200]

    (course,) = ok(successor.get("/api/account"))["courses"]
    assert (course["code"], course["mine"], course["assistants"]) == (lecture.code, True, [])
    assert successor.get(f"/api/quizzes/{lecture.quiz}").status_code == 404
    ok(successor.post("/api/sessions", json={"code": lecture.code, "replace": True}))
    for session in (lecture.id, practice["id"]):
        ok(successor.delete(f"/api/sessions/{session}"))


def test_a_lecturer_hands_one_course_over_and_stays_as_its_assistant(server):
    lecturer = invited(server)
    given, kept = lecture_of(server, lecturer), lecture_of(server, lecturer)
    successor = ok(server.api.post("/api/users", json={"name": f"after {lecturer.name}"}))
    handover = f"/api/courses/{given.course}/handover"
    ok(lecturer.post(handover, json={"name": successor["name"]}))

    owners = {course["code"]: course["owner"] for course in ok(lecturer.get("/api/account"))["courses"]}
    assert owners == {given.code: successor["name"], kept.code: lecturer.name}
    ok(lecturer.post(f"{given.path}/commands", json={"type": "end"}))
    assert lecturer.post(handover, json={"name": "owner"}).status_code == 409
    assert server.api.delete(f"/api/users/{successor['id']}").status_code == 409


def test_an_assistant_runs_the_course_but_does_not_own_it(server):
    lecturer, assistant = invited(server), invited(server)
    lecture = lecture_of(server, lecturer)
    team = f"/api/courses/{lecture.course}/assistants"
    assert lecturer.post(team, json={"name": "nobody"}).status_code == 404
    ok(lecturer.post(team, json={"name": assistant.name.upper()}))
    ok(assistant.post(f"{lecture.path}/commands", json={"type": "end"}))
    theirs = lecture_of(server, assistant, code=lecture.code)
    phone = linked("console", assistant, theirs)
    ok(lecturer.post(f"{theirs.path}/commands", json={"type": "end"}))

    assert assistant.get(f"/api/quizzes/{lecture.quiz}").status_code == 404
    assert assistant.post(team, json={"name": "owner"}).status_code == 409
    assert assistant.delete(lecture.path).status_code == 409
    assert assistant.delete(f"/api/courses/{lecture.course}").status_code == 409

    ok(lecturer.delete(f"{team}/{assistant.id}"))
    assert assistant.get(f"{theirs.path}/console").status_code == 404
    assert phone.get(f"{theirs.path}/console").status_code == 401
    assert assistant.post("/api/sessions", json={"code": lecture.code}).status_code == 409


def test_a_pairing_code_works_once_and_a_projector_link_again(server):
    lecturer = invited(server)
    lecture = lecture_of(server, lecturer)

    def follow(secret):
        return server.http.post("/api/signin/link", json={"secret": secret}).status_code

    replaced, pairing = link_to("console", lecturer, lecture), link_to("console", lecturer, lecture)
    assert choose(server, f"#{pairing}").status_code == 410
    assert [follow(replaced), follow(pairing), follow(pairing)] == [410, 200, 410]
    projecting = link_to("projector", lecturer, lecture)
    assert [follow(projecting), follow(projecting)] == [200, 200]
    ok(
        linked("console", lecturer, lecture).post(
            f"{lecture.path}/commands", json={"type": "open", "item": 0}
        )
    )

    lives = {
        one["kind"]: one["expires_at"] - time.time()
        for one in ok(lecturer.get("/api/account"))["credentials"]
    }
    assert lives == pytest.approx(
        {"browser": 30 * 86_400, "console": 43_200, "projector": 7 * 86_400}, abs=300
    )


def test_the_database_holds_no_secret(shared_server):
    server = shared_server("sqlite")
    lecturer = invited(server)
    token = ok(lecturer.post("/api/account/tokens", json={}))["token"]
    stored = b"".join(path.read_bytes() for path in server.data.glob("showhands.sqlite3*"))
    assert lecturer.name.encode() in stored and b"$argon2id$" in stored
    assert not re.search(f"{token}|{lecturer.cookies['showhands']}|{PASSWORD}".encode(), stored)

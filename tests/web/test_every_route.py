"""Walks the app's own list of routes, so that a new route is held to these rules from its first day."""

import json
import re

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.lecturers import browser, invited, lecture_of, linked
from tests.routes import ROUTES
from tests.running import PATIENCE, QUIZ, bearer, ok

TITLE = "Her own quiz"
FOR_ANYONE = {
    "GET /",
    "GET /healthz",
    "GET /readyz",
    "GET /signin",
    "GET /static/{version}/{path:path}",
    "GET /media/{hash}",
    "POST /api/join",
    "POST /api/signin",
    "POST /api/signin/link",
    "POST /api/signin/password",
}
STUDENTS_PAGES = re.compile(r"GET /j/\{code\}(/past|/recap|/revision\.html)?")
FOR_STUDENTS = re.compile(r"\w+ /(ws/\{code\}$|api/(poll|send)/\{code\}|api/lectures/)")
FOR_PROJECTOR = {
    "GET /sessions/{session_id}/projector",
    "GET /api/sessions/{session_id}/projector",
    "GET /api/sessions/{session_id}/projector/{name}",
    "GET /api/sessions/{session_id}/questions/shown",
}
FOR_PAIRED_PHONE = FOR_PROJECTOR | {
    "GET /sessions/{session_id}",
    "SOCKET /ws/sessions/{session_id}/{screen}",
    "GET /api/sessions/{session_id}/console",
    "GET /api/sessions/{session_id}/console/{name}",
    "POST /api/sessions/{session_id}/commands",
    "POST /api/sessions/{session_id}/rehearsal",
    "GET /api/sessions/{session_id}/participants",
    "DELETE /api/sessions/{session_id}/participants/{participant}",
    "GET /api/sessions/{session_id}/questions",
    "POST /api/sessions/{session_id}/questions/{question}",
}
NOBODYS = {"version": "0", "path": "icon.svg", "hash": "0", "name": "state", "screen": "console"}
NOBODYS |= {"index": "0", "sort": "images"}
"""Path parameters that name nothing of a lecturer's."""
PRIVATE = [
    route
    for route in ROUTES
    if not (
        str(route) in FOR_ANYONE or STUDENTS_PAGES.fullmatch(str(route)) or FOR_STUDENTS.match(str(route))
    )
]


class Hall:
    """One lecturer's running lecture, with a real id for every kind of thing that she owns."""

    def __init__(self, server):
        self.server, self.lecturer, self.assistant = server, invited(server), invited(server)
        self.lecture = lecture = lecture_of(server, self.lecturer, QUIZ.replace("Capitals", TITLE))
        ok(
            self.lecturer.post(
                f"/api/courses/{lecture.course}/assistants", json={"name": self.assistant.name}
            )
        )
        ok(self.lecturer.post(f"{lecture.path}/commands", json={"type": "open", "item": 0}))
        self.student = browser(server)
        ok(self.student.post("/api/join", json={"code": lecture.code}))
        ok(self.student.post(f"/api/lectures/{lecture.id}/questions", json={"text": "Why not Sydney?"}))
        self.ids = {
            "session_id": lecture.id,
            "code": lecture.code,
            "course_id": lecture.course,
            "id": lecture.quiz,
            "user_id": self.assistant.id,
            "credential_id": ok(self.lecturer.get("/api/account"))["credentials"][0]["id"],
            "participant": ok(self.lecturer.get(f"{lecture.path}/participants"))[0]["id"],
            "round_id": server.sql("SELECT id FROM rounds WHERE session_id = ?", lecture.id)[0][0],
            "question": server.sql("SELECT id FROM questions WHERE session_id = ?", lecture.id)[0][0],
        }

    def body(self, route):
        if route.path.endswith("/roster"):
            return {"files": {"file": ("roster.csv", "Name,ID\nAda,1\n")}}
        bodies = {
            "/commands": {"type": "end"},
            "/links": {"for": "console"},
            "/assistants": {"name": self.assistant.name},
            "/handover": {"name": self.assistant.name},
            "/questions/{question}": {"ruling": "hide"},
            "/users/{user_id}": {"disabled": True},
            "/quizzes/{id}": {"revision": 0, "quiz": {"title": "Taken over", "items": []}},
        }
        body = next((body for end, body in bodies.items() if route.path.endswith(end)), {})
        return {} if route.method == "GET" else {"json": body}

    def ask(self, client, route, **headers):
        """The status and the text. A redirection to the sign-in page counts as 401."""
        path = route.path.replace(":path", "").format(**self.ids, **NOBODYS)
        if route.method == "SOCKET":
            return self._listen(client, path, headers)
        reply = client.request(
            route.method, path, params={"format": "quiz"}, headers=headers, **self.body(route)
        )
        return 401 if "/signin" in reply.headers.get("location", "") else reply.status_code, reply.text

    def _listen(self, client, path, headers):
        sent = client.build_request("GET", path, headers=headers).headers
        kept = {name: sent[name] for name in ("cookie", "authorization", "origin") if name in sent}
        try:
            with connect(
                f"ws://127.0.0.1:{self.server.port}{path}", additional_headers=kept, proxy=None
            ) as socket:
                return 200, socket.recv(PATIENCE)
        except InvalidStatus as refusal:
            return refusal.response.status_code, ""
        except ConnectionClosed as closed:
            return closed.rcvd.code - 4000, ""

    def admitting(self, client, routes, refusals=(401, 403), **headers):
        """The routes that did anything but refuse."""
        statuses = {str(route): self.ask(client, route, **headers)[0] for route in routes}
        return {route: status for route, status in statuses.items() if status not in refusals}

    def belongings(self):
        paths = ["/api/account", "/api/sessions", f"/api/quizzes/{self.lecture.quiz}"]
        paths += [f"{self.lecture.path}/participants", f"{self.lecture.path}/questions"]
        return [ok(self.lecturer.get(path)) for path in paths], ok(self.assistant.get("/api/account"))


@pytest.fixture(scope="module")
def hall(server):
    hall = Hall(server)
    before = hall.belongings()
    yield hall
    assert hall.belongings() == before


def test_the_walk_knows_every_route_and_parameter(hall):
    documented = ok(hall.lecturer.get("/api/openapi.json"))["paths"]
    assert set(documented) <= {route.path for route in ROUTES}
    assert set().union(*(route.parameters for route in ROUTES)) <= {*hall.ids, *NOBODYS}
    assert set(map(str, ROUTES)) >= FOR_ANYONE | FOR_PAIRED_PHONE


def test_the_ids_are_real_for_their_lecturer(hall):
    reads = [route for route in PRIVATE if route.method in ("GET", "SOCKET") and route.parameters]
    # This question has no figure, and an anonymous course has no gradebook.
    reads = [route for route in reads if not route.path.endswith((".svg", "gradebook.csv"))]
    assert hall.admitting(hall.lecturer, reads, refusals=(200,)) == {}


def test_a_stranger_and_a_student_are_refused(server, hall):
    token = hall.student.cookies["showhands_guest"]
    posing = browser(server, cookie=f"showhands={token}; showhands_screen={token}")
    for guest in (server.http, hall.student, browser(server, **bearer(token)), posing):
        assert hall.admitting(guest, PRIVATE) == {}


def test_no_route_gives_a_guest_the_key_while_the_vote_is_open(server, hall):
    reads = [route for route in ROUTES if route.method in ("GET", "SOCKET")]
    heard = " ".join(hall.ask(guest, route)[1] for guest in (server.http, hall.student) for route in reads)
    assert "capital of Australia" in heard
    assert not re.search("planned compromise|largest city|Ottawa", heard)


@pytest.mark.parametrize(("screen", "allowed"), [("projector", FOR_PROJECTOR), ("console", FOR_PAIRED_PHONE)])
def test_a_screens_link_reaches_only_its_screen_of_its_session(server, hall, screen, allowed):
    own = linked(screen, hall.lecturer, hall.lecture)
    assert hall.admitting(own, [route for route in PRIVATE if str(route) not in allowed]) == {}
    reads = [route for route in PRIVATE if str(route) in allowed and route.method in ("GET", "SOCKET")]
    assert hall.admitting(own, reads, refusals=(200,)) == {}

    other = lecture_of(server, hall.assistant)
    assert hall.admitting(linked(screen, hall.assistant, other), PRIVATE) == {}
    secret = own.cookies["showhands_screen"]
    for posing in (browser(server, **bearer(secret)), browser(server, cookie=f"showhands={secret}")):
        assert hall.admitting(posing, PRIVATE) == {}

    ok(hall.assistant.post(f"{other.path}/commands", json={"type": "end"}))
    ok(hall.assistant.delete(f"/api/courses/{other.course}"))
    for credential in ok(hall.lecturer.get("/api/account"))["credentials"]:
        if credential["kind"] == screen:
            ok(hall.lecturer.delete(f"/api/account/credentials/{credential['id']}"))
    assert hall.admitting(own, reads) == {}


def test_a_metrics_token_reaches_only_the_metrics(server, hall):
    signed_in = browser(server, cookie=f"showhands={server.cookie()}")
    token = ok(signed_in.post("/api/account/tokens", json={"kind": "metrics"}))["token"]
    assert hall.admitting(browser(server, **bearer(token)), PRIVATE) == {"GET /metrics": 200}


@pytest.mark.parametrize("who", ["another lecturer", "the server's owner"])
def test_the_wrong_lecturer_finds_nothing_of_hers(server, hall, who):
    wrong = invited(server) if who == "another lecturer" else server.api
    hers = [route for route in PRIVATE if route.parameters & set(hall.ids)]
    if wrong is server.api:
        hers = [route for route in hers if not route.path.startswith("/api/users")]
    # A 422 would prove nothing: give the route a valid body.
    assert hall.admitting(wrong, hers, refusals=(403, 404)) == {}

    lists = [route for route in PRIVATE if route.method == "GET" and not route.parameters]
    seen = json.dumps([hall.ask(wrong, route) for route in lists if "experiments" not in route.path])
    assert not [
        mark for mark in (TITLE, hall.lecture.code, hall.lecture.id, hall.lecture.quiz) if mark in seen
    ]

    code = hall.lecture.code
    assert wrong.post("/api/sessions", json={"quiz": hall.lecture.quiz}).status_code == 404
    paced = {"quiz": lecture_of(server, wrong).quiz, "paced": {"reveal": "answer"}, "course": code}
    for body in ({"code": code, "replace": True}, {"code": code, "replace": True, "practice": True}, paced):
        refusal = wrong.post("/api/sessions", json=body)
        assert (refusal.status_code, list(refusal.json())) == (409, ["detail"])


def test_only_the_owner_manages_accounts(hall):
    managing = [route for route in PRIVATE if route.path.startswith(("/api/users", "/metrics"))]
    assert managing
    assert hall.admitting(hall.lecturer, managing, refusals=(403,)) == {}


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "null", "http://127.0.0.1:1"])
def test_another_sites_page_can_neither_write_nor_listen(hall, origin):
    writes = [route for route in ROUTES if route.method != "GET"]
    assert hall.admitting(hall.lecturer, writes, refusals=(403,), origin=origin) == {}


def test_every_page_has_a_strict_policy(server, hall):
    paths = [route.path for route in ROUTES if route.method == "GET" and not route.path.startswith("/api/")]
    replies = [hall.lecturer.get(path.replace(":path", "").format(**hall.ids, **NOBODYS)) for path in paths]
    pages = [reply for reply in replies if reply.headers.get("content-type", "").startswith("text/html")]
    assert len(pages) > 10
    for page in pages:
        assert page.headers["x-content-type-options"] == "nosniff"
        if "attachment" not in page.headers.get("content-disposition", ""):
            policy = page.headers["content-security-policy"]
            assert "default-src 'none'" in policy and "frame-ancestors" in policy, page.url
            assert "unsafe" not in policy and "http" not in policy, page.url

"""Other people than the owner: invited lecturers, and screens that came in by a link."""

import secrets

import httpx

from tests.running import PASSWORD, PATIENCE, QUIZ, Lecture, ok


def browser(server, **headers):
    """A client that keeps its cookies."""
    return httpx.Client(base_url=server.url, headers=headers, timeout=PATIENCE, verify=False)


def secret_of(url):
    return url.partition("#")[2]


def invited(server):
    """A new lecturer's signed-in browser, with their `id` and `name`."""
    invitation = ok(server.api.post("/api/users", json={"name": f"{secrets.token_hex(4)}@example.edu"}))
    client = browser(server)
    ok(
        client.post(
            "/api/signin/password", json={"secret": secret_of(invitation["url"]), "password": PASSWORD}
        )
    )
    client.id, client.name = invitation["id"], invitation["name"]
    return client


def lecture_of(server, lecturer, text=QUIZ, **body):
    quiz = ok(lecturer.post("/api/quizzes", files={"file": ("quiz.md", text)}))["id"]
    lecture = Lecture(server, **ok(lecturer.post("/api/sessions", json={"quiz": quiz, **body})))
    lecture.quiz = quiz
    lecture.course = next(c["id"] for c in ok(lecturer.get("/api/courses")) if c["code"] == lecture.code)
    return lecture


def link_to(screen, lecturer, lecture):
    return secret_of(ok(lecturer.post(f"{lecture.path}/links", json={"for": screen}))["url"])


def linked(screen, lecturer, lecture):
    client = browser(lecture.server)
    ok(client.post("/api/signin/link", json={"secret": link_to(screen, lecturer, lecture)}))
    return client

"""The `rehearse` command."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .installation import DataOption, fail, settings_from, validated
from .running import owner_client, reply

if TYPE_CHECKING:
    import httpx

BUNDLED_LECTURE = "nonlinear-regression"


def rehearse(
    code: Annotated[
        str | None, typer.Argument(help="A running practice session's id. Without it, a new one is started.")
    ] = None,
    students: Annotated[int, typer.Option("--students", "-n", help="How many to simulate.")] = 40,
    quiz: Annotated[str, typer.Option(help="A quiz file, or a quiz's id.")] = BUNDLED_LECTURE,
    seconds: Annotated[float, typer.Option(help="How long the slowest student takes to answer.")] = 6,
    auto: Annotated[bool, typer.Option("--auto", help="Also play the lecturer, to the end.")] = False,
    extras: Annotated[
        bool,
        typer.Option("--extras", help="As --auto, with the leaderboard and a timed question on the spot."),
    ] = False,
    paced: Annotated[bool, typer.Option("--paced", help="Start a self-paced session.")] = False,
    data: DataOption = None,
) -> None:
    """Fill a practice session on the running server with simulated students."""
    from httpx import TransportError

    from ..session.state import Rehearsal

    rehearsal = validated(Rehearsal, students=students, seconds=seconds)
    if paced and (code or extras):
        fail("--paced starts a new session without live questions, so it takes neither an id nor --extras.")
    settings = settings_from(data=data)
    client = owner_client(settings.data)
    if client is None:
        fail(f"No server is running on {settings.data}. Start `showhands` first.")
    session = _running(client, code) if code else _start(client, quiz, paced)
    path = f"/api/sessions/{session['id']}"
    reply(client.post(f"{path}/rehearsal", json=rehearsal.model_dump()))
    page = f"{settings.public_url or str(client.base_url).rstrip('/')}/sessions/{session['id']}"
    typer.echo(
        f"{students} simulated students are in the practice session {session['code']}.\nConsole: {page}"
    )
    if auto or extras:
        try:
            if extras:
                _ask_on_the_spot(client, path, seconds)
            _lecture(client, path, seconds)
        except TransportError:
            fail("The server stopped answering, so the rehearsal was left unfinished.")
        typer.echo(f"Report: {page}/report")


def _start(client: "httpx.Client", quiz: str, paced: bool) -> Any:
    if (file := Path(quiz)).is_file():
        from ..quiz import reading, writing
        from ..quiz.model import QuizError

        try:
            read = reading.read(file.name, file.read_bytes(), file.parent)
        except QuizError as error:
            fail(str(error))
        # As a zip, so that the images and tables beside the file go with it.
        upload = ("quiz.zip", writing.bundle(read.quiz, read.contents))
        quiz = reply(client.post("/api/quizzes", files={"file": upload}))["id"]
    elif file.suffix:
        fail(f"There is no file {file}.")
    body = {"quiz": quiz, "practice": True, "paced": {"reveal": "answer"} if paced else None}
    return reply(client.post("/api/sessions", json=body))


def _running(client: "httpx.Client", code: str) -> Any:
    from ..session import codes

    live = {one["code"]: one for one in reply(client.get("/api/sessions"))["sessions"] if not one["ended_at"]}
    return live.get(codes.normal(code)) or fail(f"No session is running under “{code}”.")


def _look(client: "httpx.Client", path: str) -> dict[str, Any]:
    return {message["type"]: message for message in reply(client.get(f"{path}/console"))["messages"]}


def _ask_on_the_spot(client: "httpx.Client", path: str, seconds: float) -> None:
    """A timer closes the vote, the key comes afterwards, and the leaderboard is projected."""

    def do(type: str, **fields: Any) -> None:
        reply(client.post(f"{path}/commands", json={"type": type, **fields}))

    do("options", options={"leaderboard": True, "speed_points": True})
    spec = {"kind": "choice", "options": list("ABCDE")}
    do("ask", content={"title": "Pick your answer", "confidence": True, "spec": spec})
    do("timer", seconds=seconds + 1)
    while (state := _look(client, path)["state"])["phase"] == "open":
        time.sleep(0.2)
    do("key", item=state["item"]["index"], value=[0])
    do("reveal")
    do("show", overlay="leaderboard")
    time.sleep(seconds)


def _take_questions(client: "httpx.Client", path: str) -> None:
    """Lets the new questions through, and answers the top one of the others."""
    questions = reply(client.get(f"{path}/questions"))["questions"]
    rulings = {one["id"]: "show" for one in questions if one["status"] == "pending"}
    if len(shown := [one for one in questions if one["status"] == "shown"]) > 2:
        rulings[shown[0]["id"]] = "answer"
    for id, ruling in rulings.items():
        reply(client.post(f"{path}/questions/{id}", json={"ruling": ruling}))


def _lecture(client: "httpx.Client", path: str, seconds: float) -> None:
    """Presses the primary button, and votes again where the console advises it."""
    while (seen := _look(client, path))["console"]["primary"]:
        step = "advance"
        if seen["console"]["primary"]["type"] == "close" or seen["state"]["paced"]:
            time.sleep(seconds)
            _take_questions(client, path)
            answered = None
            while answered != (answered := _look(client, path)["counts"]["answered"]):
                time.sleep(0.4)
        elif (
            seen["state"]["phase"] == "closed"
            and (seen["console"].get("advice") or {}).get("do") == "discuss"
        ):
            step = "revote"
        reply(client.post(f"{path}/commands", json={"type": step}))

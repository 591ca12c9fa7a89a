"""The `rehearse` command."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .installation import DataOption, fail, settings_from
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
    data: DataOption = None,
) -> None:
    """Fill a practice session on the running server with simulated students."""
    settings = settings_from(data=data)
    client = owner_client(settings.data)
    if client is None:
        fail(f"No server is running on {settings.data}. Start `showhands` first.")
    session = _running(client, code) if code else _start(client, quiz)
    path = f"/api/sessions/{session['id']}"
    reply(client.post(f"{path}/rehearsal", json={"students": students, "seconds": seconds}))
    page = f"{settings.public_url or str(client.base_url).rstrip('/')}/sessions/{session['id']}"
    typer.echo(
        f"{students} simulated students are in the practice session {session['code']}.\nConsole: {page}"
    )
    if auto:
        _lecture(client, path, seconds)
        typer.echo(f"Report: {page}/report")


def _start(client: "httpx.Client", quiz: str) -> Any:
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
    return reply(client.post("/api/sessions", json={"quiz": quiz, "practice": True}))


def _running(client: "httpx.Client", code: str) -> Any:
    from ..session import codes

    live = {one["code"]: one for one in reply(client.get("/api/sessions"))["sessions"] if not one["ended_at"]}
    return live.get(codes.normal(code)) or fail(f"No session is running under “{code}”.")


def _lecture(client: "httpx.Client", path: str, seconds: float) -> None:
    """Presses the primary button, and votes again where the console advises it."""

    def look() -> dict[str, Any]:
        return {message["type"]: message for message in reply(client.get(f"{path}/console"))["messages"]}

    while (seen := look())["console"]["primary"]:
        step = "advance"
        if seen["console"]["primary"]["type"] == "close" or seen["state"]["paced"]:
            time.sleep(seconds)
            answered = None
            while answered != (answered := look()["counts"]["answered"]):
                time.sleep(0.4)
        elif (
            seen["state"]["phase"] == "closed"
            and (seen["console"].get("advice") or {}).get("do") == "discuss"
        ):
            step = "revote"
        reply(client.post(f"{path}/commands", json={"type": step}))

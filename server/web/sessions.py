"""Starting and running sessions."""

import dataclasses
from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import AfterValidator, BaseModel, ConfigDict
from sqlalchemy import Connection

from ..quiz.model import Quiz
from ..session import codes, rules
from ..session.commands import Command, Forbidden, Invalid
from ..session.leaderboard import nickname
from ..session.state import Options, Pacing, Rehearsal, Session
from ..store import answers, courses, participants
from .access import ControlledSession, Lecturer, TheHub
from .library import find_quiz

router = APIRouter(prefix="/api", tags=["sessions"])


def _code(typed: str | None) -> str | None:
    code = codes.normal(typed or "")
    if code and not codes.valid(code):
        raise ValueError(codes.RULE)
    return code or None


Code = Annotated[str | None, AfterValidator(_code)]


class Starting(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    quiz: str | None = None
    code: Code = None
    replace: bool = False
    practice: bool = False
    named: bool | None = None
    paced: Pacing | None = None
    course: Code = None
    options: dict[str, bool | float] = {}


@router.post("/sessions")
async def start(hub: TheHub, lecturer: Lecturer, starting: Starting) -> dict[str, str]:
    quiz = Quiz(title="Questions") if starting.quiz is None else await find_quiz(hub, lecturer, starting.quiz)
    if starting.course and not starting.paced:
        raise Invalid("A live session runs under its course's own session id: give that as the code.")
    if starting.paced and not quiz.items:
        raise Invalid("A self-paced session needs a quiz with items.")
    session = await hub.start(
        lecturer.id,
        quiz,
        code=starting.code,
        course=starting.course,
        practice=starting.practice,
        named=starting.named,
        pacing=starting.paced,
        options=rules.changed_options(Options(), dict(starting.options)),
        end_last=starting.replace,
    )
    return {"id": session.id, "code": session.code}


@router.get("/sessions")
async def list_sessions(
    hub: TheHub, lecturer: Lecturer, offset: Annotated[int, Query(ge=0, le=10**9)] = 0
) -> dict[str, Any]:
    return await hub.database.read(courses.sessions_listed, lecturer.id, offset)


@router.get("/courses")
async def list_courses(hub: TheHub, lecturer: Lecturer) -> list[dict[str, Any]]:
    return await hub.database.read(courses.listed, lecturer.id)


@router.post("/sessions/{session_id}/commands", max_body_size=2 * 1024 * 1024)
async def command(hub: TheHub, session: ControlledSession, command: Command) -> dict[str, int]:
    return {"version": (await hub.command(session.id, command)).version}


@router.post("/sessions/{session_id}/rehearsal")
async def rehearse(hub: TheHub, session: ControlledSession, rehearsal: Rehearsal) -> Rehearsal:
    if not session.practice:
        raise Forbidden(
            "Simulated students join only practice sessions, so that they never mix with a course."
        )
    await hub.change(session.id, lambda old, _: dataclasses.replace(old, rehearsal=rehearsal))
    return rehearsal


def _people(connection: Connection, session: Session) -> list[dict[str, str | None]]:
    said = {}
    if round := session.current:
        describe = session.item(round).spec.describe
        said = {
            answer.participant: describe(answer.value) for answer in answers.in_round(connection, round.id)
        }
    return [
        {"id": one.id, "nickname": nickname(one.id), "name": one.name, "answer": said.get(one.id)}
        for one in participants.everyone(connection, session)
    ]


@router.get("/sessions/{session_id}/participants")
async def people(hub: TheHub, session: ControlledSession) -> list[dict[str, str | None]]:
    return await hub.database.read(_people, session)


@router.delete("/sessions/{session_id}/participants/{participant}")
async def remove(hub: TheHub, session: ControlledSession, participant: str) -> dict[str, str]:
    await hub.remove(session.id, participant)
    return {"removed": participant}

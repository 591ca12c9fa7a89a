"""Q&A and pace signals over plain HTTP, so that they cost the room's broadcast nothing."""

import time
from collections.abc import AsyncIterator
from typing import Annotated, NamedTuple

import orjson
from fastapi import APIRouter, Depends, HTTPException, Path, Request, Response
from pydantic import BaseModel
from sqlalchemy import Connection

from ..live.hub import Hub
from ..live.voice import voice_of
from ..session import tokens, voice
from ..session.state import Session
from ..session.voice import Pace, Ruling, TooOften
from ..store import voice as stored
from .access import ControlledSession, Guest, TheHub, WatchedSession
from .guests import json_response
from .static import zipped_response
from .visits import require_seat

router = APIRouter(prefix="/api", tags=["questions"])
QuestionId = Annotated[int, Path(ge=0, le=2**53)]
MAX_BODY_BYTES = 16 * 1024


class Speaker(NamedTuple):
    hub: Hub
    session: Session
    author: str


async def _speaker(hub: TheHub, session_id: str, token: Guest) -> AsyncIterator[Speaker]:
    """The participant and the author meet here, in memory, and nowhere else."""
    session, secret = await hub.session(session_id), hub.services.secret
    await require_seat(hub, session, tokens.participant(secret, token, session))
    try:
        yield Speaker(hub, session, tokens.pseudonym(secret, token, session, "voice"))
    except TooOften as error:
        raise HTTPException(429, str(error)) from None


TheSpeaker = Annotated[Speaker, Depends(_speaker)]


class Asking(BaseModel):
    text: str


class Signalling(BaseModel):
    pace: Pace | None


class Deciding(BaseModel):
    ruling: Ruling


async def _listed(request: Request, hub: Hub, session: Session) -> Response:
    listing = await voice_of(hub.database).listing(session)
    headers = {"etag": f'W/"{listing.tag}"', "cache-control": "private, no-cache"}
    if request.headers.get("if-none-match") == headers["etag"]:
        return Response(status_code=304, headers=headers)
    response = zipped_response(request, listing.zipped, "application/json", "")
    response.headers.update(headers)
    return response


@router.get("/lectures/{session_id}/questions")
async def questions(request: Request, speaker: TheSpeaker) -> Response:
    return await _listed(request, speaker.hub, speaker.session)


@router.put("/lectures/{session_id}/questions/{question}/upvote")
async def upvote(speaker: TheSpeaker, question: QuestionId) -> Response:
    hub, session, author = speaker
    return json_response({"votes": await voice_of(hub.database).upvote(session, author, question)})


@router.delete("/lectures/{session_id}/questions/{question}/upvote")
async def take_upvote_back(speaker: TheSpeaker, question: QuestionId) -> Response:
    hub, session, author = speaker
    return json_response({"votes": await voice_of(hub.database).upvote(session, author, question, up=False)})


@router.post("/lectures/{session_id}/questions", max_body_size=MAX_BODY_BYTES)
async def ask(speaker: TheSpeaker, asking: Asking) -> Response:
    hub, session, author = speaker
    return json_response({"id": await voice_of(hub.database).ask(session, author, asking.text)})


@router.get("/lectures/{session_id}/questions/mine")
async def mine(speaker: TheSpeaker) -> Response:
    (hub, session, author), now = speaker, time.time()
    own = await hub.database.read(stored.own, session.id, author, now)
    return json_response(
        {
            "questions": voice.own_view(own.questions, session.options.unmoderated),
            "upvoted": own.upvoted,
            "pace": own.signal and own.signal.pace,
            "seconds": own.signal and own.signal.at + voice.FADE_SECONDS - now,
        }
    )


@router.post("/lectures/{session_id}/pace")
async def signal(speaker: TheSpeaker, signalling: Signalling) -> Response:
    hub, session, author = speaker
    await voice_of(hub.database).signal(session, author, signalling.pace)
    return json_response({"pace": signalling.pace, "seconds": voice.FADE_SECONDS})


def _console(connection: Connection, session: Session, now: float) -> bytes:
    listed = voice.console_view(stored.questions(connection, session.id), session.options.unmoderated)
    pace = voice.pace_view(stored.signals(connection, session.id, now), now)
    return orjson.dumps({"questions": listed, "pace": pace})


@router.get("/sessions/{session_id}/questions")
async def all_questions(hub: TheHub, session: ControlledSession) -> Response:
    return Response(await hub.database.read(_console, session, time.time()), media_type="application/json")


@router.get("/sessions/{session_id}/questions/shown")
async def projected(request: Request, hub: TheHub, session: WatchedSession) -> Response:
    return await _listed(request, hub, session)


@router.post("/sessions/{session_id}/questions/{question}")
async def rule(hub: TheHub, session: ControlledSession, question: QuestionId, deciding: Deciding) -> Response:
    await voice_of(hub.database).rule(session, question, deciding.ruling)
    return await all_questions(hub, session)

"""Q&A and pace signals over plain HTTP, so that they cost the room's broadcast nothing."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated, NamedTuple

import orjson
from fastapi import APIRouter, HTTPException, Path, Request, Response
from pydantic import BaseModel
from sqlalchemy import Connection

from ..live.voice import Listing, Voice, voice_of
from ..session import tokens
from ..session.state import Session
from ..session.voice import FADE_SECONDS, Pace, Ruling, TooOften, console_view, pace_view
from ..store import voice as stored
from .access import ControlledSession, TheHub, WatchedSession, guest_token, hub_of
from .guests import json_response
from .static import zipped_response
from .visits import require_seat

router = APIRouter(prefix="/api", tags=["questions"])
QuestionId = Annotated[int, Path(ge=0, le=2**53)]
MAX_BODY_BYTES = 16 * 1024


class Speaker(NamedTuple):
    voice: Voice
    session: Session
    author: str


@asynccontextmanager
async def _speaker(request: Request, session_id: str) -> AsyncIterator[Speaker]:
    """The participant and the author meet here, in memory, and nowhere else.

    Not a dependency: solving those costs more than all the rest of an upvote.
    """
    hub, token = hub_of(request), guest_token(request)
    if token is None:
        raise HTTPException(401, "Join with the session id first.")
    session, secret = await hub.session(session_id), hub.services.secret
    await require_seat(hub, session, tokens.participant(secret, token, session))
    try:
        yield Speaker(voice_of(hub.database), session, tokens.pseudonym(secret, token, session, "voice"))
    except TooOften as error:
        raise HTTPException(429, str(error)) from None


class Asking(BaseModel):
    text: str


class Signalling(BaseModel):
    pace: Pace | None


class Deciding(BaseModel):
    ruling: Ruling


def _listed(request: Request, listing: Listing) -> Response:
    headers = {"etag": f'W/"{listing.tag}"', "cache-control": "private, no-cache"}
    if request.headers.get("if-none-match") == headers["etag"]:
        return Response(status_code=304, headers=headers)
    response = zipped_response(request, listing.zipped, "application/json", headers["cache-control"])
    response.headers["etag"] = headers["etag"]
    return response


@router.get("/lectures/{session_id}/questions")
async def questions(request: Request, session_id: str) -> Response:
    async with _speaker(request, session_id) as (voice, session, _):
        return _listed(request, await voice.listing(session))


@router.put("/lectures/{session_id}/questions/{question}/upvote")
@router.delete("/lectures/{session_id}/questions/{question}/upvote")
async def upvote(request: Request, session_id: str, question: QuestionId) -> Response:
    async with _speaker(request, session_id) as (voice, session, author):
        return json_response(
            {"votes": await voice.upvote(session, author, question, up=request.method == "PUT")}
        )


@router.get("/lectures/{session_id}/questions/mine")
async def mine(request: Request, session_id: str) -> Response:
    async with _speaker(request, session_id) as (voice, session, author):
        return json_response(await voice.own(session, author))


@router.post("/lectures/{session_id}/pace")
async def signal(request: Request, session_id: str, signalling: Signalling) -> Response:
    async with _speaker(request, session_id) as (voice, session, author):
        await voice.signal(session, author, signalling.pace)
    return json_response({"pace": signalling.pace, "seconds": FADE_SECONDS})


@router.post("/lectures/{session_id}/questions", max_body_size=MAX_BODY_BYTES)
async def ask(request: Request, session_id: str, asking: Asking) -> Response:
    async with _speaker(request, session_id) as (voice, session, author):
        return json_response({"id": await voice.ask(session, author, asking.text)})


@router.delete("/lectures/{session_id}/questions/{question}")
async def withdraw(request: Request, session_id: str, question: QuestionId) -> Response:
    async with _speaker(request, session_id) as (voice, session, author):
        await voice.withdraw(session, author, question)
    return json_response({"withdrawn": question})


def _console(connection: Connection, session: Session, now: float) -> bytes:
    listed = console_view(stored.questions(connection, session.id), session)
    pace = pace_view(stored.signals(connection, session.id, now), now)
    return orjson.dumps({"questions": listed, "pace": pace})


@router.get("/sessions/{session_id}/questions")
async def all_questions(hub: TheHub, session: ControlledSession) -> Response:
    return Response(await hub.database.read(_console, session, time.time()), media_type="application/json")


@router.get("/sessions/{session_id}/questions/shown")
async def projected(request: Request, hub: TheHub, session: WatchedSession) -> Response:
    return _listed(request, await voice_of(hub.database).listing(session))


@router.post("/sessions/{session_id}/questions/{question}")
async def rule(hub: TheHub, session: ControlledSession, question: QuestionId, deciding: Deciding) -> Response:
    await voice_of(hub.database).rule(session, question, deciding.ruling)
    return await all_questions(hub, session)

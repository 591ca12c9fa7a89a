"""The live feeds of the console and the projector."""

import asyncio
from contextlib import suppress
from typing import Literal

from fastapi import APIRouter, HTTPException, Request, Response, WebSocket
from starlette.requests import HTTPConnection

from ..live.channel import Channel
from ..live.room import Room
from ..store.database import Unavailable
from ..store.sessions import Missing
from .access import hub_of, identify, session_for
from .guests import NOT_ALLOWED, NOT_FOUND, TRY_LATER, poll_response, refuse, whole_message
from .wire import MAX_UNSENT, wire_of

RECHECK_SECONDS = 20
"""A revoked sign-in loses an open socket within this time."""

router = APIRouter(tags=["screens"])
Screen = Literal["console", "projector"]


async def _channel(connection: HTTPConnection, session_id: str, screen: Screen) -> tuple[Room, Channel]:
    session = await session_for(screen, connection, session_id)
    room = await hub_of(connection).room(session.code)
    if room and (room.session is None or room.session.id != session_id):
        # Another node may have started it a moment ago.
        await room.reload()
    if room is None or room.session is None or room.session.id != session_id:
        raise Missing("This session is over, and a newer one has its session id.")
    return room, room.console if screen == "console" else room.projector


async def _feed(websocket: WebSocket, session_id: str, screen: Screen) -> None:
    room, channel = await _channel(websocket, session_id, screen)
    await websocket.accept()
    wire = wire_of(websocket)
    # A console's greeting alone is four messages.
    wire.transport.set_write_buffer_limits(4 * MAX_UNSENT)
    channel.attach(wire.push)
    room.recount()
    gone = asyncio.ensure_future(websocket.receive())
    ends = [gone, asyncio.ensure_future(channel.dismissed.wait())]
    try:
        while wire.push in channel.listeners:
            await asyncio.wait(ends, timeout=RECHECK_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            if gone.done():
                return
            with suppress(Unavailable):
                await identify(websocket)
                await _channel(websocket, session_id, screen)
    finally:
        for end in ends:
            end.cancel()
        channel.detach(wire.push)


@router.websocket("/ws/sessions/{session_id}/{screen}")
async def socket(websocket: WebSocket, session_id: str, screen: Screen) -> None:
    try:
        await _feed(websocket, session_id, screen)
    except Missing as error:
        await refuse(websocket, NOT_FOUND, str(error))
    except HTTPException as error:
        await refuse(websocket, NOT_ALLOWED, error.detail)
    except Unavailable:
        await refuse(websocket, TRY_LATER, "Try again in a moment.")


async def _poll(request: Request, session_id: str, screen: Screen, seen: str) -> Response:
    room, channel = await _channel(request, session_id, screen)
    if not channel.watched:
        channel.touch()
        room.recount()
    if seen == channel.tag and not hub_of(request).stopping:
        await channel.wait()
        await identify(request)
        await _channel(request, session_id, screen)
    return poll_response(channel.tag, channel.messages.values())


@router.get("/api/sessions/{session_id}/console")
async def poll_console(request: Request, session_id: str, seen: str = "") -> Response:
    return await _poll(request, session_id, "console", seen)


@router.get("/api/sessions/{session_id}/projector")
async def poll_projector(request: Request, session_id: str, seen: str = "") -> Response:
    return await _poll(request, session_id, "projector", seen)


@router.get("/api/sessions/{session_id}/console/{name}")
async def whole_console(request: Request, session_id: str, name: str) -> Response:
    return whole_message((await _channel(request, session_id, "console"))[1], name)


@router.get("/api/sessions/{session_id}/projector/{name}")
async def whole_projector(request: Request, session_id: str, name: str) -> Response:
    return whole_message((await _channel(request, session_id, "projector"))[1], name)

"""A phone's way in: joining, its socket, and the same messages over plain HTTP."""

import asyncio
import secrets
from collections.abc import Iterable
from functools import partial

import orjson
from fastapi import APIRouter, HTTPException, Request, Response, WebSocket
from pydantic import BaseModel, ConfigDict
from starlette.websockets import WebSocketState

from ..live.channel import Channel, clock
from ..live.phones import Phone, sees_lecture
from ..session import tokens
from ..session.views import View
from ..store.database import Unavailable
from ..store.sessions import Missing
from .access import GUEST_COOKIE, Guest, guest_token, hub_of, set_cookie
from .guessing import TooManyGuesses, room_of
from .wire import wire_of

MAX_MESSAGE_BYTES = 64 * 1024
YEAR = 365 * 86_400
NOT_ALLOWED, NOT_FOUND, TRY_LATER = 4401, 4404, 1013
_SHUT_OUT = {
    "locked": "The lecturer has locked this session, so nobody new can join.",
    "full": "This session is full.",
    "removed": "The lecturer has removed you from this session.",
}

router = APIRouter(tags=["phone"])


class Joining(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    code: str


def json_response(content: object) -> Response:
    """Skips FastAPI's own encoder, which walks every value in Python."""
    return Response(orjson.dumps(content), media_type="application/json")


def poll_response(tag: str, shared: Iterable[bytes], personal: Iterable[View] = ()) -> Response:
    return json_response({"tag": tag, "messages": [*map(orjson.Fragment, shared), *personal, clock()]})


def whole_message(channel: Channel, name: str) -> Response:
    if name not in channel.whole:
        raise HTTPException(404)
    return Response(channel.whole[name], media_type="application/json")


@router.post("/api/join")
async def join(request: Request, joining: Joining) -> Response:
    room = await room_of(request, joining.code)
    known = guest_token(request)
    token = known or tokens.signed(room.services.secret, secrets.token_urlsafe(16))
    seat = await room.phones.seat(token, new=known is None)
    if not sees_lecture(seat):
        raise HTTPException(403, _SHUT_OUT[seat.status])
    response = json_response({"token": token, "code": room.code})
    set_cookie(request, response, GUEST_COOKIE, token, YEAR)
    return response


@router.websocket_route("/ws/{code}")
async def socket(websocket: WebSocket) -> None:
    token = guest_token(websocket)
    if token is None:
        await refuse(websocket, NOT_ALLOWED, "Join with the session id first.")
        return
    try:
        room = await room_of(websocket, websocket.path_params["code"])
        seat = await room.phones.seat(token)
    except Missing as error:
        await refuse(websocket, NOT_FOUND, str(error))
        return
    except (TooManyGuesses, Unavailable):
        await refuse(websocket, TRY_LATER, "Try again in a moment.")
        return
    # Accepting does not yield to the loop, so the seat is still true when the phone connects.
    await websocket.accept()
    wire = wire_of(websocket)
    phone = Phone(token, wire.push)
    wire.take_over(partial(room.phones.hear, phone), partial(room.phones.disconnect, phone))
    room.phones.connect(phone, seat)


async def refuse(websocket: WebSocket, code: int, reason: str) -> None:
    """Accepts first, since a browser cannot tell a refused handshake from a proxy that blocks sockets."""
    if websocket.application_state is WebSocketState.CONNECTING:
        await websocket.accept()
    await websocket.close(code, reason)


@router.get("/api/poll/{code}")
async def poll(request: Request, code: str, token: Guest, seen: str = "") -> Response:
    room = await room_of(request, code)
    phones = room.phones
    if seen == phones.channel.tag and not hub_of(request).stopping:
        await phones.channel.wait()
    seat = await phones.seat(token)
    shared = phones.channel.messages.values() if sees_lecture(seat) else ()
    room.stirred()
    return poll_response(phones.channel.tag, shared, phones.personal(phones.participant(token), seat))


@router.get("/api/poll/{code}/{name}")
async def whole(request: Request, code: str, name: str, token: Guest) -> Response:
    phones = (await room_of(request, code)).phones
    if not sees_lecture(seat := await phones.seat(token)):
        raise HTTPException(403, _SHUT_OUT[seat.status])
    return whole_message(phones.channel, name)


@router.post("/api/send/{code}", max_body_size=MAX_MESSAGE_BYTES)
async def send(request: Request, code: str, token: Guest) -> Response:
    phones = (await room_of(request, code)).phones
    data = await request.body()
    replies: asyncio.Queue[list[View]] = asyncio.Queue()
    phones.receive(phones.participant(token), data, replies.put_nowait)
    return json_response({"messages": await replies.get()})

"""Who is asking, and what they may do."""

import hmac
import time
from contextlib import suppress
from typing import Annotated

from fastapi import Depends, HTTPException, Request, Response
from starlette.requests import HTTPConnection

from ..live.hub import Hub
from ..session import tokens
from ..session.state import Session
from ..store import accounts, courses
from ..store.accounts import HOUR, Holder, Kind
from ..store.database import Unavailable
from ..store.sessions import Missing

ACCOUNT_COOKIE = "showhands"
SCREEN_COOKIE = "showhands_screen"
"""A paired console or a hall's projector. It is apart, so that opening such a link signs nobody out."""
GUEST_COOKIE = "showhands_guest"
DEVICE_COOKIE = "showhands_device"
IN_USE_SECONDS = 6 * HOUR
"""A sign-in that is used always has this long left, so that none runs out in mid-lecture."""


def hub_of(connection: HTTPConnection) -> Hub:
    hub: Hub = connection.app.state.hub
    return hub


def bearer(connection: HTTPConnection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def set_cookie(
    request: Request, response: Response, name: str, value: str, seconds: int | None, under: str = "/"
) -> None:
    """Without `seconds` it ends when the browser is closed."""
    path = hub_of(request).services.settings.prefix + under
    secure = request.scope["scheme"] == "https" or request.headers.get("origin", "").startswith("https:")
    response.set_cookie(name, value, seconds, path=path, secure=secure, httponly=True, samesite="lax")


def guest_token(connection: HTTPConnection) -> str | None:
    token = bearer(connection) or connection.cookies.get(GUEST_COOKIE)
    return token if token and tokens.genuine(hub_of(connection).services.secret, token) else None


async def find_holders(connection: HTTPConnection) -> list[Holder]:
    """The valid credentials that came with a request."""
    offered: list[tuple[str | None, tuple[Kind, ...]]] = [
        (connection.cookies.get(ACCOUNT_COOKIE), ("browser",)),
        (connection.cookies.get(SCREEN_COOKIE), ("console", "projector")),
    ]
    if token := bearer(connection):
        command_secret, commands = connection.app.state.commands
        if hmac.compare_digest(token.encode(), command_secret.encode()):
            return [commands]
        offered = [(token, ("api", "metrics"))]
    database, now = hub_of(connection).database, time.time()
    found = [await database.read(accounts.holder, secret, kinds, now) for secret, kinds in offered if secret]
    holders = [holder for holder in found if holder]
    for holder in holders:
        if holder.kind != "projector" and holder.expires_at and holder.expires_at < now + IN_USE_SECONDS:
            with suppress(Unavailable):
                await database.write(accounts.extend, holder.credential_id, now + 2 * IN_USE_SECONDS)
    return holders


def _holders(connection: HTTPConnection) -> list[Holder]:
    """As the guard found them."""
    holders: list[Holder] = connection.scope.get("showhands.holders", [])
    return holders


def account(connection: HTTPConnection) -> Holder | None:
    return next((holder for holder in _holders(connection) if holder.session_id is None), None)


async def powers(connection: HTTPConnection, session_id: str) -> set[str]:
    """The screens of this session that the caller may have: "projector", and perhaps "console"."""
    granted = set()
    read = hub_of(connection).database.read
    for holder in _holders(connection):
        if holder.session_id in (None, session_id) and await read(courses.may_run, holder.id, session_id):
            granted |= {"projector"} if holder.kind == "projector" else {"projector", "console"}
    return granted


async def session_for(screen: str, connection: HTTPConnection, session_id: str) -> Session:
    granted = await powers(connection, session_id)
    if not granted and account(connection):
        raise Missing("There is no such session.")
    if screen not in granted:
        raise HTTPException(401, "Sign in first.")
    return await hub_of(connection).session(session_id)


async def _hub(request: Request) -> Hub:
    return hub_of(request)


async def _lecturer(request: Request) -> Holder:
    if holder := account(request):
        return holder
    raise HTTPException(401, "Sign in first.")


async def _owner(request: Request) -> Holder:
    if not (lecturer := await _lecturer(request)).is_owner:
        raise HTTPException(403, "This is for the server's owner only.")
    return lecturer


async def _guest(request: Request) -> str:
    if token := guest_token(request):
        return token
    raise HTTPException(401, "Join with the session id first.")


async def _watched(request: Request, session_id: str) -> Session:
    return await session_for("projector", request, session_id)


async def _controlled(request: Request, session_id: str) -> Session:
    return await session_for("console", request, session_id)


async def _own(request: Request, session_id: str) -> Session:
    if not await hub_of(request).database.read(courses.may_run, (await _lecturer(request)).id, session_id):
        raise Missing("There is no such session.")
    return await hub_of(request).session(session_id)


TheHub = Annotated[Hub, Depends(_hub)]
Lecturer = Annotated[Holder, Depends(_lecturer)]
"""A signed-in account, or its API token."""
Owner = Annotated[Holder, Depends(_owner)]
Guest = Annotated[str, Depends(_guest)]
"""A guest's token."""
# These three read the path parameter `session_id`.
OwnSession = Annotated[Session, Depends(_own)]
"""For an account that may run it."""
ControlledSession = Annotated[Session, Depends(_controlled)]
"""Also for a phone paired as its console."""
WatchedSession = Annotated[Session, Depends(_watched)]
"""Also for a hall's read-only link."""

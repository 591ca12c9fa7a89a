"""Who is asking, and what they may do."""

import hmac
import re
import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Annotated, NamedTuple

from fastapi import Depends, HTTPException, Request, Response
from sqlalchemy import Connection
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
_SESSION = re.compile(r"(/api|/ws)?/sessions/(?P<id>[^/]+)")
_COOKIES: dict[str, tuple[Kind, ...]] = {
    ACCOUNT_COOKIE: ("browser",),
    SCREEN_COOKIE: ("console", "projector"),
}
_CALLER = "showhands.caller"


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


class _Caller(NamedTuple):
    holders: Sequence[Holder] = ()
    runs: Collection[tuple[str, str]] = ()
    """Each user among them who may run the session that the path names, with that session's id."""


def _reaches(holder: Holder, path: str, session_id: str | None) -> bool:
    """A narrow credential is nobody outside its own paths, whatever a route may forget to check."""
    if holder.session_id:
        return holder.session_id == session_id
    return holder.kind != "metrics" or path == "/metrics"


def _offered(connection: HTTPConnection) -> list[tuple[str, tuple[Kind, ...]]]:
    """Each secret that came with a request, and the kinds of credential that it may be."""
    if token := bearer(connection):
        return [(token, ("api", "metrics"))]
    return [(secret, kinds) for name, kinds in _COOKIES.items() if (secret := connection.cookies.get(name))]


async def identify(connection: HTTPConnection) -> Sequence[Holder]:
    """Finds a request's valid credentials and their rights, in one read: the hall waits for it."""
    hub, now = hub_of(connection), time.time()
    path = connection.scope["path"].removeprefix(hub.services.settings.prefix)
    session_id = within["id"] if (within := _SESSION.match(path)) else None
    command_secret, commands = connection.app.state.commands
    is_command = hmac.compare_digest((bearer(connection) or "").encode(), command_secret.encode())
    offered = _offered(connection)

    def look_up(database: Connection) -> _Caller:
        found = [commands] if is_command else [accounts.holder(database, *one, now) for one in offered]
        holders = [holder for holder in found if holder and _reaches(holder, path, session_id)]
        asked = {(holder.id, session_id) for holder in holders} if session_id else set()
        return _Caller(holders, [pair for pair in asked if courses.may_run(database, *pair)])

    caller = await hub.database.read(look_up) if offered else _Caller()
    for holder in caller.holders:
        if holder.kind != "projector" and holder.expires_at and holder.expires_at < now + IN_USE_SECONDS:
            with suppress(Unavailable):
                await hub.database.write(accounts.extend, holder.credential_id, now + 2 * IN_USE_SECONDS)
    connection.scope[_CALLER] = caller
    return caller.holders


def _caller(connection: HTTPConnection) -> _Caller:
    """As last identified, which the guard does for every route that is not public."""
    caller: _Caller = connection.scope.get(_CALLER, _Caller())
    return caller


def account(connection: HTTPConnection) -> Holder | None:
    return next((holder for holder in _caller(connection).holders if holder.session_id is None), None)


def powers(connection: HTTPConnection, session_id: str) -> set[str]:
    """The screens of this session that the caller may have: "projector", and perhaps "console"."""
    granted, caller = set(), _caller(connection)
    for holder in caller.holders:
        if (holder.id, session_id) in caller.runs:
            granted |= {"projector"} if holder.kind == "projector" else {"projector", "console"}
    return granted


async def session_for(screen: str, connection: HTTPConnection, session_id: str) -> Session:
    granted = powers(connection, session_id)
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
    if ((await _lecturer(request)).id, session_id) not in _caller(request).runs:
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

"""Signing in and out: by password, or by a link.

A link is /signin#SECRET. Browsers send no fragment, so no log or link preview gets the secret.
"""

import logging
import re
import time
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import BaseModel, Field
from sqlalchemy import Connection

from ..store import accounts, users
from ..store.accounts import DAY, HOUR, Holder, Kind
from .access import (
    ACCOUNT_COOKIE,
    DEVICE_COOKIE,
    SCREEN_COOKIE,
    Lecturer,
    OwnSession,
    TheHub,
    hub_of,
    identify,
    set_cookie,
)
from .addresses import qr_code, site_url
from .passwords import SHORTEST, NewPassword, Password, device_mark, passwords_of
from .templates import page

REMEMBERED, BRIEF, PAIRING, PROJECTING = 30 * DAY, 12 * HOUR, 600, 7 * DAY
_COOKIE_SECONDS = 365 * DAY
"""The database decides when a credential ends."""
_OWN_PAGE = re.compile(r"[\w-]+(/[\w.-]+)*", re.ASCII)
# In each list, a name that others also claim comes after them.
_BROWSERS = {"Edg": "Edge", "OPR": "Opera", "Firefox": "Firefox", "FxiOS": "Firefox", "CriOS": "Chrome"}
_BROWSERS |= {"Chrome": "Chrome", "Safari": "Safari"}
_SYSTEMS = {"iPhone": "iPhone", "iPad": "iPad", "Android": "Android", "CrOS": "ChromeOS"}
_SYSTEMS |= {"Windows": "Windows", "Macintosh": "macOS", "Linux": "Linux"}

router = APIRouter(tags=["sign-in"])
log = logging.getLogger(__name__)


class Signing(BaseModel):
    name: Annotated[str, Field(max_length=200, pattern=r"^[^\x00]*$")] = ""
    password: Password
    remember: bool = False


class Link(BaseModel):
    secret: Annotated[str, Field(max_length=200)]


class Choosing(Link):
    password: NewPassword


class Linking(BaseModel):
    screen: Literal["console", "projector"] = Field(alias="for")


def _browser(request: Request) -> str:
    """Enough for a lecturer to tell their sign-ins apart."""
    agent = request.headers.get("user-agent", "")
    browser = next((name for mark, name in _BROWSERS.items() if mark in agent), "A browser")
    system = next((name for mark, name in _SYSTEMS.items() if mark in agent), None)
    return f"{browser} on {system}" if system else browser


def _spent() -> HTTPException:
    return HTTPException(410, "This link has been used, has expired or was replaced by a newer one.")


def _use_up(connection: Connection, link: Holder) -> None:
    if not accounts.revoke(connection, link.id, link.credential_id):
        raise _spent()


async def _link(request: Request, secret: str, *kinds: Kind) -> Holder:
    if link := await hub_of(request).database.read(accounts.holder, secret.strip(), kinds, time.time()):
        return link
    raise _spent()


async def admit(request: Request, response: Response, user_id: str, stored: str, *, remember: bool) -> None:
    """Signs this browser in, unless the password's hash is no longer `stored`."""

    def issue(connection: Connection) -> str:
        if users.get(connection, user_id).password_hash != stored:
            raise HTTPException(401, "The password has just been changed.")
        lasts = REMEMBERED if remember else BRIEF
        return accounts.issue(
            connection, user_id, "browser", time.time(), lasts=lasts, label=_browser(request)
        )

    secret = await hub_of(request).database.write(issue)
    log.info("A lecturer signed in.", extra={"user": user_id})
    set_cookie(request, response, ACCOUNT_COOKIE, secret, _COOKIE_SECONDS if remember else None)
    set_cookie(request, response, DEVICE_COOKIE, device_mark(request, user_id), _COOKIE_SECONDS)


@router.get("/signin", include_in_schema=False)
async def form(request: Request, hub: TheHub, next: str = "") -> Response:
    owner = await hub.database.read(users.named, "")
    several = await hub.database.read(users.several)
    return page(
        request,
        "signin.html",
        next=next if _OWN_PAGE.fullmatch(next) and ".." not in next else "dashboard",
        signed_in=any(holder.kind == "browser" for holder in await identify(request)),
        several=several,
        unclaimed=not (several or (owner and owner.password_hash)),
        shortest=SHORTEST,
    )


@router.post("/api/signin")
async def sign_in(request: Request, response: Response, hub: TheHub, signing: Signing) -> dict[str, str]:
    user = await hub.database.read(users.named, signing.name)
    right = await passwords_of(request).check(request, users.normal(signing.name), user, signing.password)
    if not (right and user and user.password_hash):
        log.info("A sign-in was refused.", extra={"user": user and user.id})
        asked = "name" in signing.model_fields_set
        raise HTTPException(401, "Wrong name or password." if asked else "Wrong password.")
    await admit(request, response, user.id, user.password_hash, remember=signing.remember)
    return {"name": user.name}


@router.post("/api/signin/link")
async def follow(request: Request, response: Response, hub: TheHub, given: Link) -> dict[str, str]:
    """A screen's link sets its cookie and gives the page to go to. A password's gives the account's name."""
    link = await _link(request, given.secret, "password", "pairing", "projector")
    if link.kind == "password":
        return {"name": link.name}
    if link.kind == "projector":
        set_cookie(request, response, SCREEN_COOKIE, given.secret.strip(), PROJECTING)
        return {"next": f"sessions/{link.session_id}/projector"}

    def pair(connection: Connection) -> str:
        _use_up(connection, link)
        label = _browser(request)
        return accounts.issue(
            connection, link.id, "console", time.time(), lasts=BRIEF, session_id=link.session_id, label=label
        )

    set_cookie(request, response, SCREEN_COOKIE, await hub.database.write(pair), _COOKIE_SECONDS)
    return {"next": f"sessions/{link.session_id}"}


@router.post("/api/signin/password")
async def choose(request: Request, response: Response, hub: TheHub, choosing: Choosing) -> dict[str, str]:
    """Sets a password by a first-start, invitation or recovery link, and signs in."""
    link = await _link(request, choosing.secret, "password")
    stored = await passwords_of(request).hash(choosing.password)

    def store(connection: Connection) -> None:
        _use_up(connection, link)
        users.set_password(connection, link.id, stored)

    await hub.database.write(store)
    log.info("A password was set by a link.", extra={"user": link.id})
    await admit(request, response, link.id, stored, remember=True)
    return {"name": link.name}


@router.post("/api/signout")
async def sign_out(request: Request, response: Response, hub: TheHub, lecturer: Lecturer) -> dict[str, str]:
    if lecturer.kind == "browser":
        await hub.database.write(accounts.revoke, lecturer.id, lecturer.credential_id)
    set_cookie(request, response, ACCOUNT_COOKIE, "", 0)
    return {}


@router.post("/api/sessions/{session_id}/links")
async def screen_link(
    request: Request, hub: TheHub, lecturer: Lecturer, session: OwnSession, linking: Linking
) -> dict[str, str]:
    def issue(connection: Connection) -> str:
        now = time.time()
        if linking.screen == "projector":
            return accounts.issue(
                connection, lecturer.id, "projector", now, lasts=PROJECTING, session_id=session.id
            )
        # A code that the hall may have seen dies when the next is shown.
        accounts.revoke_kinds(connection, lecturer.id, ("pairing",))
        return accounts.issue(connection, lecturer.id, "pairing", now, lasts=PAIRING, session_id=session.id)

    url = f"{site_url(request)}/signin#{await hub.database.write(issue)}"
    return {"url": url, "qr": qr_code(url)}

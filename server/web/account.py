"""The account page: one's own password and credentials, a course's assistants, and the owner's lecturers."""

import logging
import time
from typing import Annotated, Any, Literal

from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import AfterValidator, BaseModel, Field
from sqlalchemy import Connection

from ..store import accounts, users
from ..store.sessions import Missing
from .access import Lecturer, Owner, TheHub
from .addresses import signin_url, site_url
from .passwords import SHORTEST, NewPassword, Password, passwords_of
from .signin import admit
from .templates import page

router = APIRouter(tags=["accounts"])
log = logging.getLogger(__name__)


def _name(typed: str) -> str:
    name = users.normal(typed)
    if not (name and name.isprintable()):
        raise ValueError("give a name, such as an email address")
    return name


class Naming(BaseModel):
    name: Annotated[str, Field(max_length=100), AfterValidator(_name)]


class Labelling(BaseModel):
    label: Annotated[str, Field(max_length=100, pattern=r"^[^\x00]*$")] = ""
    kind: Literal["api", "metrics"] = "api"


class Changing(BaseModel):
    current: Password
    password: NewPassword


class Disabling(BaseModel):
    disabled: bool


@router.get("/account", include_in_schema=False)
async def account_page(request: Request, _: Lecturer) -> Response:
    return page(request, "account.html", shortest=SHORTEST)


@router.get("/api/account")
async def own_account(hub: TheHub, lecturer: Lecturer) -> dict[str, Any]:
    credentials = await hub.database.read(accounts.listed, lecturer.id, time.time())
    return {
        "id": lecturer.id,
        "name": (await hub.database.read(users.get, lecturer.id)).name,
        "is_owner": lecturer.is_owner,
        "credentials": [one | {"current": one["id"] == lecturer.credential_id} for one in credentials],
        "courses": await hub.database.read(users.teams, lecturer.id),
    }


@router.patch("/api/account")
async def rename(hub: TheHub, lecturer: Lecturer, naming: Naming) -> Naming:
    await hub.database.write(users.rename, lecturer.id, naming.name)
    return naming


@router.post("/api/account/password")
async def change_password(
    request: Request, response: Response, hub: TheHub, lecturer: Lecturer, changing: Changing
) -> dict[str, str]:
    user, passwords = await hub.database.read(users.get, lecturer.id), passwords_of(request)
    if not await passwords.check(request, user.name, user, changing.current, lecturer.credential_id):
        raise HTTPException(403, "That is not your current password.")
    stored = await passwords.hash(changing.password)
    await hub.database.write(users.set_password, user.id, stored)
    log.info("A password was changed.", extra={"user": user.id})
    if lecturer.kind == "browser":
        remembered = (lecturer.expires_at or 0) > time.time() + accounts.DAY
        await admit(request, response, user.id, stored, remember=remembered)
    return {}


@router.post("/api/account/tokens")
async def new_token(hub: TheHub, lecturer: Lecturer, labelling: Labelling) -> dict[str, str]:
    if lecturer.kind == "api":
        raise HTTPException(403, "A token cannot make tokens. Use the Account page or `showhands token`.")
    label = labelling.label.strip()
    token = await hub.database.write(accounts.issue, lecturer.id, labelling.kind, time.time(), label=label)
    log.info("A token was made.", extra={"user": lecturer.id})
    return {"token": token}


@router.delete("/api/account/credentials/{credential_id}")
async def revoke(hub: TheHub, lecturer: Lecturer, credential_id: str) -> dict[str, str]:
    if not await hub.database.write(accounts.revoke, lecturer.id, credential_id):
        raise Missing("There is no such sign-in, token or link.")
    return {}


@router.post("/api/courses/{course_id}/assistants")
async def add_assistant(hub: TheHub, lecturer: Lecturer, course_id: str, naming: Naming) -> dict[str, str]:
    return {"id": await hub.database.write(users.add_assistant, lecturer.id, course_id, naming.name)}


@router.delete("/api/courses/{course_id}/assistants/{user_id}")
async def remove_assistant(hub: TheHub, lecturer: Lecturer, course_id: str, user_id: str) -> dict[str, str]:
    await hub.database.write(users.remove_assistant, lecturer.id, course_id, user_id)
    return {}


@router.post("/api/courses/{course_id}/handover")
async def hand_over_course(hub: TheHub, lecturer: Lecturer, course_id: str, naming: Naming) -> Naming:
    await hub.database.write(users.hand_over_course, lecturer.id, course_id, naming.name)
    log.info("A course was handed over.", extra={"user": lecturer.id})
    return naming


@router.get("/api/users")
async def list_users(hub: TheHub, _: Owner) -> list[dict[str, Any]]:
    return await hub.database.read(users.listed)


@router.post("/api/users")
async def invite(request: Request, hub: TheHub, _: Owner, naming: Naming) -> dict[str, str]:
    def add(connection: Connection) -> tuple[str, str]:
        id = users.add(connection, naming.name, time.time())
        return id, users.password_link(connection, id, time.time())

    id, secret = await hub.database.write(add)
    log.info("A lecturer was invited.", extra={"user": id})
    return {"id": id, "name": naming.name, "url": f"{site_url(request)}/signin#{secret}"}


@router.post("/api/users/{user_id}/link")
async def password_link(request: Request, hub: TheHub, owner: Owner, user_id: str) -> dict[str, str]:
    """A new invitation, or a link that replaces a forgotten password."""
    if user_id == owner.id and owner.kind != "command":
        raise HTTPException(403, "For the owner's own link, run `showhands password` on the server.")
    secret = await hub.database.write(users.password_link, user_id, time.time())
    address = signin_url(hub.services.settings) if user_id == owner.id else f"{site_url(request)}/signin"
    return {"url": f"{address}#{secret}"}


@router.patch("/api/users/{user_id}")
async def disable(hub: TheHub, _: Owner, user_id: str, disabling: Disabling) -> Disabling:
    await hub.database.write(users.set_disabled, user_id, disabling.disabled)
    log.info("An account was %s.", "disabled" if disabling.disabled else "enabled", extra={"user": user_id})
    return disabling


@router.post("/api/users/{user_id}/handover")
async def hand_over_all(hub: TheHub, _: Owner, user_id: str, naming: Naming) -> Naming:
    await hub.database.write(users.hand_over_all, user_id, naming.name)
    log.info("A disabled account's courses were handed over.", extra={"user": user_id})
    return naming


@router.delete("/api/users/{user_id}")
async def withdraw(hub: TheHub, _: Owner, user_id: str) -> dict[str, str]:
    """Withdraws an invitation that was never accepted."""
    await hub.database.write(users.withdraw, user_id)
    return {}

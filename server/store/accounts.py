"""Lecturers and their credentials."""

import hashlib
import secrets
from typing import NamedTuple

from sqlalchemy import Connection, insert, or_, select

from . import tables as t
from .database import upsert


class Holder(NamedTuple):
    """Whoever presented a valid credential."""

    id: str
    name: str
    is_owner: bool
    credential_id: str
    kind: str
    """ "browser" or "api" for an account; "console" or "projector" for one session's screen."""
    session_id: str | None


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def installation_secret(connection: Connection) -> bytes:
    """Signs guests' tokens and keys their hashes."""
    first = {"name": "secret", "value": secrets.token_hex(32)}
    connection.execute(upsert(connection, t.installation).on_conflict_do_nothing(), first)
    stored = select(t.installation.c.value).where(t.installation.c.name == "secret")
    return bytes.fromhex(connection.execute(stored).scalar_one())


def owner_id(connection: Connection, now: float) -> str:
    """The owner exists from the first use, without a password."""
    id: str | None = connection.scalar(select(t.users.c.id).where(t.users.c.is_owner))
    if id is None:
        id = t.new_id()
        connection.execute(
            insert(t.users), t.User(id=id, name="owner", is_owner=True, created_at=now).model_dump()
        )
    return id


def issue(
    connection: Connection,
    user_id: str,
    kind: str,
    now: float,
    *,
    lasts: float | None = None,
    session_id: str | None = None,
    label: str = "",
) -> str:
    """A new secret, which is never stored."""
    secret = "sh_" + secrets.token_urlsafe(24)
    row = t.Credential(
        id=t.new_id(),
        hash=_hash(secret),
        user_id=user_id,
        kind=kind,
        label=label,
        session_id=session_id,
        created_at=now,
        expires_at=None if lasts is None else now + lasts,
    )
    connection.execute(insert(t.credentials), row.model_dump())
    return secret


def holder(connection: Connection, secret: str, kinds: tuple[str, ...], now: float) -> Holder | None:
    u, c = t.users.c, t.credentials.c
    query = (
        select(u.id, u.name, u.is_owner, c.id, c.kind, c.session_id)
        .join_from(t.credentials, t.users)
        .where(c.hash == _hash(secret), c.kind.in_(kinds), ~u.disabled)
        .where(or_(c.expires_at.is_(None), c.expires_at > now))
    )
    row = connection.execute(query).first()
    return Holder(*row) if row else None

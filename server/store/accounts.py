"""Credentials: sign-ins, API tokens and links. Only a secret's hash is kept."""

import hashlib
import secrets
from typing import Any, Literal, NamedTuple

from sqlalchemy import (
    BindParameter,
    ColumnElement,
    Connection,
    bindparam,
    delete,
    insert,
    or_,
    select,
    update,
)

from . import tables as t
from .database import upsert

HOUR, DAY = 3600, 86_400

Kind = Literal["browser", "api", "command", "metrics", "console", "projector", "pairing", "password"]
"""The first three act as the account, "command" for `showhands` on the server's own machine. "console" and
"projector" are one session's screens. "metrics" reads /metrics. The last two are links that work once."""

_u, _c = t.users.c, t.credentials.c


class Holder(NamedTuple):
    """Whoever presented a valid credential."""

    id: str
    name: str
    is_owner: bool
    credential_id: str
    kind: Kind
    session_id: str | None
    expires_at: float | None


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def _unexpired(now: float | BindParameter[float]) -> ColumnElement[bool]:
    return or_(_c.expires_at.is_(None), _c.expires_at > now)


def installation_secret(connection: Connection) -> bytes:
    """Signs guests' tokens and keys their hashes."""
    first = {"name": "secret", "value": secrets.token_hex(32)}
    connection.execute(upsert(connection, t.installation).on_conflict_do_nothing(), first)
    stored = select(t.installation.c.value).where(t.installation.c.name == "secret")
    return bytes.fromhex(connection.execute(stored).scalar_one())


def owner_id(connection: Connection, now: float) -> str:
    """The owner exists from the first use, without a password."""
    owner = select(_u.id).where(_u.is_owner)
    if connection.scalar(owner) is None:
        first = t.User(id=t.new_id(), name="owner", is_owner=True, created_at=now)
        connection.execute(upsert(connection, t.users).on_conflict_do_nothing(), first.model_dump())
    return str(connection.scalar(owner))


def new_secret() -> str:
    # Hexadecimal, so that a double click selects it whole and no terminal cuts a link short.
    return "sh_" + secrets.token_hex(16)


def issue(
    connection: Connection,
    user_id: str,
    kind: Kind,
    now: float,
    *,
    lasts: float | None = None,
    session_id: str | None = None,
    label: str = "",
) -> str:
    """A new secret, which is never stored."""
    connection.execute(delete(t.credentials).where(_c.user_id == user_id, _c.expires_at <= now))
    secret = new_secret()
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


# Built once: every press of the console waits for it.
_HOLDER = (
    select(_u.id, _u.name, _u.is_owner, _c.id, _c.kind, _c.session_id, _c.expires_at)
    .join_from(t.credentials, t.users)
    .where(_c.hash == bindparam("hash"), ~_u.disabled, _unexpired(bindparam("now")))
)


def holder(connection: Connection, secret: str, kinds: tuple[Kind, ...], now: float) -> Holder | None:
    row = connection.execute(_HOLDER, {"hash": _hash(secret), "now": now}).first()
    return Holder(*row) if row and row.kind in kinds else None


def extend(connection: Connection, credential_id: str, until: float) -> None:
    connection.execute(update(t.credentials).where(_c.id == credential_id).values(expires_at=until))


def revoke(connection: Connection, user_id: str, credential_id: str) -> bool:
    """Whether it was still there, which is what lets a link work once."""
    mine = delete(t.credentials).where(_c.user_id == user_id, _c.id == credential_id)
    return connection.execute(mine).rowcount == 1


def revoke_kinds(connection: Connection, user_id: str, kinds: tuple[Kind, ...]) -> None:
    connection.execute(delete(t.credentials).where(_c.user_id == user_id, _c.kind.in_(kinds)))


def listed(connection: Connection, user_id: str, now: float) -> list[dict[str, Any]]:
    query = (
        select(_c.id, _c.kind, _c.label, _c.created_at, _c.expires_at, t.sessions.c.code)
        .outerjoin_from(t.credentials, t.sessions)
        .where(_c.user_id == user_id, _unexpired(now))
        .order_by(_c.created_at.desc())
    )
    return [dict(row) for row in connection.execute(query).mappings()]

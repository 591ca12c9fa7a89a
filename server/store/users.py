"""Lecturers' accounts, and who assists in which course."""

import unicodedata
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, exists, func, insert, select, update
from sqlalchemy.exc import IntegrityError

from ..session.commands import Forbidden
from . import accounts
from . import tables as t
from .courses import course_open_to
from .database import upsert
from .sessions import Missing

_u, _a = t.users.c, t.assistants.c


class User(NamedTuple):
    id: str
    name: str
    password_hash: str | None
    is_owner: bool
    disabled: bool


def normal(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).lower().split())


def _first(connection: Connection, where: ColumnElement[bool]) -> User | None:
    row = connection.execute(select(*(_u[field] for field in User._fields)).where(where)).first()
    return User(*row) if row else None


def named(connection: Connection, name: str) -> User | None:
    """No name means the owner."""
    return _first(connection, _u.name == normal(name) if name.strip() else _u.is_owner)


def get(connection: Connection, id: str) -> User:
    if user := _first(connection, _u.id == id):
        return user
    raise Missing("There is no such account.")


def listed(connection: Connection) -> list[dict[str, Any]]:
    columns = (_u.id, _u.name, _u.is_owner, _u.disabled, _u.password_hash.is_(None).label("invited"))
    courses = select(func.count()).where(t.courses.c.owner_id == _u.id).scalar_subquery()
    query = select(*columns, courses.label("courses")).order_by(_u.is_owner.desc(), _u.name)
    return [dict(row) for row in connection.execute(query).mappings()]


def several(connection: Connection) -> bool:
    """Whether anybody but the owner can sign in."""
    others = exists().where(~_u.is_owner, ~_u.disabled, _u.password_hash.is_not(None))
    return bool(connection.scalar(select(others)))


def _taken(name: str) -> Forbidden:
    return Forbidden(f"There is already an account named “{name}”.")


def add(connection: Connection, name: str, now: float) -> str:
    user = t.User(id=t.new_id(), name=name, created_at=now)
    try:
        connection.execute(insert(t.users), user.model_dump())
    except IntegrityError as error:
        raise _taken(name) from error
    return user.id


def rename(connection: Connection, id: str, name: str) -> None:
    try:
        connection.execute(update(t.users).where(_u.id == id).values(name=name))
    except IntegrityError as error:
        raise _taken(name) from error


def password_link(connection: Connection, id: str, now: float) -> str:
    """The secret of an invitation or a recovery link. It replaces any earlier one."""
    user = get(connection, id)
    if user.disabled:
        raise Forbidden(f"The account “{user.name}” is disabled. Enable it first.")
    accounts.revoke_kinds(connection, id, ("password",))
    return accounts.issue(connection, id, "password", now, lasts=accounts.DAY * (1 if user.is_owner else 7))


def set_password(connection: Connection, id: str, password_hash: str) -> None:
    """Whoever knew the old one is signed out. API tokens stay, since scripts depend on them."""
    connection.execute(update(t.users).where(_u.id == id).values(password_hash=password_hash))
    accounts.revoke_kinds(connection, id, ("browser", "password", "pairing", "console"))


def set_disabled(connection: Connection, id: str, disabled: bool) -> None:
    if get(connection, id).is_owner:
        raise Forbidden("The owner's account cannot be disabled.")
    connection.execute(update(t.users).where(_u.id == id).values(disabled=disabled))
    if disabled:
        connection.execute(delete(t.credentials).where(t.credentials.c.user_id == id))


def withdraw(connection: Connection, id: str) -> None:
    user = get(connection, id)
    if user.is_owner or user.password_hash:
        raise Forbidden("This account is in use. Disable it instead, which keeps its quizzes and courses.")
    try:
        connection.execute(delete(t.users).where(_u.id == id))
    except IntegrityError as error:
        raise Forbidden("This account has been handed courses. Disable it, and hand them on.") from error


def teams(connection: Connection, user_id: str) -> list[dict[str, Any]]:
    """Each course that is open to a lecturer, with its owner and its assistants."""
    c = t.courses.c
    mine = (c.owner_id == user_id).label("mine")
    query = select(c.id, c.code, _u.name.label("owner"), mine).join(t.users, _u.id == c.owner_id)
    rows = connection.execute(query.where(course_open_to(user_id)).order_by(c.code)).mappings()
    found = {row["id"]: {**row, "assistants": []} for row in rows}
    helping = select(_a.course_id, _u.id, _u.name).join(t.users).where(_a.course_id.in_(found))
    for course_id, id, name in connection.execute(helping.order_by(_u.name)):
        found[course_id]["assistants"].append({"id": id, "name": name})
    return list(found.values())


def _require_course(connection: Connection, user_id: str, course_id: str, *, owned: bool) -> None:
    c = t.courses.c
    owner = connection.scalar(select(c.owner_id).where(c.id == course_id, course_open_to(user_id)))
    if owner is None:
        raise Missing("There is no such course.")
    if owned and owner != user_id:
        raise Forbidden("Only the course's owner chooses who else has it.")


def _colleague(connection: Connection, user_id: str, name: str) -> str:
    """The id of the account with this name, to which `user_id` gives a course or a share in one."""
    colleague = named(connection, name)
    if colleague is None or colleague.disabled:
        raise Missing(f"Nobody here is named “{name}”. The server's owner can invite them.")
    if colleague.id == user_id:
        raise Forbidden("This course is already yours.")
    return colleague.id


def _assist(connection: Connection, course_id: str, user_id: str) -> None:
    row = {"course_id": course_id, "user_id": user_id}
    connection.execute(upsert(connection, t.assistants).on_conflict_do_nothing(), row)


def add_assistant(connection: Connection, user_id: str, course_id: str, name: str) -> str:
    _require_course(connection, user_id, course_id, owned=True)
    assistant_id = _colleague(connection, user_id, name)
    _assist(connection, course_id, assistant_id)
    return assistant_id


def remove_assistant(connection: Connection, user_id: str, course_id: str, assistant_id: str) -> None:
    """An assistant may also leave."""
    _require_course(connection, user_id, course_id, owned=assistant_id != user_id)
    connection.execute(delete(t.assistants).where(_a.course_id == course_id, _a.user_id == assistant_id))


def _give(connection: Connection, which: ColumnElement[bool], successor_id: str) -> None:
    given = select(t.courses.c.id).where(which)
    connection.execute(delete(t.assistants).where(_a.user_id == successor_id, _a.course_id.in_(given)))
    connection.execute(update(t.courses).where(which).values(owner_id=successor_id))


def hand_over_course(connection: Connection, user_id: str, course_id: str, name: str) -> None:
    """Its owner stays on as an assistant, so that a lecture in progress loses no console."""
    _require_course(connection, user_id, course_id, owned=True)
    _give(connection, t.courses.c.id == course_id, _colleague(connection, user_id, name))
    _assist(connection, course_id, user_id)


def hand_over_all(connection: Connection, id: str, name: str) -> None:
    """All that holds a disabled lecturer's session ids: their courses, and their practice sessions."""
    if not get(connection, id).disabled:
        raise Forbidden("Only a disabled account's courses can be handed over for it.")
    successor_id, s = _colleague(connection, id, name), t.sessions.c
    _give(connection, t.courses.c.owner_id == id, successor_id)
    practice = update(t.sessions).where(s.owner_id == id, s.course_id.is_(None))
    connection.execute(practice.values(owner_id=successor_id))

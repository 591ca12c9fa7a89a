"""A course's terms: what it asks of students, its roster, and which phone counts for whom."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Connection, select, update

from ..analytics.roster import Student
from ..session.commands import Invalid
from . import courses
from . import tables as t
from .sessions import Missing

_c = t.courses.c


@dataclass(frozen=True)
class Terms:
    id: str
    code: str
    ask: str | None
    revision: bool
    roster: list[Student]
    decisions: dict[str, str | None]
    sessions: list[str]


class Found(NamedTuple):
    code: str
    owner_id: str


def find(connection: Connection, user_id: str, course_id: str) -> Found:
    """Raises Missing for a course that this user may not see."""
    query = select(_c.code, _c.owner_id).where(_c.id == course_id, courses.course_open_to(user_id))
    if (row := connection.execute(query).first()) is None:
        raise Missing("There is no such course.")
    return Found(*row)


def load(connection: Connection, course_id: str) -> Terms:
    row = connection.execute(select(t.courses).where(_c.id == course_id)).first()
    if row is None:
        raise Missing("There is no such course.")
    sessions = list(connection.scalars(select(t.sessions.c.id).where(t.sessions.c.course_id == course_id)))
    roster = [Student(**student) for student in row.roster]
    return Terms(row.id, row.code, row.ask, row.revision, roster, row.claims, sessions)


def change(connection: Connection, course_id: str, columns: Mapping[str, Any]) -> None:
    if columns:
        connection.execute(update(t.courses).where(_c.id == course_id).values(**columns))


def decisions(connection: Connection, course_id: str) -> dict[str, str | None]:
    """Locks the course's row, for a change to them."""
    return connection.scalar(select(_c.claims).where(_c.id == course_id).with_for_update()) or {}


def decide(connection: Connection, course_id: str, made: Mapping[str, str | None]) -> None:
    """An empty key takes a decision back."""
    roster = {student.key for student in load(connection, course_id).roster}
    if roster and (strangers := set(filter(None, made.values())) - roster):
        raise Invalid(f"Nobody on the roster has the identifier “{min(strangers)}”. Pick one from the list.")
    merged = decisions(connection, course_id) | dict(made)
    change(connection, course_id, {"claims": {claim: key for claim, key in merged.items() if key != ""}})

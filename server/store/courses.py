"""Courses, who may use them, and the session ids that they hold."""

from dataclasses import replace
from typing import Any

from sqlalchemy import BindParameter, ColumnElement, Connection, bindparam, exists, func, insert, or_, select
from sqlalchemy.exc import IntegrityError

from ..session import steps
from ..session.commands import Forbidden, Step
from ..session.state import Session
from . import sessions
from . import tables as t

PAGE = 50


class StillLive(Forbidden):
    def __init__(self, session: Session) -> None:
        super().__init__(
            f"The last session under “{session.code}” was never ended. End it to start this one."
        )
        self.id = session.id


def course_open_to(user_id: str | BindParameter[str]) -> ColumnElement[bool]:
    assisted = select(t.assistants.c.course_id).where(t.assistants.c.user_id == user_id)
    return or_(t.courses.c.owner_id == user_id, t.courses.c.id.in_(assisted))


def session_open_to(user_id: str | BindParameter[str]) -> ColumnElement[bool]:
    """A course's sessions follow the course, whoever started them. Practice is private."""
    s = t.sessions.c
    return or_(
        s.course_id.in_(select(t.courses.c.id).where(course_open_to(user_id))),
        s.course_id.is_(None) & (s.owner_id == user_id),
    )


_MAY_RUN = select(exists().where(t.sessions.c.id == bindparam("session"), session_open_to(bindparam("user"))))


def may_run(connection: Connection, user_id: str, session_id: str) -> bool:
    return bool(connection.scalar(_MAY_RUN, {"user": user_id, "session": session_id}))


def code_exists(connection: Connection, code: str) -> bool:
    held = or_(exists().where(t.courses.c.code == code), exists().where(t.sessions.c.code == code))
    return bool(connection.scalar(select(held)))


def listed(connection: Connection, user_id: str) -> list[dict[str, Any]]:
    query = select(t.courses.c.id, t.courses.c.code).where(course_open_to(user_id)).order_by(t.courses.c.code)
    return [dict(row) for row in connection.execute(query).mappings()]


def sessions_listed(connection: Connection, user_id: str, offset: int) -> dict[str, Any]:
    """One page of a lecturer's sessions, the live ones first."""
    s, p = t.sessions.c, t.participants.c
    joined = select(func.count()).where(p.session_id == s.id, ~p.removed).scalar_subquery()
    order = (s.live_code.is_(None), s.started_at.desc())
    page = select(s.id).where(session_open_to(user_id)).order_by(*order).offset(offset).limit(PAGE + 1)
    columns = (s.id, s.code, s.title, s.started_at, s.ended_at, s.pacing, s.course_id.label("course"))
    query = (
        select(*columns, joined.label("participants")).where(s.id.in_(page.correlate(None))).order_by(*order)
    )
    rows = [dict(row) for row in connection.execute(query).mappings()]
    for row in rows:
        row |= {"practice": row["course"] is None, "paced": row.pop("pacing")}
    return {"sessions": rows[:PAGE], "more": len(rows) > PAGE}


def _taken(code: str) -> Forbidden:
    return Forbidden(f"The session id “{code}” is in use for something else. Choose another.")


def _course(connection: Connection, code: str, session: Session) -> tuple[str, bool]:
    """The id of the course with this code, made if need be, and whether it asks for names."""
    c = t.courses.c
    allowed = course_open_to(session.owner_id).label("allowed")
    if course := connection.execute(select(c.id, c.ask, allowed).where(c.code == code)).first():
        if not course.allowed:
            raise _taken(code)
        return course.id, course.ask is not None
    if code_exists(connection, code):
        raise _taken(code)
    made = t.Course(id=t.new_id(), code=code, owner_id=session.owner_id, created_at=session.started_at)
    connection.execute(insert(t.courses), made.model_dump())
    return made.id, False


def start(
    connection: Connection, session: Session, course: str | None, *, named: bool | None, end_last: bool
) -> Session:
    """Stores a new session in the course whose code is `course`, or with None as practice."""
    code = session.code
    last = sessions.latest(connection, code)
    try:
        if course is not None:
            course_id, asks = _course(connection, course, session)
            session = replace(session, course_id=course_id, named=asks if named is None else named)
        if course != code and connection.scalar(select(exists().where(t.courses.c.code == code))):
            raise _taken(code)
        if last and (
            last.course_id != session.course_id or not may_run(connection, session.owner_id, last.id)
        ):
            raise _taken(code)
        if last and last.ended_at is None:
            if not end_last:
                raise StillLive(last)
            end = Step(type="end")
            sessions.change(
                connection, last.id, lambda old: steps.take(old, end, session.started_at, iter(()))
            )
        sessions.add(connection, session)
    except IntegrityError as error:
        raise _taken(code) from error
    return session

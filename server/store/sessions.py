"""Sessions and their rounds."""

from collections.abc import Callable
from dataclasses import fields, replace
from functools import lru_cache
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    String,
    bindparam,
    delete,
    exists,
    func,
    insert,
    select,
    update,
)
from sqlalchemy.exc import IntegrityError

from ..quiz import render
from ..quiz.model import Quiz
from ..session import steps
from ..session.commands import Forbidden
from ..session.state import Options, Pacing, Phase, Rehearsal, Round, Session
from . import tables as t

_ROUND_COLUMNS = [t.rounds.c[field.name] for field in fields(Round)]
_NEWEST_FIRST = (t.sessions.c.live_code.is_(None), t.sessions.c.started_at.desc())
# Built once: the hall waits for these at every step.
_SESSION = bindparam("session", type_=String)
_LOCK = select(t.sessions.c.revision).where(t.sessions.c.id == _SESSION).with_for_update(key_share=True)
_UPDATE = update(t.sessions).where(t.sessions.c.id == _SESSION)
_UPDATE_ROUND = update(t.rounds).where(t.rounds.c.id == bindparam("round"))
# Not the index in `rounds`: taking back a re-vote leaves a gap.
_LAST = select(func.coalesce(func.max(t.rounds.c.position), 0)).where(t.rounds.c.session_id == _SESSION)
_ADD_ROUND = insert(t.rounds).values(session_id=_SESSION, position=_LAST.scalar_subquery() + 1)
_quiz = lru_cache(maxsize=64)(Quiz.model_validate_json)


class Missing(LookupError):
    """What was asked for does not exist, or no longer does. The message is for the user."""


def _load(connection: Connection, which: ColumnElement[bool]) -> Session | None:
    row = connection.execute(select(t.sessions).where(which).order_by(*_NEWEST_FIRST).limit(1)).first()
    if row is None:
        return None
    rounds = connection.execute(
        select(*_ROUND_COLUMNS).where(t.rounds.c.session_id == row.id).order_by(t.rounds.c.position)
    ).mappings()
    return Session(
        id=row.id,
        code=row.code,
        owner_id=row.owner_id,
        course_id=row.course_id,
        quiz=_quiz(row.quiz),
        started_at=row.started_at,
        planned=row.planned,
        named=row.named,
        pacing=row.pacing and Pacing(**row.pacing),
        rehearsal=row.rehearsal and Rehearsal(**row.rehearsal),
        options=Options(**row.options),
        rounds=tuple(Round(**{**round, "phase": Phase(round["phase"])}) for round in rounds),
        trail=tuple(row.trail),
        dropped=frozenset(row.dropped),
        overlay=row.overlay,
        ended_at=row.ended_at,
        version=row.version,
        revision=row.revision,
    )


def load(connection: Connection, id: str) -> Session:
    session = _load(connection, t.sessions.c.id == id)
    if session is None:
        raise Missing("There is no such session.")
    return session


def latest(connection: Connection, code: str) -> Session | None:
    """The code's live session, or else its last one."""
    return _load(connection, t.sessions.c.code == code)


def revisions(connection: Connection, codes: list[str]) -> dict[str, tuple[str, int]]:
    """The id and revision of what `latest` would give for each code."""
    s = t.sessions.c
    query = select(s.code, s.id, s.revision).where(s.code.in_(codes)).order_by(*_NEWEST_FIRST)
    return {code: (id, revision) for code, id, revision in reversed(connection.execute(query).all())}


def overdue(connection: Connection, now: float) -> list[str]:
    return list(connection.scalars(select(t.sessions.c.id).where(t.sessions.c.due_at <= now)))


def _row(session: Session, old: Session | None) -> dict[str, Any]:
    row: dict[str, Any] = {
        "live_code": session.code if session.ended_at is None else None,
        "ended_at": session.ended_at,
        "due_at": steps.due(session),
        "version": session.version,
        "revision": session.revision,
        "overlay": session.overlay,
        "options": session.options.model_dump(),
        "pacing": session.pacing and session.pacing.model_dump(),
        "rehearsal": session.rehearsal and session.rehearsal.model_dump(),
        "trail": session.trail,
        "dropped": sorted(session.dropped),
    }
    if old is None or old.quiz is not session.quiz:
        row |= {"quiz": session.quiz.model_dump_json(), "title": render.plain(session.quiz.title)}
    return row


def _save_rounds(connection: Connection, session: Session, before: tuple[Round, ...]) -> None:
    old = {round.id: round for round in before}
    for round in session.rounds:
        was = old.pop(round.id, None)
        if was is None:
            connection.execute(_ADD_ROUND, vars(round) | {"session": session.id})
        elif was is not round:
            connection.execute(_UPDATE_ROUND, vars(round) | {"round": round.id})
    for id in old:
        connection.execute(select(t.rounds.c.id).where(t.rounds.c.id == id).with_for_update())
        if connection.scalar(select(exists().where(t.answers.c.round_id == id))):
            raise Forbidden("Students have already voted again, so this round cannot be taken back.")
        connection.execute(delete(t.rounds).where(t.rounds.c.id == id))


def add(connection: Connection, session: Session) -> None:
    fixed = ("id", "code", "owner_id", "course_id", "started_at", "planned", "named")
    connection.execute(
        insert(t.sessions), _row(session, None) | {key: getattr(session, key) for key in fixed}
    )
    _save_rounds(connection, session, ())


def change(
    connection: Connection, id: str, rule: Callable[[Session], Session], cached: Session | None = None
) -> Session:
    """Applies a rule to the stored session, with its row locked. `cached` saves loading it if still true."""
    revision = connection.scalar(_LOCK, {"session": id})
    old = cached if cached and cached.revision == revision else load(connection, id)
    changed = rule(old)
    if changed is old:
        return old
    session = replace(changed, revision=old.revision + 1)
    try:
        connection.execute(_UPDATE, _row(session, old) | {"session": id})
    except IntegrityError as error:
        raise Forbidden(f"Another session is now running under “{session.code}”.") from error
    _save_rounds(connection, session, old.rounds)
    return session

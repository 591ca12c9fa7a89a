"""Which sessions are past keeping."""

from typing import NamedTuple

from sqlalchemy import Connection, exists, func, or_, select

from . import tables as t

_s = t.sessions.c


class Expired(NamedTuple):
    id: str
    keeper_id: str
    """Who may delete it."""
    ended: bool


def expired(connection: Connection, before: float) -> list[Expired]:
    """Those that ended before this time, and those that nobody ended and in which nothing happened since."""
    rounds = t.rounds.c.session_id == _s.id
    used = or_(
        _s.started_at >= before,
        _s.due_at.is_not(None),
        exists().where(rounds, t.rounds.c.opened_at >= before),
        exists().where(rounds, t.answers.c.round_id == t.rounds.c.id, t.answers.c.at >= before),
        exists().where(t.participants.c.session_id == _s.id, t.participants.c.joined_at >= before),
        exists().where(t.questions.c.session_id == _s.id, t.questions.c.at >= before),
    )
    query = (
        select(_s.id, func.coalesce(t.courses.c.owner_id, _s.owner_id), _s.ended_at.is_not(None))
        .outerjoin_from(t.sessions, t.courses, t.courses.c.id == _s.course_id)
        .where(or_(_s.ended_at < before, _s.ended_at.is_(None) & ~used))
    )
    return [Expired(*row) for row in connection.execute(query)]

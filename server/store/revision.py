"""A course's past lectures, as its students may see them."""

from collections.abc import Collection, Hashable
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from sqlalchemy import Connection, exists, select

from ..session import revision
from ..session.state import Phase
from . import sessions
from . import tables as t

_s, _p, _r = t.sessions.c, t.participants.c, t.rounds.c


class Terms(NamedTuple):
    open_to_all: bool
    stake: revision.Traits
    """What the course's running sessions have yet to reveal."""


class Past(NamedTuple):
    id: str
    title: str
    started_at: float
    revision: int
    attended: bool


@cached(LRUCache(64), key=lambda _, id, change: (id, change), lock=Lock())
def _at_stake(connection: Connection, id: str, _change: int) -> set[Hashable]:
    return revision.at_stake(sessions.load(connection, id))


def terms(connection: Connection, course_id: str | None) -> Terms:
    if course_id is None:
        return Terms(False, frozenset())
    switched_on = connection.scalar(select(t.courses.c.revision).where(t.courses.c.id == course_id))
    running = connection.execute(
        select(_s.id, _s.revision).where(_s.course_id == course_id, _s.ended_at.is_(None))
    ).all()
    return Terms(bool(switched_on), frozenset().union(*(_at_stake(connection, *row) for row in running)))


def past(connection: Connection, course_id: str, participants: Collection[str] = ()) -> list[Past]:
    """The ended sessions that revealed anything, the latest first, and whether any of these took part."""
    revealing = exists().where(_r.session_id == _s.id, _r.phase == Phase.REVEALED.value)
    attended = exists().where(_p.session_id == _s.id, _p.id.in_(participants), ~_p.removed)
    query = select(_s.id, _s.title, _s.started_at, _s.revision, attended).where(
        _s.course_id == course_id, _s.ended_at.is_not(None), revealing
    )
    return [Past(*row) for row in connection.execute(query.order_by(_s.started_at.desc()))]

"""Who is in a session."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from sqlalchemy import Connection, bindparam, func, select

from ..session.state import Answer, Participant, Session
from . import answers
from . import tables as t
from .bulk import Upsert, among

Status = Literal["in", "locked", "full", "removed", "absent"]

_p = t.participants.c
_KNOWN = select(_p.id, _p.removed).where(_p.session_id == bindparam("session"), among(_p.id))
_COUNT = select(func.count()).where(_p.session_id == bindparam("session"), ~_p.removed)
_EXISTS = select(t.sessions.c.id).where(t.sessions.c.id == bindparam("session"))
_ADMIT = Upsert(t.participants)


class Arrival(NamedTuple):
    session: Session
    participant: str


class Seat(NamedTuple):
    status: Status
    answer: Answer | None = None
    """To the current round."""
    ask: str | None = None
    name: str | None = None


def _grouped(arrivals: Iterable[Arrival]) -> Iterable[tuple[Session, list[str]]]:
    groups: dict[int, list[Arrival]] = defaultdict(list)
    for arrival in arrivals:
        groups[id(arrival.session)].append(arrival)
    return ((group[0].session, [arrival.participant for arrival in group]) for group in groups.values())


def count(connection: Connection, session_id: str) -> int:
    return connection.scalar(_COUNT, {"session": session_id}) or 0


def seats(connection: Connection, arrivals: Sequence[Arrival]) -> list[Seat]:
    """Where each stands, without letting anyone in."""
    found = {}
    for session, ids in _grouped(arrivals):
        removed = dict(connection.execute(_KNOWN, {"session": session.id, "ids": ids}).all())
        saved = answers.of(connection, session.current.id, ids) if session.current else {}
        ask, names = None, {}
        if session.named:
            ask = (
                connection.scalar(select(t.courses.c.ask).where(t.courses.c.id == session.course_id))
                or "name"
            )
            n = t.names.c
            given = select(n.participant, n.name).where(
                n.course_id == session.course_id, n.participant.in_(ids)
            )
            names = dict(connection.execute(given).all())
        for one in ids:
            status: Status = "absent" if one not in removed else "removed" if removed[one] else "in"
            found[id(session), one] = Seat(status, saved.get(one), ask, names.get(one))
    return [found[id(session), participant] for session, participant in arrivals]


def admit(connection: Connection, arrivals: Sequence[Arrival], now: float) -> list[Status]:
    gone = set()
    for session, ids in _grouped(arrivals):
        if connection.scalar(_EXISTS, {"session": session.id}) is None:
            gone.add(session.id)
        else:
            _ADMIT.run(connection, [(session.id, one, now, False) for one in sorted(ids)])
    return ["absent" if session.id in gone else "in" for session, _ in arrivals]


def everyone(connection: Connection, session: Session) -> list[Participant]:
    n = t.names.c
    named = (n.course_id == session.course_id) & (n.participant == _p.id)
    query = (
        select(_p.id, _p.joined_at, n.name)
        .select_from(t.participants.outerjoin(t.names, named))
        .where(_p.session_id == session.id, ~_p.removed)
        .order_by(_p.joined_at, _p.id)
    )
    return [Participant(*row) for row in connection.execute(query)]

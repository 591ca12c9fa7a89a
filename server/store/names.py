"""What students typed when a course asked who they are."""

from sqlalchemy import Connection, select

from . import tables as t
from .database import upsert


def give(connection: Connection, course_id: str, participant: str, name: str, now: float) -> None:
    """A name labels a phone and opens nothing, so it is never compared with anybody else's here."""
    _keep_former(connection, course_id, participant)
    given = {"name": name, "given_at": now}
    statement = upsert(connection, t.names).values(course_id=course_id, participant=participant, **given)
    connection.execute(statement.on_conflict_do_update(index_elements=t.names.primary_key, set_=given))


def _keep_former(connection: Connection, course_id: str, participant: str) -> None:
    """Ended sessions keep their name, or whoever borrows a phone would take its owner's credit along."""
    n, p, s = t.names.c, t.participants.c, t.sessions.c
    attended = (
        select(p.session_id, p.id, n.name)
        .select_from(t.participants.join(t.sessions).join(t.names, n.participant == p.id))
        .where(
            n.course_id == course_id, s.course_id == course_id, p.id == participant, s.ended_at.is_not(None)
        )
    )
    statement = upsert(connection, t.former_names).from_select(t.former_names.c.keys(), attended)
    connection.execute(statement.on_conflict_do_nothing())


def former(connection: Connection, session_id: str) -> dict[str, str]:
    """By participant."""
    f = t.former_names.c
    return dict(connection.execute(select(f.participant, f.name).where(f.session_id == session_id)).all())

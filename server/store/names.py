"""What students typed when a course asked who they are."""

from sqlalchemy import Connection

from . import tables as t
from .database import upsert


def give(connection: Connection, course_id: str, participant: str, name: str, now: float) -> None:
    """A name labels a phone and opens nothing, so it is never compared with anybody else's here."""
    given = {"name": name, "given_at": now}
    statement = upsert(connection, t.names).values(course_id=course_id, participant=participant, **given)
    connection.execute(statement.on_conflict_do_update(index_elements=t.names.primary_key, set_=given))

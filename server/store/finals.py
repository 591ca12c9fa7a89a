"""Making a self-paced answer final, which comes before its reveal."""

from collections.abc import Collection

from sqlalchemy import Connection, select, update

from . import tables as t


def make_final(connection: Connection, session_id: str, round_id: int, participants: Collection[str]) -> int:
    """Returns how many of them had an answer."""
    a, p = t.answers.c, t.participants.c
    # A batch of answers takes the same locks, so on PostgreSQL it comes wholly before or after this.
    theirs = select(p.id).where(p.session_id == session_id, p.id.in_(participants)).order_by(p.id)
    connection.execute(theirs.with_for_update())
    given = update(t.answers).where(a.round_id == round_id, a.participant.in_(participants))
    return connection.execute(given.values(final=True)).rowcount

"""Puts made-up lectures into a server's database, which is far quicker than holding them."""

from contextlib import closing
from dataclasses import replace

import orjson
from sqlalchemy import insert, select

from server.store import courses, tables
from server.store.database import Database, sqlite_url, upsert


def store(server, code, *records):
    """Returns the course's id and the ids of the sessions, which have all ended."""
    url = server.env.get("SHOWHANDS_DATABASE_URL") or sqlite_url(server.data)
    with closing(Database(url)) as database:
        sessions = [database.write_now(_add, code, record) for record in records]
    return sessions[0].course_id, [session.id for session in sessions]


def _add(connection, code, record):
    ids = {round.id: tables.new_number() for round in record.session.rounds}
    session = replace(
        record.session,
        id=tables.new_id(),
        code=code,
        owner_id=connection.scalar(select(tables.users.c.id).where(tables.users.c.is_owner)),
        rounds=tuple(replace(round, id=ids[round.id]) for round in record.session.rounds),
        ended_at=record.session.started_at + 5400,
    )
    session = courses.start(connection, session, code, named=session.named, end_last=False)
    here = {"session_id": session.id}
    rows = {
        tables.participants: [
            here | {"id": p.id, "joined_at": p.joined_at, "removed": False} for p in record.participants
        ],
        tables.answers: [
            a._asdict() | {"round_id": ids[a.round], "value": orjson.dumps(a.value).decode()}
            for a in record.answers
        ],
        tables.questions: [
            q._asdict() | here | {"id": tables.new_number(), "author": "a"} for q in record.questions
        ],
        tables.signals: [s._asdict() | here | {"author": str(n)} for n, s in enumerate(record.signals)],
    }
    for table, values in rows.items():
        if values:
            connection.execute(insert(table), values)
    given = {"course_id": session.course_id, "given_at": session.started_at}
    if names := [given | {"participant": p.id, "name": p.name} for p in record.participants if p.name]:
        connection.execute(upsert(connection, tables.names).on_conflict_do_nothing(), names)
    return session

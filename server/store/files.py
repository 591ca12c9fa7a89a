"""The images and tables of quizzes, by their SHA-256."""

import re
from collections.abc import Iterable, Mapping

from sqlalchemy import Connection, bindparam, delete, select

from . import tables as t
from .database import upsert
from .sessions import Missing

GRACE = 180 * 86_400
"""Seconds for which an unused file stays, since a draft in a browser may still hold it."""

_f, _u = t.files.c, t.unused_files.c


def add(connection: Connection, contents: Mapping[str, bytes]) -> None:
    for hash, data in contents.items():
        connection.execute(upsert(connection, t.files).on_conflict_do_nothing(), {"hash": hash, "data": data})
    keep(connection, contents)


def get(connection: Connection, hash: str) -> bytes:
    data: bytes | None = connection.scalar(select(t.files.c.data).where(t.files.c.hash == hash))
    if data is None:
        raise Missing("There is no such file.")
    return data


def several(connection: Connection, hashes: Iterable[str]) -> dict[str, bytes]:
    return {hash: get(connection, hash) for hash in hashes}


def keep(connection: Connection, hashes: Iterable[str]) -> None:
    """Starts these files' grace afresh."""
    if rows := [{"kept": hash} for hash in hashes]:
        connection.execute(delete(t.unused_files).where(_u.hash == bindparam("kept")), rows)


def stored(connection: Connection, hashes: Iterable[str]) -> set[str]:
    return set(connection.scalars(select(_f.hash).where(_f.hash.in_(list(hashes)))))


def in_use(connection: Connection, hashes: Iterable[str]) -> set[str]:
    """Those that are stored, and not waiting to be deleted."""
    return stored(connection, hashes) - set(connection.scalars(select(_u.hash)))


def unreferenced(connection: Connection, but_for: str = "") -> set[str]:
    """The files that no session and no quiz refers to, not counting the quiz `but_for`."""
    hashes = set(connection.scalars(select(_f.hash)))
    quizzes = select(t.quizzes.c.content).where(t.quizzes.c.id != but_for)
    for query in (quizzes, select(t.sessions.c.quiz)) if hashes else ():
        for content in connection.scalars(query):
            hashes.difference_update(re.findall('"([0-9a-f]{64})"', content))
    return hashes


def mark_unused(connection: Connection, hashes: set[str], now: float) -> list[str]:
    """Notes since when exactly these files are unused, and returns those whose grace is over."""
    since = dict(connection.execute(select(_u.hash, _u.since)).all())
    keep(connection, since.keys() - hashes)
    if rows := [{"hash": hash, "since": now} for hash in hashes - since.keys()]:
        connection.execute(upsert(connection, t.unused_files).on_conflict_do_nothing(), rows)
    return [hash for hash in hashes if since.get(hash, now) < now - GRACE]


def free(connection: Connection, hash: str, now: float) -> None:
    """Deletes the file, unless it has been wanted again in the meantime."""
    if connection.execute(delete(t.unused_files).where(_u.hash == hash, _u.since < now - GRACE)).rowcount:
        connection.execute(delete(t.files).where(_f.hash == hash))

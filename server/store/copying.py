"""Copies a whole installation from one database to another, and checks the copy."""

from hashlib import blake2b

import orjson
from sqlalchemy import Connection, Table, delete, func, insert, select

from ..session.commands import Forbidden
from . import tables as t

_ROWS_AT_ONCE = 500


def fingerprint(connection: Connection, table: Table) -> tuple[int, int]:
    """The number of rows and a sum of their hashes, since the two databases sort text differently."""
    count = total = 0
    for row in connection.execute(select(table), execution_options={"yield_per": _ROWS_AT_ONCE}):
        text = orjson.dumps(tuple(row), default=bytes.hex, option=orjson.OPT_SORT_KEYS)
        count, total = count + 1, total + int.from_bytes(blake2b(text, digest_size=16).digest())
    return count, total


def copy(target: Connection, source: Connection) -> dict[str, int]:
    """The number of rows by table. Raises Forbidden, and so copies nothing, unless every table matches."""
    used = [select(func.count()).select_from(table) for table in (t.quizzes, t.courses, t.sessions)]
    used.append(select(func.count()).where(t.users.c.password_hash.is_not(None)))
    if any(target.scalar(query) for query in used):
        raise Forbidden("That database is already in use. Copy into an empty one.")
    for table in reversed(t.metadata.sorted_tables):
        target.execute(delete(table))
    counts = {}
    for table in t.metadata.sorted_tables:
        for rows in source.execute(select(table)).mappings().partitions(_ROWS_AT_ONCE):
            target.execute(insert(table), [dict(row) for row in rows])
        expected = fingerprint(source, table)
        if fingerprint(target, table) != expected:
            raise Forbidden(
                f"The copy of the table “{table.name}” differs from the original, so nothing was kept."
            )
        counts[table.name] = expected[0]
    return counts

"""The images and tables of quizzes, by their SHA-256."""

from collections.abc import Iterable, Mapping

from sqlalchemy import Connection, select

from . import tables as t
from .database import upsert
from .sessions import Missing


def add(connection: Connection, contents: Mapping[str, bytes]) -> None:
    for hash, data in contents.items():
        connection.execute(upsert(connection, t.files).on_conflict_do_nothing(), {"hash": hash, "data": data})


def get(connection: Connection, hash: str) -> bytes:
    data: bytes | None = connection.scalar(select(t.files.c.data).where(t.files.c.hash == hash))
    if data is None:
        raise Missing("There is no such file.")
    return data


def several(connection: Connection, hashes: Iterable[str]) -> dict[str, bytes]:
    return {hash: get(connection, hash) for hash in hashes}

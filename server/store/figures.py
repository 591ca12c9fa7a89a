"""Reveal figures as they were shown, so that a report never has to run an experiment again."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from . import tables as t
from .database import upsert


class Kept(NamedTuple):
    alt: str
    caption: str
    wide: bytes
    tall: bytes
    """Both are gzipped SVG."""


def keep(connection: Connection, round_id: int, figure: Kept) -> None:
    if connection.scalar(select(t.rounds.c.id).where(t.rounds.c.id == round_id)) is not None:
        statement = upsert(connection, t.figures).values(round_id=round_id, **figure._asdict())
        connection.execute(
            statement.on_conflict_do_update(index_elements=["round_id"], set_=figure._asdict())
        )


def of_session(connection: Connection, session_id: str) -> dict[int, Kept]:
    """By round."""
    f = t.figures.c
    query = select(f.round_id, f.alt, f.caption, f.wide, f.tall).join(t.rounds)
    rows = connection.execute(query.where(t.rounds.c.session_id == session_id))
    return {round_id: Kept(*figure) for round_id, *figure in rows}

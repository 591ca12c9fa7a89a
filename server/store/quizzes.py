"""A lecturer's quizzes."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Self

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from ..quiz import render
from ..quiz.model import Quiz
from ..session.commands import Forbidden
from . import files
from . import tables as t
from .sessions import Missing

_q = t.quizzes.c


class Packed(NamedTuple):
    """A quiz as its columns. A worker packs it, so that a large one never holds up the writer."""

    title: str
    item_count: int
    content: str

    @classmethod
    def of(cls, quiz: Quiz) -> Self:
        return cls(render.plain(quiz.title), len(quiz.items), quiz.model_dump_json())


class Stored(NamedTuple):
    revision: int
    content: str
    origin: str | None = None
    """What it follows, if it is kept outside the database and so cannot be edited."""


def _own(owner_id: str, id: str) -> ColumnElement[bool]:
    return (_q.id == id) & (_q.owner_id == owner_id)


def add(
    connection: Connection, owner_id: str, quiz: Packed, contents: Mapping[str, bytes], now: float
) -> str:
    id = t.new_id()
    files.add(connection, contents)
    connection.execute(
        insert(t.quizzes).values(id=id, owner_id=owner_id, revision=0, updated_at=now), quiz._asdict()
    )
    return id


def get(connection: Connection, owner_id: str, id: str) -> Stored:
    row = connection.execute(select(_q.revision, _q.content).where(_own(owner_id, id))).first()
    if row is None:
        raise Missing("There is no such quiz.")
    return Stored(*row)


def listed(connection: Connection, owner_id: str) -> list[dict[str, Any]]:
    query = select(_q.id, _q.title, _q.item_count, _q.updated_at).where(_q.owner_id == owner_id)
    return [dict(row) for row in connection.execute(query.order_by(_q.updated_at.desc())).mappings()]


def save(
    connection: Connection,
    owner_id: str,
    id: str,
    revision: int,
    quiz: Packed,
    now: float,
    held: Iterable[str] = (),
) -> int:
    """Replaces the quiz if it is still at this revision, and returns the next. It keeps the `held` files."""
    unchanged = update(t.quizzes).where(_own(owner_id, id), _q.revision == revision)
    if not connection.execute(
        unchanged.values(revision=revision + 1, updated_at=now), quiz._asdict()
    ).rowcount:
        raise Forbidden("This quiz was changed elsewhere in the meantime.")
    files.keep(connection, held)
    return revision + 1


def remove(connection: Connection, owner_id: str, id: str, unused: Iterable[str]) -> None:
    if not connection.execute(delete(t.quizzes).where(_own(owner_id, id))).rowcount:
        raise Missing("There is no such quiz.")
    connection.execute(delete(t.files).where(t.files.c.hash.in_(list(unused))))


def files_only_in(connection: Connection, owner_id: str, id: str) -> set[str]:
    """The hashes that no other quiz and no session refers to."""
    hashes = set(Quiz.model_validate_json(get(connection, owner_id, id).content).files.values())
    return hashes and hashes & files.unreferenced(connection, but_for=id)


def live_copies(connection: Connection, open_to: ColumnElement[bool]) -> list[tuple[str, str, str]]:
    """The id, code and quiz of each of these sessions that is running."""
    s = t.sessions.c
    query = select(s.id, s.code, s.quiz).where(open_to, s.ended_at.is_(None), s.course_id.is_not(None))
    return [(id, code, quiz) for id, code, quiz in connection.execute(query)]

"""A lecturer's quizzes."""

from sqlalchemy import Connection, insert, select

from ..quiz import render
from ..quiz.model import Quiz, Reading
from . import files
from . import tables as t
from .sessions import Missing


def add(connection: Connection, owner_id: str, reading: Reading, now: float) -> str:
    quiz = reading.quiz
    row = t.Quiz(
        id=t.new_id(),
        owner_id=owner_id,
        title=render.plain(quiz.title),
        item_count=len(quiz.items),
        updated_at=now,
        content=quiz.model_dump_json(),
    )
    files.add(connection, reading.contents)
    connection.execute(insert(t.quizzes), row.model_dump())
    return row.id


def get(connection: Connection, owner_id: str, id: str) -> Quiz:
    q = t.quizzes.c
    content = connection.scalar(select(q.content).where(q.id == id, q.owner_id == owner_id))
    if content is None:
        raise Missing("There is no such quiz.")
    return Quiz.model_validate_json(content)

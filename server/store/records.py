"""All that is stored of a session, for its report."""

from sqlalchemy import Connection, func, select

from ..session.state import Question, Record, Signal
from . import answers, participants, sessions
from . import tables as t


def questions(connection: Connection, session_id: str) -> list[Question]:
    q = t.questions.c
    votes = select(func.count()).where(t.upvotes.c.question_id == q.id).scalar_subquery()
    query = select(q.id, q.text, q.at, votes, q.status).where(q.session_id == session_id).order_by(q.at)
    return [Question(*row) for row in connection.execute(query)]


def load(connection: Connection, session_id: str) -> Record:
    session = sessions.load(connection, session_id)
    s = t.signals.c
    signals = connection.execute(select(s.pace, s.at).where(s.session_id == session_id).order_by(s.at))
    return Record(
        session=session,
        signals=[Signal(*row) for row in signals],
        participants=participants.everyone(connection, session),
        answers=[answer for round in session.rounds for answer in answers.in_round(connection, round.id)],
        questions=questions(connection, session_id),
    )

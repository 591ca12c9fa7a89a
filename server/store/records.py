"""All that is stored of a session, for its report."""

from sqlalchemy import Connection, bindparam, func, select

from ..analytics.marks import Ballots
from ..session.state import Participant, Question, Record, Session, Signal
from . import answers, names, participants, sessions
from . import tables as t


def questions(connection: Connection, session_id: str) -> list[Question]:
    q = t.questions.c
    votes = select(func.count()).where(t.upvotes.c.question_id == q.id).scalar_subquery()
    query = select(q.id, q.text, q.at, votes, q.status).where(q.session_id == session_id, q.text != "")
    return [Question(*row) for row in connection.execute(query.order_by(q.at))]


def _participants(connection: Connection, session: Session) -> list[Participant]:
    former = names.former(connection, session.id) if session.named else {}
    return [
        one._replace(name=former[one.id]) if one.id in former else one
        for one in participants.everyone(connection, session)
    ]


def load(connection: Connection, session_id: str) -> Record:
    session = sessions.load(connection, session_id)
    s = t.signals.c
    signals = connection.execute(select(s.pace, s.at).where(s.session_id == session_id).order_by(s.at))
    return Record(
        session=session,
        signals=[Signal(*row) for row in signals],
        participants=_participants(connection, session),
        answers=[answer for round in session.rounds for answer in answers.in_round(connection, round.id)],
        questions=questions(connection, session_id),
    )


def load_columns(connection: Connection, session_id: str) -> tuple[Record, dict[int, Ballots]]:
    """A record without its answers, and each round's ballots.

    The database joins a round's answers into two strings, which is several times quicker than
    fetching them row by row. Neither an id nor compact JSON holds a line break.
    """
    session = sessions.load(connection, session_id)
    a = t.answers.c
    joined = func.aggregate_strings(a.participant, "\n"), func.aggregate_strings(a.value, "\n")
    query = select(*joined).where(a.round_id == bindparam("round"))
    ballots = {}
    for round in session.rounds:
        voters, values = connection.execute(query, {"round": round.id}).one()
        ballots[round.id] = Ballots(voters.split("\n"), values.split("\n")) if voters else Ballots([], [])
    return Record(session, _participants(connection, session), []), ballots

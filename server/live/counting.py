"""What a room shows of its answers. It is always read from the database, so shown equals stored."""

from typing import NamedTuple

from sqlalchemy import Connection

from ..session import leaderboard
from ..session.leaderboard import Standing
from ..session.state import Round, Session
from ..session.tally import Tally, tally
from ..store import answers, participants


class Counts(NamedTuple):
    joined: int = 0
    answered: int = 0


def counts(connection: Connection, session: Session) -> Counts:
    joined = participants.count(connection, session.id)
    if session.pacing:
        return Counts(joined, answers.count_answering(connection, session.id))
    return Counts(joined, answers.count(connection, session.current.id) if session.current else 0)


def round_tally(connection: Connection, session: Session, round: Round) -> Tally:
    rounds = session.rounds_of(round.item)[: round.number][-2:]
    votes = [(one, answers.in_round(connection, one.id)) for one in rounds]
    return tally(session.item(round).spec, session.options, votes)


def standings(connection: Connection, session: Session) -> dict[str, Standing]:
    rounds = leaderboard.counted_rounds(session)
    return leaderboard.standings(
        session, (a for round in rounds for a in answers.in_round(connection, round.id))
    )

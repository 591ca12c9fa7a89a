"""Answers. Whether one counts is decided inside the transaction that stores it."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import orjson
from sqlalchemy import Connection, Row, bindparam, func, select

from ..session.answers import Verdict, judge
from ..session.state import Answer, Phase
from . import tables as t
from .bulk import Upsert, among

_a, _p, _r = t.answers.c, t.participants.c, t.rounds.c
_OF_ROUND = select(_a.round_id, _a.participant, _a.n, _a.value, _a.at, _a.confidence, _a.final).where(
    _a.round_id == bindparam("round")
)
_OF_SOME = _OF_ROUND.where(among(_a.participant))
# On PostgreSQL these locks make a close, a removal, or the same phone on another node wait for the batch.
_ROUND = (
    select(_r.session_id, _r.phase, _r.deadline).where(_r.id == bindparam("round")).with_for_update(read=True)
)
_PRESENT = (
    select(_p.id)
    .where(_p.session_id == bindparam("session"), among(_p.id), ~_p.removed)
    .order_by(_p.id)
    .with_for_update()
)
_WRITE = Upsert(t.answers, updating=("n", "value", "at", "confidence"))


def _parsed(rows: Iterable[Row[*tuple[Any, ...]]]) -> list[Answer]:
    # Most answers repeat, and nobody changes a value, so equal ones share one object.
    parse = cache(orjson.loads)
    return [
        Answer(round, who, n, parse(value), at, sure, final) for round, who, n, value, at, sure, final in rows
    ]


def in_round(connection: Connection, round_id: int) -> list[Answer]:
    return _parsed(connection.execute(_OF_ROUND.order_by(_a.participant), {"round": round_id}).all())


def of(connection: Connection, round_id: int, participants: list[str]) -> dict[str, Answer]:
    rows = connection.execute(_OF_SOME, {"round": round_id, "ids": participants}).all()
    return {answer.participant: answer for answer in _parsed(rows)}


def given_by(connection: Connection, session_id: str, participant: str) -> dict[int, Answer]:
    """One participant's answers, by round."""
    rounds = select(_r.id).where(_r.session_id == session_id)
    query = select(*_OF_ROUND.selected_columns).where(_a.participant == participant, _a.round_id.in_(rounds))
    return {answer.round: answer for answer in _parsed(connection.execute(query))}


def count(connection: Connection, round_id: int) -> int:
    return connection.scalar(select(func.count()).where(_a.round_id == round_id)) or 0


def count_answering(connection: Connection, session_id: str) -> int:
    """How many participants have answered anything."""
    rounds = select(_r.id).where(_r.session_id == session_id)
    return (
        connection.scalar(select(func.count(_a.participant.distinct())).where(_a.round_id.in_(rounds))) or 0
    )


def save(connection: Connection, batch: Sequence[Answer]) -> list[tuple[Verdict, Answer | None]]:
    """Each answer's verdict, with what is stored for its sender afterwards."""
    by_round: dict[int, list[int]] = defaultdict(list)
    for position, answer in enumerate(batch):
        by_round[answer.round].append(position)
    verdicts: list[tuple[Verdict, Answer | None]] = [(Verdict.CLOSED, None)] * len(batch)
    winners: dict[tuple[int, str], Answer] = {}

    for round_id, positions in sorted(by_round.items()):
        round = connection.execute(_ROUND, {"round": round_id}).first()
        if round is None:
            continue
        open_until = (round.deadline or math.inf) if round.phase == Phase.OPEN else None
        ids = [batch[position].participant for position in positions]
        present = set(connection.scalars(_PRESENT, {"session": round.session_id, "ids": ids}).all())
        stored = of(connection, round_id, ids)
        for position in positions:
            answer = batch[position]
            who = answer.participant
            verdict = judge(answer, stored.get(who), open_until) if who in present else Verdict.REMOVED
            if verdict is Verdict.SAVED:
                stored[who] = winners[round_id, who] = answer
            verdicts[position] = verdict, stored.get(who)

    _WRITE.run(
        connection,
        [
            (round, who, n, orjson.dumps(value).decode(), at, confidence, final)
            for round, who, n, value, at, confidence, final in winners.values()
        ],
    )
    return verdicts

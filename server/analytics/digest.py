"""What a course's report and gradebook need of one session, so that its answers can be let go."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import orjson

from ..kinds import Json
from ..quiz.model import Item
from ..session.state import Record
from .marks import Ballots, Marks


class Attendee(NamedTuple):
    id: str
    name: str | None
    answered: int
    points: float


@dataclass(frozen=True)
class Result:
    """The first vote on one graded question."""

    item: int
    title: str
    tags: tuple[str, ...]
    identity: bytes | None
    """Equal for the same question in any session. None for one made on the spot."""
    answers: int
    right: int


@dataclass(frozen=True)
class Digest:
    id: str
    title: str
    started_at: float
    named: bool
    self_paced: bool
    ended: bool
    questions: int
    points_possible: int
    """0 where correctness earns no credit."""
    attendees: list[Attendee]
    """In order of joining."""
    score_sum: float
    scored: int
    """How many answered a graded question."""
    results: list[Result]


def digest(record: Record, ballots: Mapping[int, Ballots] | None = None) -> Digest:
    session, marks = record.session, Marks(record, ballots)
    # A guest can join twice, see each reveal on one phone and answer on the other. And a grade that
    # is posted before the deadline would tell them which answers to change.
    earns_credit = session.pacing is None or (session.pacing.reveal == "end" and session.ended_at is not None)
    graded = sum(session.quiz.items[item].spec.graded for item in marks.counted)
    answered, points = marks.answered.tolist(), (marks.points * earns_credit).tolist()
    attendees = [
        Attendee(record.participants[row].id, record.participants[row].name, answered[row], points[row])
        for row in np.argsort(marks.joined_at, kind="stable").tolist()
    ]
    results = []
    for index in marks.graded:
        item, first = session.quiz.items[index], marks.votes[index][0]
        identity = _identity(item) if index < session.planned else None
        results.append(Result(index, item.title, item.tags, identity, len(first), int(first.right.sum())))
    return Digest(
        id=session.id,
        title=session.quiz.title,
        started_at=session.started_at,
        named=session.named,
        self_paced=session.pacing is not None,
        ended=session.ended_at is not None,
        questions=len(marks.counted),
        points_possible=graded * earns_credit,
        attendees=attendees,
        score_sum=float(np.nansum(marks.scores)),
        scored=int((~np.isnan(marks.scores)).sum()),
        results=results,
    )


def _identity(item: Item) -> bytes:
    """What students saw, whatever the key and the order of the options."""
    seen = {field: _unordered(shown) for field, shown in item.spec.public(str).items()}
    return orjson.dumps([item.title, item.prompt, item.spec.name, seen])


def _unordered(shown: Json) -> Json:
    return sorted(shown, key=orjson.dumps) if isinstance(shown, list | tuple) else shown

"""The report on one session."""

from dataclasses import dataclass

import numpy as np

from ..quiz.render import plain
from ..session import leaderboard
from ..session.state import Record
from .findings import (
    Finding,
    foremost,
    item_findings,
    pace_findings,
    participation_findings,
    question_findings,
)
from .items import ItemReport, item_report
from .keys import suspect_keys
from .marks import Marks
from .pace import Spell, spells
from .statistics import alpha, item_rest

_MOST_BANDS = 21


@dataclass(frozen=True)
class Turnout:
    item: int
    round: int
    minute: int
    present: int
    answers: int


@dataclass(frozen=True)
class Scores:
    """First-round scores as shares of the questions that each student was there for."""

    n: int
    mean: float
    median: float
    bands: list[tuple[float, int]]
    """The score at which each band starts, with the number of students in it."""


@dataclass(frozen=True)
class Query:
    """A student's question."""

    text: str
    votes: int


@dataclass(frozen=True)
class Leader:
    nickname: str
    rank: int
    points: int


@dataclass(frozen=True)
class StudentRow:
    participant: str
    name: str | None
    answered: int
    points: float
    score: float | None


@dataclass(frozen=True)
class Report:
    id: str
    code: str
    title: str
    started_at: float
    ended_at: float | None
    participants: int
    answering: int
    """Participants who answered at least one question."""
    questions: int
    graded: int
    alpha: float | None
    alpha_n: int
    findings: list[Finding]
    """The few that matter most, the weightiest first."""
    other_findings: list[Finding]
    items: list[ItemReport]
    turnout: list[Turnout]
    scores: Scores | None
    pace: list[Spell]
    unanswered: list[Query]
    answered: list[Query]
    leaderboard: list[Leader]
    """Empty unless the session has it switched on."""
    students: list[StudentRow]


def session_report(record: Record) -> Report:
    session, marks = record.session, Marks(record)
    items = [item_report(marks, index) for index in range(len(session.quiz.items))]
    for index, (r, n) in zip(marks.graded, item_rest(marks.matrix), strict=True):
        items[index].item_rest_r, items[index].item_rest_n = r, n
    for index, suspicion in suspect_keys(marks).items():
        items[index].suspicion = suspicion

    findings: list[Finding] = []
    for item, source in zip(items, session.quiz.items, strict=True):
        found = item_findings(item, source.spec)
        item.flags = ["dropped"] if item.dropped else [f.flag for f in found if f.flag != "understood"]
        findings += found
    pace = spells(record)
    questions = sorted(record.questions, key=lambda question: (-question.votes, question.at))
    unanswered = [question for question in questions if question.status in ("pending", "shown")]
    findings += [*pace_findings(pace, len(record.participants)), *question_findings(unanswered)]
    turnout = _turnout(marks)
    if not session.pacing:
        asked = [items[vote.item] for vote in turnout if vote.round == 1 and vote.item in marks.counted]
        findings += participation_findings(asked)

    first = foremost(findings)
    reliability, complete = alpha(marks.matrix)
    return Report(
        id=session.id,
        code=session.code,
        title=plain(session.quiz.title),
        started_at=session.started_at,
        ended_at=session.ended_at,
        participants=len(record.participants),
        answering=len({answer.participant for answer in record.answers}),
        questions=len(marks.counted),
        graded=len(marks.graded),
        alpha=reliability,
        alpha_n=complete,
        findings=first,
        other_findings=[finding for finding in findings if finding not in first],
        items=items,
        turnout=turnout,
        scores=_scores(marks),
        pace=pace,
        unanswered=[Query(question.text, question.votes) for question in unanswered],
        answered=[Query(one.text, one.votes) for one in questions if one.status == "answered"],
        leaderboard=_leaders(record),
        students=_students(marks),
    )


def _leaders(record: Record) -> list[Leader]:
    if not record.session.options.leaderboard:
        return []
    counted = {round.id for round in leaderboard.counted_rounds(record.session)}
    standings = leaderboard.standings(record.session, (a for a in record.answers if a.round in counted))
    return [Leader(leaderboard.nickname(who), *standing) for who, standing in standings.items()]


def _turnout(marks: Marks) -> list[Turnout]:
    rounds = [votes for of_item in marks.votes.values() for votes in of_item]
    rounds.sort(key=lambda votes: (votes.round.opened_at, votes.round.item, votes.round.number))
    return [
        Turnout(
            item=votes.round.item,
            round=votes.round.number,
            minute=int((votes.round.opened_at - marks.session.started_at) // 60),
            present=int(marks.present(votes).sum()),
            answers=len(votes),
        )
        for votes in rounds
    ]


def _scores(marks: Marks) -> Scores | None:
    scores = marks.scores[~np.isnan(marks.scores)]
    if not len(scores):
        return None
    # Bands that each take in as many possible totals: ten bands for 14 questions would draw a comb.
    totals = len(marks.graded)
    width = -(-(totals + 1) // _MOST_BANDS)
    counts = np.bincount(np.floor(scores * totals + 0.5).astype(int) // width, minlength=totals // width + 1)
    bands = [(band * width / totals, count) for band, count in enumerate(counts.tolist())]
    return Scores(len(scores), float(scores.mean()), float(np.median(scores)), bands)


def _students(marks: Marks) -> list[StudentRow]:
    columns = marks.participants, marks.answered.tolist(), marks.points.tolist(), marks.scores.tolist()
    rows = [
        StudentRow(
            who.id, who.name if marks.session.named else None, answered, points, None if np.isnan(s) else s
        )
        for who, answered, points, s in zip(*columns, strict=True)
    ]
    return sorted(rows, key=lambda row: ((row.name or "").casefold(), row.participant))

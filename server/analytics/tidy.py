"""A session as plain tables: one row per answer, per item, per student and per question or pace signal."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache

from ..quiz.render import plain
from ..session import leaderboard
from ..session.state import Record, Session
from .marks import Marks, Votes
from .report import Report
from .spreadsheets import Cell, Table
from .statistics import ENOUGH_FOR_CORRELATION


def _moment(second: int) -> str:
    return f"{datetime.fromtimestamp(second, UTC):%Y-%m-%dT%H:%M:%SZ}"


def _rounded(number: float | None) -> float | None:
    if number is None:
        return None
    return int(number) if number == int(number) else round(number, 4)


def answers_table(record: Record) -> Table:
    """`score` is empty where an answer counts for nothing, so that the column can be summed."""
    session, moment = record.session, cache(_moment)
    header = ["participant", "item", "round", "value", "score", "correct", "abstained", "confidence"]
    header += ["seconds", "answered_at", "kind", "title", "on_the_spot", "open_seconds"]
    header += ["name"] if session.named else []
    header += ["nickname", "leaderboard_points"] if session.options.leaderboard else []
    names = {who.id: [who.name] if session.named else [] for who in record.participants}
    rows: list[Sequence[Cell]] = []
    marks = Marks(record)
    for index, rounds in marks.votes.items():
        title = plain(session.quiz.items[index].title)
        for votes in rounds:
            counts = votes.round.scored and index not in session.dropped
            about = votes.spec.name, title, int(index >= session.planned), marks.open_seconds(votes)
            earned = _leaderboard_cells(session, votes)
            verdicts = [
                (
                    label,
                    _rounded(grade) if counts else None,
                    None if grade is None else int(grade >= 1),
                    int(votes.spec.abstains(value)),
                )
                for label, grade, value in zip(votes.labels, votes.grades, votes.distinct, strict=True)
            ]
            for answer, code in zip(votes.answers, votes.codes.tolist(), strict=True):
                seconds = None if session.pacing else round(answer.at - votes.round.opened_at, 1)
                where = answer.participant, index + 1, votes.round.number
                rest = answer.confidence, seconds, moment(int(answer.at)), *about
                optional = *names[answer.participant], *earned.get(answer.participant, ())
                rows.append((*where, *verdicts[code], *rest, *optional))
    return Table("Answers", header, rows)


def _leaderboard_cells(session: Session, votes: Votes) -> dict[str, tuple[str, int]]:
    """Each voter's nickname, and the points that this vote earned."""
    if not session.options.leaderboard:
        return {}
    counted = votes.round in leaderboard.counted_rounds(session)
    earned = leaderboard.standings(session, votes.answers if counted else ())
    return {
        who: (leaderboard.nickname(who), earned[who].points if who in earned else 0)
        for who in (answer.participant for answer in votes.answers)
    }


def workbook_tables(record: Record, report: Report) -> list[Table]:
    return [answers_table(record), _items(report), _students(record, report), voice_table(record)]


def _items(report: Report) -> Table:
    header = ["item", "title", "kind", "tags", "answers", "abstentions", "right", "correct_share"]
    header += ["interval_low", "interval_high", "item_rest_r", "median_seconds", "flags"]
    rows = []
    for item in report.items:
        r = item.item_rest_r if item.item_rest_n >= ENOUGH_FOR_CORRELATION else None
        figures = (
            item.correct_share,
            *(item.interval or (None, None)),
            r,
            item.seconds[1] if item.seconds else None,
        )
        names = item.index + 1, item.title, item.kind, ", ".join(item.tags)
        counts = item.answers, item.abstentions, item.right
        rows.append((*names, *counts, *map(_rounded, figures), " ".join(item.flags)))
    return Table("Items", header, rows)


def _students(record: Record, report: Report) -> Table:
    width = 5 if record.session.named else 4
    rows = [
        (s.participant, s.answered, _rounded(s.points), _rounded(s.score), s.name) for s in report.students
    ]
    header = ["participant", "answered", "points", "first_round_score", "name"]
    return Table("Students", header[:width], [row[:width] for row in rows])


def voice_table(record: Record) -> Table:
    """Questions, then pace signals. Minutes count from the start of the session.

    A named session's questions have no time: beside the times of its answers, that could name their authors.
    """
    named = record.session.named

    def minute(at: float) -> int:
        return int(max(at - record.session.started_at, 0) // 60)

    rows: list[Sequence[Cell]] = [
        *(
            (one.text, one.votes, one.status, None, None if named else minute(one.at))
            for one in record.questions
        ),
        *((None, None, None, one.pace, minute(one.at)) for one in record.signals),
    ]
    return Table("Q&A", ["question", "upvotes", "status", "pace", "minute"], rows)

"""A session as plain tables: one row per answer, per item, per student and per question asked."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache

from ..quiz.render import plain
from ..session.state import Record
from .marks import Marks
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
    header += ["seconds", "answered_at", "kind", "title", *(["name"] if session.named else [])]
    names = {who.id: [who.name] if session.named else [] for who in record.participants}
    rows: list[Sequence[Cell]] = []
    for index, rounds in Marks(record).votes.items():
        title = plain(session.quiz.items[index].title)
        for votes in rounds:
            counts = votes.round.scored and index not in session.dropped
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
                rest = answer.confidence, seconds, moment(int(answer.at)), votes.spec.name, title
                rows.append((*where, *verdicts[code], *rest, *names[answer.participant]))
    return Table("Answers", header, rows)


def workbook_tables(record: Record, report: Report) -> list[Table]:
    return [answers_table(record), _items(report), _students(record, report), _questions(record)]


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


def _questions(record: Record) -> Table:
    rows = [(question.text, question.votes, question.status) for question in record.questions]
    return Table("Q&A", ["question", "upvotes", "status"], rows)

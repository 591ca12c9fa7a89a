"""Points per student, in the layouts that Canvas and Moodle import."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from .claims import Account
from .digest import Digest
from .spreadsheets import Cell, Table

Layout = Literal["canvas", "moodle"]
Measure = Literal["participation", "correctness"]
Columns = Literal["total", "sessions"]

MOST_POINTS = 100
"""Moodle refuses higher grades by default."""


@dataclass(frozen=True)
class _Column:
    title: str
    digests: Sequence[Digest]
    possible: int
    out_of: float


def possible(digest: Digest, measure: Measure) -> int:
    if not digest.named:
        return 0
    return digest.questions if measure == "participation" else digest.points_possible


def earned(account: Account, digests: Sequence[Digest], measure: Measure) -> float:
    there = filter(None, (account.attended.get(digest.id) for digest in digests))
    return sum(attendee.answered if measure == "participation" else attendee.points for attendee in there)


def gradebook(
    accounts: Sequence[Account],
    digests: Sequence[Digest],
    layout: Layout,
    measure: Measure,
    by: Columns = "total",
    out_of: float | None = None,
) -> Table:
    """A point per question, or each column scaled to `out_of`. A disputed student's cells stay empty."""
    columns = _columns(digests, measure, by, out_of)
    rows: list[Sequence[Cell]] = []
    if layout == "canvas":
        header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
        rows.append(["Points Possible", None, None, None, None, *(column.out_of for column in columns)])
    else:
        header = ["Name", "ID number", "Username", "Email address"]
    for account in accounts:
        student = account.student
        login = student.login or student.email
        identity = (
            (student.name or student.key, student.canvas_id, student.number, login, student.section)
            if layout == "canvas"
            else (student.name, student.number, student.login, student.email)
        )
        points = [
            None
            if account.withheld
            else round(earned(account, c.digests, measure) / c.possible * c.out_of, 2)
            for c in columns
        ]
        rows.append([*identity, *points])
    return Table("Gradebook", [*header, *(column.title for column in columns)], rows)


def _columns(digests: Sequence[Digest], measure: Measure, by: Columns, out_of: float | None) -> list[_Column]:
    credited = sorted((d for d in digests if possible(d, measure)), key=lambda digest: digest.started_at)
    groups: dict[str, list[Digest]] = {}
    held: Counter[str] = Counter()
    for digest in credited:
        title = f"Showhands {measure}"
        if by == "sessions":
            held[day := f"{datetime.fromtimestamp(digest.started_at):%Y-%m-%d}"] += 1
            # Not "(2)": Canvas reads a number in brackets as the id of an existing assignment.
            title += f" {day}" if held[day] == 1 else f" {day} no. {held[day]}"
        groups.setdefault(title, []).append(digest)
    columns = []
    for title, group in groups.items():
        total = sum(possible(digest, measure) for digest in group)
        columns.append(_Column(title, group, total, out_of or min(total, MOST_POINTS)))
    return columns

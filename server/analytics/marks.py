"""A session's answers as arrays, graded by the keys as they stand now."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import orjson

from ..kinds import Json, Kind
from ..session.state import Answer, Record, Round
from .statistics import Bools, Floats, Ints, rest_means

_LONGEST_LABEL = 30


@dataclass(frozen=True)
class Camp:
    """The students who gave one answer."""

    label: str
    value: Json
    """Its commonest spelling."""
    score: float | None
    abstains: bool
    size: int
    members: Bools

    @property
    def right(self) -> bool:
        return self.score is not None and self.score >= 1

    @property
    def wrong(self) -> bool:
        return self.score is not None and self.score < 1 and not self.abstains


class Ballots(NamedTuple):
    """One round's answers as columns: who gave each, and its value as JSON."""

    voters: Sequence[str]
    spellings: Sequence[str | bytes]
    answers: Sequence[Answer] = ()
    """The same in full. Only a session's own report needs them."""


def ballots_of(record: Record) -> dict[int, Ballots]:
    """By round."""
    by_round: dict[int, list[Answer]] = {round.id: [] for round in record.session.rounds}
    for answer in record.answers:
        by_round[answer.round].append(answer)
    return {
        id: Ballots([a.participant for a in answers], [orjson.dumps(a.value) for a in answers], answers)
        for id, answers in by_round.items()
    }


class Votes:
    """One round. Each array has one place per answer, and each distinct value is graded once."""

    def __init__(self, round: Round, spec: Kind, ballots: Ballots, rows: dict[str, int]) -> None:
        self.round = round
        self.spec = spec
        self.answers = ballots.answers
        self.students: Ints = np.fromiter(map(rows.__getitem__, ballots.voters), np.intp)
        places = {spelling: place for place, spelling in enumerate(dict.fromkeys(ballots.spellings))}
        self.distinct: list[Json] = list(map(orjson.loads, places))
        self.codes: Ints = np.fromiter(map(places.__getitem__, ballots.spellings), np.intp)
        self.grades: list[float | None] = (
            list(map(spec.grade, self.distinct)) if spec.graded else [None] * len(places)
        )
        self.scores: Floats = np.array([grade or 0.0 for grade in self.grades], np.float64)[self.codes]
        self.right: Bools = self.scores >= 1

    def __len__(self) -> int:
        return len(self.codes)

    @property
    def values(self) -> list[Json]:
        return [answer.value for answer in self.answers]

    @cached_property
    def abstaining(self) -> Bools:
        return np.array([self.spec.abstains(value) for value in self.distinct], np.bool_)[self.codes]

    @cached_property
    def labels(self) -> list[str]:
        """Each distinct value as people read it."""
        return [self.spec.describe(value) for value in self.distinct]

    def camps(self, most: int) -> list[Camp]:
        """The commonest answers, largest first. Spellings that differ in case or spacing are one."""
        counts = np.bincount(self.codes).tolist()
        spellings: dict[tuple[str, float | None], list[int]] = defaultdict(list)
        sizes: Counter[tuple[str, float | None]] = Counter()
        for code, label in enumerate(self.labels):
            meaning = " ".join(label.casefold().split()), self.grades[code]
            spellings[meaning].append(code)
            sizes[meaning] += counts[code]
        camps = []
        for meaning, size in sizes.most_common(most):
            code = max(spellings[meaning], key=counts.__getitem__)
            value = self.distinct[code]
            members = np.isin(self.codes, spellings[meaning])
            abstains = self.spec.abstains(value)
            label = self.labels[code]
            # An order spelled out runs to several lines, and its letters are in the chart.
            label = (self.spec.bucket(value) or label) if len(label) > _LONGEST_LABEL else label
            camps.append(Camp(label, value, self.grades[code], abstains, size, members))
        return camps


class Marks:
    """Rows are participants. Columns are the `graded` items, by their first round."""

    def __init__(self, record: Record, ballots: Mapping[int, Ballots] | None = None) -> None:
        """`ballots` stand in for the record's answers."""
        session = record.session
        self.session = session
        self.participants = record.participants
        rows = {participant.id: row for row, participant in enumerate(record.participants)}
        by_round = ballots_of(record) if ballots is None else ballots
        self.votes: dict[int, list[Votes]] = {}
        """The rounds of each question that was opened."""
        for round in sorted(session.rounds, key=lambda round: (round.item, round.number)):
            if (spec := session.item(round).spec).answerable:
                self.votes.setdefault(round.item, []).append(Votes(round, spec, by_round[round.id], rows))
        self.counted = [
            item
            for item, rounds in self.votes.items()
            if item not in session.dropped and any(len(votes) and votes.round.scored for votes in rounds)
        ]
        """A question that nobody answered was opened by mistake or skipped, and counts for nothing."""
        self.graded = [
            item
            for item in self.counted
            if (first := self.votes[item][0]).spec.graded and first.round.scored and len(first)
        ]

    @cached_property
    def joined_at(self) -> Floats:
        return np.array([participant.joined_at for participant in self.participants], np.float64)

    def present(self, votes: Votes) -> Bools:
        """Who joined in time to answer."""
        closed_at = self._closed_at(votes.round)
        present = self.joined_at < (np.inf if closed_at is None else closed_at)
        present[votes.students] = True
        return present

    def open_seconds(self, votes: Votes) -> float | None:
        closed_at = None if self.session.pacing else self._closed_at(votes.round)
        return None if closed_at is None else round(closed_at - votes.round.opened_at, 1)

    def _closed_at(self, round: Round) -> float | None:
        return self.session.ended_at if round.closed_at is None else round.closed_at

    @cached_property
    def given(self) -> Floats:
        """The marks of the answers that were given, with NaN wherever there is none."""
        marks = np.full((len(self.participants), len(self.graded)), np.nan)
        for column, item in enumerate(self.graded):
            first = self.votes[item][0]
            marks[first.students, column] = first.scores
        return marks

    @cached_property
    def matrix(self) -> Floats:
        """Silence scores 0 once voting is over, for those who were there. A latecomer's is missing."""
        marks = self.given.copy()
        for column, item in enumerate(self.graded):
            first = self.votes[item][0]
            if self._closed_at(first.round) is not None:
                marks[self.present(first) & np.isnan(marks[:, column]), column] = 0.0
        return marks

    @cached_property
    def _strengths(self) -> Floats:
        return rest_means(self.given)

    def strength(self, item: int) -> Floats:
        """For each first answer to a graded item, its student's mean on the other items answered.

        Silence is left out here: those who went home early would pass for weak students.
        """
        return self._strengths[:, self.graded.index(item)].take(self.votes[item][0].students)

    @cached_property
    def answered(self) -> Ints:
        """How many counted questions each participant answered before their reveal."""
        return np.asarray((~np.isnan(self._latest)).sum(axis=1))

    @cached_property
    def points(self) -> Floats:
        """Each participant's points: one per graded question, by the last answer before its reveal."""
        return np.asarray(np.nansum(self._latest, axis=1))

    @cached_property
    def _latest(self) -> Floats:
        latest = np.full((len(self.participants), len(self.counted)), np.nan)
        for column, item in enumerate(self.counted):
            for votes in self.votes[item]:
                if votes.round.scored:
                    latest[votes.students, column] = votes.scores
        return latest

    @cached_property
    def scores(self) -> Floats:
        """Each participant's mean first-round mark, or NaN if they answered no graded question."""
        asked = (~np.isnan(self.matrix)).sum(axis=1)
        took_part = ~np.isnan(self.given).all(axis=1)
        return np.where(took_part, np.nansum(self.matrix, axis=1) / np.maximum(asked, 1), np.nan)

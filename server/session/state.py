"""A session and its rounds, as the rules see them. Times are seconds since the epoch."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from regression_lab.exchange import Value

from ..kinds import Json
from ..quiz.model import Item, Quiz


class Phase(StrEnum):
    LOBBY = "lobby"
    OPEN = "open"
    CLOSED = "closed"
    RESULTS = "results"
    REVEALED = "revealed"
    ENDED = "ended"


class Options(BaseModel):
    """What the lecturer can switch during a session."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    locked: bool = False
    """Nobody new may join."""
    unmoderated: bool = False
    """Students' texts and questions are shown without being let through one by one."""
    questions: bool = True
    """Students may ask questions and signal the pace."""
    leaderboard: bool = False
    speed_points: bool = False
    discuss_from: Annotated[float, Field(ge=0, le=1)] = 0.3
    discuss_to: Annotated[float, Field(ge=0, le=1)] = 0.7
    """Between these shares of right answers, the console advises a discussion and a re-vote."""


class Pacing(BaseModel):
    """The terms of a self-paced session."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    deadline: float | None = None
    reveal: Literal["answer", "end"] = "answer"
    """Whether a student gets each reveal after answering, or all of them when the session ends."""


class Rehearsal(BaseModel):
    """The simulated class of a practice session."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    students: Annotated[int, Field(ge=0, le=2000)] = 40
    seconds: Annotated[float, Field(ge=0, le=600)] = 6
    """How long the slowest takes to answer."""


Overlay = Literal["join", "questions", "leaderboard"]


@dataclass(frozen=True)
class Round:
    id: int
    item: int
    number: int
    """1 for an item's first vote."""
    phase: Phase
    opened_at: float
    closed_at: float | None = None
    revealed_at: float | None = None
    """When the key was first shown. It stays set if the reveal is taken back."""
    deadline: float | None = None
    scored: bool = True
    params: dict[str, Value] = field(default_factory=dict)
    """The controls that the lecturer moved at the reveal, over the item's own parameters."""
    seed: int | None = None
    all_texts: bool = False
    texts: dict[str, bool] = field(default_factory=dict)
    """Students' texts that the lecturer showed (True) or hid (False), one by one."""


@dataclass(frozen=True)
class Session:
    """Items are only ever appended, so an item's index is its stable id."""

    id: str
    code: str
    owner_id: str
    course_id: str | None
    """None for practice."""
    quiz: Quiz
    started_at: float
    planned: int
    """How many items the quiz came with. Later ones were made on the spot."""
    named: bool = False
    pacing: Pacing | None = None
    rehearsal: Rehearsal | None = None
    options: Options = field(default_factory=Options)
    rounds: tuple[Round, ...] = ()
    trail: tuple[int, ...] = ()
    """The items in the order in which they were put on screen. The last is the current one."""
    dropped: frozenset[int] = frozenset()
    overlay: Overlay | None = None
    ended_at: float | None = None
    version: int = 0
    """Rises with each step of the lecture, so that a delayed press is refused."""
    revision: int = 0
    """Rises with every change, a slider's included."""

    @property
    def practice(self) -> bool:
        return self.course_id is None

    @cached_property
    def _rounds_by_item(self) -> dict[int, list[Round]]:
        by_item: dict[int, list[Round]] = {}
        for round in self.rounds:
            by_item.setdefault(round.item, []).append(round)
        return by_item

    @cached_property
    def _rounds_by_id(self) -> dict[int, Round]:
        return {round.id: round for round in self.rounds}

    def rounds_of(self, item: int) -> Sequence[Round]:
        return self._rounds_by_item.get(item, ())

    def last_round(self, item: int) -> Round | None:
        return rounds[-1] if (rounds := self.rounds_of(item)) else None

    def round(self, id: int) -> Round | None:
        return self._rounds_by_id.get(id)

    def item(self, round: Round) -> Item:
        return self.quiz.items[round.item]

    @cached_property
    def current(self) -> Round | None:
        if not self.trail or self.ended_at is not None:
            return None
        return self.last_round(self.trail[-1])

    @property
    def phase(self) -> Phase:
        if self.ended_at is not None:
            return Phase.ENDED
        if self.pacing:
            return Phase.OPEN
        return current.phase if (current := self.current) else Phase.LOBBY


class Answer(NamedTuple):
    round: int
    participant: str
    n: int
    value: Json
    at: float
    confidence: int | None = None
    """1 guessing, 2 fairly sure, 3 certain."""
    final: bool = False
    """In a self-paced session: the student has seen the reveal."""


class Participant(NamedTuple):
    id: str
    joined_at: float
    name: str | None = None
    """What the student typed, in a named session."""


class Question(NamedTuple):
    """What a student asked in the Q&A."""

    id: int
    text: str
    at: float
    votes: int
    status: Literal["pending", "shown", "hidden", "answered"]


class Signal(NamedTuple):
    pace: Literal["fast", "lost"]
    at: float


@dataclass(frozen=True)
class Record:
    """All that is stored of one session."""

    session: Session
    participants: list[Participant]
    answers: list[Answer]
    questions: list[Question] = field(default_factory=list)
    signals: list[Signal] = field(default_factory=list)

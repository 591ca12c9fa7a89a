"""What the answers to one item say."""

from dataclasses import dataclass, field
from itertools import pairwise
from random import Random

import numpy as np

from ..kinds import Json, Kind, Unreadable
from ..kinds.choice import Choice
from ..quiz.render import plain
from ..session.tally import moves
from .keys import FEWEST_ITEMS, Suspicion
from .marks import Camp, Marks, Votes
from .statistics import ENOUGH_FOR_CORRELATION, Bools, normalised_gain, share, wilson

CERTAIN = 3
_COMMON_ANSWERS = 8
_MOVES = 8
_LONGEST_NAME = 70


@dataclass(frozen=True)
class CommonAnswer:
    label: str
    name: str
    """The label with what it stands for, for a sentence: B (“K = 20”)."""
    value: Json
    count: int
    right: bool
    wrong: bool
    acceptable: bool
    strong: int
    weak: int
    """How many of the strong and of the weak students gave it."""


@dataclass(frozen=True)
class Confidence:
    """Counts for guessing, fairly sure and certain. Abstentions are left out."""

    answers: list[int]
    right: list[int]


@dataclass(frozen=True)
class Revote:
    """A later round. The switches and the gain are of those who also voted in the round before."""

    number: int
    scored: bool
    answers: int
    right: int | None
    summary: dict[str, Json]
    paired: int
    right_before: int
    wrong_to_right: int
    right_to_wrong: int
    gain: float | None
    moves: list[dict[str, Json]]

    @property
    def right_after(self) -> int:
        return self.right_before + self.wrong_to_right - self.right_to_wrong


@dataclass
class ItemReport:
    """Of the item's first round, but for `revotes`."""

    index: int
    kind: str
    title: str
    tags: tuple[str, ...]
    graded: bool
    dropped: bool
    on_the_spot: bool = False
    asked: bool = False
    open_seconds: float | None = None
    """From the opening until the lecturer or the timer closed the vote."""
    present: int = 0
    answers: int = 0
    abstentions: int = 0
    counts: list[int] = field(default_factory=list)
    right: int | None = None
    correct_share: float | None = None
    interval: tuple[float, float] | None = None
    mean_score: float | None = None
    item_rest_r: float | None = None
    item_rest_n: int = 0
    seconds: list[float] | None = None
    """The quartiles of the time from the opening to each student's last change."""
    common: list[CommonAnswer] = field(default_factory=list)
    strong: int = 0
    weak: int = 0
    right_among: tuple[int, int] = (0, 0)
    """How many of the strong and of the weak were right."""
    confidence: Confidence | None = None
    suspicion: Suspicion | None = None
    summary: dict[str, Json] = field(default_factory=dict)
    revotes: list[Revote] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)


def item_report(marks: Marks, index: int) -> ItemReport:
    """All but what takes the whole quiz to know: discrimination, the suspicion and the flags."""
    session = marks.session
    item = session.quiz.items[index]
    spec = item.spec
    report = ItemReport(index, spec.name, plain(item.title), item.tags, spec.graded, index in session.dropped)
    report.on_the_spot = index >= session.planned
    rounds = marks.votes.get(index, [])
    if spec.answerable:
        report.summary = spec.summarise(rounds[0].values if rounds else [])
    if isinstance(spec, Choice):
        report.counts = list(report.summary["counts"])
    if not rounds:
        return report
    first = rounds[0]
    report.asked = True
    report.open_seconds = marks.open_seconds(first)
    report.present = int(marks.present(first).sum())
    report.answers = len(first)
    report.revotes = [_revote(*pair) for pair in pairwise(rounds)]
    if not len(first):
        return report
    report.abstentions = int(first.abstaining.sum())
    if not session.pacing:
        waits = np.array([answer.at for answer in first.answers]) - first.round.opened_at
        report.seconds = np.quantile(np.maximum(waits, 0), [0.25, 0.5, 0.75]).tolist()
    if spec.graded:
        report.right = int(first.right.sum())
        report.correct_share = share(report.right, len(first))
        report.interval = wilson(report.right, len(first))
        report.mean_score = float(first.scores.mean())
        report.confidence = _confidence(first)
        strong, weak = _thirds(marks, index)
        report.strong, report.weak = int(strong.sum()), int(weak.sum())
        smallest = 1 if len(first.distinct) <= 2 * _COMMON_ANSWERS else 2
        camps = [camp for camp in first.camps(_COMMON_ANSWERS) if camp.size >= smallest]
        report.common = [_common(spec, camp, strong, weak) for camp in camps]
        report.right_among = int((first.right & strong).sum()), int((first.right & weak).sum())
    return report


def answer_name(spec: Kind, label: str, value: Json) -> str:
    if not isinstance(spec, Choice):
        return f"“{_clipped(label)}”"
    if len(value) != 1:
        return label
    text = _clipped(plain(spec.options[value[0]]))
    return f"{label} (“{text}”)" if text and text != label else label


def can_accept(spec: Kind, value: Json, *, also: bool) -> bool:
    try:
        changed = spec.accepting(value, also=also)
    except Unreadable:
        return False
    # Some kinds have room for one key only, and would take the mark from those who have it now.
    keeps_the_old = changed.grade(spec.simulate(Random(0), right=True)) == 1
    return changed.grade(value) == 1 and (keeps_the_old or not also)


def _clipped(text: str) -> str:
    return text if len(text) <= _LONGEST_NAME else f"{text[: _LONGEST_NAME - 1].rstrip()}…"


def _common(spec: Kind, camp: Camp, strong: Bools, weak: Bools) -> CommonAnswer:
    name = answer_name(spec, camp.label, camp.value)
    among = int((camp.members & strong).sum()), int((camp.members & weak).sum())
    acceptable = camp.wrong and can_accept(spec, camp.value, also=True)
    return CommonAnswer(camp.label, name, camp.value, camp.size, camp.right, camp.wrong, acceptable, *among)


def _thirds(marks: Marks, index: int) -> tuple[Bools, Bools]:
    """The top and bottom thirds on the other items. Students with equal scores are never split."""
    nobody = np.zeros(len(marks.votes[index][0]), np.bool_)
    if index not in marks.graded or len(marks.graded) < FEWEST_ITEMS:
        return nobody, nobody
    strength = marks.strength(index).round(9)
    known = strength[~np.isnan(strength)]
    if len(known) < ENOUGH_FOR_CORRELATION:
        return nobody, nobody
    low, high = np.quantile(known, [1 / 3, 2 / 3])
    strong, weak = strength >= high, strength <= low
    if low == high:
        middle = strength == low
        strong, weak = strength > high, strength < low
        strong, weak = strong if strong.any() else middle, weak if weak.any() else middle
    return (nobody, nobody) if (strong & weak).any() else (strong, weak)


def _confidence(votes: Votes) -> Confidence | None:
    levels = np.array([answer.confidence or 0 for answer in votes.answers]) * ~votes.abstaining
    if not levels.any():
        return None
    answers, right = (np.bincount(some, minlength=CERTAIN + 1)[1:] for some in (levels, levels[votes.right]))
    return Confidence(answers.tolist(), right.tolist())


def _revote(before: Votes, after: Votes) -> Revote:
    spec = after.spec
    _, earlier, later = np.intersect1d(before.students, after.students, return_indices=True)
    was, now = before.right[earlier], after.right[later]
    switches = [move for move in moves(spec, before.answers, after.answers) if move["from"] != move["to"]]
    return Revote(
        number=after.round.number,
        scored=after.round.scored,
        answers=len(after),
        right=int(after.right.sum()) if spec.graded else None,
        summary=spec.summarise(after.values),
        paired=len(was),
        right_before=int(was.sum()),
        wrong_to_right=int((now & ~was).sum()),
        right_to_wrong=int((was & ~now).sum()),
        gain=normalised_gain(int(was.sum()), int(now.sum()), len(was)) if spec.graded else None,
        moves=switches[:_MOVES],
    )

"""What a round's answers add up to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ..kinds import Json, Kind
from .state import Answer, Options, Round


@dataclass(frozen=True)
class Tally:
    private: dict[str, Json]
    """The results as the lecturer sees them."""
    public: dict[str, Json]
    """The results with students' texts left out unless they were let through. Free of the key."""
    marks: dict[str, Json] | None
    """How many were right, or None if the item is ungraded."""


def moves(spec: Kind, before: Sequence[Answer], after: Sequence[Answer]) -> list[dict[str, Json]]:
    """Who went from which answer to which between two rounds, the largest flow first."""
    first = {answer.participant: spec.bucket(answer.value) for answer in before}
    flows = Counter((first.get(answer.participant), spec.bucket(answer.value)) for answer in after)
    return [
        {"from": start, "to": end, "n": n}
        for (start, end), n in flows.most_common()
        if start is not None and end is not None
    ]


def _right(spec: Kind, answers: Sequence[Answer]) -> set[str]:
    return {answer.participant for answer in answers if spec.grade(answer.value) == 1}


def _marks(spec: Kind, answers: Sequence[Answer], before: Sequence[Answer] | None) -> dict[str, Json]:
    right = _right(spec, answers)
    marks = {"right": len(right), "n": len(answers)}
    if before is None:
        return marks
    was_right = _right(spec, before)
    both = {answer.participant for answer in answers} & {answer.participant for answer in before}
    return marks | {
        "before": {"right": len(was_right), "n": len(before)},
        "gained": len(both & right - was_right),
        "lost": len(both & was_right - right),
    }


def _results(
    spec: Kind, round: Round, answers: Sequence[Answer], unmoderated: bool
) -> tuple[dict[str, Json], dict[str, Json]]:
    values = [answer.value for answer in answers]
    summary = spec.summarise(values)
    shown = spec.censor(summary, values, lambda text: round.texts.get(text, round.all_texts or unmoderated))
    sure = Counter(answer.confidence for answer in answers)
    common = {"n": len(answers), "confidence": [sure[level] for level in (1, 2, 3)]}
    return common | {"summary": summary}, common | {"summary": shown}


def tally(spec: Kind, options: Options, votes: Sequence[tuple[Round, Sequence[Answer]]]) -> Tally:
    """`votes` ends with the round to count; a re-vote has the round before it first."""
    round, answers = votes[-1]
    private, public = _results(spec, round, answers, options.unmoderated)
    before = None
    if len(votes) > 1:
        earlier, before = votes[-2]
        flows = moves(spec, before, answers)[:20]
        results = _results(spec, earlier, before, options.unmoderated)
        for view, previous in zip((private, public), results, strict=True):
            view |= {"before": previous, "moves": flows}
    return Tally(private, public, _marks(spec, answers, before) if spec.graded else None)


def advice(marks: dict[str, Json] | None, round: Round, options: Options) -> dict[str, str] | None:
    """What peer instruction suggests after a vote."""
    if not marks or not marks["n"] or round.phase == "open" or round.revealed_at or not round.scored:
        return None
    share = marks["right"] / marks["n"]
    right = f"{share:.0%} of {marks['n']} are right."
    if share > options.discuss_to:
        return {"do": "move on", "text": f"{right} Reveal and move on."}
    if share < options.discuss_from:
        return {"do": "explain", "text": f"{right} Too few to convince the rest: explain it."}
    if round.number > 1:
        return {"do": "explain", "text": f"{right} They have had their discussion: explain it."}
    return {"do": "discuss", "text": f"{right} Let neighbours discuss, then vote again."}

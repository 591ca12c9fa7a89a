"""The class's voice: who may ask, who sees which question, and how a pace signal fades."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, get_args

from .commands import Forbidden
from .state import Session, Signal
from .views import View

MAX_LENGTH = 500
MAX_PER_AUTHOR, MAX_PER_MINUTE = 20, 3
MAX_UNHIDDEN, MAX_STORED = 2000, 10_000
TOP, NEWEST, ANSWERED = 150, 50, 100
"""How many questions a phone is sent."""
FADE_SECONDS = 120

Pace = Literal["fast", "lost"]
Status = Literal["pending", "shown", "hidden", "answered"]
Ruling = Literal["show", "hide", "answer", "reopen", "silence"]


class TooOften(Exception):
    """The same request will succeed a little later."""


class Asked(NamedTuple):
    id: int
    text: str
    """Empty once withdrawn. The row stays, so that withdrawing escapes neither a limit nor a silencing."""
    at: float
    votes: int
    status: Status
    let_through: bool
    silenced: bool


class Own(NamedTuple):
    questions: list[Asked]
    upvoted: list[int]
    signals: list[Signal]
    """Those that have not faded: one at most."""


def require_listening(session: Session) -> None:
    if session.ended_at is not None:
        raise Forbidden("This session has ended.")
    if not session.options.questions:
        raise Forbidden("Questions are switched off in this session.")


def require_may_ask(earlier: Sequence[Asked], unhidden: int, stored: int, now: float) -> None:
    """`earlier` is what this author has asked, and the counts are the whole session's."""
    if any(question.silenced for question in earlier):
        raise Forbidden("Your lecturer takes no more questions from you in this session.")
    if len(earlier) >= MAX_PER_AUTHOR:
        raise Forbidden(f"You can ask {MAX_PER_AUTHOR} questions in one session.")
    if unhidden >= MAX_UNHIDDEN or stored >= MAX_STORED:
        raise Forbidden("This session holds as many questions as it can.")
    if sum(question.at > now - 60 for question in earlier) >= MAX_PER_MINUTE:
        raise TooOften(f"You can ask {MAX_PER_MINUTE} questions a minute. Wait a moment.")


def ruled(question: Asked, ruling: Ruling) -> Asked:
    """Only `show` makes a question public. Taking a silenced question back lets its author speak again."""
    if not question.text:
        return question._replace(silenced=ruling == "silence")
    match ruling:
        case "show":
            return question._replace(status="shown", let_through=True, silenced=False)
        case "hide":
            return question._replace(status="hidden", let_through=False)
        case "silence":
            return question._replace(status="hidden", let_through=False, silenced=True)
        case "answer":
            return question if question.status == "hidden" else question._replace(status="answered")
        case "reopen":
            return question._replace(status="shown" if question.let_through else "pending", silenced=False)


def is_public(question: Asked, unmoderated: bool) -> bool:
    return question.status != "hidden" and (question.let_through or unmoderated)


def _ranked(questions: Iterable[Asked]) -> list[Asked]:
    return sorted(questions, key=lambda question: (-question.votes, question.at))


def _entry(question: Asked) -> View:
    return {
        "id": question.id,
        "text": question.text,
        "votes": question.votes,
        "answered": question.status == "answered",
    }


def hall_view(questions: Sequence[Asked], unmoderated: bool) -> View:
    """For phones and the projector. The newest are always in it, or they could never gather votes."""
    numbers = {one.id: n for n, one in enumerate(sorted(questions, key=lambda question: question.at), 1)}
    public = _ranked(question for question in questions if is_public(question, unmoderated))
    waiting = [question for question in public if question.status != "answered"]
    newest = _ranked(sorted(waiting[TOP:], key=lambda question: question.at)[-NEWEST:])
    listed = waiting[:TOP] + newest + [one for one in public if one.status == "answered"][:ANSWERED]
    entries = [_entry(question) | {"number": numbers[question.id]} for question in listed]
    return {"questions": entries, "total": len(public), "unmoderated": unmoderated}


def own_view(own: Own, unmoderated: bool, now: float) -> View:
    """An author is not told that a question was hidden: that invites asking it again."""
    signal = own.signals[-1] if own.signals else None
    return {
        "questions": [
            _entry(one) | {"public": is_public(one, unmoderated)} for one in own.questions if one.text
        ],
        "upvoted": own.upvoted,
        "pace": signal and signal.pace,
        "seconds": signal and signal.at + FADE_SECONDS - now,
    }


def pace_view(signals: Iterable[Signal], now: float) -> View:
    """How many signalled each pace lately, and their `weight`, to which a fresh signal adds 1."""
    weights: dict[str, list[float]] = {pace: [] for pace in get_args(Pace)}
    for signal in signals:
        if (weight := min(1, 1 - (now - signal.at) / FADE_SECONDS)) > 0:
            weights[signal.pace].append(weight)
    return {pace: {"n": len(each), "weight": round(sum(each), 2)} for pace, each in weights.items()}


def console_view(questions: Iterable[Asked], session: Session) -> list[View]:
    """Beside the times of named answers, a question's time would point to its author."""
    return [
        question._asdict()
        | {
            "text": question.text or "(Withdrawn)",
            "at": None if session.named else question.at,
            "public": is_public(question, session.options.unmoderated),
        }
        for question in _ranked(questions)
        if question.text or question.silenced
    ]

"""What a guest or a projector may see. Everything that they receive about an item is built here."""

from dataclasses import dataclass
from functools import partial
from itertools import islice, takewhile

from ..kinds import Json
from ..quiz import render
from ..quiz.model import CLASS_DATA
from .leaderboard import Standing, nickname
from .state import Answer, Phase, Round, Session
from .tally import Tally

View = dict[str, Json]
LISTED = 10


@dataclass(frozen=True)
class Figures:
    """What the lab has made for a round so far."""

    data: View | None = None
    reveal: View | None = None
    error: str | None = None


def question(session: Session, index: int) -> View:
    item, files = session.quiz.items[index], session.quiz.files
    return item.spec.public(partial(render.inline, files=files)) | {
        "index": index,
        "kind": item.spec.name,
        "title": render.inline(item.title, files),
        "prompt": render.block(item.prompt, files),
        "answerable": item.spec.answerable,
        "confidence": item.confidence,
    }


def solution(session: Session, index: int) -> View:
    item, files = session.quiz.items[index], session.quiz.files
    return {
        "key": item.spec.key(partial(render.inline, files=files)),
        "explanation": render.block(item.explanation, files),
    }


def item_view(session: Session, round: Round, phase: Phase, tally: Tally | None, figures: Figures) -> View:
    """The allow-list: each phase adds to the one before it."""
    view: View = {
        "phase": phase,
        "round": round.id,
        "number": round.number,
        "item": question(session, round.item),
        "deadline": round.deadline if phase is Phase.OPEN else None,
    }
    if figures.data:
        view["data"] = figures.data
    if phase in (Phase.RESULTS, Phase.REVEALED) and tally:
        view["results"] = tally.public
    if phase is Phase.REVEALED:
        view |= solution(session, round.item)
        view["marks"] = tally and tally.marks
        view["has_figure"] = bool(session.item(round).experiment)
        view["class_data"] = session.item(round).data == CLASS_DATA
        if figures.reveal:
            view["figure"] = figures.reveal
        if figures.error:
            view["figure_error"] = figures.error
    return view


def hall_view(
    session: Session, tally: Tally | None, figures: Figures, standings: dict[str, Standing]
) -> View:
    """The `state` message."""
    view: View = {
        "type": "state",
        "session": session.id,
        "code": session.code,
        "title": render.plain(session.quiz.title),
        "version": session.version,
        "phase": session.phase,
        "round": None,
        "item": None,
        "total": session.planned,
        "practice": session.practice,
        "named": session.named,
        "questions": session.options.questions,
        "paced": session.pacing and session.pacing.model_dump(),
        "overlay": session.overlay,
        "earlier": len({round.item for round in session.rounds if round.phase is Phase.REVEALED}),
    }
    if session.options.leaderboard:
        top = list(islice(standings.items(), LISTED))
        view["leaderboard"] = [
            {"nickname": nickname(participant), **standing._asdict()} for participant, standing in top
        ]
        # In a large class, many more share the last listed rank than the list has room for.
        below = islice(standings.values(), LISTED, None)
        view["tied"] = len(list(takewhile(lambda standing: standing == top[-1][1], below)))
    if round := session.current:
        view |= item_view(session, round, round.phase, tally, figures)
    return view


def waiting_view(code: str) -> View:
    """The `state` of a course that has no session."""
    return {"type": "state", "session": None, "code": code, "phase": Phase.ENDED, "round": None, "item": None}


def own_view(session: Session, round: Round | None, phase: Phase, answer: Answer | None) -> View:
    """The `me` message."""
    view: View = {"type": "me", "round": round and round.id, "n": 0, "answer": None}
    if round and answer:
        spec = session.item(round).spec
        view |= {"n": answer.n, "answer": answer.value, "confidence": answer.confidence}
        if phase is Phase.REVEALED:
            view["score"] = None if spec.abstains(answer.value) else spec.grade(answer.value)
    return view


def reachable(session: Session, index: int, seen: bool = False) -> tuple[Round, Phase] | None:
    """The round and phase in which a guest may fetch an item, or None if they may not.

    `seen` is whether this guest has made their answer final in a self-paced session.
    """
    rounds = session.rounds_of(index)
    if not rounds:
        return None
    last = rounds[-1]
    if session.pacing:
        if index in session.dropped:
            return None
        earned = seen or not session.item(last).spec.answerable
        return last, Phase.REVEALED if earned and session.pacing.reveal == "answer" else last.phase
    if last is session.current:
        return last, last.phase
    revealed = [round for round in rounds if round.phase is Phase.REVEALED]
    return (revealed[-1], Phase.REVEALED) if revealed else None

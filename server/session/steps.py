"""How a lecture moves through its phases."""

from collections.abc import Iterator
from dataclasses import replace

from ..quiz.model import Item
from .commands import Forbidden, Open, Step
from .state import Phase, Round, Session

MAX_ROUNDS = 5000
Ids = Iterator[int]


def has_reveal(item: Item) -> bool:
    return bool(item.spec.graded or item.explanation or item.experiment)


def with_round(session: Session, changed: Round) -> Session:
    rounds = tuple(changed if round.id == changed.id else round for round in session.rounds)
    return replace(session, rounds=rounds)


def _revealed(round: Round, now: float) -> Round:
    return replace(
        round, phase=Phase.REVEALED, closed_at=round.closed_at or now, revealed_at=round.revealed_at or now
    )


def _closed(session: Session, now: float) -> Session:
    """The session with its open round, if it has one, closed."""
    round = session.current
    if round is None or round.phase is not Phase.OPEN:
        return session
    item = session.item(round)
    if not item.spec.answerable and not has_reveal(item):
        # A plain slide hides nothing, so once shown it may be looked at again.
        return with_round(session, _revealed(round, now))
    return with_round(session, replace(round, phase=Phase.CLOSED, closed_at=now, deadline=None))


def _deadline(item: Item, now: float) -> float | None:
    return now + item.timer if item.timer and item.spec.answerable else None


def _new_round(session: Session, index: int, now: float, ids: Ids) -> Session:
    if len(session.rounds) >= MAX_ROUNDS:
        raise Forbidden(f"A session holds at most {MAX_ROUNDS:,} votes. Start another one.")
    earlier = session.rounds_of(index)
    round = Round(
        id=next(ids),
        item=index,
        number=len(earlier) + 1,
        phase=Phase.OPEN,
        opened_at=now,
        deadline=_deadline(session.quiz.items[index], now),
        scored=all(round.revealed_at is None for round in earlier),
    )
    return replace(session, rounds=(*session.rounds, round))


def open_item(session: Session, index: int, now: float, ids: Ids) -> Session:
    if session.trail[-1:] == (index,) and session.phase is Phase.OPEN:
        return session
    session = _closed(session, now)
    if session.trail[-1:] != (index,):
        session = replace(session, trail=(*session.trail[-MAX_ROUNDS:], index))
    round = session.last_round(index)
    if round is None:
        return _new_round(session, index, now, ids)
    if round.revealed_at is not None:
        return with_round(session, replace(round, phase=Phase.REVEALED))
    deadline = _deadline(session.item(round), now)
    return with_round(session, replace(round, phase=Phase.OPEN, closed_at=None, deadline=deadline))


def open_all(session: Session, now: float, ids: Ids) -> Session:
    """Begins a self-paced session."""
    deadline = session.pacing.deadline if session.pacing else None
    rounds = tuple(
        Round(next(ids), index, 1, Phase.OPEN, now, deadline=deadline)
        for index in range(len(session.quiz.items))
    )
    return replace(session, rounds=rounds)


def _end(session: Session, now: float) -> Session:
    if session.pacing:
        session = replace(session, rounds=tuple(_revealed(round, now) for round in session.rounds))
    return replace(_closed(session, now), ended_at=now)


def due(session: Session) -> float | None:
    """When the session changes by itself."""
    if session.ended_at is not None:
        return None
    if session.pacing:
        return session.pacing.deadline
    return session.current.deadline if session.current and session.phase is Phase.OPEN else None


def expire(session: Session, now: float) -> Session:
    deadline = due(session)
    if deadline is None or now < deadline:
        return session
    expired = _end(session, deadline) if session.pacing else _closed(session, deadline)
    return replace(expired, version=session.version + 1)


def upcoming(session: Session) -> int | None:
    """The next item of the quiz. A question made on the spot does not lose the lecturer's place."""
    place = next((index for index in reversed(session.trail) if index < session.planned), -1)
    return next((i for i in range(place + 1, session.planned) if i not in session.dropped), None)


def natural(session: Session) -> Step | Open | None:
    """What the console's primary button does."""
    if session.ended_at is not None:
        return None
    if session.pacing:
        return Step(type="end")
    if (round := session.current) and round.phase is not Phase.REVEALED:
        item = session.item(round)
        if item.spec.answerable and round.phase is Phase.OPEN:
            return Step(type="close")
        if item.spec.answerable and round.phase is Phase.CLOSED:
            return Step(type="results")
        if has_reveal(item):
            return Step(type="reveal")
    following = upcoming(session)
    return Step(type="end") if following is None else Open(type="open", item=following)


def _back(session: Session, now: float) -> Session:
    round = session.current
    if round is None:
        raise Forbidden("There is nothing to take back.")
    item = session.item(round)
    if item.spec.answerable:
        if round.phase is Phase.REVEALED:
            return with_round(session, replace(round, phase=Phase.RESULTS))
        if round.phase is Phase.RESULTS:
            return with_round(session, replace(round, phase=Phase.CLOSED))
        # Once the hall has seen the key, only a re-vote, which is unscored, takes answers again.
        if round.phase is Phase.CLOSED and round.revealed_at is None:
            return with_round(session, replace(round, phase=Phase.OPEN, closed_at=None))
        if round.phase is Phase.OPEN and round.number > 1:
            # A re-vote pressed by mistake. The store refuses to forget one that has answers.
            return replace(session, rounds=tuple(r for r in session.rounds if r.id != round.id))
    elif round.phase is Phase.REVEALED and has_reveal(item):
        return with_round(session, replace(round, phase=Phase.OPEN, closed_at=None, revealed_at=None))
    return replace(_closed(session, now), trail=session.trail[:-1])


def take(session: Session, step: Step | Open, now: float, ids: Ids) -> Session:
    if session.ended_at is not None:
        if step.type == "back" and not session.pacing:
            return replace(session, ended_at=None)
        raise Forbidden("This session has ended.")
    if step.type == "advance":
        step = natural(session) or step
    if step.type == "end":
        return _end(session, now)
    if session.pacing:
        raise Forbidden("Students move through a self-paced session by themselves.")
    if isinstance(step, Open):
        return open_item(session, step.item, now, ids)
    if step.type == "back":
        return _back(session, now)

    phase = session.phase
    session = _closed(session, now)
    round = session.current
    if round is None:
        raise Forbidden("No item is open yet. Open one first.")
    if step.type == "close":
        if phase is not Phase.OPEN:
            raise Forbidden("Voting is already closed.")
        return session
    if step.type == "revote":
        if not session.item(round).spec.answerable:
            raise Forbidden("A slide has no vote.")
        if phase is Phase.OPEN:
            raise Forbidden("Close this vote before starting another.")
        return _new_round(session, round.item, now, ids)
    if phase is Phase.REVEALED:
        raise Forbidden("This item is already revealed.")
    if step.type == "reveal":
        return with_round(session, _revealed(round, now))
    return with_round(session, replace(round, phase=Phase.RESULTS))

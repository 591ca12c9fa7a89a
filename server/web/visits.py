"""Who is looking at a session's items, and which of them they may reach."""

from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, HTTPException, Request

from ..live.hub import Hub
from ..session import recap, revision, tokens, views
from ..session.commands import Forbidden
from ..session.state import Answer, Phase, Round, Session
from ..store import answers
from ..store.participants import Arrival, Seat
from ..store.revision import terms
from ..store.sessions import Missing
from .access import Guest, TheHub, guest_token

RECAP_COOKIE = "showhands_recap"
"""Holds a recap link's key, on its session's path alone. An image can carry no other credential."""


@dataclass(frozen=True)
class Visit:
    session: Session
    answers: dict[int, Answer] = field(default_factory=dict)
    stake: revision.Traits = frozenset()
    """For an ended session, what its course is asking again."""

    def _shown(self, index: int) -> tuple[Round, Phase] | None:
        if self.session.ended_at is not None and index in self.session.dropped:
            return None
        last = self.session.last_round(index)
        answer = last and self.answers.get(last.id)
        return views.reachable(self.session, index, seen=bool(answer and answer.final))

    def withholds(self, index: int) -> bool:
        return bool(self._shown(index)) and revision.withheld(self.session.quiz.items[index], self.stake)

    def reach(self, index: int) -> tuple[Round, Phase] | None:
        return None if self.stake and self.withholds(index) else self._shown(index)

    def require(self, index: int) -> tuple[Round, Phase]:
        if found := self.reach(index):
            return found
        if self.withholds(index):
            raise Missing("This question is being asked again. It will be back once it is revealed.")
        raise Missing("This item has not been shown.")

    def own(self, round: Round, phase: Phase) -> views.View:
        return views.own_view(self.session, round, phase, self.answers.get(round.id))


async def require_seat(hub: Hub, session: Session, participant: str) -> Seat:
    seat = await hub.services.seats.put(Arrival(session, participant))
    if seat.status != "in":
        raise HTTPException(403, "You are not part of this session.")
    return seat


async def visit_by(hub: Hub, session: Session, participant: str) -> Visit:
    await require_seat(hub, session, participant)
    given = await hub.database.read(answers.given_by, session.id, participant)
    if session.ended_at is None:
        return Visit(session, given)
    return Visit(session, given, (await hub.database.read(terms, session.course_id)).stake)


def _guest_in(request: Request, hub: Hub, session: Session) -> str | None:
    token = guest_token(request)
    return token and tokens.participant(hub.services.secret, token, session)


def _link_holder(request: Request, hub: Hub, session: Session) -> str | None:
    return recap.participant(hub.services.secret, session.id, request.cookies.get(RECAP_COOKIE, ""))


async def _visit(request: Request, hub: TheHub, session_id: str, link: bool = False) -> Visit:
    """With `link` the visitor is the holder of a recap link, who may have a seat of their own as well."""
    session = await hub.session(session_id)
    participant = (_link_holder if link else _guest_in)(request, hub, session)
    if participant is None:
        raise HTTPException(401, "Open your recap link again." if link else "Join with the session id first.")
    if link and session.ended_at is None:
        raise Forbidden("This lecture is running again. Its recap will be back when it ends.")
    return await visit_by(hub, session, participant)


async def _viewing(request: Request, hub: TheHub, session_id: str) -> Visit:
    """Who may load a figure. In a running lecture it takes no token, so that a projector can."""
    session = await hub.session(session_id)
    guest = _guest_in(request, hub, session)
    if session.ended_at is None:
        return await visit_by(hub, session, guest) if session.pacing and guest else Visit(session)
    # Whoever types the course's session id is told the id of its last session, so that proves nothing.
    open_to_all, stake = await hub.database.read(terms, session.course_id)
    if not open_to_all:
        await require_seat(hub, session, _link_holder(request, hub, session) or guest or "")
    return Visit(session, stake=stake)


async def _revising(hub: TheHub, session_id: str) -> Visit:
    session = await hub.session(session_id)
    open_to_all, stake = await hub.database.read(terms, session.course_id)
    if session.ended_at is None or not open_to_all:
        raise Missing("This lecture is not open for revision.")
    return Visit(session, stake=stake)


@dataclass(frozen=True)
class Seated:
    session: Session
    participant: str
    seat: Seat


async def _seated(hub: TheHub, session_id: str, token: Guest) -> Seated:
    session = await hub.session(session_id)
    participant = tokens.participant(hub.services.secret, token, session)
    return Seated(session, participant, await require_seat(hub, session, participant))


# All of these read the path parameter `session_id`.
TheVisit = Annotated[Visit, Depends(_visit)]
"""A participant, or the holder of their recap link. It is for reading only."""
Viewing = Annotated[Visit, Depends(_viewing)]
Revising = Annotated[Visit, Depends(_revising)]
"""Anybody at all, in an ended session of a course that offers revision."""
TheSeated = Annotated[Seated, Depends(_seated)]
"""A participant in person."""

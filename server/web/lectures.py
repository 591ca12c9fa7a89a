"""What a guest may look at besides the item on screen: earlier items, and figures at their own settings."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from pydantic import TypeAdapter, ValidationError

from regression_lab.exchange import LabError, Layout, Value

from ..live.experiments import shows_data
from ..live.hub import Hub
from ..live.lab import Lane
from ..live.workers import Busy
from ..quiz import render
from ..session import tokens, views
from ..session.commands import Invalid, Params
from ..session.state import Answer, Phase, Round, Session
from ..store import answers
from ..store.participants import Arrival
from ..store.sessions import Missing
from .access import Guest, TheHub, guest_token
from .guests import json_response
from .static import zipped_response

router = APIRouter(prefix="/api/lectures/{session_id}/items", tags=["phone"])
_PARAMS: TypeAdapter[dict[str, Value]] = TypeAdapter(Params)


@dataclass(frozen=True)
class Visit:
    """One participant's standing in a session."""

    session: Session
    answers: dict[int, Answer]

    def reach(self, index: int) -> tuple[Round, Phase] | None:
        last = self.session.last_round(index)
        answer = last and self.answers.get(last.id)
        return views.reachable(self.session, index, seen=bool(answer and answer.final))

    def require(self, index: int) -> tuple[Round, Phase]:
        if found := self.reach(index):
            return found
        raise Missing("This item has not been shown.")

    def own(self, round: Round, phase: Phase) -> views.View:
        return views.own_view(self.session, round, phase, self.answers.get(round.id))


async def visit_of(hub: Hub, session: Session, token: str) -> Visit:
    participant = tokens.participant(hub.services.secret, token, session)
    if (await hub.services.seats.put(Arrival(session, participant))).status != "in":
        raise HTTPException(403, "You are not part of this session.")
    return Visit(session, await hub.database.read(answers.given_by, session.id, participant))


async def _visit(hub: TheHub, session_id: str, token: Guest) -> Visit:
    return await visit_of(hub, await hub.session(session_id), token)


async def _viewing(request: Request, hub: TheHub, session_id: str) -> Visit:
    """A figure needs no token, so that a projector can load it: the session's id cannot be guessed.

    Only in a self-paced session does it matter who asks.
    """
    session = await hub.session(session_id)
    token = guest_token(request) if session.pacing and session.ended_at is None else None
    return await visit_of(hub, session, token) if token else Visit(session, {})


TheVisit = Annotated[Visit, Depends(_visit)]
Viewing = Annotated[Visit, Depends(_viewing)]
SeedQuery = Annotated[int | None, Query(ge=0, lt=1_000_000)]


@router.get("")
async def items(visit: TheVisit) -> Response:
    session, listed = visit.session, []
    for index in sorted({round.item for round in session.rounds}):
        if found := visit.reach(index):
            item, own = session.quiz.items[index], visit.own(*found)
            listed.append(
                {
                    "index": index,
                    "title": render.plain(item.title),
                    "phase": found[1],
                    "answerable": item.spec.answerable,
                    "answered": own["answer"] is not None,
                    "score": own.get("score"),
                }
            )
    return json_response({"title": render.plain(session.quiz.title), "items": listed})


@router.get("/{index}")
async def item(hub: TheHub, visit: TheVisit, index: int) -> Response:
    session, (round, phase) = visit.session, visit.require(index)
    item, experiments = session.item(round), hub.services.experiments
    data = experiments.data_view(session, index) if shows_data(item) else None
    tally = reveal = error = None
    if item.spec.answerable and round.phase in (Phase.RESULTS, Phase.REVEALED):
        tally = await hub.services.settled_tally(session, round)
    if item.experiment and phase is Phase.REVEALED:
        try:
            reveal, _ = await experiments.figure_view(session, round, {}, None, "tall", "desk")
        except (LabError, Busy) as failure:
            error = str(failure)
    view = views.item_view(session, round, phase, tally, views.Figures(data, reveal, error))
    return json_response(view | {"session": session.id, "me": visit.own(round, phase)})


async def _settings(
    hub: Hub, visit: Visit, index: int, text: str, seed: int | None, layout: Layout
) -> tuple[Round, dict[str, Value], Lane]:
    """Checks a guest's settings of a revealed figure, and picks the queue in which they wait."""
    session, (round, phase) = visit.session, visit.require(index)
    item, experiments = session.item(round), hub.services.experiments
    if phase is not Phase.REVEALED or not item.experiment:
        raise Missing("This item has no figure to show.")
    try:
        params = _PARAMS.validate_json(text)
    except ValidationError:
        raise Invalid('The params must be a JSON object, such as {"k": 10}.') from None
    asked = await experiments.reveal(session, round, params, seed, layout)
    if asked == await experiments.reveal(session, round, round.params, round.seed, layout):
        return round, params, "hall" if round is session.current else "desk"
    if not experiments.lab.ready(asked):
        _, own = await experiments.figure_view(session, round, {}, None, "tall", "desk")
        steps = {control.name: control.steps for control in own.controls}
        for name, value in params.items():
            if value not in (*steps.get(name, ()), own.params.get(name), round.params.get(name)):
                raise Invalid(f"“{name}” has no such step.")
    return round, params, "students"


@router.get("/{index}/figure")
async def explore(
    hub: TheHub, visit: Viewing, index: int, params: str = "{}", seed: SeedQuery = None
) -> Response:
    round, values, lane = await _settings(hub, visit, index, params, seed, "tall")
    view, _ = await hub.services.experiments.figure_view(visit.session, round, values, seed, "tall", lane)
    return json_response(view)


@router.get("/{index}/figure.svg")
async def figure(
    request: Request,
    hub: TheHub,
    visit: Viewing,
    index: int,
    params: str = "{}",
    seed: SeedQuery = None,
    layout: Layout = "tall",
) -> Response:
    round, values, lane = await _settings(hub, visit, index, params, seed, layout)
    asked = await hub.services.experiments.reveal(visit.session, round, values, seed, layout)
    outcome = await hub.services.lab.run(asked, lane)
    return zipped_response(request, outcome.svg or b"", "image/svg+xml", "private, max-age=3600")


@router.get("/{index}/data.svg")
async def data(
    request: Request, hub: TheHub, visit: Viewing, index: int, layout: Layout = "tall"
) -> Response:
    session, (round, _) = visit.session, visit.require(index)
    if not shows_data(item := session.item(round)):
        raise Missing("This item has no figure of its data.")
    try:
        asked = await hub.services.experiments.request(session.quiz, item, "question", layout)
        outcome = await hub.services.lab.run(asked, "hall" if round is session.current else "desk")
    except LabError:
        # The reason may name the experiment or its parameters. The console has it.
        raise Missing("The figure of this item's data could not be made.") from None
    return zipped_response(request, outcome.svg or b"", "image/svg+xml", "private, max-age=60")

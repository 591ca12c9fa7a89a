"""What a guest may look at besides the item on screen: other items, and figures at their own settings."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import TypeAdapter, ValidationError

from regression_lab.exchange import LabError, Layout, Value

from ..live.experiments import shows_data
from ..live.hub import Hub
from ..live.lab import Lane
from ..live.workers import Busy
from ..quiz import render
from ..session import steps, views
from ..session.commands import Forbidden, Invalid, Params
from ..session.state import Phase, Round, Session
from ..store.finals import make_final
from ..store.sessions import Missing
from .access import TheHub
from .guests import json_response
from .static import zipped_response
from .visits import TheSeated, TheVisit, Viewing, Visit, visit_by

router = APIRouter(prefix="/api/lectures/{session_id}/items", tags=["phone"])
_PARAMS: TypeAdapter[dict[str, Value]] = TypeAdapter(Params)
SeedQuery = Annotated[int | None, Query(ge=0, lt=1_000_000)]


def contents(visit: Visit) -> views.View:
    session, listed = visit.session, []
    opened = sorted({round.item for round in session.rounds})
    for index in opened:
        if found := visit.reach(index):
            item, own = session.quiz.items[index], visit.own(*found)
            listed.append(
                {
                    "index": index,
                    "round": own["round"],
                    "title": render.plain(item.title),
                    "phase": found[1],
                    "answerable": item.spec.answerable,
                    "has_reveal": steps.has_reveal(item),
                    "answered": own["answer"] is not None,
                    "score": own.get("score"),
                }
            )
    return {
        "title": render.plain(session.quiz.title),
        "started_at": session.started_at,
        "items": listed,
        "withheld": sum(map(visit.withholds, opened)) if visit.stake else 0,
    }


async def figures_of(hub: Hub, session: Session, round: Round, phase: Phase) -> views.Figures:
    """At the item's own settings, wherever the lecturer left the controls."""
    item, experiments = session.item(round), hub.services.experiments
    data = experiments.data_view(session, round.item) if shows_data(item) else None
    if not item.experiment or phase is not Phase.REVEALED:
        return views.Figures(data)
    try:
        reveal, _ = await experiments.figure_view(session, round, {}, None, "tall", "desk")
    except (LabError, Busy) as failure:
        return views.Figures(data, error=str(failure))
    return views.Figures(data, reveal)


@router.get("")
async def items(visit: TheVisit) -> Response:
    return json_response(contents(visit))


@router.get("/{index}")
async def item(hub: TheHub, visit: TheVisit, index: int) -> Response:
    session, (round, phase) = visit.session, visit.require(index)
    tally = None
    if session.item(round).spec.answerable and round.phase in (Phase.RESULTS, Phase.REVEALED):
        tally = await hub.services.settled_tally(session, round)
    view = views.item_view(session, round, phase, tally, await figures_of(hub, session, round, phase))
    return json_response(view | {"session": session.id, "me": visit.own(round, phase)})


@router.post("/{index}/reveal")
async def reveal(hub: TheHub, seated: TheSeated, index: int) -> Response:
    """In a self-paced session, makes the answer final and then gives its reveal."""
    session, participant = seated.session, seated.participant
    round, phase = Visit(session).require(index)
    if not session.pacing:
        raise Forbidden("In a live session the lecturer reveals each item.")
    if phase is not Phase.REVEALED:
        if session.pacing.reveal != "answer":
            raise Forbidden("The answers are revealed when this session ends.")
        await hub.services.answers.flushed()
        if not await hub.database.write(make_final, session.id, round.id, [participant]):
            raise Forbidden("Answer this question first.")
    return await item(hub, await visit_by(hub, session, participant), index)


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
        offered = {control.name: control.steps for control in own.controls}
        for name, value in params.items():
            if value not in (*offered.get(name, ()), own.params.get(name), round.params.get(name)):
                raise Invalid(f"“{name}” has no such step.")
    return round, params, "students"


@router.get("/{index}/figure")
async def explore(
    hub: TheHub, visit: Viewing, index: int, params: str = "{}", seed: SeedQuery = None
) -> Response:
    round, values, lane = await _settings(hub, visit, index, params, seed, "tall")
    view, _ = await hub.services.experiments.figure_view(visit.session, round, values, seed, "tall", lane)
    return json_response(view)


@router.get("/{index}/figure.svg", response_class=Response)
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


@router.get("/{index}/data.svg", response_class=Response)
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

"""A course's past lectures, to try again with the key hidden. Nothing that is tried here is stored."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, JsonValue

from ..kinds import Unreadable
from ..session import codes, steps, tokens, views
from ..session.commands import Invalid
from ..session.revision import worth_revising
from ..session.state import Answer, Phase, Round
from ..store import revision, terms
from ..store.sessions import Missing
from . import revision_file
from .access import Lecturer, TheHub, guest_token
from .guessing import room_of
from .guests import MAX_MESSAGE_BYTES, json_response
from .lectures import contents, figures_of
from .templates import page
from .visits import Revising, Visit

router = APIRouter(tags=["revision"])


class Attempt(BaseModel):
    value: JsonValue = None


@router.get("/j/{code}/past", include_in_schema=False)
@router.get("/j/{code}/recap", include_in_schema=False)
async def past_page(request: Request, code: str) -> Response:
    return page(request, "past.html", code=codes.normal(code[:60]))


@router.get("/api/lectures/past")
async def past(request: Request, hub: TheHub, code: str) -> Response:
    """With revision off, only the lectures that the caller attended."""
    session, token = (await room_of(request, code)).session, guest_token(request)
    if session is None or session.course_id is None:
        return json_response({"revision": False, "lectures": []})
    purposes: tuple[tokens.Purpose, ...] = ("anonymous", "named")
    own = [tokens.pseudonym(hub.services.secret, token, session, one) for one in purposes] if token else []
    open_to_all, _ = await hub.database.read(revision.terms, session.course_id)
    lectures = [
        {"id": one.id, "title": one.title, "started_at": one.started_at, "attended": one.attended}
        for one in await hub.database.read(revision.past, session.course_id, own)
        if open_to_all or one.attended
    ]
    return json_response({"revision": open_to_all, "lectures": lectures})


@router.get("/j/{code}/revision.html", include_in_schema=False)
async def students_file(request: Request, hub: TheHub, code: str) -> Response:
    room = await room_of(request, code)
    course_id = room.session.course_id if room.session else None
    open_to_all, stake = await hub.database.read(revision.terms, course_id)
    if not (course_id and open_to_all):
        raise Missing("This course offers no material for revision.")
    return await revision_file.download(request, course_id, room.code, stake)


@router.get("/api/courses/{course_id}/revision.html", response_class=Response)
async def lecturers_file(request: Request, hub: TheHub, lecturer: Lecturer, course_id: str) -> Response:
    """The file that students get, since it is made to be handed to them."""
    course = await hub.database.read(terms.find, lecturer.id, course_id)
    _, stake = await hub.database.read(revision.terms, course_id)
    return await revision_file.download(request, course_id, course.code, stake)


@router.get("/api/lectures/{session_id}/revision")
async def items(visit: Revising) -> Response:
    listed, quiz = contents(visit), visit.session.quiz
    kept = [entry for entry in listed["items"] if worth_revising(quiz.items[entry["index"]])]
    return json_response(listed | {"items": kept})


async def _view(hub: TheHub, visit: Visit, round: Round, phase: Phase) -> views.View:
    figures = await figures_of(hub, visit.session, round, phase)
    return views.item_view(visit.session, round, phase, None, figures) | {"number": 1, "deadline": None}


@router.get("/api/lectures/{session_id}/revision/{index}")
async def question(hub: TheHub, visit: Revising, index: int) -> Response:
    item = visit.session.item(round := visit.require(index)[0])
    tryable = item.spec.answerable and steps.has_reveal(item)
    return json_response(await _view(hub, visit, round, Phase.OPEN if tryable else Phase.REVEALED))


@router.post("/api/lectures/{session_id}/revision/{index}", max_body_size=MAX_MESSAGE_BYTES)
async def attempt(hub: TheHub, visit: Revising, index: int, tried: Attempt) -> Response:
    """Grades the value, if there is one, and gives the reveal."""
    spec, answer = visit.session.item(round := visit.require(index)[0]).spec, None
    if tried.value is not None and spec.answerable:
        try:
            answer = Answer(round.id, "", 0, spec.parse(tried.value), 0)
        except Unreadable as error:
            raise Invalid(str(error)) from None
    own = views.own_view(visit.session, round, Phase.REVEALED, answer)
    return json_response(await _view(hub, visit, round, Phase.REVEALED) | {"me": own})

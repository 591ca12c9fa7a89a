"""The editor's page, and what it asks about a quiz that is not saved yet."""

from typing import Literal

from fastapi import APIRouter, Request, Response, UploadFile
from pydantic import BaseModel

from regression_lab.exchange import LabError

from ..kinds import Json
from ..live.experiments import shows_data
from ..live.hub import Hub
from ..quiz import drafts, experiments, limits
from ..quiz.model import CLASS_DATA, Item, Quiz
from ..store import files
from . import quiz_work
from .access import Lecturer, TheHub
from .gallery import inline_figure
from .guests import json_response
from .quizzes import FILE_BODY, QUIZ_BODY, Locating, TheQuiz
from .templates import page

router = APIRouter(include_in_schema=False, route_class=Locating)
JSON = "application/json"


class Preview(BaseModel):
    item: dict[str, Json]
    files: dict[str, str] = {}
    revealed: bool = False


@router.get("/quizzes/{id}")
async def editor(request: Request, id: str, stored: TheQuiz) -> Response:
    return page(request, "editor.html", id=id, origin=stored.origin)


@router.get("/api/kinds")
async def kinds(_: Lecturer) -> Response:
    return json_response(drafts.kinds())


@router.post("/api/editor/preview", max_body_size=20 * limits.MAX_TEXT)
async def preview(hub: TheHub, _: Lecturer, asked: Preview) -> Response:
    item, view = await hub.services.desk.call(quiz_work.previewed, asked.item, asked.files)
    if item and item.experiment:
        try:
            await _add_experiment(hub, view, item, drafts.usable(asked.files), revealed=asked.revealed)
        except LabError as error:
            view["warnings"].append(str(error))
    return json_response(view)


async def _add_experiment(
    hub: Hub, view: dict[str, Json], item: Item, names: dict[str, str], *, revealed: bool
) -> None:
    quiz, lab, request = Quiz(title="", files=names), hub.services.lab, hub.services.experiments.request
    outcome = await lab.run(await request(quiz, item, "reveal", "tall" if revealed else None), "desk")
    if item.data != CLASS_DATA:
        view["warnings"] += [] if outcome.holds else [experiments.broken(outcome.claim)]
        if item.spec.needs_outcome:
            given = item.model_copy(update={"spec": item.spec.given(outcome)})
            view |= await hub.services.desk.call(drafts.preview, given, names)
    if revealed:
        view["figure"] = inline_figure(outcome)
    elif shows_data(item):
        view["figure"] = inline_figure(await lab.run(await request(quiz, item, "question", "tall"), "desk"))


@router.post("/api/editor/source", max_body_size=QUIZ_BODY)
async def source(request: Request, hub: TheHub, _: Lecturer) -> Response:
    return Response(await hub.services.desk.call(quiz_work.source, await request.body()), media_type=JSON)


@router.post("/api/editor/parse", max_body_size=QUIZ_BODY)
async def parse(request: Request, hub: TheHub, _: Lecturer) -> Response:
    result = await hub.services.desk.call(
        quiz_work.parsed, await request.body(), hub.services.settings.plugins
    )
    return Response(result, media_type=JSON)


@router.post("/api/editor/pages", max_body_size=QUIZ_BODY)
async def pages(request: Request, hub: TheHub, _: Lecturer) -> Response:
    return Response(await hub.services.desk.call(quiz_work.with_pages, await request.body()), media_type=JSON)


@router.post("/api/editor/read", max_body_size=FILE_BODY)
async def read(hub: TheHub, _: Lecturer, file: UploadFile) -> Response:
    contents, result = await hub.services.desk.call(
        quiz_work.read_for_editor, file.filename or "", await file.read(), hub.services.settings.plugins
    )
    await hub.database.write(files.add, contents)
    return Response(result, media_type=JSON)


@router.post("/api/editor/{sort}", max_body_size=FILE_BODY)
async def attach(
    hub: TheHub, _: Lecturer, sort: Literal["images", "tables"], file: UploadFile
) -> dict[str, str]:
    check = quiz_work.image if sort == "images" else quiz_work.table
    name, hash, data = await hub.services.desk.call(check, file.filename or "", await file.read())
    await hub.database.write(files.add, {hash: data})
    return {"name": name, "hash": hash}

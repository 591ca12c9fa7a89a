"""A lecturer's quizzes: the list, uploads and downloads, and saving."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import asdict
from typing import Annotated, Any, Literal
from urllib.parse import quote

import orjson
from fastapi import APIRouter, Depends, Request, Response, UploadFile
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute

from regression_lab.exchange import LabError

from ..quiz import experiments, limits
from ..quiz.drafts import Unfinished
from ..quiz.formats import spreadsheet
from ..quiz.model import CLASS_DATA, Quiz, QuizError
from ..store import quizzes
from ..store.quizzes import Packed, Stored
from . import quiz_work
from .access import Lecturer, TheHub
from .guests import json_response
from .library import BUNDLED, find_stored, list_quizzes
from .templates import page

FILE_BODY = limits.MAX_FILE_BYTES + 65_536
QUIZ_BODY = 3 * limits.MAX_SOURCE
Format = Literal["quiz", "gift", "moodle"]


class Locating(APIRoute):
    """Adds to a refusal the place of each mistake, for a page to mark."""

    def get_route_handler(self) -> Callable[[Request], Any]:
        handle: Callable[[Request], Awaitable[Response]] = super().get_route_handler()

        async def locating(request: Request) -> Response:
            try:
                return await handle(request)
            except QuizError as error:
                return JSONResponse({"detail": str(error), "remarks": list(map(asdict, error.remarks))}, 422)
            except Unfinished as error:
                return JSONResponse({"detail": str(error), "unfinished": list(error.problems)}, 422)

        return locating


async def _stored(hub: TheHub, lecturer: Lecturer, id: str) -> Stored:
    return await find_stored(hub, lecturer, id)


TheQuiz = Annotated[Stored, Depends(_stored)]
router = APIRouter(tags=["quizzes"], route_class=Locating)


@router.get("/quizzes", include_in_schema=False)
async def quizzes_page(request: Request, _: Lecturer) -> Response:
    return page(request, "quizzes.html")


@router.get("/api/quizzes")
async def listed(hub: TheHub, lecturer: Lecturer) -> Response:
    return json_response(await list_quizzes(hub, lecturer))


@router.post("/api/quizzes", max_body_size=FILE_BODY)
async def upload(hub: TheHub, lecturer: Lecturer, file: UploadFile) -> Response:
    """Takes a file in any supported format, and says what was imported and what was skipped."""
    quiz, contents, result = await hub.services.desk.call(
        quiz_work.imported, file.filename or "", await file.read(), hub.services.settings.plugins
    )
    id = await hub.database.write(quizzes.add, lecturer.id, quiz, contents, time.time())
    return json_response({"id": id, **result})


@router.post("/api/quizzes/new")
async def new(hub: TheHub, lecturer: Lecturer) -> dict[str, str]:
    empty = Packed.of(Quiz(title="Untitled quiz"))
    return {"id": await hub.database.write(quizzes.add, lecturer.id, empty, {}, time.time())}


@router.get("/api/quizzes/template", response_class=Response)
async def template(hub: TheHub, _: Lecturer) -> Response:
    """A spreadsheet to fill with questions."""
    workbook = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
    return _attachment("questions.xlsx", await hub.services.desk.call(spreadsheet.template), workbook)


@router.get("/api/quizzes/{id}")
async def one(stored: TheQuiz) -> Response:
    return json_response(
        {"revision": stored.revision, "origin": stored.origin, "quiz": orjson.Fragment(stored.content)}
    )


@router.put("/api/quizzes/{id}", max_body_size=QUIZ_BODY)
async def save(request: Request, hub: TheHub, lecturer: Lecturer, id: str) -> Response:
    """Takes `revision` and `quiz`. 409 if it has changed since, unless `base` comes along to merge from."""
    old, quiz, merged, held = await hub.services.read_apart(
        quiz_work.saved, lecturer.id, id, await request.body()
    )
    revision = await hub.database.write(quizzes.save, lecturer.id, id, old, quiz, time.time(), held)
    return json_response({"revision": revision, "quiz": orjson.Fragment(quiz.content) if merged else None})


@router.delete("/api/quizzes/{id}")
async def delete(hub: TheHub, lecturer: Lecturer, id: str) -> dict[str, str]:
    """Sessions keep their own copy."""
    unused = await hub.services.read_apart(quizzes.files_only_in, lecturer.id, id)
    await hub.database.write(quizzes.remove, lecturer.id, id, unused)
    return {}


@router.post("/api/quizzes/{id}/copy")
async def copy(hub: TheHub, lecturer: Lecturer, stored: TheQuiz) -> dict[str, str]:
    quiz = await hub.services.desk.call(quiz_work.copied, stored.content)
    return {"id": await hub.database.write(quizzes.add, lecturer.id, quiz, {}, time.time())}


@router.post("/api/quizzes/{id}/shuffle")
async def shuffle(hub: TheHub, lecturer: Lecturer, id: str) -> dict[str, int]:
    stored = await hub.database.read(quizzes.get, lecturer.id, id)
    quiz = await hub.services.desk.call(quiz_work.shuffled, stored.content)
    return {
        "revision": await hub.database.write(
            quizzes.save, lecturer.id, id, stored.revision, quiz, time.time()
        )
    }


@router.get("/api/quizzes/{id}/download", response_class=Response)
async def download(hub: TheHub, stored: TheQuiz, format: Format = "quiz") -> Response:
    name, made = await hub.services.read_apart(quiz_work.exported, stored.content, format)
    return _attachment(name, made.data, made.media_type)


@router.get("/api/quizzes/{id}/losses")
async def losses(hub: TheHub, stored: TheQuiz, format: Format) -> Response:
    """What a download in this format leaves out."""
    _, made = await hub.services.read_apart(quiz_work.exported, stored.content, format)
    return json_response(made.losses)


@router.get("/api/quizzes/{id}/concerns")
async def concerns(hub: TheHub, id: str, stored: TheQuiz) -> Response:
    """What would go wrong in the lecture: a broken claim, a missing image, a formula that will not show."""
    if id in BUNDLED:
        return json_response([])  # The tests check these.
    found, quiz, indexes = await hub.services.desk.call(quiz_work.concerns, stored.content)
    for index, item in zip(indexes, quiz.items, strict=True):
        try:
            request = await hub.services.experiments.request(quiz, item, "reveal", None)
            outcome = await hub.services.lab.run(request, "desk")
        except LabError as error:
            found.append((index, str(error)))
            continue
        if not outcome.holds and item.data != CLASS_DATA:
            found.append((index, experiments.broken(outcome.claim)))
    return json_response([{"item": index, "reason": reason} for index, reason in sorted(found)])


@router.get("/api/quizzes/{id}/live", include_in_schema=False)
async def live(hub: TheHub, lecturer: Lecturer, stored: TheQuiz) -> Response:
    return json_response(await hub.services.read_apart(quiz_work.live_edits, lecturer.id, stored.content))


def _attachment(name: str, data: bytes, media_type: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name)}"
    return Response(data, media_type=media_type, headers={"content-disposition": disposition})

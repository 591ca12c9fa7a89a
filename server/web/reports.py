"""A session's report, its downloads and its deletion."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import datetime
from functools import partial
from urllib.parse import quote

from fastapi import APIRouter, FastAPI, Request, Response

from ..live.chores import spawn
from ..live.hub import Hub
from ..live.workers import WorkerFailed
from ..quiz.render import plain
from ..session.state import Session
from ..store import erasure, figures
from ..store.sessions import Missing
from . import packing, session_files
from .access import Lecturer, OwnSession, TheHub, hub_of
from .static import zipped_response
from .templates import page

JSON, CSV, HTML = "application/json", "text/csv", "text/html"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
WARM_AFTER_SECONDS = 10
"""By then the experiments' worker, which a lecture needs sooner, has started."""


@asynccontextmanager
async def _warming(app: FastAPI) -> AsyncIterator[None]:
    async def warm(hub: Hub) -> None:
        await asyncio.sleep(WARM_AFTER_SECONDS)
        with suppress(WorkerFailed):
            await hub.services.desk.call(session_files.warm)

    task = spawn(warm(app.state.hub))
    yield
    task.cancel()


router = APIRouter(tags=["reports"], lifespan=_warming)


async def made_apart(
    request: Request, make: Callable[[], bytes], media_type: str, name: str = ""
) -> Response:
    """What `make` returns in the desk's process. With a `name` it is a download."""
    zipped = await hub_of(request).services.desk.call(packing.zipped, make)
    response = zipped_response(request, zipped, media_type, "no-store")
    if name:
        response.headers["content-disposition"] = f"attachment; filename*=UTF-8''{quote(name)}"
    return response


async def page_made_apart(
    request: Request, make: Callable[[], str], title: str, script: str, sheets: Sequence[str]
) -> Response:
    shell = bytes(
        page(request, "reports/shell.html", title=title, script=script, sheets=sheets).body
    ).decode()
    return await made_apart(request, partial(packing.in_shell, shell, make), HTML)


async def erased(hub: Hub, codes: set[str]) -> None:
    """What follows a deletion's commit."""
    for code in codes:
        await hub.reload(code)
    await hub.database.scrub()


async def _download(
    request: Request, session: Session, make: Callable[[str, str], bytes], media_type: str, ending: str
) -> Response:
    name = f"{session.code}-{datetime.fromtimestamp(session.started_at):%Y-%m-%d}-{ending}"
    return await made_apart(
        request, partial(make, hub_of(request).database.url, session.id), media_type, name
    )


@router.get("/sessions/{session_id}/report", include_in_schema=False)
async def report_page(request: Request, hub: TheHub, session: OwnSession) -> Response:
    make = partial(session_files.report_page, hub.database.url, session.id)
    return await page_made_apart(
        request, make, f"Report: {plain(session.quiz.title)}", "report", session_files.STYLES
    )


@router.get("/api/sessions/{session_id}/report")
async def report(request: Request, hub: TheHub, session: OwnSession) -> Response:
    return await made_apart(request, partial(session_files.report_json, hub.database.url, session.id), JSON)


@router.get("/api/sessions/{session_id}/answers.csv", response_class=Response)
async def answers_csv(request: Request, session: OwnSession) -> Response:
    return await _download(request, session, session_files.answers_csv, CSV, "answers.csv")


@router.get("/api/sessions/{session_id}/questions.csv", response_class=Response)
async def questions_csv(request: Request, session: OwnSession) -> Response:
    return await _download(request, session, session_files.questions_csv, CSV, "questions.csv")


@router.get("/api/sessions/{session_id}/report.xlsx", response_class=Response)
async def workbook(request: Request, session: OwnSession) -> Response:
    return await _download(request, session, session_files.workbook, XLSX, "report.xlsx")


@router.get("/api/sessions/{session_id}/session.json")
async def session_json(request: Request, session: OwnSession) -> Response:
    return await _download(request, session, session_files.session_json, JSON, "session.json")


@router.get("/api/sessions/{session_id}/report.html", response_class=Response)
async def report_file(request: Request, session: OwnSession) -> Response:
    return await _download(request, session, session_files.report_file, HTML, "report.html")


@router.get("/api/sessions/{session_id}/figures/{round_id}.svg", response_class=Response)
async def figure(request: Request, hub: TheHub, session: OwnSession, round_id: int) -> Response:
    kept = (await hub.database.read(figures.of_session, session.id)).get(round_id)
    if kept is None:
        raise Missing("No figure was shown in this round.")
    return zipped_response(request, kept.wide, "image/svg+xml", "no-store")


@router.delete("/api/sessions/{session_id}")
async def delete_session(hub: TheHub, lecturer: Lecturer, session: OwnSession) -> dict[str, str]:
    await erased(hub, await hub.database.write(erasure.session, lecturer.id, session.id))
    return {"deleted": session.id}

"""The pages of the three screens."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from ..session import codes
from ..session.state import Session
from ..store import courses
from .access import ControlledSession, Lecturer, TheHub, WatchedSession, powers
from .addresses import qr_code, site_url
from .templates import page

router = APIRouter(include_in_schema=False)


@router.get("/")
async def join(request: Request) -> Response:
    return page(request, "join.html")


@router.get("/j/{code}")
async def phone(request: Request, code: str) -> Response:
    """Served for any id, since a phone may wait for a lecture that has not begun."""
    return page(request, "phone.html", code=codes.normal(code[:60]))


@router.get("/dashboard")
async def dashboard(request: Request, hub: TheHub, lecturer: Lecturer) -> Response:
    listed = await hub.database.read(courses.sessions_listed, lecturer.id, 0)
    live = any(session["ended_at"] is None for session in listed["sessions"])
    return RedirectResponse(f"{request.scope['root_path']}/{'sessions' if live else 'quizzes'}", 303)


@router.get("/sessions")
async def sessions(request: Request, _: Lecturer) -> Response:
    return page(request, "sessions.html")


async def _screen(request: Request, template: str, session: Session) -> Response:
    site = site_url(request)
    join_url = f"{site}/j/{session.code}"
    return page(
        request,
        template,
        session=session,
        join_address=site.partition("://")[2],
        join_url=join_url,
        qr=qr_code(join_url),
        can_control="console" in powers(request, session.id),
    )


@router.get("/sessions/{session_id}")
async def console(request: Request, session: ControlledSession) -> Response:
    return await _screen(request, "console.html", session)


@router.get("/sessions/{session_id}/projector")
async def projector(request: Request, session: WatchedSession) -> Response:
    return await _screen(request, "projector.html", session)

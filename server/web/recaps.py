"""The link by which a student keeps their recap."""

from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import BaseModel

from ..session import recap
from ..session.commands import Forbidden
from .access import TheHub, set_cookie
from .addresses import site_url
from .guests import json_response
from .visits import RECAP_COOKIE, TheSeated

COOKIE_SECONDS = 4 * 3600

router = APIRouter(prefix="/api/lectures/{session_id}/recap", tags=["phone"])


class Opening(BaseModel):
    key: str


@router.get("")
async def link(request: Request, hub: TheHub, seated: TheSeated) -> dict[str, str]:
    """The key is in the fragment, which reaches no server's log."""
    session = seated.session
    if session.ended_at is None:
        raise Forbidden("Your recap is ready when the session ends.")
    key = recap.key(hub.services.secret, session.id, seated.participant)
    return {"url": f"{site_url(request)}/j/{session.code}/recap#{session.id}/{key}"}


@router.post("")
async def open_link(request: Request, hub: TheHub, session_id: str, opening: Opening) -> Response:
    if recap.participant(hub.services.secret, session_id, opening.key) is None:
        raise HTTPException(403, "This link is incomplete. Copy all of it, to its last character.")
    response = json_response({"session": session_id})
    # One cookie for each lecture, so that several recaps can be open at once.
    set_cookie(request, response, RECAP_COOKIE, opening.key, COOKIE_SECONDS, f"/api/lectures/{session_id}/")
    return response

"""After a lecture: the link by which a student keeps their recap, and deleting what they left."""

from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import BaseModel

from ..session import recap, tokens
from ..session.commands import Forbidden
from ..store import erasure
from .access import Guest, TheHub, set_cookie
from .addresses import site_url
from .guests import json_response
from .reports import erased
from .visits import RECAP_COOKIE, TheSeated

COOKIE_SECONDS = 4 * 3600

router = APIRouter(prefix="/api/lectures/{session_id}", tags=["phone"])


class Opening(BaseModel):
    key: str


@router.get("/recap")
async def link(request: Request, hub: TheHub, seated: TheSeated) -> dict[str, str]:
    """The key is in the fragment, which reaches no server's log."""
    session = seated.session
    if session.ended_at is None:
        raise Forbidden("Your recap is ready when the session ends.")
    key = recap.key(hub.services.secret, session.id, seated.participant)
    return {"url": f"{site_url(request)}/j/{session.code}/recap#{session.id}/{key}"}


@router.post("/recap")
async def open_link(request: Request, hub: TheHub, session_id: str, opening: Opening) -> Response:
    if recap.participant(hub.services.secret, session_id, opening.key) is None:
        raise HTTPException(403, "This link is incomplete. Copy all of it, to its last character.")
    response = json_response({"session": session_id})
    # One cookie for each lecture, so that several recaps can be open at once.
    set_cookie(request, response, RECAP_COOKIE, opening.key, COOKIE_SECONDS, f"/api/lectures/{session_id}/")
    return response


@router.delete("/mine")
async def erase_own(hub: TheHub, session_id: str, token: Guest) -> dict[str, bool]:
    """Only the phone's token leads to its anonymous answers and its questions, so no lecturer can do this."""
    session, secret = await hub.session(session_id), hub.services.secret
    participant = tokens.pseudonym(secret, token, session, "anonymous")
    author = tokens.pseudonym(secret, token, session, "voice")
    # Any guest may call this, so with nothing to delete it must cost the writer nothing.
    if found := await hub.database.read(erasure.traces, session, participant, author):
        await erased(hub, await hub.database.write(erasure.anonymous, session, participant, author))
    return {"deleted": bool(found)}

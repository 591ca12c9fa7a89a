"""A student says who they are, in a named session."""

import time

from fastapi import APIRouter
from pydantic import BaseModel

from ..session import typed
from ..session.commands import Forbidden
from ..store import names
from .access import TheHub
from .visits import TheSeated

MAX_LENGTH = 100

router = APIRouter(tags=["phone"])


class Naming(BaseModel):
    name: str


@router.put("/api/lectures/{session_id}/name", max_body_size=4096)
async def give_name(hub: TheHub, seated: TheSeated, naming: Naming) -> dict[str, str]:
    session = seated.session
    if not session.named or session.course_id is None:
        raise Forbidden("This session is anonymous, so it takes no names.")
    name = typed.one_line(
        naming.name, "student number" if seated.seat.ask == "number" else "name", MAX_LENGTH
    )
    if name != seated.seat.name:
        await hub.database.write(names.give, session.course_id, seated.participant, name, time.time())
    if room := hub.rooms.get(session.code):
        room.phones.reseat(seated.participant)
    return {"name": name}

"""Deletes old sessions, as a lecturer's Delete button would."""

import asyncio
import logging
import time
from contextlib import suppress

from ..live.hub import Hub
from ..session.commands import Forbidden, Step
from ..store import erasure, retention
from ..store.accounts import DAY, HOUR
from ..store.database import Unavailable
from ..store.sessions import Missing
from .reports import erased

log = logging.getLogger(__name__)


async def _sweep(hub: Hub, days: int) -> None:
    for session in await hub.database.read(retention.expired, time.time() - days * DAY):
        # Another node, or the lecturer, may have got there first.
        with suppress(Missing, Forbidden):
            if not session.ended:
                await hub.command(session.id, Step(type="end"))
            await erased(hub, await hub.database.write(erasure.session, session.keeper_id, session.id))
            log.info("A session was deleted for its age.", extra={"session": session.id})


async def enforce(hub: Hub, days: int) -> None:
    while True:
        with suppress(Unavailable):
            await _sweep(hub, days)
        await asyncio.sleep(HOUR)

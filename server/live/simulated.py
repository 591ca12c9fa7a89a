"""Plays a practice session's simulated students, through the same doors as real phones."""

import asyncio
import time
from typing import TYPE_CHECKING

import orjson

from ..session import simulation
from ..session.state import Phase, Rehearsal, Session
from .chores import spawn

if TYPE_CHECKING:
    from .room import Room


class Simulated:
    def __init__(self, room: "Room") -> None:
        self._room = room
        self.present = 0
        self._playing: object = None
        self._task: asyncio.Task[None] | None = None

    def follow(self, session: Session | None) -> None:
        rehearsal = session.rehearsal if session and session.ended_at is None else None
        scene = session and rehearsal and (session.id, session.version, rehearsal)
        if scene == self._playing:
            return
        if self._task:
            self._task.cancel()
        self._playing, self.present = scene, rehearsal.students if rehearsal else 0
        self._task = spawn(self._play(session, rehearsal)) if session and rehearsal else None

    async def _play(self, session: Session, rehearsal: Rehearsal) -> None:
        phones = self._room.phones
        # No guest can present these: they carry no signature.
        tokens = [f"simulated {student}" for student in range(rehearsal.students)]
        await asyncio.gather(*map(phones.seat, tokens))
        for round in session.rounds:
            if round.phase is not Phase.OPEN:
                continue
            started = time.monotonic()
            for plan in await asyncio.to_thread(simulation.plans, session, round, rehearsal.students):
                await asyncio.sleep(started + plan.wait * rehearsal.seconds - time.monotonic())
                message = {
                    "type": "answer",
                    "round": round.id,
                    "n": 1,
                    "value": plan.value,
                    "confidence": plan.confidence,
                }
                phones.receive(
                    phones.participant(tokens[plan.student]), orjson.dumps(message), lambda _: None
                )

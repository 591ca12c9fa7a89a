"""Plays a practice session's simulated students, through the same doors as real phones."""

import asyncio
import time
from typing import TYPE_CHECKING

import orjson

from ..session import simulation, tokens
from ..session.state import Phase, Rehearsal, Session
from ..store.finals import make_final
from .chores import spawn
from .phones import PER_SECOND
from .voice import voice_of

if TYPE_CHECKING:
    from .room import Room

READING_SECONDS = 1.5


class Simulated:
    def __init__(self, room: "Room") -> None:
        self._room = room
        self.present = 0
        self._playing: object = None
        self._upvoted: set[int] = set()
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
        # No guest can present these: they carry no signature.
        guests = [f"simulated {student}" for student in range(rehearsal.students)]
        await asyncio.gather(*map(self._room.phones.seat, guests))
        await asyncio.gather(self._answer(session, rehearsal, guests), self._speak(session, guests))

    async def _answer(self, session: Session, rehearsal: Rehearsal, guests: list[str]) -> None:
        phones, services = self._room.phones, self._room.services
        rounds = [round for round in session.rounds if round.phase is Phase.OPEN]
        for round in rounds:
            # A whole self-paced quiz takes as long as one live vote.
            started, seconds = time.monotonic(), rehearsal.seconds / len(rounds)
            for plan in await asyncio.to_thread(simulation.plans, session, round, rehearsal.students):
                await asyncio.sleep(started + plan.wait * seconds - time.monotonic())
                message = {
                    "type": "answer",
                    "round": round.id,
                    "n": 1,
                    "value": plan.value,
                    "confidence": plan.confidence,
                }
                phones.receive(
                    phones.participant(guests[plan.student]), orjson.dumps(message), lambda _: None
                )
            if session.pacing and session.pacing.reveal == "answer":
                await services.answers.flushed()
                everyone = list(map(phones.participant, guests))
                await services.database.write(make_final, session.id, round.id, everyone)
            # Any quicker, and a long quiz would meet the limit on a phone's rate.
            await asyncio.sleep(started + 1 / PER_SECOND - time.monotonic())

    async def _speak(self, session: Session, guests: list[str]) -> None:
        """As with real students, only what the lecturer has let through gets upvotes."""
        voice, secret = voice_of(self._room.services.database), self._room.services.secret
        authors = [tokens.pseudonym(secret, token, session, "voice") for token in guests]
        said = [
            voice.ask(session, authors[student], question)
            if question
            else voice.signal(session, authors[student], pace)
            for student, question, pace in simulation.utterances(session, len(guests))
        ]
        # A student who is refused lets it go.
        await asyncio.gather(*said, return_exceptions=True)
        while latest := self._room.session:
            fresh = [id for id in (await voice.listing(latest)).ids if id not in self._upvoted]
            self._upvoted.update(fresh)
            votes = [
                voice.upvote(latest, authors[student], id)
                for id in fresh
                for student in simulation.upvoters(id, len(guests))
            ]
            await asyncio.shield(asyncio.gather(*votes, return_exceptions=True))
            await asyncio.sleep(READING_SECONDS)

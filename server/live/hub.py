"""All rooms of this process, and the one way in which a session changes."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import SystemRandom

from sqlalchemy import Connection

from ..quiz.model import Quiz
from ..session import codes, rules, steps
from ..session.commands import Ask, Command, Invalid, Reword
from ..session.state import Options, Pacing, Session
from ..store import courses, erasure, sessions
from ..store.sessions import Missing
from ..store.tables import new_id, new_number
from .channel import clock, frame
from .chores import every, spawn
from .cluster import Cluster
from .display import keep_figures
from .room import Room
from .services import Services

HEARTBEAT_SECONDS = 15
IDLE_SECONDS = 600
_IDS = iter(new_number, None)


class Hub:
    def __init__(self, services: Services, cluster: Cluster | None = None) -> None:
        self._cluster = cluster
        self.services, self.database = services, services.database
        self.rooms: dict[str, Room] = {}
        self.stopping = False
        self._opening: dict[str, asyncio.Task[Room | None]] = {}
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._tasks: list[asyncio.Task[None]] = []

    # Finding things

    async def room(self, code: str) -> Room | None:
        """The room of a session id in its normal form, or None if nothing has that id."""
        if room := self.rooms.get(code):
            room.used_at = time.monotonic()
            # A deleted course keeps its room for the phones that still wait in it.
            if room.session is None and not await self.database.read(courses.code_exists, code):
                return None
            return room
        if not codes.valid(code):
            return None
        if code not in self._opening:
            self._opening[code] = asyncio.create_task(self._open(code))
        return await asyncio.shield(self._opening[code])

    async def _open(self, code: str) -> Room | None:
        try:
            if not await self.database.read(courses.code_exists, code):
                return None
            room = Room(code, self.services, self._set_timer)
            await room.reload()
            self.rooms[code] = room
            return room
        finally:
            del self._opening[code]

    def _cached(self, id: str) -> Session | None:
        return next(
            (room.session for room in self.rooms.values() if room.session and room.session.id == id), None
        )

    async def session(self, id: str) -> Session:
        """Raises Missing."""
        return self._cached(id) or await self.database.read(sessions.load, id)

    async def reload(self, code: str) -> None:
        """After a code's rows were changed or deleted other than through `change`."""
        self._announce(code)
        if opening := self._opening.get(code):
            await asyncio.shield(opening)
        if room := self.rooms.get(code):
            await room.reload()
            room.recount()

    def _announce(self, code: str) -> None:
        if self._cluster:
            self._cluster.announce(code)

    # Changing things

    async def start(
        self,
        owner_id: str,
        quiz: Quiz,
        *,
        code: str | None = None,
        course: str | None = None,
        practice: bool = False,
        named: bool | None = None,
        pacing: Pacing | None = None,
        options: Options | None = None,
        end_last: bool = False,
    ) -> Session:
        if len(quiz.items) > rules.MAX_ITEMS:
            raise Invalid(f"A session holds at most {rules.MAX_ITEMS:,} items. Split this quiz.")
        items = tuple([await self.services.experiments.prepared(quiz, item) for item in quiz.items])
        now, code = time.time(), code or codes.generate(SystemRandom())
        if pacing and pacing.deadline is not None and pacing.deadline <= now:
            raise Invalid("The deadline has already passed.")
        quiz = quiz.model_copy(update={"items": items})
        session = Session(
            new_id(), code, owner_id, None, quiz, now, len(items), pacing=pacing, options=options or Options()
        )
        if pacing:
            session = steps.open_all(session, now, _IDS)
        await self.services.answers.flushed()
        write = self.database.write(
            courses.start, session, None if practice else course or code, named=named, end_last=end_last
        )
        session = await self.services.watched(write)
        await self.reload(code)
        await self.room(code)
        return session

    async def change(self, id: str, rule: Callable[[Session, float], Session]) -> Session:
        """Commits a rule's result, and then shows it."""

        def transaction(connection: Connection, cached: Session | None) -> Session:
            now = time.time()
            return sessions.change(connection, id, lambda old: rule(steps.expire(old, now), now), cached)

        async def commit_and_show() -> Session:
            # An answer that arrived before the close was pressed is in time.
            await self.services.answers.flushed()
            session = await self.services.watched(self.database.write(transaction, self._cached(id)))
            self._announce(session.code)
            if session.pacing and session.ended_at:
                spawn(keep_figures(self.services, session, session.rounds))
            if room := await self.room(session.code):
                shown = room.session and room.session.id == id
                await (room.adopt(session) if shown else room.reload())
            return session

        # Whatever is committed must be shown, even if the caller goes away.
        return await asyncio.shield(commit_and_show())

    async def command(self, id: str, command: Command) -> Session:
        if isinstance(command, Ask | Reword):
            content = await self.services.experiments.prepared((await self.session(id)).quiz, command.content)
            command = command.model_copy(update={"content": content})
        return await self.change(id, lambda session, now: rules.apply(session, command, now, _IDS))

    async def remove(self, id: str, participant: str) -> None:
        for code in await self.services.watched(self.database.write(erasure.remove, id, participant)):
            await self.reload(code)
            if room := self.rooms.get(code):
                room.phones.reseat(participant)

    # The clock

    def _set_timer(self, room: Room) -> None:
        if timer := self._timers.pop(room.code, None):
            timer.cancel()
        if room.session and (due := steps.due(room.session)) is not None:
            fire = partial(self._expire, room.session.id)
            # A little late, since the loop's timers round to a millisecond.
            delay = max(0, due - time.time()) + 0.01
            self._timers[room.code] = asyncio.get_running_loop().call_later(delay, lambda: spawn(fire()))

    async def _expire(self, id: str) -> None:
        with suppress(Missing):
            session = await self.change(id, lambda session, _: session)
            # A timer can fire before the deadline, by a tick of Windows' clock or when the time is set.
            if room := self.rooms.get(session.code):
                self._set_timer(room)

    async def _expire_overdue(self) -> None:
        """For sessions that nobody is watching, and timers that fired while the database was down."""
        for id in await self.database.read(sessions.overdue, time.time()):
            await self._expire(id)

    async def _beat(self) -> None:
        beat = frame(clock())
        for room in list(self.rooms.values()):
            for phone in room.phones.connected:
                phone.push(beat)
            room.projector.send(beat)
            room.console.send(beat)
            self._retire_if_idle(room)

    def _retire_if_idle(self, room: Room) -> None:
        if room.phones.connected or any(channel.watched for channel in room.channels):
            room.used_at = time.monotonic()
        elif time.monotonic() - room.used_at > IDLE_SECONDS:
            del self.rooms[room.code]
            room.close()

    def begin(self) -> None:
        self._tasks = [spawn(every(HEARTBEAT_SECONDS, work)) for work in (self._beat, self._expire_overdue)]
        if self._cluster:
            self._tasks.append(spawn(self._cluster.follow(self.rooms)))

    def release_polls(self) -> None:
        """Ends the long polls, which would hold up a shutdown."""
        self.stopping = True
        for room in self.rooms.values():
            for channel in room.channels:
                channel.wake()

    async def close(self) -> None:
        await self.services.answers.flushed()
        for task in self._tasks:
            task.cancel()
        for room in self.rooms.values():
            room.close()
        self.services.close()

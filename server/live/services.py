"""What all rooms share."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Sequence
from typing import ParamSpec, TypeVar

from cachetools import LRUCache
from sqlalchemy.exc import DBAPIError

from ..session.answers import Verdict
from ..session.state import Answer, Round, Session
from ..session.tally import Tally
from ..settings import Settings
from ..store import accounts, answers, participants
from ..store.database import Database, Query, Unavailable, read_from
from ..store.participants import Arrival, Seat, Status
from . import counting
from .batches import Batches
from .experiments import Experiments
from .lab import Lab
from .workers import Worker

P = ParamSpec("P")
T = TypeVar("T")
ARRIVAL_REST = 0.005
"""Connections are accepted one at a time, so without a rest each arrival would be a transaction."""
log = logging.getLogger(__name__)


class Services:
    def __init__(self, settings: Settings, database: Database) -> None:
        self.settings, self.database = settings, database
        self.secret = database.write_now(accounts.installation_secret)
        self.lab = Lab(settings.plugins, settings.experiment_seconds)
        self.experiments = Experiments(database, self.lab, settings.prefix)
        self.desk = Worker(seconds=120, niceness=10, queue=50)
        """For what a lecturer waits for outside a lecture: reports, imports and exports."""
        self.counter = Worker(seconds=30, niceness=2)
        self.answers: Batches[Answer, tuple[Verdict, Answer | None]] = Batches(self._save)
        self.seats: Batches[Arrival, Seat] = Batches(
            lambda batch: database.read(participants.seats, batch), ARRIVAL_REST
        )
        self.admissions: Batches[Arrival, Status] = Batches(self._admit, ARRIVAL_REST)
        self._tallies: LRUCache[tuple[int, int], asyncio.Task[Tally]] = LRUCache(100)
        self.trouble: str | None = None
        """Why writing fails, until it next succeeds."""

    async def watched(self, write: Awaitable[T]) -> T:
        try:
            result = await write
        except (Unavailable, DBAPIError) as error:
            self.trouble = (
                f"The database cannot save: {getattr(error, 'orig', error)}. Check the server's disk space "
                "and its database. Phones keep their answers and send them again by themselves."
            )
            raise
        self.trouble = None
        return result

    async def _save(self, batch: Sequence[Answer]) -> Sequence[tuple[Verdict, Answer | None]]:
        try:
            return await self.watched(self.database.write(answers.save, batch))
        except Exception as error:
            if not isinstance(error, Unavailable):
                log.exception("A batch of answers could not be saved.")
            return [(Verdict.UNAVAILABLE, None)] * len(batch)

    async def _admit(self, batch: Sequence[Arrival]) -> Sequence[Status]:
        return await self.watched(self.database.write(participants.admit, batch, time.time()))

    async def read_apart(self, query: Query[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs a heavy, read-only query in the desk's process, where it cannot delay a lecture."""
        return await self.desk.call(read_from, self.database.url, query, *args, **kwargs)

    async def tally(self, session: Session, round: Round) -> Tally:
        if session.item(round).spec.slow_summary:
            return await self.counter.call(read_from, self.database.url, counting.round_tally, session, round)
        return await self.database.read(counting.round_tally, session, round)

    async def settled_tally(self, session: Session, round: Round) -> Tally:
        """A closed round's tally, counted once however many guests look back at it."""
        key = (round.id, session.revision)
        task = self._tallies.get(key)
        if task is None or (task.done() and (task.cancelled() or task.exception())):
            task = self._tallies[key] = asyncio.create_task(self.tally(session, round))
        return await asyncio.shield(task)

    def close(self) -> None:
        self.lab.close()
        self.desk.close()
        self.counter.close()

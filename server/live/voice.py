"""Q&A and pace signals. Nothing is pushed and nothing lives only here, so any node can serve them."""

import asyncio
import gzip
import time
from collections.abc import Iterator
from functools import cache
from itertools import count
from typing import NamedTuple

import orjson
from cachetools import TTLCache
from sqlalchemy import Connection

from ..session import typed, voice
from ..session.state import Session
from ..session.views import View
from ..session.voice import Own, Pace, Ruling, TooOften
from ..store import voice as stored
from ..store.database import Database
from ..store.sessions import Missing
from ..store.voice import Pulse, Vote
from .batches import Batches
from .channel import digest

FRESH_SECONDS = 1
TAPS_PER_MINUTE = 60


class Listing(NamedTuple):
    """The hall's questions, ready to send."""

    ids: list[int]
    zipped: bytes
    tag: str


def _listing(connection: Connection, session: Session) -> Listing:
    questions = stored.questions(connection, session.id) if session.options.questions else []
    view = voice.hall_view(questions, session.options.unmoderated)
    text = orjson.dumps(view)
    return Listing([one["id"] for one in view["questions"]], gzip.compress(text, 4, mtime=0), digest(text))


class Voice:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._listings: TTLCache[tuple[str, int], asyncio.Future[Listing]] = TTLCache(1000, FRESH_SECONDS)
        self._taps: TTLCache[str, Iterator[int]] = TTLCache(100_000, 60)
        self._votes: Batches[Vote, int | None] = Batches(lambda batch: database.write(stored.vote, batch))
        self._pulses: Batches[Pulse, None] = Batches(
            lambda batch: database.write(stored.signal, batch, time.time())
        )
        self._owned: Batches[tuple[str, str], Own] = Batches(
            lambda batch: database.read(stored.own, batch, time.time())
        )

    async def listing(self, session: Session) -> Listing:
        """Read and serialised once, however many ask within a second."""
        key = (session.id, session.revision)
        if (reading := self._listings.get(key)) is None:
            reading = self._listings[key] = self._database.read(_listing, session)
        return await asyncio.shield(reading)

    async def own(self, session: Session, author: str) -> View:
        own = await self._owned.put((session.id, author))
        return voice.own_view(own, session.options.unmoderated, time.time())

    def _admit(self, session: Session, author: str) -> None:
        voice.require_listening(session)
        self._tap(author)

    def _tap(self, author: str) -> None:
        if next(self._taps.setdefault(author, count())) >= TAPS_PER_MINUTE:
            raise TooOften(f"That is more than {TAPS_PER_MINUTE} taps in a minute. Wait a moment.")

    async def ask(self, session: Session, author: str, text: str) -> int:
        self._admit(session, author)
        line = typed.one_line(text, "question", voice.MAX_LENGTH)
        return await self._database.write(stored.ask, session.id, author, line, time.time())

    async def upvote(self, session: Session, author: str, question: int, *, up: bool = True) -> int:
        """Returns the question's votes once this one is committed."""
        self._admit(session, author)
        votes = await self._votes.put(Vote(session.id, session.options.unmoderated, question, author, up))
        if votes is None:
            raise Missing(stored.NO_SUCH_QUESTION)
        return votes

    async def signal(self, session: Session, author: str, pace: Pace | None) -> None:
        self._admit(session, author)
        await self._pulses.put(Pulse(session.id, author, pace))

    async def rule(self, session: Session, question: int, ruling: Ruling) -> None:
        await self._database.write(stored.rule, session.id, question, ruling)
        self._forget_listing(session)

    async def withdraw(self, session: Session, author: str, question: int) -> None:
        self._tap(author)
        await self._database.write(stored.withdraw, session.id, author, question)
        self._forget_listing(session)

    def _forget_listing(self, session: Session) -> None:
        """What was hidden must not be served for even one more second."""
        for key in [key for key in self._listings if key[0] == session.id]:
            self._listings.pop(key, None)


@cache
def voice_of(database: Database) -> Voice:
    """Routes and simulated students share one, and with it their batches."""
    return Voice(database)

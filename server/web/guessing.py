"""Slows the guessing of session ids without locking out a hall that shares one address."""

import asyncio
import time
from dataclasses import dataclass, field

from cachetools import LRUCache, TTLCache
from starlette.requests import HTTPConnection

from ..live.room import Room
from ..session import codes
from ..store.sessions import Missing
from .access import hub_of

WRONG_IDS, WINDOW_SECONDS = 200, 600
TURN_SECONDS, LONGEST_LINE = 0.1, 50
_SLOWED = "Many wrong session ids have come from this network. Check yours, and try again."


class TooManyGuesses(Exception):
    """Of session ids, or of passwords."""


@dataclass
class _Address:
    wrong: set[str] = field(default_factory=set)
    turns: dict[str, float] = field(default_factory=dict)
    """When each id that waits in line will be looked up."""


class Guesses:
    """Once an address has tried too many wrong ids, any id that it has not had right waits its turn.

    So guessing gets slow, whether or not a guess is right, while a whole hall needs just one turn.
    Addresses stay in memory, briefly.
    """

    def __init__(self) -> None:
        self._guessers: TTLCache[str, _Address] = TTLCache(10_000, WINDOW_SECONDS)
        self._right: LRUCache[tuple[str, str], bool] = LRUCache(100_000)

    async def room(self, connection: HTTPConnection, typed: str) -> Room:
        """Raises Missing or TooManyGuesses."""
        address = connection.client.host if connection.client else ""
        code = codes.normal(typed[:200])
        guesser = None if self._right.get((address, code)) else self._guessers.get(address)
        slowed = guesser is not None and len(guesser.wrong) >= WRONG_IDS
        if guesser and slowed:
            await _wait_in_line(guesser.turns, code)
        if room := await hub_of(connection).room(code):
            self._right[address, code] = True
            return room
        if slowed:
            raise TooManyGuesses(_SLOWED)
        self._guessers.setdefault(address, _Address()).wrong.add(code)
        raise Missing("No lecture has this session id. Check it against the screen.")


async def _wait_in_line(turns: dict[str, float], code: str) -> None:
    now = time.monotonic()
    if code not in turns:
        if len(turns) >= LONGEST_LINE:
            raise TooManyGuesses(_SLOWED)
        turns[code] = max(turns.values(), default=now) + TURN_SECONDS
    try:
        await asyncio.sleep(turns[code] - now)
    finally:
        turns.pop(code, None)


async def room_of(connection: HTTPConnection, typed: str) -> Room:
    guesses: Guesses = connection.app.state.guesses
    return await guesses.room(connection, typed)

"""Slows the guessing of session ids without locking out a hall that shares one address."""

from cachetools import TTLCache
from starlette.requests import HTTPConnection

from ..live.room import Room
from ..session import codes
from ..store.sessions import Missing
from .access import hub_of

WRONG_IDS, WINDOW_SECONDS = 200, 600


class TooManyGuesses(Exception):
    pass


class Guesses:
    """An address that has tried too many wrong ids keeps only those that it already had right.

    Any other id gets the same refusal whether it exists or not. Addresses stay in memory, briefly.
    """

    def __init__(self) -> None:
        self._wrong: TTLCache[str, set[str]] = TTLCache(10_000, WINDOW_SECONDS)
        self._right: TTLCache[tuple[str, str], bool] = TTLCache(100_000, 6 * 3600)

    async def room(self, connection: HTTPConnection, typed: str) -> Room:
        """Raises Missing or TooManyGuesses."""
        address = connection.client.host if connection.client else ""
        code = codes.normal(typed[:200])
        known = (address, code) in self._right
        if not known and len(self._wrong.get(address, ())) >= WRONG_IDS:
            raise TooManyGuesses("Too many wrong session ids from this network. Try again in a few minutes.")
        room = await hub_of(connection).room(code)
        if room is None:
            self._wrong.setdefault(address, set()).add(code)
            raise Missing("No lecture has this session id. Check it against the screen.")
        if not known:
            self._right[address, code] = True
        return room


async def room_of(connection: HTTPConnection, typed: str) -> Room:
    guesses: Guesses = connection.app.state.guesses
    return await guesses.room(connection, typed)

"""Hashing and checking passwords, so that guessing neither succeeds nor keeps the lecturer out."""

import asyncio
import hmac
import math
import secrets
import time
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError
from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from pydantic import AfterValidator, Field
from starlette.requests import HTTPConnection

from ..store.users import User
from .access import DEVICE_COOKIE, hub_of
from .guessing import TooManyGuesses

SHORTEST, LONGEST = 10, 500
PER_ACCOUNT_AND_SOURCE = RateLimitItemPerMinute(10, 5)
PER_ADDRESS = RateLimitItemPerMinute(60, 5)
PER_ACCOUNT = RateLimitItemPerHour(100)
MAX_WAITING = 30

# One lane, so that hashing leaves the other cores to the lecture.
_hasher = PasswordHasher(parallelism=1)


def _long_enough(password: str) -> str:
    if len(password) < SHORTEST:
        raise ValueError(f"use at least {SHORTEST} characters. A few unrelated words work well")
    return password


Password = Annotated[str, Field(max_length=LONGEST)]
NewPassword = Annotated[Password, AfterValidator(_long_enough)]


def _composed(password: str) -> str:
    """Keyboards differ in how they spell an accent."""
    return unicodedata.normalize("NFKC", password)


def _matches(stored: str | None, password: str) -> bool:
    if stored is None:
        # As slow as a wrong password, so that the time does not tell which accounts exist.
        _hasher.hash(password)
        return False
    try:
        return _hasher.verify(stored, _composed(password))
    except VerifyMismatchError:
        return False


def device_mark(connection: HTTPConnection, user_id: str, nonce: str | None = None) -> str:
    """A cookie's value that proves that a browser once signed in to this account. It grants nothing."""
    nonce = nonce or secrets.token_hex(8)
    key = hub_of(connection).services.secret
    return f"{nonce}.{hmac.new(key, f'device {user_id} {nonce}'.encode(), 'sha256').hexdigest()[:32]}"


def _known_device(connection: HTTPConnection, user: User | None) -> str | None:
    mark = connection.cookies.get(DEVICE_COOKIE, "")
    if user is None or not mark.isascii():
        return None
    genuine = hmac.compare_digest(mark, device_mark(connection, user.id, mark.partition(".")[0]))
    return mark if genuine else None


class Passwords:
    """A browser that has signed in before has an allowance and a queue of its own, so students who guess
    from the same address do not affect it. Nor do they affect the server's own machine."""

    def __init__(self) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._known, self._strangers = ThreadPoolExecutor(1, "argon2"), ThreadPoolExecutor(1, "argon2")
        self._waiting = 0

    async def hash(self, password: str) -> str:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._known, _hasher.hash, _composed(password))

    def _spend(self, limit: RateLimitItem, *key: str) -> None:
        if not self._limiter.hit(limit, *key):
            wait = self._limiter.get_window_stats(limit, *key).reset_time - time.time()
            raise TooManyGuesses(
                f"Too many wrong passwords. Try again in {max(1, math.ceil(wait / 60))} min, "
                "or use a browser in which you have signed in before."
            )

    async def check(
        self,
        connection: HTTPConnection,
        name: str,
        user: User | None,
        password: str,
        source: str | None = None,
    ) -> bool:
        """`source` names a caller who is already signed in. Raises TooManyGuesses."""
        source = source or _known_device(connection, user)
        address = connection.client.host if connection.client else ""
        name = user.name if user else name
        # Spent before the check, or a burst would pass whole.
        self._spend(PER_ACCOUNT_AND_SOURCE, name, source or address)
        if source is None:
            self._spend(PER_ADDRESS, address)
            if address not in ("127.0.0.1", "::1"):
                self._spend(PER_ACCOUNT, name)
            if self._waiting >= MAX_WAITING:
                raise TooManyGuesses("Too many people are signing in. Try again in a moment.")
        stored = user.password_hash if user and not user.disabled else None
        lane = self._known if source else self._strangers
        self._waiting += 1
        try:
            right = await asyncio.get_running_loop().run_in_executor(lane, _matches, stored, password)
        finally:
            self._waiting -= 1
        if right:
            self._limiter.clear(PER_ACCOUNT_AND_SOURCE, name, source or address)
        return right


def passwords_of(connection: HTTPConnection) -> Passwords:
    passwords: Passwords = connection.app.state.passwords
    return passwords

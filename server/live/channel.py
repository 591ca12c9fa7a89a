"""Fan-out: a message is serialised and framed once, and written to every listener without waiting."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from hashlib import blake2b

import orjson
from websockets.frames import Frame, Opcode

from ..session.views import View

MAX_MESSAGE = 32 * 1024
POLL_SECONDS = 25
_SMALL = 1500

Push = Callable[[bytes], None]
"""Writes whole frames to one socket."""


def framed(payload: bytes) -> bytes:
    return Frame(Opcode.TEXT, payload).serialize(mask=False)


def frame(message: View) -> bytes:
    return framed(orjson.dumps(message))


def digest(data: bytes) -> str:
    return blake2b(data, digest_size=8).hexdigest()


def clock() -> View:
    """The heartbeat, which also lets a phone with a wrong clock count down rightly."""
    return {"type": "time", "now": time.time()}


def _cut_short(view: View, more: str) -> bytes:
    small = {name: value for name, value in view.items() if len(orjson.dumps(value)) < _SMALL}
    if item := view.get("item"):
        small["item"] = {"index": item["index"], "kind": item["kind"]}
    return orjson.dumps(small | {"more": more})


class Channel:
    """The latest message of each type for one audience."""

    def __init__(self) -> None:
        self.url = ""
        """Where long polls go. Whole messages are fetched below it."""
        self.whole: dict[str, bytes] = {}
        self.messages: dict[str, bytes] = {}
        self.tag = ""
        self.listeners: dict[Push, None] = {}
        """In the order of their arrival, which is also their order in memory and so the fastest."""
        self.polling = 0
        self.dismissed = asyncio.Event()
        self._greeting = b""
        self._polled_at = float("-inf")
        self._changed = asyncio.Event()

    @property
    def watched(self) -> bool:
        return bool(self.listeners) or time.monotonic() - self._polled_at < 2 * POLL_SECONDS

    def publish(self, view: View) -> None:
        name, payload = view["type"], orjson.dumps(view)
        if self.whole.get(name) == payload:
            return
        self.whole[name] = payload
        if len(payload) > MAX_MESSAGE:
            payload = _cut_short(view, f"{self.url}/{name}?v={digest(payload)}")
        self.messages[name] = payload
        self._greeting = b"".join(map(framed, self.messages.values()))
        self.tag = digest(self._greeting)
        self.send(framed(payload))
        self.wake()

    def send(self, frames: bytes) -> None:
        for push in self.listeners:
            push(frames)

    def attach(self, push: Push, personal: bytes = b"") -> None:
        self.listeners[push] = None
        push(self._greeting + personal + frame(clock()))

    def detach(self, push: Push) -> None:
        self.listeners.pop(push, None)

    def dismiss(self) -> None:
        """Nothing more is sent to those who listen now."""
        self.listeners.clear()
        self.dismissed.set()
        self.dismissed = asyncio.Event()

    def wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    def touch(self) -> None:
        """Somebody is following by long polls."""
        self._polled_at = time.monotonic()

    async def wait(self) -> None:
        """A long poll: returns at the next change, or after a while."""
        self.touch()
        self.polling += 1
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._changed.wait()
        finally:
            self.polling -= 1

"""An event loop for Windows that keeps listening.

asyncio's own closes the listening socket for good when a client drops its connection before it is accepted,
as phones on a weak network do: https://github.com/python/cpython/issues/93821
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

T = TypeVar("T")
PAUSE_SECONDS = 0.01


async def accept_next(accept: Callable[[socket.socket], Awaitable[T]], listener: socket.socket) -> T:
    """Passes over connections that fail, for as long as the listener is open."""
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
            await asyncio.sleep(PAUSE_SECONDS)


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> "asyncio.Future[Any]":
            return asyncio.create_task(accept_next(super().accept, listener))

    def event_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(_Proactor())

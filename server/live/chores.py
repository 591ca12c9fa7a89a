"""Background work on the event loop."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine

from ..store.database import Unavailable

RETRY_SECONDS = 1
log = logging.getLogger(__name__)
_running: set[asyncio.Task[None]] = set()


def _finished(task: asyncio.Task[None]) -> None:
    _running.discard(task)
    if not task.cancelled() and (error := task.exception()) and not isinstance(error, Unavailable):
        log.error("Background work failed.", exc_info=error)


def spawn(work: Coroutine[None, None, None]) -> asyncio.Task[None]:
    """Starts a task that nobody awaits. The loop itself keeps only weak references to tasks."""
    task = asyncio.create_task(work)
    _running.add(task)
    task.add_done_callback(_finished)
    return task


async def every(seconds: float, work: Callable[[], Coroutine[None, None, None]]) -> None:
    """Does the work now and then again and again, whatever goes wrong with it."""
    while True:
        await asyncio.gather(spawn(work()), return_exceptions=True)
        await asyncio.sleep(seconds)


class Chore:
    """Work that brings something up to date. However often it is poked, one run follows the last poke."""

    def __init__(self, work: Callable[[], Awaitable[None]]) -> None:
        self._work = work
        self._wanted = False
        self._task: asyncio.Task[None] | None = None

    def poke(self) -> None:
        self._wanted = True
        if not self.busy:
            self._task = spawn(self._run())

    @property
    def busy(self) -> bool:
        return self._task is not None and not self._task.done()

    async def _run(self) -> None:
        while self._wanted:
            self._wanted = False
            try:
                await self._work()
            except Unavailable:
                self._wanted = True
                await asyncio.sleep(RETRY_SECONDS)

    async def settled(self, seconds: float) -> bool:
        """Waits for the work to finish, but no longer than this. True if it did."""
        if self._task and self.busy:
            return bool((await asyncio.wait([self._task], timeout=seconds))[0])
        return True

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None

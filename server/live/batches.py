"""Group commit: the next batch is whatever queued during the last one. An idle queue starts at once."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from .chores import spawn

Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_BATCH = 5000


class Batches(Generic[Item, Result]):
    def __init__(self, run: Callable[[Sequence[Item]], Awaitable[Sequence[Result]]], rest: float = 0) -> None:
        """With `rest`, a busy queue waits that many seconds between batches, and so makes fewer."""
        self._run, self._rest = run, rest
        self._items: list[Item] = []
        self._callbacks: list[Callable[[Result | Exception], None]] = []
        self._busy = False
        self.added = self.done = 0
        self._progress = asyncio.Event()

    def add(self, item: Item, then: Callable[[Result | Exception], None]) -> None:
        """Calls `then` once the item's batch is committed, or with the exception that sank it."""
        self._items.append(item)
        self._callbacks.append(then)
        self.added += 1
        if not self._busy:
            self._busy = True
            spawn(self._work())

    async def put(self, item: Item) -> Result:
        future: asyncio.Future[Result | Exception] = asyncio.get_running_loop().create_future()
        self.add(item, lambda result: None if future.done() else future.set_result(result))
        result = await future
        if isinstance(result, Exception):
            raise result
        return result

    async def flushed(self) -> None:
        """Waits for all that has been added so far."""
        target = self.added
        while self.done < target:
            self._progress.clear()
            await self._progress.wait()

    async def _work(self) -> None:
        try:
            while self._items:
                items, self._items = self._items[:MAX_BATCH], self._items[MAX_BATCH:]
                callbacks, self._callbacks = self._callbacks[:MAX_BATCH], self._callbacks[MAX_BATCH:]
                results: Sequence[Result | Exception]
                try:
                    results = await self._run(items)
                except Exception as error:
                    results = [error] * len(items)
                self.done += len(items)
                self._progress.set()
                for position, then in enumerate(callbacks):
                    then(results[position])
                if self._rest:
                    await asyncio.sleep(self._rest)
        finally:
            self._busy = False

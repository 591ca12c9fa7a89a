"""Runs experiments in worker processes and remembers the results."""

import asyncio
import gzip
import re
from collections.abc import Hashable
from dataclasses import replace
from pathlib import Path
from typing import Literal

from cachetools import LRUCache, TTLCache

from regression_lab.exchange import Entry, LabError, Outcome, Request

from .workers import Worker, WorkerFailed

CACHE_BYTES = 64 * 1024 * 1024
STUDENT_QUEUE = 24
LISTING_SECONDS = 2

Lane = Literal["hall", "desk", "students"]
"""Who waits: a lecture hall, a lecturer who is preparing one, or students exploring."""


def _run(request: Request, plugins: Path) -> Outcome:
    from regression_lab import runs

    outcome = runs.run(request, plugins)
    return replace(outcome, svg=outcome.svg and gzip.compress(outcome.svg, 6, mtime=0))


def _catalogue(plugins: Path) -> tuple[list[Entry], list[str]]:
    """The bundled experiments, and every name. No plug-in is loaded."""
    from regression_lab import runs

    return runs.catalogue()[0], runs.names(plugins)


def _describe(name: str, plugins: Path) -> Entry:
    from regression_lab import runs

    return runs.describe(name, plugins)


def _size(outcome: Outcome) -> int:
    return 2000 + len(outcome.svg or b"") + 120 * (len(outcome.points) + len(outcome.prediction))


class Lab:
    """An outcome's `svg` comes back gzipped."""

    def __init__(self, plugins: Path, seconds: float) -> None:
        self._plugins = plugins
        self._workers = {
            "hall": Worker(seconds=seconds, niceness=2),
            # A lecturer's own file may hang, which must not cost another hall its figure.
            "plugins": Worker(seconds=seconds, niceness=2),
            "desk": Worker(seconds=seconds, niceness=10, queue=200),
            "listing": Worker(seconds=seconds, niceness=10),
            "students": Worker(seconds=seconds, niceness=19, queue=STUDENT_QUEUE),
        }
        self._done: LRUCache[Hashable, Outcome] = LRUCache(CACHE_BYTES, _size)
        self._failed: TTLCache[Hashable, str] = TTLCache(1000, ttl=5)
        self._running: dict[tuple[Lane, Hashable], asyncio.Task[Outcome]] = {}
        self._loading: LRUCache[tuple[int, str], asyncio.Task[Entry]] = LRUCache(1000)

    def _edited_at(self, name: str) -> int | None:
        """When a plug-in's file last changed. Bundled code cannot change while the server runs."""
        file = self._plugins / f"{name}.py"
        return file.stat().st_mtime_ns if re.fullmatch(r"[\w-]{1,100}", name) and file.is_file() else None

    def is_plugin(self, name: str) -> bool:
        return self._edited_at(name) is not None

    def _key(self, request: Request) -> tuple[Hashable, ...]:
        settings = (repr(sorted(request.params.items())), request.seed, request.data, request.window)
        return self._edited_at(request.name), request.name, settings, request.stage, request.layout

    def ready(self, request: Request) -> Outcome | None:
        return self._done.get(self._key(request))

    async def run(self, request: Request, lane: Lane) -> Outcome:
        """Raises LabError, or Busy if the lane's queue is full."""
        key = self._key(request)
        if outcome := self._done.get(key):
            return outcome
        if reason := self._failed.get(key):
            raise LabError(reason)
        # Anyone may wait for the hall's run, but the hall never waits in another queue.
        task = self._running.get(("hall", key)) or self._running.get((lane, key))
        if task is None:
            task = self._running[lane, key] = asyncio.create_task(self._compute(request, key, lane))
            # Whoever asked may have gone, and an exception that nobody fetched would be logged.
            task.add_done_callback(lambda done: done.cancelled() or done.exception())
        return await asyncio.shield(task)

    async def _compute(self, request: Request, key: tuple[Hashable, ...], lane: Lane) -> Outcome:
        edited_at = key[0]
        worker = self._workers["plugins" if lane == "hall" and edited_at is not None else lane]
        try:
            outcome = self._done[key] = await worker.call(_run, request, self._plugins)
        except WorkerFailed as failure:
            raise LabError(f"The experiment gave no figure. {failure}") from failure
        except LabError as error:
            self._failed[key] = str(error)
            raise
        finally:
            del self._running[lane, key]
        return outcome

    async def catalogue(self) -> tuple[list[Entry], dict[str, str]]:
        """The experiments, and what is wrong with any plug-in file. It does not wait for one that hangs."""
        entries, names = await self._workers["desk"].call(_catalogue, self._plugins)
        bundled = {entry.name for entry in entries}
        problems = {
            f"{name}.py": f"Rename {name}.py: a bundled experiment has that name."
            for name in bundled
            if self._edited_at(name)
        }
        # The file that was edited last is the likeliest to hang, so it loads last.
        versions = sorted((self._edited_at(name) or 0, name) for name in names if name not in bundled)
        await self._load(versions)
        for version in versions:
            task, file = self._loading.get(version), f"{version[1]}.py"
            if task is None or not task.done():
                problems[file] = "It is still loading. Reload this page in a moment."
            elif (error := task.exception()) is None:
                entries.append(task.result())
            else:
                problems[file] = str(error)
                if not isinstance(error, WorkerFailed):
                    # It fails quickly, and may be mended from outside, as by installing a library.
                    del self._loading[version]
        return entries, problems

    async def _load(self, versions: list[tuple[int, str]]) -> None:
        worker = self._workers["listing"]
        new = [version for version in versions if version not in self._loading]
        if new and all(task.done() for task in self._loading.values()):
            await worker.call(_catalogue, self._plugins)  # Starting up is not the plug-ins' delay.
        for version in new:
            task = self._loading[version] = asyncio.create_task(
                worker.call(_describe, version[1], self._plugins)
            )
            task.add_done_callback(lambda done: done.cancelled() or done.exception())
        if new:
            await asyncio.wait([self._loading[version] for version in new], timeout=LISTING_SECONDS)

    def close(self) -> None:
        for worker in self._workers.values():
            worker.close()

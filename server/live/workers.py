"""Worker processes, so that nothing slow, stuck or crashing ever runs on the event loop."""

import asyncio
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing.process import BaseProcess
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class WorkerFailed(Exception):
    """The work took too long or killed its process. The next call gets a new one."""


class Busy(Exception):
    """The queue is full."""


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _serve(pipe: Any, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    # Our matrices are small, and BLAS threads would compete with the event loop.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    if hasattr(os, "nice"):
        os.nice(niceness)
    with suppress(EOFError, BrokenPipeError):
        while True:
            work = pipe.recv()
            try:
                pipe.send((work(), None))
            except Exception as error:
                error.add_note(traceback.format_exc())
                pipe.send((None, error))


class Worker:
    """One process, started on first use, that takes calls in order."""

    def __init__(self, *, seconds: float, niceness: int = 0, queue: int = 1000) -> None:
        self._seconds, self._niceness, self._queue = seconds, niceness, queue
        self._thread = ThreadPoolExecutor(1, "worker")
        self._process: BaseProcess | None = None
        self._pipe: Any = None
        self._waiting = 0
        self._closed = False

    async def call(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """The function, its arguments, its result and its exceptions must pickle."""
        if self._closed:
            raise WorkerFailed("The server is stopping.")
        if self._waiting >= self._queue:
            raise Busy("The server has too much to compute just now. Try again in a moment.")
        self._waiting += 1
        try:
            work = partial(function, *args, **kwargs)
            return await asyncio.get_running_loop().run_in_executor(self._thread, self._call, work)
        finally:
            self._waiting -= 1

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs, self._niceness), daemon=True)
        with theirs:
            process.start()
        self._process = process

    def _call(self, work: Callable[[], T]) -> T:
        if self._closed:
            raise WorkerFailed("The server is stopping.")
        try:
            if self._process is None or not self._process.is_alive():
                self._start()
            self._pipe.send(work)
            if not self._pipe.poll(self._seconds):
                self._kill()
                raise WorkerFailed(f"It was stopped after {self._seconds:g} seconds.")
            result: T
            result, error = self._pipe.recv()
        except (EOFError, OSError) as broken:
            self._kill()
            raise WorkerFailed("Its worker process died.") from broken
        if error is not None:
            raise error
        return result

    def _kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()

    def close(self) -> None:
        self._closed = True
        self._kill()
        self._thread.shutdown(cancel_futures=True)

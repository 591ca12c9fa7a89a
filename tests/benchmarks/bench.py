"""What the benchmarks of a running server share. They need Linux and two cores."""

import os
import resource
import statistics
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.crowd import Crowd
from tests.running import SHOWHANDS, Server

SERVER_CORE, LOAD_CORE = sorted(os.sched_getaffinity(0))[:2]
PINNED = ["taskset", "-c", str(SERVER_CORE)]


def choices(count):
    item = "\n## Which one is number {}?\n\n- [ ] A\n- [x] B\n- [ ] C\n- [ ] D\n"
    return "# Benchmark\n" + "".join(item.format(number) for number in range(count))


def become_the_load():
    os.sched_setaffinity(0, {LOAD_CORE})
    Crowd.nap = 0


@contextmanager
def folder():
    """Not under /tmp, which may be memory: a commit has to reach a disk."""
    with tempfile.TemporaryDirectory(dir="/var/tmp") as name:
        yield Path(name)


def cpu_seconds(pid):
    """Of a process and its children."""
    tasks = list(Path(f"/proc/{pid}/task").iterdir())
    own = sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9
    return own + sum(
        cpu_seconds(child) for task in tasks for child in (task / "children").read_text().split()
    )


def settle(pid):
    """Waits until the server and its workers have nothing left to do."""
    for _ in range(300):
        before = cpu_seconds(pid)
        time.sleep(0.2)
        if cpu_seconds(pid) - before < 0.01:
            return


@contextmanager
def product(env=None):
    """The real server with its default settings, and all its workers, on one core."""
    with folder() as parent:
        server = Server(
            parent / "data", command=[*PINNED, *SHOWHANDS], env={"SHOWHANDS_LOG": "text"} | (env or {})
        )
        try:
            settle(server.process.pid)
            yield server
        finally:
            server.stop()


def resident_kib(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * resource.getpagesize() / 1024


class Stopwatch:
    """Collects laps. `load` is the share of them that the generator had work to do."""

    def __init__(self):
        self.laps, self._idle = [], 0

    def __enter__(self):
        self._start = time.perf_counter(), Crowd.idle

    def __exit__(self, *_):
        self.laps.append(time.perf_counter() - self._start[0])
        self._idle += Crowd.idle - self._start[1]

    @property
    def ms(self):
        return statistics.median(self.laps) * 1000

    @property
    def load(self):
        return 1 - self._idle / sum(self.laps)


def timed(work, repeats=5):
    watch = Stopwatch()
    for _ in range(repeats):
        with watch:
            work()
    return watch


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*cells):
    print()
    row(*cells)
    print("|" + "---|" * len(cells))

"""Joining, the question and the answers, beside the textbook server. Arguments are hall sizes."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from dataclasses import dataclass, field

from server.live.channel import framed
from tests.benchmarks import bench
from tests.benchmarks.bench import Stopwatch
from tests.crowd import Crowd, Line, http
from tests.running import CHECKOUT, eventually

SIZES = (300, 1000, 5000, 10_000)
QUESTIONS = 7
QUESTION_BYTES = 440


@dataclass
class Result:
    join: Stopwatch = field(default_factory=Stopwatch)
    question: Stopwatch = field(default_factory=Stopwatch)
    answers: Stopwatch = field(default_factory=Stopwatch)
    kib: float = 0


@contextmanager
def showhands(**options):
    """With a console and a projector watching, as in a lecture."""
    with bench.product(**options) as server:
        lecture = server.lecture(bench.choices(QUESTIONS))
        with closing(lecture.screen("console")), closing(lecture.screen("projector")):
            yield server.process.pid, server.port, lecture.code, f"{lecture.path}/commands", server.token


@contextmanager
def textbook():
    with bench.folder() as data, socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
        probe.close()
        command = [*bench.PINNED, sys.executable, "-m", "tests.benchmarks.textbook", f"{data}/db", str(port)]
        with (data / "log").open("wb") as log:
            process = subprocess.Popen(command, cwd=CHECKOUT, stdout=log, stderr=log)
        try:
            eventually(lambda: "running" in (data / "log").read_text())
            yield process.pid, port, "hall", "/commands", None
        finally:
            process.kill()
            process.wait()


def vote(crowd, port, opening, result):
    crowd.expect(b'"phase":"open"')
    with result.question:
        crowd.request(port, opening)
        crowd.run()
    frames = crowd.answers()
    crowd.rest(0.3)
    with result.answers:
        crowd.send(frames)
        crowd.run()
    assert all(b'"saved"' in phone.last for phone in crowd.phones)


def measure(server, phones):
    result = Result()
    with server as (pid, port, code, path, token), closing(Crowd([(port, code)] * phones)) as crowd:
        bench.settle(pid)
        before = bench.resident_kib(pid)
        with result.join:
            crowd.arrive()
        for item in range(QUESTIONS):
            crowd.rest(0.6)
            vote(crowd, port, http("POST", path, token, {"type": "open", "item": item}), result)
        result.kib = (bench.resident_kib(pid) - before) / phones
    return result


def kernel_limit(phones):
    """A bare loop of `send` calls, with no request, commit or framework."""
    watch, frame = Stopwatch(), framed(b'{"type":"state","phase":"open"}'.ljust(QUESTION_BYTES))
    with socket.create_server(("127.0.0.1", 0), backlog=phones) as listener, closing(Crowd()) as crowd:
        if (child := os.fork()) == 0:
            os.sched_setaffinity(0, {bench.SERVER_CORE})
            lines = [listener.accept()[0] for _ in range(phones)]
            while lines[0].recv(1):
                for line in lines:
                    line.send(frame)
            os._exit(0)
        heard = []
        lines = [Line(crowd, listener.getsockname()[1], b"", heard.append) for _ in range(phones)]
        for line in lines:
            line.parse = line.frames
        for _ in range(QUESTIONS):
            crowd.rest(0.6)
            heard.clear()
            with watch:
                lines[0].socket.send(b"!")
                crowd.run(until=lambda: len(heard) == phones)
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
    return watch


def compared(ours, theirs):
    return f"{ours.ms:,.1f} ms ({theirs.ms / ours.ms:.1f}x)"


def main():
    bench.become_the_load()
    bench.header(
        "Phones",
        "Everyone joined",
        "Question on the last phone",
        "All answers saved",
        "KiB per phone",
        "A bare send loop",
        "Generator's CPU",
    )
    for phones in map(int, sys.argv[1:] or SIZES):
        ours, theirs = measure(showhands(), phones), measure(textbook(), phones)
        steps = [(ours.join, theirs.join), (ours.question, theirs.question), (ours.answers, theirs.answers)]
        bench.row(
            f"{phones:,}",
            *(compared(*pair) for pair in steps),
            f"{ours.kib:.0f} (textbook {theirs.kib:.0f})",
            compared(kernel_limit(phones), theirs.question),
            ", ".join(f"{watch.load:.0%}" for watch, _ in steps),
        )


if __name__ == "__main__":
    main()

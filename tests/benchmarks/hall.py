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
HALLS = 3
"""Each size is run this often, in turn with the others, so that the machine's drift hits all alike."""
QUESTION_BYTES = 440
QUIZ = bench.choices(15)


@dataclass
class Result:
    join: Stopwatch = field(default_factory=Stopwatch)
    question: Stopwatch = field(default_factory=Stopwatch)
    answers: Stopwatch = field(default_factory=Stopwatch)
    kib: float = 0

    @property
    def steps(self):
        return self.join, self.question, self.answers


def questions(phones):
    """A lecture's worth, except where the textbook server would need minutes for them."""
    return range(15 if phones < 5000 else 5)


@contextmanager
def showhands():
    """With a console and a projector watching, as in a lecture."""
    with bench.product() as server:
        lecture = server.lecture(QUIZ)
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
    # The lecturer's connection is already open, as a browser's is.
    with closing(Line(crowd, port, b"", lambda reply: None)) as console:
        crowd.rest(0.6)
        crowd.expect(b'"phase":"open"')
        with result.question:
            console.socket.sendall(opening)
            crowd.run()
        frames = crowd.answers()
        crowd.rest(0.3)
    with result.answers:
        crowd.send(frames)
        crowd.run()
    assert all(b'"saved"' in phone.last for phone in crowd.phones)


def measure(server, phones, result):
    """Adds one hall's laps to the result."""
    with server as (pid, port, code, path, token), closing(Crowd([(port, code)] * phones)) as crowd:
        bench.settle(pid)
        before = bench.resident_kib(pid)
        with result.join:
            crowd.arrive()
        for item in questions(phones):
            vote(crowd, port, http("POST", path, token, {"type": "open", "item": item}), result)
        result.kib = (bench.resident_kib(pid) - before) / phones


def kernel_limit(phones, watch):
    """A bare loop of `send` calls, with no request, commit or framework."""
    frame = framed(b'{"type":"state","phase":"open"}'.ljust(QUESTION_BYTES))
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
        for _ in questions(phones):
            crowd.rest(0.6)
            heard.clear()
            with watch:
                lines[0].socket.send(b"!")
                crowd.run(until=lambda: len(heard) == phones)
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)


def compared(ours, theirs):
    return f"{ours.ms:,.1f} ms ({theirs.ms / ours.ms:.1f}x)"


def main():
    bench.become_the_load()
    results = {int(phones): (Result(), Result(), Stopwatch()) for phones in sys.argv[1:] or SIZES}
    for _ in range(HALLS):
        for phones, (ours, theirs, bare) in results.items():
            measure(showhands(), phones, ours)
            measure(textbook(), phones, theirs)
            kernel_limit(phones, bare)
    bench.header(
        "Phones",
        "Everyone joined",
        "Question on the last phone",
        "All answers saved",
        "KiB per phone",
        "A bare send loop",
        "Generator's CPU",
    )
    for phones, (ours, theirs, bare) in results.items():
        bench.row(
            f"{phones:,}",
            *(compared(*pair) for pair in zip(ours.steps, theirs.steps, strict=True)),
            f"{ours.kib:.0f} (textbook {theirs.kib:.0f})",
            compared(bare, theirs.question),
            ", ".join(f"{watch.load:.0%}" for watch in ours.steps),
        )
    for phones in results:
        if phones * 10 in results:
            pairs = zip(results[phones][0].steps, results[phones * 10][0].steps, strict=True)
            bench.row(f"{phones * 10:,} over {phones:,}", *(f"{many.ms / few.ms:.1f}" for few, many in pairs))


if __name__ == "__main__":
    main()

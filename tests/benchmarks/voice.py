"""Q&A in a full hall: `python -m tests.benchmarks.voice [PHONES ...]`.

Every phone acts at the same instant. The baseline is the same number of requests to /healthz, which
does nothing, so it is what HTTP alone costs this server.
"""

import json
import sys
from contextlib import closing

from tests.benchmarks import bench
from tests.crowd import Crowd, http
from tests.running import ok

SIZES = (100, 1000)
QUESTIONS, REPEATS = 100, 5


def measure(phones):
    with bench.product() as server:
        lecture = server.lecture(bench.choices(1), options={"unmoderated": True})
        path = f"/api/lectures/{lecture.id}"
        with closing(Crowd([(server.port, lecture.code)] * phones)) as crowd:
            crowd.arrive()
            tokens = [phone.token for phone in crowd.phones]

            def timed(request):
                watch, before = bench.Stopwatch(), bench.cpu_seconds(server.process.pid)
                for repeat in range(REPEATS):
                    requests = [request(token, repeat) for token in tokens]
                    with watch:
                        replies = crowd.fetch(server.port, requests)
                    assert not any(b'"detail"' in reply for reply in replies)
                return watch.ms, (bench.cpu_seconds(server.process.pid) - before) / REPEATS / phones

            asking = [
                http("POST", f"{path}/questions", token, {"text": f"Could you explain step {n} once more?"})
                for n, token in enumerate(tokens[:QUESTIONS])
            ]
            ids = [json.loads(reply)["id"] for reply in crowd.fetch(server.port, asking)]
            floor = timed(lambda *_: http("GET", "/healthz"))
            upvotes = timed(lambda token, n: http("PUT", f"{path}/questions/{ids[n]}/upvote", token))
            signals = timed(lambda token, _: http("POST", f"{path}/pace", token, {"pace": "fast"}))
            polls = timed(
                lambda token, _: http("GET", f"{path}/questions", token).replace(b"identity", b"gzip")
            )
        stored = ok(server.api.get(f"{lecture.path}/questions"))["questions"]
        assert [question["votes"] for question in stored[:REPEATS]] == [phones] * REPEATS
    return floor, upvotes, signals, polls


def main():
    bench.become_the_load()
    bench.header("Phones", "Baseline", "All upvotes saved", "All signals saved", "All have the list")
    for phones in map(int, sys.argv[1:] or SIZES):
        results = measure(phones)
        floor = results[0][0]
        cells = (f"{ms:,.0f} ms ({ms / floor:.1f}x; {cpu * 1e6:,.0f} µs of CPU each)" for ms, cpu in results)
        bench.row(f"{phones:,}", *cells)


if __name__ == "__main__":
    main()

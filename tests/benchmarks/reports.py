"""Reports through HTTP: one lecture of 1,000 students and 30 items, ten times that, and a course of 28.

The targets are 1 s, twelve times the first, and 3 s. The baseline reads the same answers with sqlite3
and json, and computes nothing. Run: python -m tests.benchmarks.reports
"""

import json
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

from server.kinds import KINDS
from server.quiz.model import Item
from tests.analytics.classes import MONDAY, WEEK, choice, lecture, picks
from tests.analytics.stored import store
from tests.running import Server

WORDS = "model data error noise kernel width sample mean prior curve fit test bias slope weight loss".split()  # noqa: SIM905


def held(students):
    """22 choices, two open questions in which no text repeats, and six items of other kinds."""
    random = Random(students)
    items = [choice(title=f"Question {n}", tags=(WORDS[n % 8],)) for n in range(22)]
    columns = picks(np.random.default_rng(students), students, 22, silence=0)
    for _ in range(2):
        items.append(Item(title="What was unclear?", spec=KINDS["text"]()))
        columns.append([" ".join(random.choices(WORDS, k=7)) for _ in range(students)])
    for kind in ("number", "text", "scale", "order", "point", "sketch"):
        spec = KINDS[kind].examples().spec
        items.append(Item(title=kind, spec=spec))
        columns.append([(spec.simulate(random, right=random.random() < 0.6), None) for _ in range(students)])
    ids = [f"{random.getrandbits(64):016x}" for _ in range(students)]
    return lecture(items, list(enumerate(columns)), students=ids, names=[f"Student {id}" for id in ids])


def seconds(work, repeats=3):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def baseline(server, sessions):
    query = "SELECT answers.* FROM answers JOIN rounds ON rounds.id = round_id WHERE session_id = ?"
    return seconds(lambda: [len([json.loads(row[3]) for row in server.sql(query, id)]) for id in sessions])


def acknowledgements(phone, until):
    waits = []
    while not until(waits):
        waits.append(1000 * seconds(lambda: phone.answer([len(waits) % 2]), 1))
        time.sleep(0.01)
    return f"median {statistics.median(waits):.1f} ms, worst {max(waits):.1f} ms"


def measure(server):
    def get(path):
        return lambda: server.api.get(path).raise_for_status()

    one = held(1000)
    weeks = [replace(one, session=replace(one.session, started_at=MONDAY + n * WEEK / 2)) for n in range(28)]
    course, lectures = store(server, "course", *weeks)
    _, (large,) = store(server, "large", held(10_000))
    first = lectures[0]

    print(f"The first report: {seconds(get(f'/sessions/{first}/report'), 1):.2f} s\n")
    print(f"{'':<34}seconds  / baseline")
    small = baseline(server, [first])
    cases = [
        ("1,000 x 30, page", f"/sessions/{first}/report", small),
        *(
            (f"1,000 x 30, {name}", f"/api/sessions/{first}/{name}", small)
            for name in ("report", "answers.csv", "report.xlsx", "session.json", "report.html")
        ),
        ("10,000 x 30, page", f"/sessions/{large}/report", baseline(server, [large])),
        ("28 x 1,000 x 30, course page", f"/courses/{course}", whole := baseline(server, lectures)),
        ("28 x 1,000 x 30, gradebook", f"/api/courses/{course}/gradebook.csv?layout=moodle", whole),
    ]
    took = {}
    for name, path, base in cases:
        took[name] = seconds(get(path))
        print(f"{name:<34}{took[name]:>7.2f} {took[name] / base:>11.1f}")
    growth = took["10,000 x 30, page"] / took["1,000 x 30, page"]
    print(f"\nTen times the answers cost {growth:.1f} times as much.")

    live = server.lecture()
    phone = live.phone()
    live.do("open", item=0)
    phone.state("open")
    print("An answer is acknowledged, at rest:", acknowledgements(phone, lambda waits: len(waits) >= 100))
    with ThreadPoolExecutor(1) as pool:
        building = pool.submit(seconds, get(f"/sessions/{large}/report"))
        print(
            "and while reports are built:", acknowledgements(phone, lambda waits: waits and building.done())
        )
    phone.close()


def main():
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder) / "data")
        try:
            measure(server)
        finally:
            server.stop()


if __name__ == "__main__":
    main()

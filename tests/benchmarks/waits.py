"""Everything else that users wait for from a running server, each beside a baseline from the same run."""

import json
import subprocess
import sys
from contextlib import closing

from tests.benchmarks import bench
from tests.benchmarks.bench import Stopwatch, timed
from tests.crowd import Crowd, http
from tests.running import CHECKOUT, SHOWHANDS, ok, showhands

PHONES = 1000


def report(what, watch, baseline, base):
    bench.row(what, f"{watch.ms:,.0f} ms", f"{baseline}: {base.ms:,.0f} ms", f"{watch.ms / base.ms:.2g}")


def command(lecture, type, **fields):
    return http("POST", f"{lecture.path}/commands", lecture.server.token, {"type": type, **fields})


def reveals(server):
    """From the press to the figure's bytes at the projector, for each item of the bundled lecture."""
    items = ok(server.api.get("/api/quizzes/nonlinear-regression"))["quiz"]["items"]
    lecture = server.lecture(quiz="nonlinear-regression")
    pairs = []
    with closing(lecture.screen("projector")) as projector, bench.folder() as out:
        for index, item in enumerate(items):
            lecture.do("open", item=index)
            bench.settle(server.process.pid)
            with (watch := Stopwatch()):
                lecture.do("reveal")
                state = projector.until("state", phase="revealed", where=lambda state: "figure" in state)
                assert "<svg" in server.http.get(state["figure"]["wide"]).text
            settings = [f"--set={name}={value}" for name, value in item["params"].items()]
            run = ("lab", "run", item["experiment"], *settings, "-o", out / "figure.svg")
            pairs.append((watch, timed(lambda run=run: showhands(*run).check_returncode(), 1)))
    report(f"Reveal to the projector, the worst of {len(pairs)} items", *worst(pairs))


def worst(pairs):
    watch, base = max(pairs, key=lambda pair: pair[0].ms / pair[1].ms)
    return watch, "its experiment in a fresh process", base


def reveal_to_phones(server):
    lecture, watch, base = server.lecture(quiz="nonlinear-regression"), Stopwatch(), Stopwatch()
    with closing(Crowd([(server.port, lecture.code)] * PHONES)) as crowd:
        crowd.arrive()
        for item in (6, 8, 13):
            lecture.do("open", item=item)
            bench.settle(server.process.pid)
            crowd.rest(0.1)
            crowd.expect(b'"figure":')
            with watch:
                crowd.request(server.port, command(lecture, "reveal"))
                crowd.run()
                state = json.loads(crowd.phones[0].last)
                url = state["figure"]["url"]
                assert len(set(crowd.fetch(server.port, [http("GET", url)] * PHONES))) == 1
            with base:
                crowd.fetch(server.port, [http("GET", "/healthz")] * PHONES)
    report(f"Reveal to {PHONES:,} phones, with their downloads", watch, f"{PHONES:,} empty requests", base)


def without_websockets(server):
    lecture, port = server.lecture(bench.choices(3)), server.port
    question, answers, base = Stopwatch(), Stopwatch(), Stopwatch()
    with closing(Crowd()) as crowd:
        joins = crowd.fetch(port, [http("POST", "/api/join", body={"code": lecture.code})] * PHONES)
        tokens = [json.loads(body)["token"] for body in joins]
        for item in range(3):
            poll = f"/api/poll/{lecture.code}"
            tag = json.loads(crowd.fetch(port, [http("GET", poll, tokens[0])])[0])["tag"]
            polls = [crowd.request(port, http("GET", f"{poll}?seen={tag}", token)) for token in tokens]
            bench.settle(server.process.pid)
            with question:
                crowd.request(port, command(lecture, "open", item=item))
                crowd.collect(polls)
            round = json.loads(polls[0][0])["messages"][0]["round"]
            answer = {"type": "answer", "round": round, "n": 1, "value": [1]}
            sends = [http("POST", f"/api/send/{lecture.code}", token, answer) for token in tokens]
            with answers:
                assert all(b'"saved"' in body for body in crowd.fetch(port, sends))
            with base:
                crowd.fetch(port, [http("GET", "/healthz")] * PHONES)
    for what, watch in (("Question", question), ("All answers saved", answers)):
        report(f"{what}, {PHONES:,} phones without WebSockets", watch, f"{PHONES:,} empty requests", base)


def voting(server, sessions):
    lectures, watch = [server.lecture(bench.choices(5)) for _ in range(sessions)], Stopwatch()
    with closing(Crowd([(server.port, lectures[i % sessions].code) for i in range(5 * PHONES)])) as crowd:
        crowd.arrive()
        for item in range(5):
            crowd.rest(0.6)
            crowd.expect(b'"phase":"open"')
            with watch:
                for lecture in lectures:
                    crowd.request(server.port, command(lecture, "open", item=item))
                crowd.run()
                crowd.send(crowd.answers())
                crowd.run()
    return watch


def many_sessions(server):
    what = "A question and its answers in 50 sessions of 100 at once"
    report(what, voting(server, 50), "one session of 5,000", voting(server, 1))


def dashboard(server):
    base = timed(lambda: ok(server.api.get("/api/sessions")))
    quiz = server.upload(bench.choices(20))
    for number in range(500):
        server.lecture(quiz=quiz, code=f"course{number % 20}").do("end")
    watch = timed(lambda: ok(server.api.get("/api/sessions")))
    report("The list of sessions, with 500 past ones", watch, "with none", base)


def commands(server):
    base = timed(
        lambda: subprocess.run([sys.executable, "-c", "import fastapi, sqlmodel, uvicorn"], check=True)
    )
    baseline = "importing FastAPI, SQLModel and uvicorn"
    with bench.folder() as out:
        (out / "plain.md").write_text(bench.choices(20))
        (out / "bank.gift").write_text("".join(f"Number {n}? {{=yes ~no}}\n\n" for n in range(20)))
        for name, *arguments in (
            ("token", "--data", server.data),
            ("check", out / "plain.md"),
            ("import", out / "bank.gift"),
            ("lab list",),
            ("lab run", "gmr_noise", "-o", out / "figure.svg"),
            ("rehearse", "--data", server.data),
        ):
            line = [*SHOWHANDS, *name.split(), *arguments]
            watch = timed(
                lambda line=line: subprocess.run(line, cwd=CHECKOUT, check=True, capture_output=True), 3
            )
            report(f"`showhands {name}`", watch, baseline, base)
    report("Start-up, until it serves", timed(server.restart, 3), baseline, base)


def memory(server):
    lecture, sizes = server.lecture(bench.choices(200)), []
    with closing(Crowd([(server.port, lecture.code)] * PHONES)) as crowd:
        crowd.arrive()
        for item in range(200):
            crowd.expect(b'"phase":"open".*"index":%d,' % item)
            crowd.request(server.port, command(lecture, "open", item=item))
            crowd.run()
            crowd.send(crowd.answers())
            crowd.run()
            crowd.arrive(crowd.phones[item % 10 :: 10])
            sizes.append(bench.resident_kib(server.process.pid) / 1024)
    what = f"Memory after 200 questions to {PHONES:,} phones, a tenth reconnecting each time"
    bench.row(what, f"{sizes[-1]:.0f} MiB", f"after 20: {sizes[19]:.0f} MiB", f"{sizes[-1] / sizes[19]:.2f}")


def main(*names):
    bench.become_the_load()
    bench.header("What", "Measured", "Baseline", "Ratio")
    for measure in (
        reveals,
        reveal_to_phones,
        without_websockets,
        many_sessions,
        dashboard,
        commands,
        memory,
    ):
        if not names or measure.__name__ in names:
            with bench.product() as server:
                measure(server)


if __name__ == "__main__":
    main(*sys.argv[1:])

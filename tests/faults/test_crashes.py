"""The server, its disk or its workers fail in mid-lecture."""

import json
import os
import random
import resource
import signal
import sqlite3
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from tests.crowd import Crowd, http
from tests.running import bearer, eventually, ok

KILLS = int(os.environ.get("SHOWHANDS_TEST_KILLS", "3"))


def voting(lecture, phones):
    lecture.do("open", item=0)
    crowd = Crowd([(lecture.server.port, lecture.code)] * phones)
    crowd.arrive()
    return closing(crowd)


def assert_acknowledged_are_stored(server, crowd):
    told = Counter((saved["round"], json.dumps(saved["value"])) for saved in latest(crowd))
    stored = Counter((round, value) for round, value in server.sql("SELECT round_id, value FROM answers"))
    assert not told - stored


def latest(crowd):
    return [saved for phone in crowd.phones for saved in map(json.loads, set(phone.saved))]


def test_every_acknowledged_answer_of_a_thousand_survives_a_sigkill_in_mid_burst(own_server, agree):
    server = own_server()
    lecture = server.lecture()
    with voting(lecture, 1000) as crowd:
        frames = crowd.answers()
        early = dict(zip(crowd.phones[:300], frames, strict=False))
        crowd.send(early)
        crowd.run(until=lambda: len(crowd.waiting) < 300)
        crowd.send(frames)
        server.kill()
        crowd.run()
        crowd.rest(0.1)
        assert 0 < len(latest(crowd)) < 1000
        server.start()
        assert_acknowledged_are_stored(server, crowd)
        crowd.insist(frames, meanwhile=lambda: None)
        assert agree(lecture, crowd) == 1000


def test_a_busy_lecture_survives_sigkill_at_random_moments(own_server, agree):
    server, moments = own_server(), random.Random(0)
    lecture = server.lecture()
    with voting(lecture, 200) as crowd:
        for _ in range(KILLS):
            frames = crowd.answers()
            timer = http("POST", f"{lecture.path}/commands", server.token, {"type": "timer", "seconds": 3600})

            def crash(timer=timer):
                crowd.request(server.port, timer)
                time.sleep(moments.uniform(0, 0.04))
                server.kill()
                crowd.run()
                server.start()
                assert_acknowledged_are_stored(server, crowd)

            crowd.insist(frames, meanwhile=crash)
            assert agree(lecture, crowd) == 200
            lecture.do("revote")
            crowd.arrive()
    assert server.sql("PRAGMA integrity_check") == [("ok",)]


def test_sigterm_in_mid_burst_stops_promptly_and_loses_nothing(own_server, agree):
    server = own_server()
    lecture = server.lecture()
    with voting(lecture, 200) as crowd:
        poller = bearer(crowd.phones[0].token)
        tag = ok(server.http.get(f"/api/poll/{lecture.code}", headers=poller))["tag"]
        crowd.request(server.port, http("GET", f"/api/poll/{lecture.code}?seen={tag}", crowd.phones[0].token))

        def stop():
            server.process.terminate()
            crowd.run()
            assert server.process.wait(20) in (0, -signal.SIGTERM)
            assert "Traceback" not in server.output
            server.start()

        crowd.insist(crowd.answers(), meanwhile=stop)
        assert agree(lecture, crowd) == 200


def suffer_and_recover(lecture, crowd, mend, agree):
    console, frames = lecture.screen("console"), crowd.answers()
    crowd.send(frames)
    crowd.run()
    assert {json.loads(phone.last).get("reason") for phone in crowd.phones} == {"unavailable"}
    assert "cannot save" in console.until("console", where=lambda view: view["problems"])["problems"][0]
    # Those who are already in can still come back.
    crowd.arrive()
    mend()
    crowd.insist(frames, meanwhile=lambda: None)
    console.until("console", problems=[])
    assert agree(lecture, crowd) == len(crowd.phones)


def test_on_a_full_disk_nobody_is_told_saved_and_it_recovers_without_a_restart(own_server, agree):
    server = own_server()
    lecture = server.lecture()
    with voting(lecture, 50) as crowd:
        # To the server, a limit on the size of its files is a disk with no room left.
        unlimited = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        full = (server.data / "showhands.sqlite3-wal").stat().st_size
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (full, unlimited[1]))
        refused = lecture.attempt("close")
        assert (refused.status_code, "Nothing was changed" in refused.json()["detail"]) == (503, True)
        suffer_and_recover(
            lecture,
            crowd,
            lambda: resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, unlimited),
            agree,
        )


def test_a_failing_commit_is_never_acknowledged(own_server, agree):
    server = own_server()
    lecture = server.lecture()
    with voting(lecture, 50) as crowd, closing(sqlite3.connect(server.data / "showhands.sqlite3")) as outside:
        # A deferred constraint lets every statement succeed, and fails the COMMIT itself.
        outside.executescript("""
            CREATE TABLE trap (round INTEGER REFERENCES rounds (id) DEFERRABLE INITIALLY DEFERRED);
            CREATE TRIGGER spring AFTER INSERT ON answers BEGIN INSERT INTO trap VALUES (-1); END;
        """)
        suffer_and_recover(lecture, crowd, lambda: outside.execute("DROP TRIGGER spring"), agree)


def children(pid):
    tasks = Path(f"/proc/{pid}/task").iterdir()
    return [int(child) for task in tasks for child in (task / "children").read_text().split()]


def test_a_killed_figure_worker_is_replaced_and_none_outlives_the_server(own_server):
    server = own_server()
    lecture = server.lecture("# Fit\n\n## Look\n\n- [x] A\n- [ ] B\n\n```settings\nexperiment: fit\n```\n")
    projector = lecture.screen("projector")
    lecture.do("open", item=0)
    lecture.do("reveal")
    projector.until("state", where=lambda state: "figure" in state)
    for worker in children(server.process.pid):
        if b"spawn_main" in Path(f"/proc/{worker}/cmdline").read_bytes():
            os.kill(worker, signal.SIGKILL)
    lecture.do("tune", seed=5)
    projector.until("state", where=lambda state: state["figure"]["seed"] == 5)
    workers = [Path(f"/proc/{worker}/cmdline") for worker in children(server.process.pid)]
    server.kill()
    assert eventually(lambda: not any(worker.exists() and worker.read_bytes() for worker in workers))

"""A server set up as a department's is: behind a proxy, with JSON logs and a retention period."""

import json
import logging
import re
import sqlite3
import time
from contextlib import closing

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from server.cli.logs import Discreet
from tests.lecturers import browser, invited, lecture_of, link_to, linked
from tests.running import CHECKOUT, PASSWORD, Server, bearer, eventually, ok, showhands

DAY = 86_400
HALL, HOME = "203.0.113.7", "198.51.100.9"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    env = {"SHOWHANDS_LOG": "json", "SHOWHANDS_RETENTION_DAYS": "30"}
    env["SHOWHANDS_TRUSTED_PROXIES"] = "192.0.2.0/24, 127.0.0.1"
    running = Server(tmp_path_factory.mktemp("department") / "data", env=env)
    yield running
    running.stop()


def at(address, server):
    return browser(server, **{"x-forwarded-for": address})


def sign_in(client, name, password=PASSWORD):
    return client.post("/api/signin", json={"name": name, "password": password})


def edit_while_stopped(server, *statements):
    server.stop()
    with closing(sqlite3.connect(server.data / "showhands.sqlite3")) as database, database:
        for statement, *parameters in statements:
            database.execute(statement, parameters)
    server.start()


def test_guessing_from_the_hall_locks_out_neither_the_lecturer_nor_the_hall(server):
    laptop, colleague = invited(server), invited(server)
    laptop.headers["x-forwarded-for"] = HALL
    lecture = lecture_of(server, laptop)
    ok(laptop.post("/api/signout"))

    student = at(HALL, server)
    # Neither an invented mark nor one from another account buys an allowance.
    student.cookies["showhands_device"] = colleague.cookies["showhands_device"]
    assert [sign_in(student, laptop.name, f"guess {n}").status_code for n in range(11)] == [401] * 10 + [429]
    student.cookies["showhands_device"] = "0.0"
    assert "Try again in 5 min" in sign_in(student, laptop.name.upper()).json()["detail"]

    ok(sign_in(laptop, laptop.name))
    ok(sign_in(at(HOME, server), laptop.name))
    ok(sign_in(at(HALL, server), colleague.name))
    ok(student.post("/api/join", json={"code": lecture.code}))
    ok(student.post("/api/signin/link", json={"secret": link_to("projector", laptop, lecture)}))


def test_forwarded_headers_are_believed_only_from_a_listed_proxy(server):
    def secure_from(address):
        try:
            transport = httpx.HTTPTransport(local_address=address, verify=False)
            with httpx.Client(transport=transport, headers={"x-forwarded-proto": "https"}) as client:
                reply = client.post(f"{server.url}/api/join", json={"code": code})
        except httpx.ConnectError:
            pytest.skip("Give the loopback interface a second address: ifconfig lo0 alias 127.0.0.2")
        return "Secure" in reply.headers["set-cookie"]

    code = server.lecture(quiz=None).code
    assert secure_from("127.0.0.1")
    assert not secure_from("127.0.0.2")


def test_a_mistyped_proxy_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("SHOWHANDS_TRUSTED_PROXIES", "nginx")
    refusal = showhands("token", "--data", tmp_path)
    assert refusal.returncode == 1 and refusal.stderr.startswith("trusted_proxies:")


def test_metrics_follow_the_lecture_and_are_all_documented(server):
    assert server.http.get("/readyz").status_code == 200
    assert server.http.get("/metrics").status_code != 200
    prometheus = browser(
        server, **bearer(showhands("token", "--metrics", "--data", server.data).stdout.strip())
    )

    def scrape():
        families = text_string_to_metric_families(prometheus.get("/metrics").text)
        return {(one.name, *one.labels.values()): one.value for family in families for one in family.samples}

    lecture, before = server.lecture(), scrape()
    lecture.do("open", item=0)
    phone = lecture.phone()
    phone.state("open")
    phone.answer([1])
    after = scrape()
    for grown in (("showhands_answers_total",), ("showhands_phones", "websocket")):
        assert after[grown] == before[grown] + 1
    assert after["showhands_writes_failing",] == 0 and after["showhands_http_responses_total", "200"] > 3
    manual = (CHECKOUT / "docs" / "deployment.md").read_text(encoding="utf-8")
    names = {re.sub("_(bucket|count|sum|created)$", "", name) for name, *_ in after if "showhands" in name}
    assert names == set(re.findall(r"`(showhands_\w+)", manual))


def test_no_address_secret_or_students_text_is_logged_and_no_address_is_stored(server):
    lecturer, student = invited(server), at(HALL, server)
    lecture = lecture_of(server, lecturer)
    ok(lecturer.post(f"{lecture.path}/commands", json={"type": "open", "item": 2}))
    phone = lecture.phone(ok(student.post("/api/join", json={"code": lecture.code}))["token"])
    phone.state("open")
    assert phone.answer("Timbuktu")["type"] == "saved"
    phone.send("Timbuktu")
    assert student.get("/j/Timbuktu/x?secret=sh_1").status_code == 404
    assert sign_in(at(HOME, server), PASSWORD, "Timbuktu").status_code == 401
    linked("console", lecturer, lecture)

    log = server.output.partition("Data is kept in")[2].partition("\n\n")[2]
    entries = [json.loads(line) for line in log.splitlines()]
    assert {"message": "A lecturer signed in.", "user": lecturer.id} in [
        {"message": entry["message"], "user": entry.get("user")} for entry in entries
    ]
    assert not re.search(rf"Timbuktu|sh_|{PASSWORD}|{phone.token}|\d+\.\d+\.\d+\.\d+", log)
    stored = b"".join(path.read_bytes() for path in server.data.glob("showhands.sqlite3*"))
    assert b"Timbuktu" in stored
    assert not re.search(f"{HALL}|{HOME}|127.0.0.1".encode(), stored)


@pytest.mark.parametrize("as_json", [True, False])
def test_an_exception_is_logged_without_what_it_quotes(as_json):
    answer = "Timbuktu"
    with pytest.raises(ValueError, match=answer) as caught:
        float(answer)
    caught.value.add_note(f'  File "worker.py", line 3, in count\nValueError: {answer}')
    fields = {"msg": f"It failed.\npeer: {HALL}", "exc_info": (caught.type, caught.value, caught.tb)}
    line = Discreet(as_json=as_json).format(logging.makeLogRecord({"name": "asyncio", **fields}))
    assert all(part in line for part in ("It failed.", "ValueError", "test_operating.py", "worker.py"))
    assert answer not in line and HALL not in line


def test_time_ends_old_sessions_and_unused_sign_ins_only(server):
    old, forgotten, busy, recent = lectures = [server.lecture() for _ in range(4)]
    for lecture, city in zip(lectures, ("Ouagadougou", "Antananarivo", "Lima", "Oslo"), strict=True):
        lecture.do("open", item=2)
        phone = lecture.phone()
        phone.state("open")
        phone.answer(city)
    old.do("end")
    recent.do("end")
    expired, expiring = invited(server), invited(server)
    long_ago, now = time.time() - 31 * DAY, time.time()
    aged = [
        (statement, long_ago, lecture.id)
        for lecture in lectures
        for statement in (
            "UPDATE sessions SET started_at = ? WHERE id = ?",
            "UPDATE rounds SET opened_at = ? WHERE session_id = ?",
            "UPDATE participants SET joined_at = ? WHERE session_id = ?",
        )
    ]
    edit_while_stopped(
        server,
        *aged,
        ("UPDATE sessions SET ended_at = ? WHERE id = ?", long_ago, old.id),
        ("UPDATE sessions SET ended_at = ? WHERE id = ?", now - 29 * DAY, recent.id),
        ("UPDATE answers SET at = ? WHERE value NOT LIKE '%Lima%'", long_ago),
        ("UPDATE credentials SET expires_at = ? WHERE user_id = ?", now - 1, expired.id),
        ("UPDATE credentials SET expires_at = ? WHERE user_id = ?", now + 600, expiring.id),
    )
    eventually(lambda: server.output.count("deleted for its age") == 2)
    left = {id for (id,) in server.sql("SELECT id FROM sessions")}
    assert [lecture.id in left for lecture in (old, forgotten, busy, recent)] == [False, False, True, True]
    stored = b"".join(path.read_bytes() for path in server.data.glob("showhands.sqlite3*"))
    assert b"Ouagadougou" not in stored and b"Antananarivo" not in stored and b"Oslo" in stored

    assert expired.get("/api/account").status_code == 401
    assert ok(expiring.get("/api/account"))["credentials"][0]["expires_at"] > now + 6 * 3600

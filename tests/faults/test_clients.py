"""Phones and consoles that misbehave, while the rest of the hall votes."""

import json
import re
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from tests.crowd import Crowd, http, masked
from tests.running import bearer, eventually, ok


@pytest.fixture
def hall(server, agree):
    """A hall in mid-vote. Whatever the test does, all of it can then answer and be counted."""
    lecture = server.lecture()
    lecture.do("open", item=0)
    with closing(Crowd([(server.port, lecture.code)] * 100)) as crowd:
        crowd.arrive()
        yield lecture, crowd
        lecture.do("open", item=0)
        crowd.arrive()
        crowd.insist(crowd.answers(n=10**6), meanwhile=lambda: None)
        assert agree(lecture, crowd) == 100


def test_a_phone_that_stops_reading_is_dropped_and_delays_nobody(hall):
    lecture, crowd = hall
    deaf, projector = crowd.phones[0], lecture.screen("projector")
    projector.until("counts", online=100)
    for phone in crowd.phones[2:]:
        phone.line.close()
    deaf.line.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
    crowd.selector.unregister(deaf.line.socket)
    # Enough to fill the kernel's buffers, which grow to 4 MB.
    for number in range(250):
        crowd.expect(b"Question %d<" % number, crowd.phones[1:2])
        prompt = f"Question {number}\n\n" + "word " * 5000
        lecture.do("reword", item=0, content={"title": "Long", "prompt": prompt, "spec": CHOICE})
        crowd.run()
    projector.until("counts", online=1)
    deaf.line.socket.close()


CHOICE = {"kind": "choice", "options": ["A", "B", "C", "D"], "correct": [1], "abstain": [3]}


def test_half_open_sockets_count_once_when_the_whole_hall_reconnects(hall):
    lecture, crowd = hall
    abandoned = [phone.line for phone in crowd.phones]
    for phone in crowd.phones:
        crowd.selector.unregister(phone.line.socket)
        phone.line = None
    crowd.arrive()
    crowd.insist(crowd.answers(), meanwhile=lambda: None)
    lecture.screen("projector").until("counts", joined=100, online=100, answered=100)
    for line in abandoned:
        line.socket.close()


def test_a_half_open_socket_is_dropped_while_a_quiet_phone_stays(own_server, agree):
    hurried = "from server.cli import listener, main; listener.PING_SECONDS = 2; main()"
    server = own_server(command=[sys.executable, "-c", hurried])
    lecture = server.lecture()
    lecture.do("open", item=0)
    with closing(Crowd([(server.port, lecture.code)] * 10)) as crowd:
        crowd.arrive()
        vanished, quiet = crowd.phones[0], crowd.phones[1:]
        crowd.selector.unregister(vanished.line.socket)
        projector = f"{lecture.path}/projector/counts"
        for online in (10, 9):
            eventually(lambda n=online: crowd.rest(0.1) or ok(server.api.get(projector))["online"] == n)
        assert all(phone.line.socket.fileno() >= 0 for phone in quiet)
        vanished.line.socket.close()
        crowd.insist(crowd.answers(), meanwhile=lambda: None)
        assert agree(lecture, crowd) == 10


def test_the_kernel_probes_a_connection_that_never_sends_its_request(server):
    with socket.create_connection(("127.0.0.1", server.port)) as silent:
        ends = f":{server.port:04X} 0100007F:{silent.getsockname()[1]:04X} "
        # The sixth column names the pending timer, and 2 is keep-alive.
        lines = Path("/proc/net/tcp").read_text().splitlines()
        assert [line.split()[5][:2] for line in lines if ends in line] == ["02"]


def test_a_flood_from_one_participant_is_refused_and_the_rest_are_saved(hall):
    _, crowd = hall
    flooder, *others = crowd.phones
    round = json.loads(flooder.last)["round"]
    frames = dict(zip(others, crowd.answers()[1:], strict=True))
    flood = [{"type": "answer", "round": round, "n": n, "value": [n % 3]} for n in range(1, 1500)]
    flooder.line.socket.sendall(b"".join(masked(json.dumps(answer).encode()) for answer in flood))
    crowd.send(frames)
    crowd.run()
    crowd.rest(0.3)
    assert all(len(phone.saved) == 1 for phone in others)
    assert 500 <= len(flooder.saved) < 700


def test_an_endless_flood_loses_its_socket(hall):
    lecture, crowd = hall
    flooder = lecture.phone(crowd.phones[0].token)
    with pytest.raises(ConnectionClosed):
        for _ in range(5000):
            flooder.send({"type": "unknown"})
        flooder.until("never")


def test_of_two_consoles_pressing_at_once_one_wins(hall):
    lecture, _ = hall
    for _ in range(5):
        version = lecture.do("open", item=0)["version"]
        with ThreadPoolExecutor() as pool:
            presses = [pool.submit(lecture.attempt, "advance", version=version) for _ in range(2)]
        assert sorted(press.result().status_code for press in presses) == [200, 409]
        with closing(lecture.screen("projector")) as projector:
            assert projector.until("state")["phase"] == "closed"


def test_an_oversized_message_closes_only_its_own_socket(hall):
    lecture, crowd = hall
    phone = lecture.phone(crowd.phones[0].token)
    with pytest.raises(ConnectionClosed) as closed:
        phone.send("x" * 70_000)
        phone.until("never")
    assert closed.value.rcvd.code == 1009


BODIES = {
    "oversized": b'{"code": "' + b"x" * 3_000_000 + b'"}',
    "nested": b"[" * 30_000 + b"]" * 30_000,
    "nested inside": b'{"type": "key", "item": 0, "value": ' + b"[" * 900 + b"]" * 900 + b"}",
    "cut short": b'{"type": "open", "code": ',
    "not text": b"\xff\xfe\x00",
    "half a character": b'{"type": "\\ud800", "code": "\\ud800"}',
    "not a number": b'{"type": "timer", "seconds": NaN, "code": 1e999}',
}


def test_bad_bodies_get_a_clear_refusal(hall):
    lecture, crowd = hall
    server, json_type = lecture.server, {"content-type": "application/json"}
    for name, body in BODIES.items():
        for path in ("/api/join", "/api/sessions", f"{lecture.path}/commands"):
            refused = server.api.post(path, content=body, headers=json_type)
            assert 400 <= refused.status_code < 500, (name, path)
            assert isinstance(refused.json()["detail"], str)
            assert name != "oversized" or re.search("limit of (256|2,048) KiB", refused.text)
        sent = server.http.post(
            f"/api/send/{lecture.code}", content=body, headers=bearer(crowd.phones[0].token)
        )
        assert sent.status_code == 413 or ok(sent)["messages"] == [] or "detail" in ok(sent)["messages"][0]


def test_json_sent_as_a_form_is_told_which_header_it_lacks(server):
    as_curl_does = {"content-type": "application/x-www-form-urlencoded"}
    refused = server.http.post("/api/join", content='{"code": "abc"}', headers=as_curl_does)
    assert (refused.status_code, "Content-Type: application/json" in refused.text) == (422, True)


def test_guessing_ids_is_slowed_without_locking_out_the_hall_at_the_same_address(own_server):
    server = own_server()
    lecture = server.lecture()
    statuses = [server.http.post("/api/join", json={"code": f"guess{n}"}).status_code for n in range(203)]
    assert statuses == [404] * 200 + [429] * 3
    with closing(Crowd([(server.port, lecture.code)] * 300)) as crowd:
        crowd.arrive()
        assert all(b'"phase":"lobby"' in phone.last for phone in crowd.phones)
        guesses = [http("POST", "/api/join", body={"code": f"more{n}"}) for n in range(10)]
        started = time.monotonic()
        crowd.fetch(server.port, guesses)
        assert time.monotonic() - started > 0.9

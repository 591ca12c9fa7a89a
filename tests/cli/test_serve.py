"""Starting the server, on other systems and with plain mistakes."""

import asyncio
import multiprocessing
import os
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from server.cli.windows import accept_next
from server.live.workers import Worker, WorkerFailed
from server.settings import Settings
from server.web.addresses import join_urls, local_url
from tests.running import showhands

WITHOUT_UVLOOP_ON_A_SLOW_CLOCK = """
import sys, time
sys.modules["uvloop"] = None
real, start = time.time, time.time()
time.time = lambda: (start + real()) / 2
from server.live import hub
hub.HEARTBEAT_SECONDS = 3600
from server.cli import main
main()
"""


def run(coroutine):
    """In a thread of its own, because Playwright keeps an event loop running in the main one."""
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, coroutine).result()


def test_a_timer_that_fires_early_still_closes_the_vote(own_server):
    lecture = own_server(command=[sys.executable, "-c", WITHOUT_UVLOOP_ON_A_SLOW_CLOCK]).lecture()
    phone = lecture.phone()
    lecture.do("open", item=0)
    phone.state("open")
    assert phone.answer([1])["type"] == "saved"
    lecture.do("timer", seconds=0.1)
    phone.state("closed")


def test_a_worker_that_cannot_be_started_fails_like_one_that_died(monkeypatch):
    def refuse(process):
        raise OSError

    monkeypatch.setattr(multiprocessing.get_context("spawn").Process, "start", refuse)
    worker = Worker(seconds=60)
    with pytest.raises(WorkerFailed):
        run(worker.call(int))
    worker.close()


def test_the_version_is_printed():
    assert showhands("--version").stdout.startswith("showhands 0.")


def test_a_taken_port_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refusal = showhands("--data", tmp_path, "--host", "127.0.0.1", "--port", taken.getsockname()[1])
    assert refusal.returncode == 1 and refusal.stderr.endswith("in use. Try another --port.\n")


def test_output_survives_a_code_page_that_lacks_its_letters(shared_server, tmp_path):
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    made = showhands("backup", tmp_path / "σ.zip", "--data", shared_server("sqlite").data, env=env)
    assert (made.returncode, made.stderr) == (0, "")


@pytest.mark.parametrize("mistake", [{"data": "caf\udce9"}, {"public_url": "http://polls.example.edu:PORT"}])
def test_a_setting_that_cannot_work_is_refused(mistake):
    with pytest.raises(ValueError, match=next(iter(mistake))):
        Settings(**mistake)


def test_an_ipv6_server_announces_no_ipv4_address():
    settings = Settings(host="::", port=8000)
    assert join_urls(settings) == [local_url(settings)] == ["http://[::1]:8000"]


def test_a_connection_dropped_before_it_is_accepted_does_not_end_the_listening():
    arrivals = ["phone", OSError(), OSError()]

    async def accept(listener):
        if isinstance(arrival := arrivals.pop(), OSError):
            raise arrival
        return arrival

    with socket.socket() as listener:
        assert run(accept_next(accept, listener)) == "phone"
    arrivals.append(OSError())
    with pytest.raises(OSError):
        run(accept_next(accept, listener))

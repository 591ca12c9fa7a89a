"""Behind real nginx with TLS, configured as the manual says."""

import asyncio
import json
import os
import re
import shutil
import socket
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect
from websockets.asyncio.client import connect

from server.cli.listener import raise_open_file_limit
from tests.browser.conftest import HOST, PHONE
from tests.browser.screens import EXPERIMENT, answer, figure
from tests.running import CHECKOUT, PASSWORD, PATIENCE, Server, bearer, eventually, ok

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
SOCKETS = 400
"""More than a worker holds with nginx's default of 512 connections, or with Debian's 768."""


def from_the_manual(folder, port, upstream, prefix):
    manual = (CHECKOUT / "docs" / "deployment.md").read_text(encoding="utf-8")
    configuration = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    scratch = "".join(
        f"{use}_temp_path {use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    changes = {
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8000": f"127.0.0.1:{upstream}",
        "polls.example.edu": HOST,
        "worker_processes auto": "worker_processes 1",
        "/etc/ssl/polls": str(folder),
        "http {": "http {" + scratch,
    }
    if prefix:
        changes["location / {"] = re.search(rf"`(location {prefix}/ {{)`", manual)[1]
    for printed, ours in changes.items():
        assert printed in configuration
        configuration = configuration.replace(printed, ours)
    return configuration


@pytest.fixture(scope="module", params=["", "/polls"], ids=["root", "sub-path"])
def site(request, tmp_path_factory):
    if not (NGINX and shutil.which("openssl")):
        pytest.skip("Install nginx and OpenSSL (apt-get install nginx-light openssl).")
    folder, prefix = tmp_path_factory.mktemp("nginx"), request.param
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"https://{HOST}:{port}{prefix}"
    making = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem"
    making += f" -out fullchain.pem -subj /CN={HOST} -addext subjectAltName=DNS:{HOST},IP:127.0.0.1"
    subprocess.run(making.split(), cwd=folder, check=True, capture_output=True)

    with ExitStack() as running:
        server = Server(folder / "data", "--public-url", url, env={"SHOWHANDS_TRUSTED_PROXIES": "127.0.0.1"})
        running.callback(server.stop)
        (folder / "nginx.conf").write_text(
            from_the_manual(folder, port, server.port, prefix), encoding="utf-8"
        )
        # As root, its workers would become a user who cannot enter the test's folder.
        directives = "daemon off; pid nginx.pid;" + ("user root;" if os.geteuid() == 0 else "")
        command = [NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr", "-g", directives]
        nginx = running.enter_context(subprocess.Popen(command))
        running.callback(nginx.terminate)
        eventually(lambda: (folder / "nginx.pid").exists() or nginx.poll() is not None)
        tls = ssl.create_default_context(cafile=folder / "fullchain.pem")
        address = f"127.0.0.1:{port}{prefix}"
        http = httpx.Client(base_url=f"https://{address}", verify=tls, timeout=PATIENCE, trust_env=False)
        yield SimpleNamespace(server=server, url=url, prefix=prefix, address=address, tls=tls, http=http)


def test_a_lecture_from_sign_in_to_the_reveal(site, browse):
    server, strays, sockets = site.server, [], []

    def visit(url, *size):
        page = browse(server, "about:blank", *size, ignore_https_errors=True)
        page.on(
            "request",
            lambda made: made.url.startswith((f"{site.url}/", "data:", "blob:")) or strays.append(made.url),
        )
        page.on("websocket", lambda made: made.once("framereceived", lambda _: sockets.append(made.url)))
        page.goto(url)
        return page

    console = visit(re.search(r"https://\S+#\w+", server.output)[0])
    console.get_by_label("New password").fill(PASSWORD)
    console.keyboard.press("Enter")
    expect(console).to_have_url(f"{site.url}/quizzes")
    lecture = server.lecture(EXPERIMENT)
    # Or the list of quizzes, which is still loading, would be refused.
    console.wait_for_load_state("networkidle")
    console.context.clear_cookies()
    console.goto(f"{site.url}/sessions/{lecture.id}")
    console.get_by_role("textbox", name="Password").fill(PASSWORD)
    console.keyboard.press("Enter")
    expect(console.locator("#primary")).to_contain_text(re.compile("Open|Start"))
    console.locator("#primary").click()

    hall = visit(ok(server.api.post(f"{lecture.path}/links", json={"for": "projector"}))["url"])
    expect(hall.locator("body")).to_contain_text(site.url.removeprefix("https://"))
    phone = visit(f"{site.url}/", PHONE)
    phone.get_by_placeholder("Session id").fill(lecture.code)
    phone.keyboard.press("Enter")
    answer(phone, "The wiggly one")
    lecture.do("reveal")
    for page in (phone, hall):
        expect(figure(page).first).to_be_visible()
        eventually(lambda page=page: figure(page).first.evaluate("image => image.naturalWidth"))
    expect(phone.locator("main")).to_contain_text("It follows the noise.")
    console.goto(f"{site.url}/sessions/{lecture.id}/report")
    expect(console.locator("main")).to_contain_text("Which curve overfits?")

    assert strays == []
    assert len(set(sockets)) == 3 and all(url.startswith("wss://") for url in sockets)
    cookies = [cookie for page in (console, hall, phone) for cookie in page.context.cookies()]
    assert {(one["secure"], one["httpOnly"], one["path"]) for one in cookies} == {
        (True, True, f"{site.prefix}/")
    }
    assert site.http.get(f"https://{site.address}", follow_redirects=True).status_code == 200


@pytest.mark.parametrize("site", ["/polls"], indirect=True)
def test_a_large_upload_passes_and_a_strangers_does_not(site):
    quiz = "# Long\n" + "".join(f"\n## Question {n}\n\n{'x' * 40_000}\n" for n in range(40))
    assert len(quiz) > 2**20
    upload = {"files": {"file": ("long.md", quiz)}}
    ok(site.http.post("/api/quizzes", headers=bearer(site.server.token), **upload))
    assert site.http.post("/api/quizzes", **upload).status_code == 401


@pytest.mark.parametrize("site", ["/polls"], indirect=True)
def test_a_hall_of_sockets_passes(site):
    lecture = site.server.lecture()
    joined = site.http.post("/api/join", json={"code": lecture.code})
    assert "Secure" in joined.headers["set-cookie"]
    options = {"ssl": site.tls, "additional_headers": bearer(ok(joined)["token"]), "proxy": None}
    url = f"wss://{site.address}/ws/{lecture.code}"

    async def listen():
        phones = []
        for _ in range(SOCKETS // 50):
            phones += await asyncio.gather(
                *(connect(url, open_timeout=PATIENCE, **options) for _ in range(50))
            )
        lecture.do("open", item=0)
        for phone in phones:
            while json.loads(await asyncio.wait_for(phone.recv(), PATIENCE)).get("phase") != "open":
                pass
        for phone in phones:
            phone.transport.abort()

    raise_open_file_limit()
    # Playwright has this thread's event loop.
    with ThreadPoolExecutor() as apart:
        apart.submit(asyncio.run, listen()).result()

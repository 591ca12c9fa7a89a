"""A real server process, and clients that use it as a lecturer and a phone would."""

import json
import os
import re
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import httpx
from websockets.sync.client import connect

CHECKOUT = Path(__file__).parent.parent
SHOWHANDS = [sys.executable, "-c", "from server.cli import main; main()"]
PATIENCE = 60
# Tests start many processes, and each would compile the whole product again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
PASSWORD = "seven tame otters"

QUIZ = """# Capitals

## Which city is the capital of Australia?

- [ ] Sydney
- [x] Canberra
- [ ] Perth
- [?] I do not know

### Explanation

A planned compromise.

### Notes

Many pick the largest city.

## Which of these are capitals?

- [x] Ottawa
- [ ] Zurich
- [x] Abuja

## Which city would you like to visit?
"""


def showhands(*arguments, **options):
    command = [*SHOWHANDS, *map(str, arguments)]
    return subprocess.run(
        command, cwd=CHECKOUT, capture_output=True, encoding="utf-8", check=False, **options
    )


def eventually(probe, seconds=PATIENCE):
    """Returns the probe's first true result."""
    deadline = time.monotonic() + seconds
    while not (result := probe()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.03)
    return result


def ok(response):
    assert response.status_code == 200, f"{response.status_code} {response.text}"
    return response.json()


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


class Server:
    """`api` is the owner's HTTP client, and `http` is anybody's: it keeps no cookies."""

    def __init__(self, data, *arguments, env=None, command=SHOWHANDS):
        self.data, self.port, self._cookie = Path(data), 0, None
        self.log = self.data.with_name(self.data.name + ".log")
        self._command = [*command, "serve", "--data", str(data), "--host", "127.0.0.1", *map(str, arguments)]
        self.env = os.environ | {"SHOWHANDS_LOG": "debug"} | (env or {})
        made = showhands("token", "--data", data, env=self.env)
        assert made.returncode == 0, made.stderr
        self.token = made.stdout.strip()
        self.start()
        self.api = httpx.Client(base_url=self.url, headers=bearer(self.token), timeout=PATIENCE)
        self.http = httpx.Client(base_url=self.url, timeout=PATIENCE)
        for client in (self.api, self.http):
            client.cookies.extract_cookies = lambda response: None

    def start(self):
        with self.log.open("wb") as log:
            command = [*self._command, "--port", str(self.port)]
            self.process = subprocess.Popen(command, cwd=CHECKOUT, env=self.env, stdout=log, stderr=log)
        eventually(lambda: "Data is kept in" in self.output or self.process.poll() is not None)
        assert self.process.poll() is None, self.output
        self.port = self.port or int(re.search(r"127\.0\.0\.1:(\d+)", self.output)[1])
        self.url = f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        self.start()

    def stop(self):
        self.process.send_signal(signal.SIGTERM)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(10)
        self.kill()

    def sql(self, query, *parameters):
        if url := self.env.get("SHOWHANDS_DATABASE_URL"):
            import psycopg

            with psycopg.connect(url) as database:
                return database.execute(query.replace("?", "%s"), parameters).fetchall()
        with closing(sqlite3.connect(f"file:{self.data}/showhands.sqlite3?mode=ro", uri=True)) as database:
            return database.execute(query, parameters).fetchall()

    def cookie(self):
        """The cookie of a browser that is signed in as the owner. All callers share it."""
        if self._cookie is None:
            link = re.search(r"/signin#(\w+)", self.output)
            body = {"password": PASSWORD, "secret": link and link[1]}
            response = self.http.post("/api/signin/password" if link else "/api/signin", json=body)
            ok(response)
            self._cookie = response.cookies["showhands"]
        return self._cookie

    def upload(self, text, name="quiz.md"):
        return ok(self.api.post("/api/quizzes", files={"file": (name, text)}))["id"]

    def lecture(self, text=QUIZ, **body):
        """Starts a session of this quiz file, or of `quiz=` an id."""
        body = body if "quiz" in body else body | {"quiz": self.upload(text)}
        return Lecture(self, **ok(self.api.post("/api/sessions", json=body)))

    def socket(self, path, token):
        return Socket(f"ws://127.0.0.1:{self.port}{path}", token)


class Lecture:
    def __init__(self, server, id, code):
        self.server, self.id, self.code = server, id, code
        self.path = f"/api/sessions/{id}"

    def attempt(self, type, **fields):
        return self.server.api.post(f"{self.path}/commands", json={"type": type, **fields})

    def do(self, type, **fields):
        return ok(self.attempt(type, **fields))

    def join(self):
        return ok(self.server.http.post("/api/join", json={"code": self.code}))["token"]

    def phone(self, token=None):
        return self.server.socket(f"/ws/{self.code}", token or self.join())

    def screen(self, name):
        return self.server.socket(f"/ws/sessions/{self.id}/{name}", self.server.token)

    def stored(self):
        """The round and the value of each answer in the database."""
        query = "SELECT round_id, value FROM answers JOIN rounds ON id = round_id WHERE session_id = ?"
        return [(round, json.loads(value)) for round, value in self.server.sql(query, self.id)]

    def report(self):
        return ok(self.server.api.get(f"{self.path}/report"))


class Socket:
    def __init__(self, url, token):
        self.token, self.seen, self.n = token, [], 0
        self._unread = []
        self.connection = connect(
            url, additional_headers=bearer(token), proxy=None, max_queue=None, ping_interval=None, legacy=True
        )

    def send(self, message):
        self.connection.send(message if isinstance(message, str | bytes) else json.dumps(message))

    def until(self, *types, where=lambda message: True, **fields):
        """The next message of these types with these fields. Earlier ones of these types are passed over."""
        deadline = time.monotonic() + PATIENCE
        while True:
            for message in [one for one in self._unread if one["type"] in types]:
                self._unread.remove(message)
                if all(message.get(name) == value for name, value in fields.items()) and where(message):
                    return message
            self.seen.append(json.loads(self.connection.recv(deadline - time.monotonic())))
            self._unread.append(self.seen[-1])

    def state(self, phase, **fields):
        state = self.until("state", phase=phase, **fields)
        self.round = state["round"]
        return state

    def answer(self, value, **fields):
        """Answers the round of the last `state`, and returns the reply."""
        self.n += 1
        self.send(
            {"type": "answer", "round": getattr(self, "round", None), "n": self.n, "value": value} | fields
        )
        return self.until("saved", "refused")

    def close(self):
        self.connection.close()

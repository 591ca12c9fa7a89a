"""Real PostgreSQL and Redis servers on loopback, started for the tests that need them."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

from tests.running import eventually


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Service:
    stop_signal = signal.SIGTERM
    user = None

    def start(self):
        self.process = subprocess.Popen(
            self.command,
            user=self.user,
            cwd=self.folder,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        eventually(self.ready)

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)


class PostgreSQL(Service):
    # An immediate shutdown: the next start has to recover, as after a crash.
    stop_signal = getattr(signal, "SIGQUIT", signal.SIGTERM)

    def __init__(self):
        self.driver = pytest.importorskip(
            "psycopg", reason='Install the cluster extra: pip install ".[cluster]"'
        )
        initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
        if initdb is None:
            pytest.skip("Install PostgreSQL (apt-get install postgresql).")
        self.folder, self.port = Path(tempfile.mkdtemp()), free_port()
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            self.user = "nobody"
            shutil.chown(self.folder, self.user)
        data = ["-D", str(self.folder / "data")]
        subprocess.run(
            [initdb, *data, "-U", "showhands", "-A", "trust", "-E", "UTF8", "--no-sync"],
            user=self.user,
            cwd=self.folder,
            check=True,
            capture_output=True,
        )
        postgres = Path(initdb).resolve().with_name("postgres")
        self.command = [postgres, *data, "-h", "127.0.0.1", "-p", str(self.port), "-k", str(self.folder)]

    def url(self, name):
        return f"postgresql://showhands@127.0.0.1:{self.port}/{name}"

    def ready(self):
        with suppress(self.driver.OperationalError), self.driver.connect(self.url("postgres")):
            return True

    def new_database(self):
        name = f"test_{secrets.token_hex(4)}"
        with self.driver.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


class Bus(Service):
    def __init__(self):
        program = shutil.which("valkey-server") or shutil.which("redis-server")
        if program is None:
            pytest.skip("Install Valkey or Redis (apt-get install redis-server).")
        self.folder, self.port = Path(tempfile.mkdtemp()), free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.command = [program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def ready(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True

"""Runs the web app under uvicorn."""

import errno
import signal
import socket
import sys
import time
from contextlib import suppress

import uvicorn
from rich.console import Console

from ..live.cluster import Cluster
from ..live.hub import Hub
from ..live.services import Services
from ..settings import Settings
from ..store import accounts, users
from ..store.database import Database
from ..web.addresses import join_urls, local_url, signin_url
from ..web.app import create_app
from ..web.guests import MAX_MESSAGE_BYTES
from ..web.wire import Wire
from . import logs, windows
from .installation import fail
from .running import announced

OPEN_FILES = 65_536
BACKLOG = 16_384
PING_SECONDS = 30.0
"""A socket is pinged this often, and dropped if it does not answer within as long."""


def raise_open_file_limit() -> None:
    """The usual 256 or 1,024 is less than a hall. macOS refuses more than it is configured for."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (10_240, OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)):
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _first_link(database: Database, owner_id: str) -> str | None:
    """Earlier starts' links stay valid until one is used, since several nodes each print their own."""
    if database.write_now(users.get, owner_id).password_hash:
        return None
    return database.write_now(accounts.issue, owner_id, "password", time.time(), lasts=accounts.DAY)


def _greet(settings: Settings, first_link: str | None) -> None:
    console = Console(highlight=False, markup=False, soft_wrap=True)
    first, *others = join_urls(settings)
    console.print("\nShowhands is running. Ctrl+C stops it.\n", style="bold")
    console.print(f"  Students join at  {first}")
    for other in others:
        console.print(f"             or at  {other}")
    console.print(f"  Sign in at        {signin_url(settings)}{f'#{first_link}' if first_link else ''}")
    if first_link:
        console.print("                    This link sets your password. Keep it off the projector.")
    if settings.public_url:
        console.print(f"  Listening on      {local_url(settings)}")
    console.print(f"  Data is kept in   {settings.data}\n")


class _Server(uvicorn.Server):
    hub: Hub
    first_link: str | None

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        _greet(self.hub.services.settings, self.first_link)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.hub.release_polls()
        await super().shutdown(sockets)


def listen(settings: Settings, database: Database) -> None:
    raise_open_file_limit()
    logs.configure(settings.log)
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listener = socket.create_server((settings.host, settings.port), family=family, backlog=BACKLOG)
    except OSError as error:
        reason = str(error.strerror).partition(" (while")[0]
        option = "--port" if error.errno in (errno.EADDRINUSE, errno.EACCES) else "--host"
        fail(f"Cannot listen on {settings.host}, port {settings.port}: {reason}. Try another {option}.")
    # uvicorn waits for ever for the request of a phone that connected and then left the Wi-Fi.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    settings.port = listener.getsockname()[1]
    hub = Hub(
        Services(settings, database), Cluster(database, settings.bus_url) if settings.database_url else None
    )
    owner_id, command_secret = database.write_now(accounts.owner_id, time.time()), accounts.new_secret()
    config = uvicorn.Config(
        create_app(hub, owner_id, command_secret),
        loop=f"{windows.__name__}:event_loop" if sys.platform == "win32" else "auto",
        ws=Wire,
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,
        ws_ping_interval=PING_SECONDS,
        ws_ping_timeout=PING_SECONDS,
        backlog=BACKLOG,
        # An access log would hold students' addresses.
        access_log=False,
        log_config=None,
        server_header=False,
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=list(map(str, settings.trusted_proxies)),
        timeout_keep_alive=30,
        timeout_graceful_shutdown=3,
    )
    server = _Server(config)
    server.hub, server.first_link = hub, _first_link(database, owner_id)
    # uvicorn raises the signal again once it has stopped, which must not skip closing the database.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), announced(settings.data, local_url(settings), command_secret):
        server.run([listener])

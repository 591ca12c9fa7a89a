"""Puts the web app together."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware

from ..live.chores import spawn
from ..live.hub import Hub
from ..store.accounts import Holder
from . import (
    account,
    course_reports,
    editor,
    errors,
    gallery,
    guests,
    lectures,
    library,
    monitoring,
    names,
    pages,
    quizzes,
    recaps,
    reports,
    retention,
    revision,
    screens,
    sessions,
    signin,
    static,
    voice,
)
from .guard import Guard
from .guessing import Guesses
from .passwords import Passwords

MAX_BODY_BYTES = 256 * 1024
"""Routes that take files set their own limit."""

# Those that a hall waits for come first, since routes are tried in order.
ROUTERS = [
    guests.router,
    sessions.router,
    lectures.router,
    static.router,
    voice.router,
    names.router,
    recaps.router,
    revision.router,
    monitoring.router,
    screens.router,
    pages.router,
    quizzes.router,
    editor.router,
    gallery.router,
    signin.router,
    account.router,
    reports.router,
    course_reports.router,
]


def create_app(hub: Hub, owner_id: str, command_secret: str) -> Guard:
    """Whoever shows `command_secret` acts as the owner."""
    metrics = monitoring.Metrics(hub)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        hub.begin()
        chores = [spawn(metrics.watch_loop()), spawn(library.free_unused_files(hub))]
        if days := hub.services.settings.retention_days:
            chores.append(spawn(retention.enforce(hub, days)))
        # Otherwise the collector walks every module again and again while a hall joins.
        gc.freeze()
        gc.set_threshold(20_000, 20, 20)
        gc.enable()
        yield
        for chore in chores:
            chore.cancel()
        await hub.close()

    app = FastAPI(
        title="Showhands",
        version=version("showhands"),
        lifespan=lifespan,
        openapi_url="/api/openapi.json",
        responses=errors.DOCUMENTED,
        docs_url=None,
        redoc_url=None,
        max_body_size=MAX_BODY_BYTES,
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.hub, app.state.guesses = hub, Guesses()
    app.state.passwords, app.state.metrics = Passwords(), metrics
    app.state.commands = command_secret, Holder(owner_id, "owner", True, "", "command", None, None)
    errors.install(app)
    for router in ROUTERS:
        app.include_router(router)
    app.add_middleware(GZipMiddleware, minimum_size=1000, compresslevel=4)
    return Guard(app, hub.services.settings, metrics.responses)

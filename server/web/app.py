"""Puts the web app together."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import APIRouter, FastAPI
from starlette.middleware.gzip import GZipMiddleware

from ..live.hub import Hub
from . import (
    course_reports,
    editor,
    errors,
    gallery,
    guests,
    lectures,
    pages,
    quizzes,
    reports,
    screens,
    sessions,
    signin,
    static,
)
from .guard import Guard
from .guessing import Guesses

MAX_BODY_BYTES = 256 * 1024
"""Routes that take files set their own limit."""

health = APIRouter(tags=["health"])
# The busiest come first, since routes are tried in order.
ROUTERS = [
    guests.router,
    lectures.router,
    static.router,
    health,
    sessions.router,
    screens.router,
    pages.router,
    quizzes.router,
    editor.router,
    gallery.router,
    signin.router,
    reports.router,
    course_reports.router,
]


@health.get("/healthz")
async def healthz() -> dict[str, str]:
    return {"status": "ok"}


def create_app(hub: Hub) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        hub.begin()
        # Otherwise the collector walks every module again and again while a hall joins.
        gc.collect()
        gc.freeze()
        gc.set_threshold(20_000, 20, 20)
        yield
        await hub.close()

    app = FastAPI(
        title="Showhands",
        version=version("showhands"),
        lifespan=lifespan,
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        max_body_size=MAX_BODY_BYTES,
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.hub, app.state.guesses = hub, Guesses()
    errors.install(app)
    for router in ROUTERS:
        app.include_router(router)
    app.add_middleware(GZipMiddleware, minimum_size=1000, compresslevel=4)
    app.add_middleware(Guard, settings=hub.services.settings)
    return app

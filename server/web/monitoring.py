"""Health checks for a load balancer, and metrics for Prometheus."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from fastapi import APIRouter, HTTPException, Request, Response
from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, generate_latest
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4
from prometheus_client.metrics_core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from ..live.hub import Hub
from ..store import schema
from ..store.database import Unavailable
from .access import Owner, TheHub

READY_SECONDS = 3
_TICK_SECONDS = 0.5

router = APIRouter(tags=["health"])


@dataclass(eq=False)
class Metrics(Collector):
    """Read when Prometheus asks, so that the path of an answer pays nothing. No label names anybody."""

    hub: Hub
    responses: Counter[int] = field(default_factory=Counter)
    registry: CollectorRegistry = field(default_factory=CollectorRegistry)

    def __post_init__(self) -> None:
        self.registry.register(self)
        ProcessCollector(registry=self.registry)
        self._lag = Histogram(
            "showhands_loop_lag_seconds",
            "How long a message would have waited for the event loop.",
            buckets=(0.005, 0.025, 0.1, 0.5, 2),
            registry=self.registry,
        )

    async def watch_loop(self) -> None:
        while True:
            due = time.monotonic() + _TICK_SECONDS
            await asyncio.sleep(_TICK_SECONDS)
            self._lag.observe(max(0, time.monotonic() - due))

    def collect(self) -> Iterator[Metric]:
        rooms, services = self.hub.rooms.values(), self.hub.services
        live = sum(bool(room.session and room.session.ended_at is None) for room in rooms)
        yield GaugeMetricFamily("showhands_live_sessions", "Running sessions in use on this node.", live)
        phones = GaugeMetricFamily("showhands_phones", "Connected phones.", labels=["transport"])
        phones.add_metric(["websocket"], sum(len(room.phones.connected) for room in rooms))
        phones.add_metric(["poll"], sum(room.phones.channel.polling for room in rooms))
        yield phones
        yield CounterMetricFamily("showhands_answers", "Answers sent to the database.", services.answers.done)
        waiting = services.answers.added - services.answers.done
        yield GaugeMetricFamily("showhands_answers_waiting", "Answers that await their commit.", waiting)
        failing = services.trouble is not None
        yield GaugeMetricFamily("showhands_writes_failing", "1 if the last write failed.", int(failing))
        responses = CounterMetricFamily("showhands_http_responses", "HTTP responses.", labels=["status"])
        for status, count in sorted(self.responses.items()):
            responses.add_metric([str(status)], count)
        yield responses


@router.get("/healthz")
async def healthz() -> dict[str, str]:
    return {"status": "ok"}


@router.get("/readyz")
async def readyz(hub: TheHub) -> dict[str, str]:
    """Whether the database answers too."""
    try:
        await asyncio.wait_for(hub.database.read(schema.revision), READY_SECONDS)
    except (TimeoutError, Unavailable):
        raise HTTPException(503, "The database does not answer.") from None
    return {"status": "ok"}


@router.get("/metrics", include_in_schema=False)
async def metrics(request: Request, _: Owner) -> Response:
    return Response(generate_latest(request.app.state.metrics.registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)

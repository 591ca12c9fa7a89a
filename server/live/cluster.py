"""Keeps this node's rooms in step with what other nodes commit.

The bus only says "this session changed", at most once. Every node also asks the database each second, so a
lost message, or no bus at all, only delays.
"""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from ..store import sessions
from ..store.database import Database
from .chores import every, spawn
from .room import Room

if TYPE_CHECKING:
    from redis.asyncio import Redis

CHECK_SECONDS = 1
_TOPIC = "showhands.changed"
log = logging.getLogger(__name__)


class Cluster:
    def __init__(self, database: Database, bus_url: str | None) -> None:
        self._database = database
        self._bus: Redis | None = None
        if bus_url:
            from redis import asyncio as redis

            self._bus = redis.Redis.from_url(bus_url, decode_responses=True, socket_connect_timeout=2)

    def announce(self, code: str) -> None:
        if self._bus:
            spawn(self._publish(self._bus, code))

    async def _publish(self, bus: "Redis", code: str) -> None:
        from redis import RedisError

        with suppress(RedisError, OSError):
            await asyncio.wait_for(bus.publish(_TOPIC, code), CHECK_SECONDS)

    async def follow(self, rooms: Mapping[str, Room]) -> None:
        listening = [self._listen(self._bus, rooms)] if self._bus else []
        await asyncio.gather(every(CHECK_SECONDS, lambda: self._check(rooms)), *listening)

    async def _listen(self, bus: "Redis", rooms: Mapping[str, Room]) -> None:
        from redis import RedisError

        reported = False
        while True:
            try:
                async with bus.pubsub(ignore_subscribe_messages=True) as subscription:
                    await subscription.subscribe(_TOPIC)
                    reported = False
                    async for message in subscription.listen():
                        if room := rooms.get(message["data"]):
                            room.reloading.poke()
            except (RedisError, OSError) as error:
                if not reported:
                    log.warning("The bus is down, so changes take up to a second to spread: %s", error)
                reported = True
                await asyncio.sleep(CHECK_SECONDS)

    async def _check(self, rooms: Mapping[str, Room]) -> None:
        stored = await self._database.read(sessions.revisions, list(rooms)) if rooms else {}
        for code, room in rooms.items():
            if stored.get(code) != (room.session and (room.session.id, room.session.revision)):
                room.reloading.poke()
            elif room.console.watched or room.projector.watched:
                room.count_again()

"""Direct access to a WebSocket's transport, past ASGI's queue and its await per message.

This is the one file that leans on uvicorn's internals, which is why its version is capped.
"""

from collections.abc import Callable
from typing import Any

from starlette.websockets import WebSocket
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.http11 import Request

MAX_UNSENT = 64 * 1024
FLOOD_AT_ONCE, FLOOD_PER_SECOND = 2000, 100
"""Refusing a message costs time too, so a socket that sends more than this is dropped."""
_EXTENSION = "showhands.wire"


class Wire(WebSocketsSansIOProtocol):
    # `push` reads these for every phone, and a slot spares it several cache misses.
    __slots__ = ("close_sent", "transport")
    _on_message: Callable[[bytes], None] | None = None
    _on_close: Callable[[], None] | None = None
    _quiet_at = 0.0

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            extensions: dict[str, Any] = self.scope["extensions"]
            extensions[_EXTENSION] = self
            self.transport.set_write_buffer_limits(MAX_UNSENT)

    def take_over(self, on_message: Callable[[bytes], None], on_close: Callable[[], None]) -> None:
        """Keeps an accepted socket open after its route returns, which frees the request's whole stack."""
        self._on_message, self._on_close = on_message, on_close

    async def run_asgi(self) -> None:
        try:
            await self.app(self.scope, self.receive, self.send)
        except Exception:
            if not self.disconnected:
                self.logger.exception("A socket's route failed.")
                self.send_500_response()
        finally:
            del self.scope, self.request, self.response
            if self._on_close is None and self.close_timer is None:
                self.transport.close()

    def push(self, frames: bytes) -> None:
        if not (self.close_sent or self.transport.is_closing()):
            self.transport.write(frames)

    def pause_writing(self) -> None:
        """A client that has stopped reading is dropped. It gets the whole view when it reconnects."""
        self.transport.abort()

    def keepalive_timeout(self) -> None:
        """A close would wait for ever for a half-open socket to take what is still unsent."""
        self.transport.abort()

    def send_receive_event_to_app(self) -> None:
        data, self.frames = b"".join(self.frames), []
        now = self.loop.time()
        self._quiet_at = max(self._quiet_at, now) + 1 / FLOOD_PER_SECOND
        if self._quiet_at - now > FLOOD_AT_ONCE / FLOOD_PER_SECOND:
            self.close_sent = True
            self.transport.abort()
        elif self._on_message and not self.close_sent:
            self._on_message(data)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # The parser's frame refers back to the protocol, and the collector seldom reaches old objects.
        self.conn.parser.close()
        on_close, self._on_message, self._on_close = self._on_close, None, None
        if on_close:
            on_close()


def wire_of(websocket: WebSocket) -> Wire:
    wire: Wire = websocket.scope["extensions"].pop(_EXTENSION)
    return wire

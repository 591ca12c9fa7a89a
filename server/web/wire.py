"""Direct access to a WebSocket's transport, past ASGI's queue and its await per message.

This is the one file that leans on uvicorn's internals, which is why its version is capped.
"""

from collections.abc import Callable
from typing import Any

from starlette.websockets import WebSocket
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.http11 import Request

MAX_UNSENT = 64 * 1024
_EXTENSION = "showhands.wire"


class Wire(WebSocketsSansIOProtocol):
    on_message: Callable[[bytes], None] | None = None

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            extensions: dict[str, Any] = self.scope["extensions"]
            extensions[_EXTENSION] = self
            self.transport.set_write_buffer_limits(MAX_UNSENT)

    def push(self, frames: bytes) -> None:
        if not (self.close_sent or self.transport.is_closing()):
            self.transport.write(frames)

    def pause_writing(self) -> None:
        """A client that has stopped reading is dropped. It gets the whole view when it reconnects."""
        self.transport.abort()

    def send_receive_event_to_app(self) -> None:
        data, self.frames = b"".join(self.frames), []
        if self.on_message and not self.close_sent:
            self.on_message(data)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # The scope refers back to this object, and the collector runs rarely.
        self.on_message = None
        if self.handshake_initiated and hasattr(self, "scope"):
            self.scope["extensions"].pop(_EXTENSION, None)


def wire_of(websocket: WebSocket) -> Wire | None:
    """None if the connection is already gone."""
    wire: Wire | None = websocket.scope["extensions"].get(_EXTENSION)
    return wire

"""What holds for every request: the origin check, sign-in by default, and the security headers."""

import re
from collections import Counter
from urllib.parse import urlsplit

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import MAX_BODY_SIZE_SCOPE_KEY
from starlette.requests import HTTPConnection
from starlette.routing import Match
from starlette.types import Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from ..settings import Settings
from ..store.database import Unavailable
from .access import bearer, identify
from .errors import error_response

PUBLIC = re.compile(
    r"/(|healthz|readyz|signin|favicon\.ico|api/(join|signin(/link|/password)?)|ws/[^/]+|(j|static|media|api/(poll|send|lectures))/.*)"
)
"""Every other route is refused without a credential, before its body is read."""

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; font-src 'self'; "
    "connect-src 'self'; base-uri 'self'; form-action 'self'; frame-ancestors 'self'; frame-src 'self'"
)
_HEADERS = [
    (b"content-security-policy", POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]


class Guard:
    """Wraps the whole app: inside its body limit, a lapsed sign-in's upload would be called too large."""

    def __init__(self, app: Starlette, settings: Settings, responses: Counter[int]) -> None:
        self._app, self._prefix, self._responses = app, settings.prefix, responses
        self._public_host = urlsplit(settings.public_url or "").netloc.lower()

    def _foreign(self, connection: HTTPConnection) -> bool:
        """Whether another site's page sent this write or opened this socket. Browsers always say."""
        origin = connection.headers.get("origin")
        if origin is None or connection.scope.get("method") in ("GET", "HEAD") or bearer(connection):
            return False
        host = origin.partition("://")[2].lower()
        return not host or host not in (connection.headers.get("host", "").lower(), self._public_host)

    async def _check(self, connection: HTTPConnection) -> None:
        scope = connection.scope
        if self._foreign(connection):
            raise HTTPException(403, "This request came from another site. Behind a proxy, set --public-url.")
        if not PUBLIC.fullmatch(scope["path"].removeprefix(self._prefix)) and not await identify(connection):
            exists = any(route.matches(scope)[0] is not Match.NONE for route in connection.app.routes)
            raise HTTPException(401, "Sign in first.") if exists else HTTPException(404)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        # A proxy may or may not strip the sub-path.
        if not (scope["path"] + "/").startswith(self._prefix + "/") or scope["path"] == self._prefix:
            scope["path"] = self._prefix + ("/" if scope["path"] == self._prefix else scope["path"])
        scope["root_path"], scope["app"] = self._prefix, self._app

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                self._responses[message["status"]] += 1
                own = {name for name, _ in message["headers"]}
                message["headers"] = [*message["headers"], *(h for h in _HEADERS if h[0] not in own)]
            await send(message)

        too_large = False

        async def send_from_app(message: Message) -> None:
            """Starlette refuses a large body in plain text, past every exception handler."""
            nonlocal too_large
            if message.get("status") == 413:
                too_large, limit = True, scope.get(MAX_BODY_SIZE_SCOPE_KEY, 0)
                error = HTTPException(413, f"This is larger than the limit of {limit // 1024:,} KiB.")
                await error_response(HTTPConnection(scope), error)(scope, receive, send_with_headers)
            elif not too_large:
                await send_with_headers(message)

        is_http = scope["type"] == "http"
        try:
            await self._check(HTTPConnection(scope))
        except (HTTPException, Unavailable) as error:
            if is_http:
                await error_response(HTTPConnection(scope), error)(scope, receive, send_with_headers)
            else:
                await WebSocket(scope, receive, send).close()
            return
        await self._app(scope, receive, send_from_app if is_http else send)

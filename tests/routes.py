"""Every route, as the app itself lists them."""

import re
from typing import NamedTuple

from fastapi import FastAPI
from fastapi.routing import iter_route_contexts

from server.web.app import ROUTERS


class Route(NamedTuple):
    method: str
    path: str

    def __str__(self):
        return f"{self.method} {self.path}"

    @property
    def parameters(self):
        return set(re.findall(r"\{(\w+)", self.path))


def _routes():
    app = FastAPI(openapi_url="/api/openapi.json", docs_url=None, redoc_url=None)
    for router in ROUTERS:
        app.include_router(router)
    found = [(route.methods, route.original_route.path) for route in iter_route_contexts(app.routes)]
    return [Route(method, path) for methods, path in found for method in methods or ["SOCKET"]]


ROUTES = [route for route in _routes() if route.method != "HEAD"]

"""From exceptions to replies that a person can act on."""

from typing import Any
from urllib.parse import urlencode

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, RedirectResponse, Response

from regression_lab.exchange import LabError

from ..live.workers import Busy, WorkerFailed
from ..quiz.model import QuizError
from ..session.commands import Forbidden, Invalid
from ..store.courses import StillLive
from ..store.database import Unavailable
from ..store.sessions import Missing
from .guessing import TooManyGuesses
from .templates import page

STATUSES: dict[type[Exception], int] = {
    Missing: 404,
    Forbidden: 409,
    Invalid: 422,
    LabError: 422,
    QuizError: 422,
    RequestValidationError: 422,
    Busy: 429,
    TooManyGuesses: 429,
    Unavailable: 503,
    WorkerFailed: 503,
}


class Problem(BaseModel):
    detail: str


DOCUMENTED: dict[int | str, dict[str, Any]] = {
    statuses: {"model": Problem, "description": "What went wrong, in words for a person"}
    for statuses in ("4XX", 503)
}


def _mistake(error: dict[str, Any]) -> str:
    where = ".".join(map(str, error["loc"][1:])) or "The request"
    return f"{where}: {error['msg'].removeprefix('Value error, ').rstrip('.')}."


def _detail(error: Exception) -> str:
    match error:
        case HTTPException():
            return "There is nothing at this address." if error.detail == "Not Found" else error.detail
        case RequestValidationError(body=bytes()):
            return "Send the body as JSON, with the header Content-Type: application/json."
        case RequestValidationError():
            return " ".join(map(_mistake, error.errors()[:5]))
        case Unavailable():
            return f"The database is not working ({error}). Nothing was changed; try again."
        case WorkerFailed():
            return f"The server could not finish this. {error}"
    return str(error)


def error_response(connection: HTTPConnection, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, headers = error.status_code, error.headers
    else:
        status, headers = next(code for kind, code in STATUSES.items() if isinstance(error, kind)), None
    # A message may quote the request, which need not be valid Unicode.
    detail = _detail(error).encode(errors="replace").decode()
    root = connection.scope["root_path"]
    path = connection.scope["path"].removeprefix(root)
    if connection.scope.get("method") == "GET" and not path.startswith(("/api/", "/static/", "/media/")):
        if status == 401:
            return RedirectResponse(f"{root}/signin?{urlencode({'next': path[1:]})}", 303)
        return page(connection, "error.html", status_code=status, status=status, detail=detail)
    extra = {"live": error.id} if isinstance(error, StillLive) else {}
    return JSONResponse({"detail": detail, **extra}, status, headers)


async def _handle(request: Request, error: Exception) -> Response:
    return error_response(request, error)


def install(app: FastAPI) -> None:
    app.add_exception_handler(HTTPException, _handle)
    for kind in STATUSES:
        app.add_exception_handler(kind, _handle)

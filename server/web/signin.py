"""Signing in."""

import time

from fastapi import APIRouter, Request, Response

from ..store import accounts
from .access import ACCOUNT_COOKIE, Lecturer, TheHub, set_cookie

router = APIRouter(tags=["sign-in"])


@router.post("/api/account/cookie")
async def cookie(request: Request, response: Response, hub: TheHub, lecturer: Lecturer) -> dict[str, str]:
    secret = await hub.database.write(accounts.issue, lecturer.id, "browser", time.time(), lasts=86_400)
    set_cookie(request, response, ACCOUNT_COOKIE, secret, 86_400)
    return {}

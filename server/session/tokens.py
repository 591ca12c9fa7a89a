"""Guests' tokens. None is stored: a signature proves it, and keyed hashes stand in for it."""

import hmac
from hashlib import blake2b
from typing import Literal

from .state import Session

Purpose = Literal["anonymous", "named", "voice"]


def _digest(secret: bytes, text: str, size: int) -> str:
    return blake2b(text.encode(), key=secret, digest_size=size).hexdigest()


def signed(secret: bytes, nonce: str) -> str:
    return f"{nonce}.{_digest(secret, f'token {nonce}', 12)}"


def genuine(secret: bytes, token: str) -> bool:
    return token.isascii() and hmac.compare_digest(token, signed(secret, token.partition(".")[0]))


def pseudonym(secret: bytes, token: str, session: Session, purpose: Purpose) -> str:
    """The same all through a course, and unrelated to the token's pseudonyms for other purposes."""
    return _digest(secret, f"{purpose} {session.course_id or session.id} {token}", 8)


def participant(secret: bytes, token: str, session: Session) -> str:
    return pseudonym(secret, token, session, "named" if session.named else "anonymous")

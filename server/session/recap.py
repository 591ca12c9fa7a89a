"""The key in a recap link. It lets its holder read one participant's part in one session, and no more."""

import hmac
from hashlib import blake2b


def key(secret: bytes, session_id: str, participant: str) -> str:
    signature = blake2b(f"recap {session_id} {participant}".encode(), key=secret, digest_size=16)
    return f"{participant}.{signature.hexdigest()}"


def participant(secret: bytes, session_id: str, offered: str) -> str | None:
    """Whose key this is, or None if it is nobody's."""
    claimed = offered.partition(".")[0]
    genuine = offered.isascii() and hmac.compare_digest(offered, key(secret, session_id, claimed))
    return claimed if genuine else None

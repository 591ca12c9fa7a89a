"""When an answer counts."""

from enum import Enum
from typing import Any

from ..kinds import Unreadable
from .state import Answer, Session

MAX_N = 2**63 - 1


class Verdict(Enum):
    """The values are the reasons in a `refused` message."""

    SAVED = "saved"
    REPEAT = "repeat"
    STALE = "stale"
    CLOSED = "closed"
    FINAL = "final"
    REMOVED = "removed"
    UNREADABLE = "unreadable"
    TOO_FAST = "rate"
    UNAVAILABLE = "unavailable"


EXPLANATIONS = {
    Verdict.STALE: "A newer answer from you is already saved.",
    Verdict.CLOSED: "Too late: voting had closed.",
    Verdict.FINAL: "You have seen the answer, so yours can no longer be changed.",
    Verdict.REMOVED: "You are not part of this session.",
    Verdict.TOO_FAST: "Too many answers at once. Wait a moment.",
    Verdict.UNAVAILABLE: "The server could not save your answer yet.",
}


def read_answer(session: Session, participant: str, message: dict[str, Any], now: float) -> Answer | None:
    """The answer in a phone's message, or None if its round is not this session's. Raises Unreadable."""
    round_id, n, confidence = message.get("round"), message.get("n"), message.get("confidence")
    if type(round_id) is not int or type(n) is not int or not 0 <= n <= MAX_N:
        raise Unreadable("An answer needs a round and a whole number n, from 0 and below 2^63.")
    round = session.round(round_id)
    if round is None:
        return None
    item = session.item(round)
    if not item.spec.answerable:
        raise Unreadable("This item takes no answer.")
    if confidence is not None and (type(confidence) is not int or not 1 <= confidence <= 3):
        raise Unreadable("Confidence is 1, 2 or 3.")
    value = item.spec.parse(message.get("value"))
    return Answer(round_id, participant, n, value, now, confidence if item.confidence else None)


def judge(answer: Answer, stored: Answer | None, open_until: float | None) -> Verdict:
    """`open_until` is the round's deadline, infinite if it has none, and None once it is closed."""
    if stored is not None and answer.n <= stored.n:
        return Verdict.REPEAT if answer.n == stored.n and answer.value == stored.value else Verdict.STALE
    if open_until is None or answer.at > open_until:
        return Verdict.CLOSED
    if stored is not None and stored.final:
        return Verdict.FINAL
    return Verdict.SAVED

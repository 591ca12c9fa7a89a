"""When the class said "too fast" or "lost"."""

from bisect import bisect_left
from dataclasses import dataclass

from ..session.state import Record

SPELL_MINUTES = 5


@dataclass(frozen=True)
class Spell:
    """Five minutes with signals in them."""

    minute: int
    """Counted from the start of the session."""
    fast: int
    lost: int
    after_item: int | None
    """The item that had last been opened when the signals came."""

    @property
    def signals(self) -> int:
        return self.fast + self.lost


def spells(record: Record) -> list[Spell]:
    """Each starts at a signal, so that the clock does not cut one burst in two."""
    session = record.session
    signals = sorted(record.signals, key=lambda signal: signal.at)
    times = [signal.at for signal in signals]
    found, start = [], 0
    while start < len(signals):
        stop = bisect_left(times, times[start] + SPELL_MINUTES * 60)
        lost = sum(signal.pace == "lost" for signal in signals[start:stop])
        middle = times[(start + stop - 1) // 2]
        opened = [round for round in session.rounds if round.opened_at <= middle and not session.pacing]
        last = max(opened, key=lambda round: round.opened_at, default=None)
        minute = int(max(times[start] - session.started_at, 0) // 60)
        found.append(Spell(minute, stop - start - lost, lost, last.item if last else None))
        start = stop
    return found

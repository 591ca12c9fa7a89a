"""A histogram with round edges, whose range a few wild answers cannot stretch."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

from .kind import Json

MOST_BINS = 20


def histogram(ordered: Sequence[float]) -> dict[str, Json]:
    """Each bin holds its lower edge but not its upper one. `below` and `above` count the rest."""
    if not ordered:
        return {"edges": [], "bins": [], "below": 0, "above": 0}
    low, high = (Decimal(repr(end)) for end in _bulk(ordered))
    # The floor keeps neighbouring edges apart once they are floats.
    rough = max((high - low) / MOST_BINS, max(abs(low), abs(high)).scaleb(-12)) or Decimal(1)
    # Bins narrower than the last digit that anyone typed would leave every other one empty.
    digit = Decimal(1).scaleb(rough.adjusted() + 1)
    if all(Decimal(repr(value)) % digit == 0 for value in set(ordered) if low <= value <= high):
        rough = digit
    steps = (Decimal(first).scaleb(rough.adjusted()) for first in (1, 2, 5, 10))
    step = next(step for step in steps if step >= rough)
    first, last = ((end / step).__floor__() for end in (low, high))
    edges = [float(index * step) for index in range(first, last + 2)]
    cuts = [bisect_left(ordered, edge) for edge in edges]
    return {
        "edges": edges,
        "bins": [end - start for start, end in pairwise(cuts)],
        "below": cuts[0],
        "above": len(ordered) - cuts[-1],
    }


def _bulk(ordered: Sequence[float]) -> tuple[float, float]:
    """The extremes that lie near the middle eight tenths, or near more of them where those are equal.

    Quartiles would not do: with most of the class right, every wrong answer would be an outlier.
    """
    count = len(ordered)
    for skip in (max(count // 10, min(2, count // 4)), count // 40):
        low, high = ordered[skip], ordered[-1 - skip]
        if low < high:
            break
    reach = 2 * (high - low)
    return ordered[bisect_left(ordered, low - reach)], ordered[bisect_right(ordered, high + reach) - 1]

"""The formulas. A missing mark is NaN, and a statistic that is undefined is None."""

from math import comb, sqrt
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]

ENOUGH_FOR_SHARE = 10
"""With fewer answers, people are shown the counts and no percentage."""
ENOUGH_FOR_CORRELATION = 20

_Z95 = NormalDist().inv_cdf(0.975)
_NO_VARIANCE = 1e-12
"""Partial marks that are all equal leave a variance of rounding errors, not of exactly 0."""


def share(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def wilson(right: int, n: int) -> tuple[float, float] | None:
    """The 95% score interval of a proportion."""
    if not n:
        return None
    centre = (right + _Z95**2 / 2) / (n + _Z95**2)
    reach = _Z95 * sqrt(right * (n - right) / n + _Z95**2 / 4) / (n + _Z95**2)
    return max(centre - reach, 0.0), min(centre + reach, 1.0)


def pearson(x: Floats, y: Floats) -> float | None:
    if len(x) < 2:
        return None
    dx, dy = x - x.mean(), y - y.mean()
    xx, yy = float(dx @ dx), float(dy @ dy)
    if min(xx, yy) < _NO_VARIANCE:
        return None
    return max(-1.0, min(1.0, float(dx @ dy) / sqrt(xx * yy)))


def rest_means(marks: Floats) -> Floats:
    """For each student (row) and item (column), the student's mean mark on the other items.

    With nothing missing this is the rest score, rescaled. A sum would make latecomers look weak.
    """
    present = ~np.isnan(marks)
    known = np.where(present, marks, 0.0)
    others = present.sum(axis=1, keepdims=True) - present
    rest = known.sum(axis=1, keepdims=True) - known
    return np.where(others > 0, rest / np.maximum(others, 1), np.nan)


def item_rest(marks: Floats) -> list[tuple[float | None, int]]:
    """Each item's correlation with the rest of the quiz, and the number of students behind it."""
    found = []
    for item, rest in zip(marks.T, rest_means(marks).T, strict=True):
        both = ~np.isnan(item + rest)
        found.append((pearson(item[both], rest[both]), int(both.sum())))
    return found


def alpha(marks: Floats) -> tuple[float | None, int]:
    """Cronbach's alpha over the students with no missing mark, and how many they are."""
    complete = marks[~np.isnan(marks).any(axis=1)]
    n, items = complete.shape
    if n < 2 or items < 2 or (total := complete.sum(axis=1).var()) < _NO_VARIANCE:
        return None, n
    return float(items / (items - 1) * (1 - complete.var(axis=0).sum() / total)), n


def normalised_gain(before: int, after: int, n: int) -> float | None:
    """The part of the possible improvement that was made, from the counts of right answers."""
    return share(after - before, n - before)


def sign_test(up: int, down: int) -> float:
    """The chance of at least `up` rises among `up + down` changes if rises and falls are equally likely."""
    changes = up + down
    term, tail = comb(changes, up), 0
    for rises in range(up, changes + 1):
        tail += term
        term = term * (changes - rises) // (rises + 1)
    return tail / (1 << changes)

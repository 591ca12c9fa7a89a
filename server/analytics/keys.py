"""Whether a key looks mistaken: an answer marked wrong tracks the rest of the quiz better than it does.

In a small class that happens by chance all the time, so the evidence must also stand out among all
the wrong answers that were tried in the report.
"""

from dataclasses import dataclass
from math import atanh, sqrt
from statistics import NormalDist

import numpy as np

from ..kinds import Json
from .marks import Marks
from .statistics import pearson

FALSE_ALARMS = 0.025
"""The most that a report with right keys risks of raising any suspicion."""
FEWEST_ITEMS = 4
"""With fewer, one wrong key spoils the measure by which the others are judged."""
FEWEST_STUDENTS = 12
FEWEST_RIVALS = 5
SMALLEST_RIVAL_SHARE = 0.1


@dataclass(frozen=True)
class Suspicion:
    label: str
    value: Json
    students: int
    rival_r: float
    key_r: float | None
    rival_mean: float
    """The mean mark on the other items of those who gave this answer."""
    others_mean: float
    """The same for all who gave another."""


def suspect_keys(marks: Marks) -> dict[int, Suspicion]:
    if len(marks.graded) < FEWEST_ITEMS:
        return {}
    tried = [(item, *rival) for item in marks.graded for rival in _rivals(marks, item)]
    if not tried:
        return {}
    needed = NormalDist().inv_cdf(1 - FALSE_ALARMS / len(tried))
    return {
        item: suspicion
        for item, evidence, suspicion in sorted(tried, key=lambda trial: trial[1])
        if evidence > needed
    }


def _rivals(marks: Marks, item: int) -> list[tuple[float, Suspicion]]:
    """Each common wrong answer, with the evidence for it as a standard normal score."""
    votes = marks.votes[item][0]
    strength = marks.strength(item)
    known = ~np.isnan(strength)
    strength = strength[known]
    n = len(strength)
    if n < FEWEST_STUDENTS:
        return []
    key_r = pearson(votes.scores[known], strength)
    rivals = []
    for camp in votes.camps(round(1 / SMALLEST_RIVAL_SHARE)):
        members = camp.members[known]
        size = int(members.sum())
        if not camp.wrong or size < max(FEWEST_RIVALS, SMALLEST_RIVAL_SHARE * n):
            continue
        if (rival_r := pearson(members.astype(np.float64), strength)) is None:
            continue
        beats_key = key_r is None or rival_r > key_r
        evidence = atanh(min(rival_r, 0.999)) * sqrt(n - 3) if beats_key and rival_r > 0 else 0.0
        means = float(strength[members].mean()), float(strength[~members].mean())
        rivals.append((evidence, Suspicion(camp.label, camp.value, camp.size, rival_r, key_r, *means)))
    return rivals

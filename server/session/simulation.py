"""Simulated students. The same session always gets the same class, on any node and after any restart."""

import math
from random import Random
from typing import NamedTuple

from ..kinds import Json
from .state import Round, Session


class Plan(NamedTuple):
    student: int
    wait: float
    """The share of the rehearsal's time that this student takes."""
    value: Json
    confidence: int


def plans(session: Session, round: Round, students: int) -> list[Plan]:
    """Who answers what, the quickest first. Able students are right more often, and discussion helps."""
    spec = session.item(round).spec
    if not spec.answerable:
        return []
    difficulty = Random(f"{session.id} item {round.item}").gauss(-0.2, 0.9) - 1.1 * (round.number - 1)
    planned = []
    for student in range(students):
        ability = Random(f"{session.id} student {student}").gauss(0, 1.2)
        random = Random(f"{round.id} {student}")
        right = random.random() < 1 / (1 + math.exp(difficulty - ability))
        confidence = random.choices((1, 2, 3), (1, 3, 5) if right else (4, 3, 2))[0]
        if students < 10 or random.random() < 0.96:
            planned.append(
                Plan(student, random.betavariate(2, 3), spec.simulate(random, right=right), confidence)
            )
    return sorted(planned, key=lambda plan: plan.wait)

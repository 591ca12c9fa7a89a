"""Simulated students. The same session always gets the same class, on any node and after any restart."""

import math
from random import Random
from typing import NamedTuple

from ..kinds import Json
from .state import Round, Session
from .voice import Pace

_QUESTIONS = (
    "Could you go over the last step again?",
    "Will this be in the exam?",
    "Could you show another example?",
    "How does this relate to last week's lecture?",
    "Why is the second option wrong?",
    "Where is this used in practice?",
    "What should we read if we want to know more?",
    "Does this still hold in the general case?",
    "What is the most common mistake here?",
    "Will the slides be online?",
)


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


class Utterance(NamedTuple):
    student: int
    question: str | None
    pace: Pace | None


def utterances(session: Session, students: int) -> list[Utterance]:
    """What a few students ask or signal at this step of the lecture."""
    random = Random(f"{session.id} step {session.version}")
    opening = not session.trail
    asking = min(students, 3 if opening else random.choice((0, 0, 0, 1)))
    struggling = round(students * (0.05 if opening else random.choice((0, 0.03, 0.2))))
    # Each question belongs to one student, and the same student's repeat of it adds nothing.
    picked = random.sample(range(len(_QUESTIONS)), asking)
    paces: tuple[Pace, ...] = ("fast", "fast", "lost")
    return [
        *(Utterance(number % students, _QUESTIONS[number], None) for number in picked),
        *(Utterance(one, None, random.choice(paces)) for one in random.sample(range(students), struggling)),
    ]


def upvoters(question: int, students: int) -> list[int]:
    random = Random(question)
    return random.sample(range(students), min(students, 1 + int(students * random.betavariate(1.2, 5))))

"""Records of made-up lectures, from a table of answers or from a model of students."""

import numpy as np

from server.kinds.choice import Choice
from server.quiz.model import Item, Quiz
from server.session.state import Answer, Participant, Phase, Record, Round, Session

MONDAY = 1_788_775_200.0
"""7 September 2026, 10:00 UTC."""
WEEK = 7 * 86_400


def choice(correct=0, options=4, title="Question", **settings):
    spec = Choice(options=tuple(f"Option {n + 1}" for n in range(options)), correct=(correct,))
    return Item(title=title, spec=spec, **settings)


def lecture(items, votes, *, students=None, names=None, joined=None, start=MONDAY, **session):
    """`votes` lists the rounds as (item, values) or (item, values, fields of the round).

    A value of None is silence, a whole number an option, and a tuple a value with its confidence.
    Round r opens at minute 2r + 1 and closes a minute later.
    """
    count = max((len(vote[1]) for vote in votes), default=0)
    students = students or [f"p{n:04}" for n in range(count)]
    rounds, answers = [], []
    for id, (item, values, *fields) in enumerate(votes):
        opened, spec = start + 60 + 120 * id, items[item].spec
        number = 1 + sum(round.item == item for round in rounds)
        usual = {"phase": Phase.REVEALED, "opened_at": opened, "closed_at": opened + 60}
        rounds.append(Round(id, item, number, **usual | dict(*fields)))
        for place, (student, given) in enumerate(zip(students, values, strict=False)):
            if given is not None:
                value, confidence = given if isinstance(given, tuple) else (given, None)
                value = spec.parse([value] if isinstance(spec, Choice) and type(value) is int else value)
                answers.append(Answer(id, student, 1, value, opened + 5 + place % 41, confidence))
    participants = [
        Participant(student, start + (joined or {}).get(place, 0), names[place] if names else None)
        for place, student in enumerate(students)
    ]
    fields = {
        "id": f"s{start:.0f}",
        "code": "ml",
        "owner_id": "owner",
        "course_id": "course",
        "quiz": Quiz(title="Regression", items=tuple(items)),
        "started_at": start,
        "planned": len(items),
        "named": names is not None,
        "rounds": tuple(rounds),
    }
    return Record(Session(**fields | session), participants, answers)


def picks(random, students, items, slope=(0.3, 2.0), silence=0.05):
    """Answers per item from a two-parameter logistic model. Option 0 is right, and 1 lures most."""
    ability = random.normal(size=students)
    columns = []
    for _ in range(items):
        chance = 1 / (1 + np.exp(-random.uniform(*slope) * (ability - random.normal(0, 0.9))))
        wrong = random.choice([1, 2, 3], students, p=np.sort(random.dirichlet([2, 2, 2]))[::-1])
        picked = np.where(random.random(students) < chance, 0, wrong).tolist()
        silent = random.random(students) < silence
        columns.append([None if quiet else pick for pick, quiet in zip(picked, silent, strict=True)])
    return columns

import numpy as np
import pytest

from server.analytics.keys import suspect_keys
from server.analytics.marks import Marks
from tests.analytics.classes import choice, lecture, picks


def suspects(columns, wrong_key=None):
    items = [choice(int(item == wrong_key) * 2) for item in range(len(columns))]
    return suspect_keys(Marks(lecture(items, list(enumerate(columns)))))


@pytest.mark.parametrize(("students", "classes"), [(20, 200), (50, 200), (300, 60)])
def test_right_keys_seldom_raise_suspicion(students, classes):
    random = np.random.default_rng(students)
    alarms = sum(bool(suspects(picks(random, students, 10))) for _ in range(classes))
    assert alarms < 0.05 * classes


def test_questions_that_measure_nothing_seldom_raise_suspicion():
    random = np.random.default_rng(0)
    alarms = sum(bool(suspects(picks(random, 40, 6, slope=(0, 0)))) for _ in range(400))
    assert alarms < 0.05 * 400


def test_a_wrong_key_is_found_in_a_large_class():
    random = np.random.default_rng(1)
    found = [suspects(picks(random, 200, 10, slope=(1, 2)), wrong_key=3) for _ in range(20)]
    assert sum(list(flagged) == [3] and flagged[3].value == [0] for flagged in found) >= 18


def test_those_who_leave_early_do_not_make_a_popular_mistake_look_right():
    random = np.random.default_rng(2)
    columns = picks(random, 200, 8, slope=(0, 0), silence=0)
    columns[0] = [0] * 80 + [1] * 120
    columns[1:] = [[None] * 80 + column[80:] for column in columns[1:]]
    assert suspects(columns) == {}

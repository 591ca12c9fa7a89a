"""The statistics of public data sets, as their sources print them."""

import csv
import json

import numpy as np
import pytest

from server.analytics.report import session_report
from server.analytics.statistics import alpha, item_rest
from tests.analytics.classes import choice, lecture


def table(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def published(path):
    return json.loads(path.read_text(encoding="utf-8"))


def test_lsat6(shared):
    expected = published(shared / "oracles/lsat6/expected.json")
    people = [row for row in table(shared / "oracles/lsat6/patterns.csv") for _ in range(int(row["Freq"]))]
    votes = [(item, [int(person[f"Item_{item + 1}"]) for person in people]) for item in range(5)]

    report = session_report(lecture([choice(1, 2)] * 5, votes))

    assert report.participants == report.alpha_n == 1000
    assert report.alpha == pytest.approx(expected["alpha_7dp"], abs=5e-8)
    assert [item.correct_share for item in report.items] == pytest.approx(expected["mean"])
    assert [item.item_rest_r for item in report.items] == pytest.approx(expected["item_rest_r"], abs=5e-4)
    assert report.scores.mean * 5 == pytest.approx(expected["mean_total"])
    assert not any(item.suspicion for item in report.items)


def test_sat12_has_one_suspect_key_and_its_fix_clears_it(shared):
    expected = published(shared / "oracles/sat12/expected.json")
    pupils = table(shared / "oracles/sat12/responses.csv")
    codes = [[int(pupil[f"Item.{item + 1}"]) for pupil in pupils] for item in range(32)]
    votes = [(item, [None if code == 8 else code - 1 for code in codes[item]]) for item in range(32)]
    items = [choice(key - 1, 5) for key in expected["key"]]

    report = session_report(lecture(items, votes))

    assert report.alpha == pytest.approx(expected["alpha"], abs=5e-4)
    assert [item.item_rest_r for item in report.items] == pytest.approx(expected["item_rest_r"], abs=5e-4)
    for item, shares in zip(report.items, expected["option_proportions"], strict=True):
        assert np.array(item.counts) / 600 == pytest.approx(shares[:5], abs=5.1e-4)
    assert [item.index + 1 for item in report.items if "suspect_key" in item.flags] == [32]
    fix = report.findings[0].fixes[0].command
    assert fix == {"type": "key", "item": 31, "value": [2], "also": False}

    items[31] = choice(2, 5)
    assert not any(item.suspicion for item in session_report(lecture(items, votes)).items)


def test_moodle_partial_credit_and_negative_alpha(shared):
    folder = shared / "oracles/moodle"
    marks = np.array(
        [[float(row[f"slots.{n}.mark"]) for n in range(1, 8)] for row in table(folder / "results00.csv")]
    )
    slots = [row for row in table(folder / "qstats00.csv") if not row["subqname"] and not row["variant"]]

    assert 100 * alpha(marks)[0] == pytest.approx(published(folder / "expected_quiz00.json")["cic"], abs=1e-3)
    assert [100 * r for r, _ in item_rest(marks)] == pytest.approx(
        [float(slot["discriminationindex"]) for slot in slots], abs=1e-3
    )


def test_moodle_items_without_variance_have_no_discrimination(shared):
    folder = shared / "oracles/moodle"
    attempts = []
    for row in table(folder / "mdl_question_states.csv"):
        if row["slot"] == "1":
            attempts.append(np.full(20, np.nan))
        attempts[-1][int(row["slot"]) - 1] = float(row["mark"])

    found = [r and 100 * r for r, _ in item_rest(np.array(attempts))]

    assert found == pytest.approx(published(folder / "expected_states.json")["discriminationindex"], abs=1e-3)

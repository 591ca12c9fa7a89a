"""The figures of the bundled quizzes bear out their keys."""

import re
from pathlib import Path

import numpy as np
import pytest
from ruamel.yaml import YAML

from regression_lab import runs
from regression_lab.exchange import Request

QUIZZES = Path(__file__).parents[2] / "quizzes"


def settings(quiz):
    text = (QUIZZES / f"{quiz}.md").read_text(encoding="utf-8")
    return [YAML(typ="safe").load(block) for block in re.findall(r"```settings\n(.*?)```", text, re.DOTALL)]


def outcome(item):
    return runs.run(Request(item["experiment"], item.get("params", {}), item.get("seed", 0)))


def test_the_lecture_uses_each_of_its_experiments_once_and_every_claim_holds():
    items = settings("nonlinear-regression")
    assert sorted(item["experiment"] for item in items) == [name for name in runs.names() if name != "fit"]
    assert [item["experiment"] for item in items if not outcome(item).holds] == []


@pytest.mark.parametrize(
    "item",
    [item for item in settings("predict-the-fit") if item["kind"] == "sketch"],
    ids=lambda item: item["params"]["model"],
)
def test_each_curve_to_be_sketched_lies_inside_the_axes(item):
    result = outcome(item)
    (low, high), (x, y) = item["span"], np.transpose(result.prediction)
    assert x[0] <= low < high <= x[-1]
    wanted = y[(low <= x) & (x <= high)]
    assert result.y_range[0] < wanted.min() <= wanted.max() < result.y_range[1]

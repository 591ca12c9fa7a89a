"""Kinds that are answered on axes or an image: point and sketch."""

import zlib
from base64 import b64decode
from dataclasses import replace
from itertools import accumulate
from random import Random

import pytest
from pydantic import ValidationError

from regression_lab.exchange import Outcome
from server.kinds import Unreadable
from server.kinds.point import Point
from server.kinds.sketch import SAMPLES, Sketch

LINE = Outcome({}, (0, 10), (0, 10), points=((1, 1), (9, 9)), alt="", prediction=((0, 0), (10, 10)))


def test_a_round_region_leaves_out_its_corners():
    spec = Point(region={"x": [2, 4], "y": [2, 4], "round": True})
    assert [spec.grade(spot) for spot in ([3, 3], [4, 3], [3.9, 3.9])] == [1, 1, 0]


def test_a_region_in_pixels_is_explained():
    with pytest.raises(ValidationError, match="not in pixels"):
        Point(image="map.png", region={"x": [120, 200], "y": [40, 90]})


def test_the_class_gives_data_in_axis_units():
    spec = Point(x=(150, 200), y=(0, 0.001))
    assert spec.as_data([spec.parse([180, 0.00025]), spec.parse([150, 0])]) == ((150, 0), (180, 0.00025))


def test_the_heat_map_counts_the_corners():
    cells = Point().summarise([[0, 0], [10, 10], [10, 10]])["cells"]
    assert (cells[0], cells[-1], sum(cells)) == (1, 2, 3)


def test_axes_that_were_answered_on_cannot_change():
    with pytest.raises(Unreadable, match="cannot change"):
        Point(x=(0, 1), y=(0, 1)).revised(Point(x=(0, 2), y=(0, 1)))


def test_the_prediction_is_only_in_the_key():
    spec, other = (Sketch().given(outcome) for outcome in (LINE, replace(LINE, prediction=((0, 5), (10, 5)))))
    assert spec.public(str) == other.public(str)
    assert spec.key(str)["prediction"] == [[0, 0], [10, 10]]


def test_a_sketch_scores_by_its_distance():
    spec = Sketch(span=(2, 6), tolerance=0.1).given(LINE)
    assert [spec.grade([height + off for height in spec.target]) for off in (0, 0.9, 2, 3.5)] == [
        1,
        1,
        0.5,
        0,
    ]


def test_a_model_that_leaves_the_plot_is_matched_by_following_the_edge():
    spec = Sketch().given(replace(LINE, prediction=((0, 50), (10, 90))))
    assert spec.grade([10] * SAMPLES) == 1


@pytest.mark.parametrize("spec", [Sketch(span=(20, 30)), Sketch(span=(20, 30)).given(LINE)])
def test_without_a_prediction_across_the_span_it_is_ungraded(spec):
    assert spec.grade(spec.parse([5] * SAMPLES)) is None
    assert spec.public(str)["span"] == [20, 30]


def test_rewording_keeps_the_plot_and_the_key():
    spec = Sketch(span=(2, 6)).given(LINE)
    assert spec.revised(Sketch(span=(2, 6))) == spec


def test_a_thousand_sketches_all_reach_the_chart():
    spec, random = Sketch().given(LINE), Random(0)
    values = [spec.simulate(random, right=index % 2 == 0) for index in range(1000)]
    summary = spec.summarise(values)
    steps = memoryview(zlib.decompress(b64decode(summary["curves"]))).cast("b")
    assert len(steps) == 1000 * SAMPLES
    last = [10 * level / summary["levels"] for level in accumulate(steps[-SAMPLES:])]
    assert last == pytest.approx(values[-1], abs=0.05)


def test_the_median_ignores_a_scribble():
    assert Sketch().summarise([[4] * SAMPLES, [5] * SAMPLES, [10] * SAMPLES])["median"] == [5] * SAMPLES

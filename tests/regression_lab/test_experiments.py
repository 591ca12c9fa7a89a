"""What every bundled experiment promises, and the finer points of single ones."""

import gzip
import re
from xml.etree import ElementTree

import numpy as np
import pytest

from regression_lab import GaussianMixtureRegressor, datasets, fits, runs
from regression_lab.exchange import LabError, Request

BREAKS_THE_CLAIM = {
    "fit": {"k": 1, "covariance": "spherical"},
    "gmr_components": {"k": 3},
    "gmr_covariance": {"k": 2},
    "gmr_extrapolation": {"covariance": "diag"},
    "gmr_far_field": {"k": 2},
    "gmr_gap": {"top": "round"},
    "gmr_initialisation": {"k": 3},
    "gmr_noise": {"k": 30},
    "gmr_overfitting": {"k": 10},
    "gmr_overfitting_effects": {"k": 10},
    "gmr_spherical_diagonal": {"k": 2},
    "gmr_unique": {"k": 2},
    "gmr_variance": {"reg_covar": 1e-3},
    "knn_noise": {"k": 50},
    "linear": {"bias": False},
    "locally_weighted": {"sigma": 3},
    "methods_gap": {"sigma": 2},
    "methods_noise": {"noise": 0.02},
    "network_size": {"activation": "rbf"},
    "network_svr": {"neurons": 1},
    "svr_kernel_width": {"sigma": 1},
    "svr_knn_gap": {"sigma": 1},
    "svr_noise": {"epsilon": 0.02},
    "svr_support_vectors": {"epsilon": 0.01},
    "weighted": {"weight": 1},
}
each_experiment = pytest.mark.parametrize("name", runs.names())


def run(name, **params):
    return runs.run(Request(name, params))


@each_experiment
def test_the_claim_holds_by_default_and_can_fail(name):
    assert [runs.run(Request(name, seed=seed)).holds for seed in (0, 1)] == [True, True]
    assert not run(name, **BREAKS_THE_CLAIM[name]).holds


@each_experiment
def test_both_layouts_are_small_self_contained_svg(name):
    for layout, width in (("wide", 1180), ("tall", 330)):
        outcome = runs.run(Request(name, layout=layout))
        assert ElementTree.fromstring(outcome.svg).get("viewBox").startswith(f"0 0 {width} ")
        assert len(gzip.compress(outcome.svg)) <= 40_000
        assert not re.search(rb'<(script|image|text)|href="[^#]', outcome.svg)
    assert 1 <= len(outcome.controls) <= 3
    assert len(outcome.prediction) == 201


@each_experiment
def test_both_ends_of_every_control_give_a_caption_or_an_explanation(name):
    for control in runs.describe(name).controls:
        ends = (control.steps[0], control.steps[-1]) if control.type == "number" else control.steps
        for value in ends if control.live else ():
            if (name, value) == ("gmr_overfitting", 100):
                with pytest.raises(LabError, match=r"100 Gaussians need .* only 66"):
                    run(name, k=value)
                continue
            outcome = run(name, **{control.name: value})
            assert 20 < len(outcome.caption) < 170
            assert not re.search(r"\b(nan|inf)\b", outcome.caption + outcome.alt)


@each_experiment
def test_the_question_shows_the_reveals_data_and_nothing_of_its_model(name):
    question, reveal = runs.run(Request(name, stage="question", layout="wide")), run(name)
    assert (question.points, question.x_range, question.y_range) == (
        reveal.points,
        reveal.x_range,
        reveal.y_range,
    )
    assert not any(
        [question.caption, question.claim, question.metrics, question.prediction, question.controls]
    )
    # Matplotlib repeats each drawn text in a comment.
    assert all(
        re.fullmatch(r"[−\d.]+|× = test", text)
        for text in re.findall("<!-- (.*?) -->", question.svg.decode())
    )
    assert b"<metadata" not in question.svg
    assert not re.search(r"(?i)gauss|gmr|svr|knn|neuron|fit|=", question.alt)


@pytest.mark.parametrize(
    ("name", "other"),
    [("gmr_overfitting", {"k": 50}), ("svr_knn_gap", {"sigma": 2, "k": 9}), ("fit", {"model": "knn"})],
)
def test_the_question_is_the_same_whatever_the_model(name, other):
    first, second = (
        runs.run(Request(name, params, stage="question", layout="tall")) for params in ({}, other)
    )
    assert (first.svg, first.alt) == (second.svg, second.alt)


def test_the_caption_changes_sides_with_the_result():
    assert "SVR suffers more" in run("svr_knn_gap", sigma=0.2).caption
    assert "KNN suffers more" in run("svr_knn_gap", sigma=2).caption


def test_alt_text_describes_the_fitted_curves():
    alt = run("gmr_covariance").alt
    assert alt.count("is flat at") == 2
    assert alt.count("is a straight line") == 1


def test_twenty_gaussians_on_66_points_leave_many_with_almost_no_points():
    outcome = run("gmr_overfitting", k=20, n_train=66)
    assert len(outcome.points) == 66
    assert outcome.metrics["free_parameters"] == 119
    assert outcome.metrics["tiny_gaussians"] >= 3 > outcome.metrics["tiny_gaussians_k10"]
    assert not run("gmr_overfitting", k=50).holds


def test_equal_weights_give_the_plain_line():
    metrics = run("weighted", weight=1).metrics
    assert metrics["slope"] == pytest.approx(metrics["plain_slope"])


def test_a_v_needs_two_gaussians_and_an_n_three():
    assert run("gmr_components", pieces=2, k=2).holds
    assert run("gmr_components", pieces=3, k=3).holds


def test_restarts_that_share_a_run_give_the_curves_of_separate_runs():
    data = datasets.tent(3)
    shared = fits.restarts(data, 3, seed=3)
    assert 1 < len({id(fit.model) for fit in shared}) < 10
    for fit, state in zip(shared, fits.random_states(3), strict=True):
        alone = GaussianMixtureRegressor(3, random_state=state).fit(data.x[:, None], data.y)
        np.testing.assert_allclose(fit(data.x), alone.predict(data.x[:, None]), atol=1e-9)


def test_the_far_view_of_an_overfitted_gmr_shows_the_reach_that_its_caption_states():
    assert "off the chart" not in run("gmr_overfitting_effects").caption
    assert "off the chart" in run("gmr_overfitting_effects", k=10).caption


@pytest.mark.parametrize("k", [1, 7, 50, 100])
def test_knn_is_shown_at_three_different_sizes_in_order(k):
    shown = [int(each) for each in re.findall(r"K = (\d+)", run("knn_noise", k=k).caption)]
    assert shown == sorted({1, 50, k, *([7] if k in (1, 50) else [])})


def test_a_narrow_svr_on_many_points_reports_its_true_training_error():
    points = np.random.default_rng(0).uniform(0, 10, (1200, 2))
    outcome = runs.run(Request("fit", {"model": "svr", "sigma": 0.005}, data=tuple(map(tuple, points))))
    exact = fits.Fit(fits.svr(0.005, 0.05, 3.0), datasets.given(outcome.points), scaled=True).train_error()
    assert outcome.metrics["train_rmse"] == pytest.approx(exact, rel=1e-4)


MODELS = ["linear", "local", "knn", "svr", "gmr", "network"]
CURVED = tuple((x, (x - 5) ** 2 / 3 + np.sin(40 * x) / 5) for x in np.linspace(0, 8, 40).tolist())


@pytest.mark.parametrize("model", MODELS)
def test_fit_gives_the_same_curve_in_any_units(model):
    rescaled = tuple((1990 + 1024 * x, y / 4096) for x, y in CURVED)
    plain, other = (runs.run(Request("fit", {"model": model}, data=data)) for data in (CURVED, rescaled))
    assert plain.holds
    np.testing.assert_allclose(
        np.array(other.prediction)[:, 1] * 4096, np.array(plain.prediction)[:, 1], atol=0.1
    )


def test_fit_offers_only_the_controls_of_its_model():
    assert [control.name for control in run("fit", model="svr").controls] == ["model", "sigma", "epsilon"]


def test_fit_cuts_a_gap_and_looks_beyond_the_data():
    outcome = run("fit", shape="line", gap=0.25, gap_at=0.75, beyond=0.5)
    assert outcome.x_range == (-4, 4)
    assert not [x for x, _ in outcome.points if 0.5 < x < 1.5]


@pytest.mark.parametrize(
    ("points", "words"),
    [((), "none yet"), (((1, 1),), "is only 1"), (((2, 2),) * 9, "same x"), (((1, 1), (2, 3)), "K up to 2")],
)
def test_too_few_points_from_the_class_are_drawn_and_then_explained(points, words):
    question = runs.run(
        Request("fit", data=points, stage="question", layout="wide", window=((0, 10), (0, 10)))
    )
    assert (question.points, question.x_range) == (points, (0, 10))
    with pytest.raises(LabError, match=words):
        runs.run(Request("fit", data=points))


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("points", [((1, 1), (2, 3)), ((1, 5), (2, 5), (3, 5)), ((1, 1), (2, 2)) * 20])
def test_awkward_points_still_give_a_figure(model, points):
    outcome = runs.run(Request("fit", {"model": model, "k": min(4, len(points))}, data=points, layout="tall"))
    assert len(outcome.prediction) == 201
    assert outcome.svg


@pytest.mark.parametrize("model", ["knn", "gmr"])
def test_the_largest_data_set_stays_a_small_figure(model):
    points = tuple(map(tuple, np.random.default_rng(0).uniform(0, 10, (5000, 2)).tolist()))
    assert (
        len(
            gzip.compress(runs.run(Request("fit", {"model": model, "k": 50}, data=points, layout="wide")).svg)
        )
        <= 40_000
    )


def test_words_keep_the_detail_of_years_narrow_ranges_and_tiny_units():
    pressures = ((1985, 1013.1), (1986, 1013.4), (1987, 1013.2))
    alt = runs.run(Request("fit", data=pressures, stage="question")).alt
    assert alt == "3 points with x from 1985 to 1987. From left to right, y is about 1013.1, 1013.4, 1013.2."
    charges = runs.run(Request("fit", {"model": "linear"}, data=((1, 1e-19), (2, 3e-19))))
    assert "is 0; a flat line's is 1.0e−19" in charges.caption


def test_alt_text_says_where_the_weights_change_hands():
    assert re.search(r"passes to another Gaussian at x = −?0(\.0\d)?\.$", run("gmr_gap").alt)
    assert "one Gaussian leads throughout" in run("gmr_gap", k=1).alt
    assert "over a tenth of the largest from x = 1.59 to 2.41" in run("locally_weighted").alt


def test_a_tick_number_that_would_run_into_its_neighbour_is_left_out():
    svg = runs.run(Request("fit", data=((0, -2e6), (1e5, 2e6)), stage="question", layout="tall")).svg
    assert b"<!-- 80000 -->" in svg
    assert b"<!-- 100000 -->" not in svg


def test_a_setting_is_never_compared_with_itself():
    assert re.findall(r"K = (\d+), train", run("gmr_overfitting", k=10).alt) == ["5", "10"]
    assert run("svr_kernel_width", sigma=1).caption.count("σ = 1") == 1

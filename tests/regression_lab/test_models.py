import subprocess
import sys
import warnings

import gmr
import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.utils.estimator_checks import check_estimator
from threadpoolctl import threadpool_limits

from regression_lab import GaussianMixtureRegressor, LocallyWeightedRegressor, NetworkRegressor

X = np.linspace(0, 2 * np.pi, 120).reshape(-1, 1)
Y = np.sin(X[:, 0]) + 0.1 * np.random.default_rng(0).standard_normal(120)


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    with threadpool_limits(1):
        yield


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "estimator",
    [
        GaussianMixtureRegressor(),
        GaussianMixtureRegressor(2),
        LocallyWeightedRegressor(),
        *(NetworkRegressor(activation=unit, max_iter=60) for unit in ("relu", "sigmoid", "rbf")),
    ],
    ids=repr,
)
def test_estimators_pass_scikit_learns_checks(estimator):
    results = check_estimator(estimator)
    assert sum(result["status"] == "passed" for result in results) > 40


@pytest.mark.parametrize(
    ("estimator", "name", "poor", "good"),
    [
        (GaussianMixtureRegressor(random_state=0), "n_components", 1, 5),
        (LocallyWeightedRegressor(), "sigma", 3, 0.2),
        (NetworkRegressor(random_state=0), "n_neurons", 1, 5),
    ],
)
def test_a_grid_search_finds_the_better_setting(estimator, name, poor, good):
    search = GridSearchCV(estimator, {name: [poor, good]}, cv=KFold(3, shuffle=True, random_state=0)).fit(
        X, Y
    )
    assert search.best_params_ == {name: good}
    assert search.best_score_ > 0.9


@pytest.mark.parametrize("covariance", ["full", "tied", "diag", "spherical"])
@pytest.mark.parametrize(("inputs", "outputs"), [(1, 1), (3, 2)])
def test_gmr_agrees_with_the_gmr_package(covariance, inputs, outputs):
    random = np.random.default_rng(1)
    x = random.uniform(-2, 2, (300, inputs))
    y = np.sin(x @ random.normal(size=(inputs, outputs))) + 0.1 * random.normal(size=(300, outputs))
    model = GaussianMixtureRegressor(4, covariance_type=covariance, random_state=0).fit(x, y)
    mixture = model.mixture_
    oracle = gmr.GMM(4, priors=mixture.weights_, means=mixture.means_, covariances=model.covariances_)
    # The expanded covariances describe the same density as scikit-learn's own.
    joint = np.column_stack([x, y])[:10]
    np.testing.assert_allclose(oracle.to_probability_density(joint), np.exp(mixture.score_samples(joint)))

    mean, sd = model.predict(x[:10], return_std=True)
    np.testing.assert_allclose(mean, oracle.predict(np.arange(inputs), x[:10]), rtol=0, atol=1e-8)
    for query, weights, deviations in zip(x[:10], model.condition(x[:10]).weights, sd, strict=True):
        conditional = oracle.condition(np.arange(inputs), query)
        np.testing.assert_allclose(weights, conditional.priors, rtol=0, atol=1e-8)
        np.testing.assert_allclose(deviations**2, np.diag(conditional.to_mvn().covariance), rtol=0, atol=1e-8)


def test_one_full_gaussian_is_least_squares_with_the_closed_form_covariance():
    model = GaussianMixtureRegressor().fit(X, Y)
    np.testing.assert_allclose(model.predict(X), LinearRegression().fit(X, Y).predict(X), atol=1e-5)
    np.testing.assert_allclose(model.covariances_[0], np.cov(X[:, 0], Y, bias=True) + 1e-6 * np.eye(2))


def test_gmr_follows_one_line_a_thousand_data_widths_out():
    model = GaussianMixtureRegressor(20, random_state=0).fit(X, Y)
    far = np.array([[-1000.0], [1000.0]]) * np.ptp(X)
    mean, sd = model.predict(far, return_std=True)
    conditional = model.condition(far)
    assert np.isfinite([mean, sd]).all()
    np.testing.assert_allclose(mean, conditional.means[[0, 1], conditional.weights.argmax(axis=1), 0])


@pytest.mark.parametrize("covariance", ["full", "tied", "diag", "spherical"])
def test_gmr_gives_the_same_curve_on_timestamps(covariance):
    model = GaussianMixtureRegressor(4, covariance_type=covariance, random_state=0)
    plain, late = (model.fit(x, Y).predict(x, return_std=True) for x in (X, X + 1.7e9))
    np.testing.assert_allclose(late, plain, atol=1e-4)


def test_gmr_warns_when_its_variance_floor_drowns_a_column_but_not_of_a_constant_one():
    with pytest.warns(UserWarning, match="Scale the data"):
        GaussianMixtureRegressor().fit(X * 1e-6, Y)
    with warnings.catch_warnings(action="error"):
        GaussianMixtureRegressor().fit(np.column_stack([X, np.full(len(X), 0.1)]), Y)


def test_a_network_warns_when_it_runs_out_of_steps():
    with pytest.warns(ConvergenceWarning, match="max_iter=2"):
        NetworkRegressor(max_iter=2, random_state=0).fit(X, Y)


def test_locally_weighted_regression_is_the_weighted_mean_and_holds_the_last_point_far_out():
    weights = np.exp(-((X[:, 0] - 2) ** 2) / (2 * 0.3**2))
    predicted = LocallyWeightedRegressor(0.3).fit(X, Y).predict([[2], [1e4]])
    np.testing.assert_allclose(predicted, [weights @ Y / weights.sum(), Y[-1]])


@pytest.mark.parametrize("activation", ["relu", "sigmoid", "rbf"])
def test_the_networks_gradient_is_the_slope_of_its_loss(activation):
    random = np.random.default_rng(2)
    x, y, weights = random.normal(size=(20, 2)), random.normal(size=20), random.normal(size=13)
    loss = NetworkRegressor(3, activation=activation)._loss
    numeric = approx_fprime(weights, lambda w: loss(w, x, y)[0])
    np.testing.assert_allclose(loss(weights, x, y)[1], numeric, atol=1e-5)


@pytest.mark.parametrize(
    "model", [NetworkRegressor(activation="tanh"), NetworkRegressor(0), LocallyWeightedRegressor(0)], ids=repr
)
def test_a_bad_setting_is_named(model):
    with pytest.raises(ValueError, match=r"activation|n_neurons|sigma"):
        model.fit(X, Y)


def test_imports_load_only_what_they_need():
    script = """
import sys, regression_lab, regression_lab.exchange, regression_lab.tables
assert not {"numpy", "sklearn", "matplotlib"} & set(sys.modules)
from regression_lab import GaussianMixtureRegressor, runs
runs.catalogue()
assert not {"server", "showhands", "fastapi", "matplotlib"} & set(sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr

"""Any model on any data.

Fits one of six models to a built-in shape, to your own CSV file or to the points that the class placed.
Widths are shares of the data's range, so the same settings suit any units.
"""

from typing import Any

import numpy as np
from scipy.interpolate import CubicSpline
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsRegressor

from regression_lab import LocallyWeightedRegressor, NetworkRegressor, datasets
from regression_lab.exchange import LabError
from regression_lab.experiment import Choice, Data, Fit, Number, Parameters, Result, scatter
from regression_lab.fits import careful_gmr, grid, rms, svr
from regression_lab.plots import UNITS, count, figure

CLAIM = "The model follows the points more closely than a flat line does."
TAKES_DATA = True
MOST_CIRCLED = 300
KNOTS = 600
USES = {
    "linear": (),
    "local": ("sigma",),
    "knn": ("k",),
    "svr": ("sigma", "epsilon"),
    "gmr": ("k", "covariance"),
    "network": ("neurons", "activation"),
}


class Params(Parameters):
    model = Choice("Model", "gmr", tuple(USES))
    k = Number("Gaussians or neighbours K", 4, (1, 2, 3, 5, 6, 8, 10, 15, 20, 30, 50))
    covariance = Choice("Covariance", "full", ("full", "diag", "spherical", "tied"))
    sigma = Number(
        "Kernel width σ (share of x range)", 0.1, (0.005, 0.01, 0.02, 0.03, 0.05, 0.15, 0.2, 0.3, 0.5, 1)
    )
    epsilon = Number("Tube ε (share of y range)", 0.05, (0.005, 0.01, 0.02, 0.1, 0.15, 0.2, 0.3))
    neurons = Number("Neurons", 4, (1, 2, 3, 6, 8, 12, 16))
    activation = Choice("Activation", "relu", tuple(UNITS))
    c = Number("Penalty C", 3.0, (0.1, 0.3, 1, 10, 30), live=False)
    shape = Choice("Shape", "sine", tuple(datasets.SHAPES), live=False)
    n = Number("Points", 100, (10, 20, 50, 200, 500, 1000), live=False)
    noise = Number("Noise sd", 0.1, (0, 0.02, 0.05, 0.2, 0.3, 0.5), live=False)
    gap = Number("Gap (share of x range)", 0.0, (0.1, 0.2, 0.3, 0.4, 0.5, 0.6), live=False)
    gap_at = Number(
        "Gap centre (share of x range)", 0.5, (0.2, 0.25, 0.3, 0.4, 0.6, 0.7, 0.75, 0.8), live=False
    )
    beyond = Number("View beyond the data (share of x range)", 0.0, (0.25, 0.5, 1, 2), live=False)


def make_data(p: Params, seed: int, given: Data | None) -> Data:
    data = given or datasets.sample(*datasets.SHAPES[p.shape], p.n, p.noise, seed)
    if len(data.x) < 2:
        return data
    low, high = data.span
    if p.gap:
        start, end = (low + (p.gap_at + side * p.gap / 2) * (high - low) for side in (-1, 1))
        data = data.without(start, end)
    if p.beyond:
        # Room for the curve to continue, judged without the fit, which the axes must not give away.
        view = datasets.padded((low, high), p.beyond)
        heights = np.array(datasets.padded(data.y_range, p.beyond / (2 if data.truth else 1)))
        if data.truth:
            heights = np.append(heights, data.truth(grid(view)))
        data = data.viewed(view, datasets.padded(heights, 0))
    return data


def choose(p: Params, n: int, seed: int) -> tuple[Any, str]:
    match p.model:
        case "linear":
            return LinearRegression(), "Least squares"
        case "local":
            return LocallyWeightedRegressor(p.sigma), f"Locally weighted, σ = {p.sigma:g} × range"
        case "knn":
            return KNeighborsRegressor(p.k), f"KNN, K = {p.k}"
        case "svr":
            return svr(p.sigma, p.epsilon, p.c), f"SVR, σ = {p.sigma:g}, ε = {p.epsilon:g} × range"
        case "gmr":
            mixture = careful_gmr(p.k, seed, p.covariance)
            if n * p.k > 5_000:  # Here the careful settings would hold a slider up for seconds.
                mixture.set_params(n_init=1, tol=1e-3, max_iter=50)
            return mixture, f"GMR, K = {p.k}, {p.covariance}"
        case _:
            network = NetworkRegressor(p.neurons, activation=p.activation, max_iter=300, random_state=seed)
            return network, count(p.neurons, f"{UNITS[p.activation]} neuron")


def train_error(p: Params, fit: Fit) -> float:
    data = fit.data
    if p.model != "svr" or len(data.x) < 2 * KNOTS:
        return fit.train_error()
    # Each prediction visits every support vector. Even the narrowest kernel spans several knots.
    knots = grid((0, 1), KNOTS)
    curve = CubicSpline(knots, fit(fit.origin[0] + knots * fit.unit[0]))
    return rms(curve((data.x - fit.origin[0]) / fit.unit[0]) - data.y)


def run(p: Params, data: Data, seed: int) -> Result:
    if len(data.x) > 1 and np.ptp(data.x) == 0:
        raise LabError(f"All {len(data.x)} points have the same x, so they say nothing about a curve.")
    model, title = choose(p, len(data.x), seed)
    fit = Fit(model, data, scaled=True)
    error, flat_error = train_error(p, fit), float(data.y.std())
    metrics = {"points": len(data.x), "train_rmse": error, "flat_rmse": flat_error}
    rmse, flat_rmse = (figure(each, np.abs(data.y).max()) for each in (error, flat_error))
    caption = f"The RMSE on the {len(data.x):,} points is {rmse}; a flat line's is {flat_rmse}."
    if data.truth is not None:
        metrics["rmse"] = fit.error()

    panel = scatter(data, title, "dotted: the true curve" if data.truth else "", height=1.3).truth(data)
    if p.beyond:
        panel.shade_beyond(data)
    if p.model == "gmr":
        panel.deviations(fit).ellipses(fit)
        caption += " The band is ±2 sd."
    elif p.model == "svr":
        panel.band(fit, p.epsilon * fit.unit[1])
        metrics["support_vectors"] = vectors = len(fit.model.support_)
        caption += f" The band is ±ε. It has {count(vectors, 'support vector')}."
        if 0 < vectors <= MOST_CIRCLED:
            panel.support_vectors(fit)
            caption = f"{caption[:-1]}, circled."
    return Result(
        panels=[panel.curve(fit)],
        caption=caption,
        holds=error < 0.99 * flat_error,
        metrics=metrics,
        prediction=fit,
        unused=[name for name in p.values if name not in ("model", *USES[p.model])],
    )

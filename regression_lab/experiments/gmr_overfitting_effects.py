"""What an overfitted GMR can do.

A Gaussian on two or three points can have any slope. Its line shoots off outside the data, and
also in small holes between training points.
"""

import numpy as np

from regression_lab import GaussianMixtureRegressor, datasets
from regression_lab.datasets import padded
from regression_lab.experiment import Data, Fit, Number, Parameters, Result, scatter
from regression_lab.fits import grid
from regression_lab.plots import GREEN, ORANGE, figure

CLAIM = (
    "The fit is within the noise of the training points, yet within two data widths it reaches twice their "
    "largest value, and within 0.25 of one of them it is off by over four times the noise."
)
CONTROL = 10
HIGHEST = 15
"""A taller view would flatten the data to a line."""


class Params(Parameters):
    k = Number("Gaussians K", 30, (3, 5, 10, 15, 20, 25, 40, 50, 66))


def make_data(p: Params, seed: int) -> Data:
    data = datasets.wave(seed).split(66)
    return Data(data.x, data.y, data.x_range, data.y_range, data.truth)


def run(p: Params, data: Data, seed: int) -> Result:
    fit, control = (Fit(GaussianMixtureRegressor(k, random_state=seed), data) for k in (p.k, CONTROL))
    view = padded(data.span, 2)
    outside = np.concatenate([grid((view[0], data.span[0])), grid((data.span[1], view[1]))])
    beyond = fit(outside)
    reach, largest = np.abs(beyond).max(), np.abs(data.y).max()

    x = grid(padded(data.span, 0.02), 2000)
    x = x[np.abs(x[:, None] - data.x).min(axis=1) < 0.25]
    misses, control_misses = (np.abs(each(x) - np.sin(x)) for each in (fit, control))
    worst = x[misses.argmax()]
    spike = fit(np.array([worst]))[0]

    heights = padded(np.append(beyond, (-2.5, 2.5)).clip(-HIGHEST, HIGHEST), 0.05)
    far = scatter(data.viewed(view, heights), "Far from the data", "shaded: the training values", height=1.3)
    far.shade(y=(data.y.min(), data.y.max()), opacity=0.18).curve(fit, label=f"K = {p.k}", size=0.8)
    window = (worst - 1, worst + 1)
    zoom = data.viewed(window, padded(np.append(np.sin(grid(window)), spike), 0.25))
    near = scatter(zoom, "Near the data", "the worst miss, enlarged").truth(data, "truth")
    if p.k != CONTROL:
        near.curve(control, GREEN, f"K = {CONTROL}", "dashed", size=0.7)
    near.curve(fit, label=f"K = {p.k}", at=worst)
    return Result(
        panels=[far, near.add("ring", worst, spike, ORANGE, size=1.8)],
        caption=f"The data reach |y| = {figure(largest)}, and outside them the fit reaches {figure(reach)}"
        f"{', off the chart' if reach > HIGHEST else ''}. "
        f"Near a training point it is off by {figure(misses.max())}; the noise is 0.15.",
        holds=fit.train_error() < 0.15 and reach > 2 * largest and misses.max() > 0.6,
        metrics={
            "train_rmse": fit.train_error(),
            "far_reach": reach,
            "largest_training_y": largest,
            "near_miss": misses.max(),
            "near_miss_k10": control_misses.max(),
        },
        prediction=fit,
    )

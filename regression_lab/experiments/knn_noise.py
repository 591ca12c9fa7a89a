"""KNN and noise.

One neighbour copies the noise. A few average it out. Too many average the signal out as well.
"""

import numpy as np
from sklearn.neighbors import KNeighborsRegressor

from regression_lab import datasets
from regression_lab.experiment import Data, Fit, Number, Parameters, Result, scatter
from regression_lab.fits import grid
from regression_lab.plots import figure

CLAIM = "One neighbour has over 1.5 times the error of this K, and a curve over twice as jagged."


class Params(Parameters):
    k = Number("Neighbours K", 7, (1, 2, 3, 5, 10, 15, 20, 30, 50, 75, 100))
    noise = Number("Noise sd on y", 0.1, (0, 0.05, 0.15, 0.2))
    x_noise = Number("Noise sd on x", 0.0, (0.05, 0.1, 0.2, 0.3))


def make_data(p: Params, seed: int) -> Data:
    return datasets.sine(seed, p.noise, p.x_noise)


def run(p: Params, data: Data, seed: int) -> Result:
    shown = sorted({1, 7 if p.k in (1, 50) else p.k, 50})
    fits = {k: Fit(KNeighborsRegressor(k), data) for k in shown}
    errors = {k: fit.error() for k, fit in fits.items()}
    one, chosen = fits[1], fits[p.k]
    travel = [np.abs(np.diff(fit(grid(data.span)))).sum() for fit in (one, chosen)]
    return Result(
        panels=[
            scatter(data, f"K = {k}", f"error {figure(errors[k])}").curve(fit, size=0.8)
            for k, fit in fits.items()
        ],
        caption="Against the true sine, the error is {}, {} and {}.".format(
            *(f"{figure(error)} at K = {k}" for k, error in errors.items())
        ),
        holds=errors[1] > 1.5 * errors[p.k] and travel[0] > 2 * travel[1],
        metrics={
            "rmse": errors[p.k],
            "rmse_k1": errors[1],
            "rmse_k50": errors[50],
            "total_variation": travel[1],
            "total_variation_k1": travel[0],
        },
        prediction=chosen,
    )

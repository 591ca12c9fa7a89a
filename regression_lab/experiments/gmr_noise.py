"""GMR and noise.

The mean passes through the scatter, and the noise goes into the predicted variance.
"""

import numpy as np

from regression_lab import datasets
from regression_lab.experiment import Data, Fit, Number, Parameters, Result, scatter
from regression_lab.fits import careful_gmr
from regression_lab.plots import figure

CLAIM = "The mean's error is below the noise, and ±2 sd holds over 85% of 500 new points."


class Params(Parameters):
    k = Number("Gaussians K", 5, (1, 2, 3, 4, 7, 10, 15, 20, 30))
    noise = Number("Noise sd", 0.1, (0.02, 0.05, 0.15, 0.2, 0.3))


def make_data(p: Params, seed: int) -> Data:
    return datasets.sine(seed, p.noise)


def run(p: Params, data: Data, seed: int) -> Result:
    fit = Fit(careful_gmr(p.k, seed), data)
    new = datasets.sample(np.sin, data.span, 500, p.noise, seed + 1, uniform=True)
    coverage, sd = fit.coverage(new.x, new.y), fit.sd(new.x).mean()
    return Result(
        panels=[scatter(data, f"K = {p.k}: the mean and ±2 sd").deviations(fit).curve(fit)],
        caption=f"The noise is {p.noise:g} and the predicted sd averages {figure(sd)}. "
        f"The band holds {coverage:.0%} of new points, and the mean's error is {figure(fit.error())}.",
        holds=fit.error() < p.noise and coverage > 0.85,
        metrics={"rmse": fit.error(), "coverage": coverage, "mean_sd": sd},
        prediction=fit,
    )

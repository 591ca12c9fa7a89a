"""One Gaussian gives a straight line.

A Gaussian's conditional mean is linear in x. Only a full covariance can tilt it, and then it is
the least-squares line.
"""

import numpy as np
from sklearn.linear_model import LinearRegression

from regression_lab import GaussianMixtureRegressor, datasets
from regression_lab.experiment import Data, Fit, Number, Parameters, Result, scatter
from regression_lab.fits import grid, spread
from regression_lab.plots import count, figure

CLAIM = "All three covariance types give a straight line, and the full one is the least-squares line."
TYPES = {"spherical": "Spherical", "diag": "Diagonal", "full": "Full"}


class Params(Parameters):
    k = Number("Gaussians K", 1, (2, 3, 4, 6))
    slope = Number("Slope of the data", 0.8, (-1.2, -0.8, -0.4, 0, 0.4, 1.2))


def make_data(p: Params, seed: int) -> Data:
    return datasets.line(seed, p.slope)


def run(p: Params, data: Data, seed: int) -> Result:
    fits = [
        Fit(GaussianMixtureRegressor(p.k, covariance_type=kind, random_state=seed), data) for kind in TYPES
    ]
    bends = [np.abs(np.diff(fit(grid(data.x_range)), 2)).max() for fit in fits]
    straight = sum(bend < 1e-9 for bend in bends)
    from_least_squares = spread([fits[2], Fit(LinearRegression(), data)], data.span)
    notes = [
        f"straight, slope {figure(fit.slope(0))}" if bend < 1e-9 else "not straight"
        for fit, bend in zip(fits, bends, strict=True)
    ]
    return Result(
        panels=[
            scatter(data, title, note, height=1.3).ellipses(fit).curve(fit)
            for title, note, fit in zip(TYPES.values(), notes, fits, strict=True)
        ],
        caption=f"With {count(p.k, 'Gaussian')}, {straight} of the 3 types give a straight line. "
        f"The full one is {'the' if from_least_squares < 1e-4 else 'not the'} least-squares line.",
        holds=straight == 3 and from_least_squares < 1e-4,
        metrics={"largest_bend": max(bends), "from_least_squares": from_least_squares},
        prediction=fits[2],
    )

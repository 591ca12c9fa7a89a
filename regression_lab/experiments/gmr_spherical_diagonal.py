"""Spherical against diagonal.

Neither covariance links x to y, so with one Gaussian both predict the mean of y everywhere.
"""

import numpy as np

from regression_lab import GaussianMixtureRegressor, datasets
from regression_lab.experiment import Data, Fit, Number, Parameters, Result, scatter
from regression_lab.fits import grid, spread
from regression_lab.plots import BLUE, ORANGE, figure

CLAIM = "The spherical and diagonal regression lines are the same: both lie at the mean of y."


class Params(Parameters):
    k = Number("Gaussians K", 1, (2, 3, 4, 6))
    slope = Number("Slope of the data", 0.8, (-1.2, -0.8, -0.4, 0, 0.4, 1.2))


def make_data(p: Params, seed: int) -> Data:
    return datasets.line(seed, p.slope)


def run(p: Params, data: Data, seed: int) -> Result:
    spherical, diagonal = fits = [
        Fit(GaussianMixtureRegressor(p.k, covariance_type=kind, random_state=seed), data)
        for kind in ("spherical", "diag")
    ]
    apart = spread(fits, data.x_range)
    from_mean = max(np.abs(fit(grid(data.x_range)) - data.y.mean()).max() for fit in fits)
    same = from_mean < 1e-9
    # No ellipses: they do differ, and would suggest that the lines do.
    panel = scatter(data, f"K = {p.k}").curve(spherical, BLUE, "spherical", size=3, opacity=0.45, at=-2.5)
    panel.curve(diagonal, ORANGE, "diagonal", "dashed", at=2.5)
    return Result(
        panels=[panel],
        caption=f"Both regression lines lie at the mean of y, {figure(data.y.mean())}."
        if same
        else f"With K = {p.k} the two curves differ by up to {figure(apart)}.",
        holds=same,
        metrics={"apart": apart, "from_mean": from_mean},
        prediction=spherical,
    )

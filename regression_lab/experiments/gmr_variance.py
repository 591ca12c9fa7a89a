"""A variance that cannot be trusted.

Two points fit a line exactly, so a Gaussian that owns only two reports almost no uncertainty.
The band pinches shut and new points fall outside it.
"""

import numpy as np

from regression_lab import GaussianMixtureRegressor, datasets
from regression_lab.experiment import Data, Fit, Number, Parameters, Result, scatter
from regression_lab.fits import grid
from regression_lab.plots import ORANGE, figure

CLAIM = "The predicted sd falls below a tenth of the noise, and ±2 sd holds under 80% of the test points."


class Params(Parameters):
    k = Number("Gaussians K", 20, (3, 5, 7, 10, 15, 25, 30, 40))
    reg_covar = Number("Variance floor", 1e-6, (1e-5, 1e-4, 1e-3, 0.003, 0.01, 0.03))


def make_data(p: Params, seed: int) -> Data:
    return datasets.wave(seed).split(66)


def run(p: Params, data: Data, seed: int) -> Result:
    fit = Fit(GaussianMixtureRegressor(p.k, reg_covar=p.reg_covar, random_state=seed), data)
    smallest = fit.sd(np.append(grid(data.span), data.x)).min()
    x, y = data.held_out()
    missed = np.abs(y - fit(x)) > 2 * fit.sd(x)
    panel = scatter(data, f"K = {p.k}, with ±2 sd", "circled: test points outside the band", height=1.4)
    panel.deviations(fit).curve(fit, size=0.6)
    return Result(
        panels=[panel.add("ring", x[missed], y[missed], ORANGE, size=1.4)],
        caption=f"The band should hold 95% of the {len(x)} test points and holds {1 - missed.mean():.0%}. "
        f"The smallest predicted sd is {figure(smallest)}; the real noise is 0.15.",
        holds=smallest < 0.015 and missed.mean() > 0.2,
        metrics={"smallest_sd": smallest, "coverage": 1 - missed.mean()},
        prediction=fit,
    )

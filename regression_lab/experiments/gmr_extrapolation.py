"""GMR away from the data.

Just past the edge, the nearest Gaussian continues its line. Further out the widest Gaussian takes
over, wherever it sits.
"""

import numpy as np

from regression_lab import datasets, plots
from regression_lab.experiment import Choice, Data, Fit, Number, Parameters, Result, scatter
from regression_lab.fits import careful_gmr
from regression_lab.plots import reading

CLAIM = (
    "Just past the data the fit keeps rising as they do; far out it follows the widest Gaussian, downwards."
)
NEAR, FAR = 4.08, 8
SLOPES = (-1, 1)


class Params(Parameters):
    k = Number("Gaussians K", 3, (1, 2, 4, 5, 6, 8))
    covariance = Choice("Covariance", "full", ("full", "diag", "spherical"))


def make_data(p: Params, seed: int) -> Data:
    data = datasets.sample(lambda x: np.interp(x, (0, 1, 3, 4), (0, 1, 0, 1)), (0, 4), 200, 0.05, seed)
    return data.viewed((-4, FAR), (-3.2, 4.2))


def run(p: Params, data: Data, seed: int) -> Result:
    fit = Fit(careful_gmr(p.k, seed, p.covariance), data)
    near, far = fit.slope(NEAR), fit.slope(FAR)
    widest = int(fit.gaussians()[1][:, 0, 0].argmax())
    share = fit.condition(np.array([FAR])).weights[0, widest]
    panel = scatter(data, f"K = {p.k}", width=1.6, height=1.4).shade_beyond(data)
    return Result(
        panels=[panel.ellipses(fit).curve(fit, size=0.8), plots.weights(fit, widest)],
        caption=f"Just past the data the slope is {reading(near, SLOPES)}. At x = {FAR} it is "
        f"{reading(far, SLOPES)}, and the widest Gaussian has {share:.0%} of the weight"
        + ("." if share > 0.5 else "; it takes over further out."),
        holds=abs(near - 1) < 0.25 and far < -0.4 and share > 0.99,
        metrics={"near_slope": near, "far_slope": far, "widest_weight": share},
        prediction=fit,
    )

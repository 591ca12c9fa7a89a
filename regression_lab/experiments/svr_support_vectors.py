"""Support vectors.

Only the points on or outside the ε-tube shape an SVR. Throw the others away, fit again, and the
curve is the same.
"""

from dataclasses import replace

from regression_lab import datasets
from regression_lab.experiment import Data, Fit, Number, Parameters, Result, scatter
from regression_lab.fits import spread, svr
from regression_lab.plots import figure

CLAIM = "At most 20 of the 100 points are support vectors, and they alone give the same curve to within 0.01."


class Params(Parameters):
    epsilon = Number("Tube ε", 0.1, (0.01, 0.03, 0.05, 0.07, 0.15, 0.2, 0.3, 0.5, 0.8))
    sigma = Number("Kernel width σ", 1.0, (0.1, 0.2, 0.4, 0.6, 1.5, 2, 4))
    c = Number("Penalty C", 10.0, (0.03, 0.1, 0.3, 1, 3, 30, 100))


def make_data(p: Params, seed: int) -> Data:
    return datasets.sine(seed, 0.05)


def run(p: Params, data: Data, seed: int) -> Result:
    fit = Fit(svr(p.sigma, p.epsilon, p.c), data)
    kept = fit.model.support_
    refit = Fit(svr(p.sigma, p.epsilon, p.c), replace(data, x=data.x[kept], y=data.y[kept]))
    moved = spread([fit, refit], data.span)
    return Result(
        panels=[
            scatter(each.data, title).band(each, p.epsilon).support_vectors(each).curve(each)
            for each, title in (
                (fit, f"All {len(data.x)} points"),
                (refit, f"Only the {len(kept)} support vectors"),
            )
        ],
        caption=f"{len(kept)} of the {len(data.x)} points are support vectors, circled. "
        f"Fitting to them alone moves the curve by at most {figure(moved)}.",
        holds=len(kept) <= 20 and moved < 0.01,
        metrics={"support_vectors": len(kept), "moved": moved},
        prediction=fit,
    )

"""Kernel width.

When x is noisy too, a narrow kernel chases each point and sags between them. A wide one averages.
"""

from regression_lab import datasets
from regression_lab.experiment import Data, Fit, Number, Parameters, Result, scatter
from regression_lab.fits import svr
from regression_lab.plots import figure

CLAIM = "This kernel has over twice the error of the wide one, σ = 1."


class Params(Parameters):
    sigma = Number("Kernel width σ", 0.05, (0.02, 0.03, 0.1, 0.2, 0.3, 0.5, 1, 2, 4, 8))
    x_noise = Number("Noise sd on x", 0.12, (0, 0.06, 0.2, 0.3))


def make_data(p: Params, seed: int) -> Data:
    return datasets.sine(seed, 0.05, p.x_noise)


def run(p: Params, data: Data, seed: int) -> Result:
    chosen, wide = (Fit(svr(sigma, 0.05), data) for sigma in (p.sigma, 1))
    compared = f", {figure(chosen.error() / wide.error())} times that of σ = 1" if p.sigma != 1 else ""
    return Result(
        panels=[
            scatter(data, f"σ = {sigma:g}", f"error {figure(fit.error())}").curve(fit, size=0.8)
            for sigma, fit in ((p.sigma, chosen), (1, wide))
        ],
        caption=f"Against the true sine, σ = {p.sigma:g} has an error of {figure(chosen.error())}{compared}.",
        holds=chosen.error() > 2 * wide.error(),
        metrics={"rmse": chosen.error(), "rmse_wide": wide.error()},
        prediction=chosen,
    )

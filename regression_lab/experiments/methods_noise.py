"""Three methods on noisy data.

SVR, KNN and GMR all average noise away when their smoothing suits it. Only GMR also says how large it is.
"""

from sklearn.neighbors import KNeighborsRegressor

from regression_lab import datasets
from regression_lab.experiment import Data, Fit, Number, Parameters, Result, scatter
from regression_lab.fits import careful_gmr, svr
from regression_lab.plots import GREEN, ORANGE, figure

CLAIM = "Each method is closer to the truth than the points are, and GMR's sd is within 40% of the noise."


class Params(Parameters):
    noise = Number("Noise sd on y", 0.2, (0.02, 0.05, 0.1, 0.3, 0.4))
    x_noise = Number("Noise sd on x", 0.0, (0.1, 0.2, 0.3, 0.5))


def make_data(p: Params, seed: int) -> Data:
    return datasets.sine(seed, p.noise, p.x_noise)


def run(p: Params, data: Data, seed: int) -> Result:
    machine, knn, gmr = fits = [
        Fit(model, data) for model in (svr(1, 0.1, 1), KNeighborsRegressor(9), careful_gmr(4, seed))
    ]
    errors = [fit.error() for fit in fits]
    notes = [f"error {figure(error)}" for error in errors]
    sd = gmr.sd(data.x).mean()
    return Result(
        panels=[
            scatter(data, "SVR, σ = 1", notes[0]).curve(machine),
            scatter(data, "KNN, K = 9", notes[1]).curve(knn, ORANGE),
            scatter(data, "GMR, K = 4", notes[2]).deviations(gmr, GREEN).curve(gmr, GREEN),
        ],
        caption=f"The noise on y is {p.noise:g}, and the errors run from {figure(min(errors))} to "
        f"{figure(max(errors))}. GMR alone estimates the scatter: an sd of {figure(sd)}.",
        holds=max(errors) < p.noise and abs(sd / p.noise - 1) < 0.4,
        metrics={"svr_rmse": errors[0], "knn_rmse": errors[1], "gmr_rmse": errors[2], "gmr_sd": sd},
        prediction=gmr,
    )

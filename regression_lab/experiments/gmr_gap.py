"""GMR across a gap.

The Gaussians on each side continue their lines into the gap, and the weights blend them. That is
right when the hidden part is straight, and overshoots a round top.
"""

from sklearn.neighbors import KNeighborsRegressor

from regression_lab import GaussianMixtureRegressor, datasets, plots
from regression_lab.experiment import Choice, Data, Fit, Number, Parameters, Result, scatter
from regression_lab.plots import figure

CLAIM = "In the gap the error stays below the noise, 0.05."


class Params(Parameters):
    k = Number("Gaussians K", 2, (1, 3, 4, 6, 10))
    gap = Number("Gap width", 0.6, (0.2, 0.4, 0.8, 1, 1.4))
    top = Choice("Hidden top", "pointed", ("pointed", "round"))


def make_data(p: Params, seed: int) -> Data:
    truth = datasets.peak if p.top == "pointed" else lambda x: 1 - x**2
    return datasets.tent(seed, p.gap, truth).viewed(y_range=(-0.25, 1.6))


def run(p: Params, data: Data, seed: int) -> Result:
    fit = Fit(GaussianMixtureRegressor(p.k, tol=1e-6, max_iter=500, random_state=seed), data)
    error, knn_error = fit.error(data.gap), Fit(KNeighborsRegressor(3), data).error(data.gap)
    panel = scatter(data, f"K = {p.k}, with ±2 sd", width=1.7).deviations(fit).ellipses(fit)
    return Result(
        panels=[panel.curve(fit).truth(data), plots.weights(fit)],
        caption=f"In the gap, GMR's error against the dotted truth is {figure(error)}. "
        f"That of KNN with 3 neighbours is {figure(knn_error)}.",
        holds=error < 0.05,
        metrics={"gap_rmse": error, "knn_gap_rmse": knn_error},
        prediction=fit,
    )

"""Three methods across a gap.

Where there are no data, each method shows what it assumes: a narrow SVR returns to its bias, KNN
holds the level of the edges, and GMR continues the trends.
"""

import numpy as np
from sklearn.neighbors import KNeighborsRegressor

from regression_lab import datasets
from regression_lab.experiment import Data, Fit, Number, Parameters, Result, scatter
from regression_lab.fits import careful_gmr, svr
from regression_lab.plots import BLUE, GREEN, ORANGE, figure

CLAIM = (
    "In the middle of the gap SVR sinks below the edges, KNN stays level with them, and GMR rises above them."
)


class Params(Parameters):
    gap = Number("Gap width", 2.0, (0.5, 1, 1.5, 2.5, 3))
    sigma = Number("SVR's kernel width σ", 0.3, (0.1, 0.2, 0.5, 0.7, 1, 2))
    k = Number("GMR's Gaussians K", 4, (1, 2, 3, 6, 8))


def make_data(p: Params, seed: int) -> Data:
    return datasets.hill(seed, p.gap).viewed(y_range=(-1.4, 2))


def run(p: Params, data: Data, seed: int) -> Result:
    fits = [
        Fit(model, data) for model in (svr(p.sigma, 0.05), KNeighborsRegressor(3), careful_gmr(p.k, seed))
    ]
    titles = (f"SVR, σ = {p.sigma:g}", "KNN, K = 3", f"GMR, K = {p.k}")
    machine, knn, gmr = (fit(np.zeros(1))[0] for fit in fits)
    edge = np.cos(p.gap / 2)
    return Result(
        panels=[
            scatter(data, title, f"gap error {figure(fit.error(data.gap))}").truth(data).curve(fit, colour)
            for title, fit, colour in zip(titles, fits, (BLUE, ORANGE, GREEN), strict=True)
        ],
        caption=f"The gap's edges are at y = {figure(edge)} and its dotted top at 1. In the middle SVR "
        f"predicts {figure(machine)}, KNN {figure(knn)} and GMR {figure(gmr)}.",
        holds=machine < edge - 0.25 and abs(knn - edge) < 0.25 and gmr > edge + 0.25,
        metrics={"svr_middle": machine, "knn_middle": knn, "gmr_middle": gmr, "edge": edge},
        prediction=fits[2],
    )

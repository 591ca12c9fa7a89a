"""SVR and KNN across a gap.

Out of its kernel's reach an SVR returns its bias b, while KNN holds the level of the nearest
points. A kernel as wide as the gap bridges it.
"""

from sklearn.neighbors import KNeighborsRegressor

from regression_lab import datasets
from regression_lab.experiment import Data, Fit, Number, Panel, Parameters, Result, scatter
from regression_lab.fits import svr
from regression_lab.plots import BLUE, ORANGE, figure

CLAIM = "In the gap this SVR has over twice the error of KNN, while an SVR with σ = 2 has under half."


class Params(Parameters):
    sigma = Number("Kernel width σ", 0.2, (0.1, 0.3, 0.4, 0.5, 0.6, 0.7, 1, 2, 4))
    k = Number("Neighbours K", 3, (1, 2, 5, 10, 20, 40))
    gap = Number("Gap width", 2.0, (0.5, 1, 1.5, 2.5, 3))


def make_data(p: Params, seed: int) -> Data:
    return datasets.hill(seed, p.gap)


def run(p: Params, data: Data, seed: int) -> Result:
    chosen, wide = (Fit(svr(sigma, 0.05), data) for sigma in (p.sigma, 2))
    knn = Fit(KNeighborsRegressor(p.k), data)
    error, knn_error, wide_error = (fit.error(data.gap) for fit in (chosen, knn, wide))

    def panel(fit: Fit, title: str, colour: str) -> Panel:
        note = f"gap error {figure(fit.error(data.gap))}"
        return (
            scatter(data, title, note).truth(data, "truth" if fit is chosen else "", at=0).curve(fit, colour)
        )

    return Result(
        panels=[
            panel(chosen, f"SVR, σ = {p.sigma:g}", BLUE).level(chosen.model.intercept_[0], "bias b", at=0),
            panel(knn, f"KNN, K = {p.k}", ORANGE),
            panel(wide, "SVR, σ = 2", BLUE),
        ],
        caption=f"With σ = {p.sigma:g}, {'SVR' if error > knn_error else 'KNN'} suffers more in the gap: "
        f"SVR's error there is {figure(error)} and KNN's is {figure(knn_error)}.",
        holds=error > 2 * knn_error and wide_error < 0.5 * knn_error,
        metrics={"svr_gap_rmse": error, "knn_gap_rmse": knn_error, "wide_svr_gap_rmse": wide_error},
        prediction=chosen,
    )

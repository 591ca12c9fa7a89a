"""How many Gaussians.

Each Gaussian contributes one straight line, so the data need about one for each straight piece.
"""

from regression_lab import datasets
from regression_lab.experiment import Data, Fit, Number, Parameters, Result, scatter
from regression_lab.fits import careful_gmr
from regression_lab.plots import BLUE, ORANGE, figure

CLAIM = "This K brings the error below the noise, and no smaller K in the figure does."
NOISE = 0.05


class Params(Parameters):
    k = Number("Gaussians K", 4, range(1, 9))
    pieces = Number("Straight pieces", 4, range(2, 7))


def make_data(p: Params, seed: int) -> Data:
    return datasets.sample(datasets.zigzag, (0, p.pieces), 50 * p.pieces, NOISE, seed)


def run(p: Params, data: Data, seed: int) -> Result:
    first = max(1, p.k - 2)
    fits = {k: Fit(careful_gmr(k, seed), data) for k in range(first, first + 4)}
    errors = {k: fit.error() for k, fit in fits.items()}
    fewest = next((k for k, error in errors.items() if error < NOISE), None)
    return Result(
        panels=[
            scatter(data, f"K = {k}" + ", chosen" * (k == p.k), f"error {figure(errors[k])}")
            .ellipses(fit)
            .curve(fit, BLUE if errors[k] < NOISE else ORANGE)
            for k, fit in fits.items()
        ],
        caption=f"Of these four, {f'K = {fewest} is the first that' if fewest else 'none'} "
        f"brings the error below the noise, {NOISE}. The data have {p.pieces} straight pieces.",
        holds=fewest == p.k,
        metrics={f"rmse_k{k}": error for k, error in errors.items()},
        prediction=fits[p.k],
    )

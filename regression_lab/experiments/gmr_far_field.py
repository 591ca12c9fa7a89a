"""Far from the data: four ways to compute the weights.

Far out, every Gaussian's density rounds to zero. What the curve does next depends on how the
code deals with 0/0. Only log-sum-exp gives what the mathematics says.
"""

import numpy as np

from regression_lab import GaussianMixtureRegressor, datasets
from regression_lab.experiment import Data, Fit, Number, Parameters, Result, scatter
from regression_lab.fits import grid
from regression_lab.models.arrays import Array
from regression_lab.plots import BLUE, GREEN, ORANGE, PURPLE, figure

CLAIM = (
    "Three data widths out, log-sum-exp follows one Gaussian's line, while the three shortcuts give NaN, "
    "zero and the plain mean of all the lines."
)
TINY = np.finfo(float).tiny
FAR = 16 * np.pi


class Params(Parameters):
    k = Number("Gaussians K", 20, (2, 3, 5, 10, 15, 30, 40))


def make_data(p: Params, seed: int) -> Data:
    data = datasets.wave(seed).split(66)
    return Data(data.x, data.y, (-1, FAR), (-4, 4), data.truth)


def predictions(fit: Fit, x: Array) -> list[Array]:
    """ŷ by log-sum-exp, by the naive ratio, with a guarded denominator, and with guarded terms."""
    conditional = fit.condition(x)
    densities = np.exp(conditional.log_densities)
    total = densities.sum(axis=1, keepdims=True)
    with np.errstate(invalid="ignore"):
        naive = densities / total
    guarded = (densities + TINY) / (densities + TINY).sum(axis=1, keepdims=True)
    ways = conditional.weights, naive, densities / (total + TINY), guarded
    return [(weights * conditional.means[:, :, 0]).sum(axis=1) for weights in ways]


def run(p: Params, data: Data, seed: int) -> Result:
    fit = Fit(GaussianMixtureRegressor(p.k, random_state=seed), data)
    search = grid((data.span[1], 400), 4000)
    lost = search[np.isnan(predictions(fit, search)[1])]
    onset = float(lost[0])

    far = fit.condition(np.array([FAR]))
    _, naive, zero, mean = (y[0] for y in predictions(fit, np.array([FAR])))

    # The view follows the fit, so that the place where the four part is always in it.
    x = grid((-1, 1.6 * onset), 600)
    curves = predictions(fit, x)
    beyond = np.concatenate([(-2, 2), *(curve[x > onset] for curve in (curves[0], curves[3]))])
    view = data.viewed((x[0], x[-1]), datasets.padded(beyond, 0.25))
    panel = scatter(view, f"K = {p.k}", "shaded: every density rounds to 0", height=1.6)
    panel.shade(x=(onset, x[-1]))
    panel.add("solid", x, curves[1], PURPLE, size=2.6, opacity=0.35)
    end = np.flatnonzero(np.isfinite(curves[1]))[-1]
    panel.add("cross", x[end], curves[1][end], PURPLE, size=2, label="naive: NaN", at=0.8 * onset)
    late = x > 0.97 * onset
    panel.add("dashed", x[late], curves[2][late], GREEN, label="sum + tiny", at=x[-1])
    panel.add("dotted", x[late], curves[3][late], ORANGE, size=1.3, label="each + tiny", at=x[-1])
    panel.curve(fit, BLUE, "log-sum-exp", size=0.7, at=1.3 * onset)
    return Result(
        panels=[panel],
        caption=f"The four agree until every density underflows, near x = {figure(onset)}. "
        f"Then the naive ratio is NaN, one guard gives 0, and the other the mean of the {p.k} lines.",
        holds=far.weights.max() > 0.999
        and np.isnan(naive)
        and zero == 0
        and np.isclose(mean, far.means.mean()),
        metrics={"underflow_at": onset, "largest_weight": far.weights.max()},
        prediction=fit,
    )

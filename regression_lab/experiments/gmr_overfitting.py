"""Where overfitting starts.

With many Gaussians and few points, each Gaussian learns the noise of two or three of them. The
error on the training points keeps falling while the error on new points rises.
"""

from functools import lru_cache

import numpy as np

from regression_lab import GaussianMixtureRegressor, datasets
from regression_lab.experiment import Data, Fit, Number, Panel, Parameters, Result, scatter
from regression_lab.plots import BLUE, GREY, ORANGE, figure

CLAIM = (
    "Of K = 5, 10, 20 and 50, this K is the first at which the test error is over twice the "
    "training error, in the median of 15 splits."
)
COMPARED = (5, 10, 20, 50, 100)
SPLITS = 15
CLEAR = 2


class Params(Parameters):
    k = Number("Gaussians K", 20, (1, 2, 3, 5, 7, 10, 15, 25, 30, 40, 50, 66, 100))
    n_train = Number("Training points", 66, (20, 33, 50, 80, 90), live=False)


def make_data(p: Params, seed: int) -> Data:
    return datasets.wave(seed).split(p.n_train)


@lru_cache(maxsize=64)
def error_ratio(k: int, n_train: int, seed: int) -> float:
    """One split is too noisy to show where overfitting starts."""
    splits = [datasets.wave(seed).shuffled(1000 * seed + i + 1).split(n_train) for i in range(SPLITS)]
    fits = [Fit(GaussianMixtureRegressor(k, random_state=i), split) for i, split in enumerate(splits)]
    return float(np.median([fit.test_error() / max(fit.train_error(), 1e-9) for fit in fits]))


def bars(ratios: dict[int, float]) -> Panel:
    # Capped, or the tallest bar would draw the eye away from where the line is crossed.
    top = 4.0
    ticks: dict[float, str] = {place: str(k) for place, k in enumerate(COMPARED)}
    panel = Panel("Test ÷ train error", "by K, over 15 splits", (-0.55, 4.55), (0, top + 0.7), 1.05)
    panel.x_ticks, panel.y_ticks = ticks, {0: "0", CLEAR: f"{CLEAR}×"}
    for place, k in enumerate(COMPARED):
        if k not in ratios:
            panel.text(place, 0.55, "no", GREY).text(place, 0.05, "fit", GREY)
            continue
        height, colour = min(ratios[k], top), ORANGE if ratios[k] > CLEAR else BLUE
        words = figure(ratios[k]) if ratios[k] < 99 else "99+"
        panel.shade((place - 0.38, place + 0.38), (0, height), colour, opacity=1)
        if CLEAR - 0.6 < height <= CLEAR:  # Above its bar, the number would seem to have crossed the line.
            panel.text(place, height - 0.65, words, "white")
        else:
            panel.text(place, height, words + "↑" * (top < ratios[k] < 99), colour)
        panel.described.append(f"{words} at K = {k}")
    return panel.level(CLEAR)


def run(p: Params, data: Data, seed: int) -> Result:
    fit, modest = (Fit(GaussianMixtureRegressor(k, random_state=seed), data) for k in (p.k, 10))
    ratios = {k: error_ratio(k, p.n_train, seed) for k in COMPARED if k <= p.n_train}
    first = next((k for k, ratio in ratios.items() if ratio > CLEAR), None)
    tiny, tiny_at_10 = (int(np.sum(each.model.mixture_.weights_ * p.n_train < 2.5)) for each in (fit, modest))

    # Two panels of K = 10 would compare nothing.
    beside = Fit(GaussianMixtureRegressor(5, random_state=seed), data) if p.k == 10 else modest

    def panel(each: Fit, width: float) -> Panel:
        errors = f"train {each.train_error():.2f}, test {each.test_error():.2f}"
        title = f"K = {each.model.n_components}"
        return scatter(data, title, errors, width=width, key=each is fit).ellipses(each).curve(each, size=0.8)

    verdict = (
        f"first passes twice the training error at K = {first}"
        if first
        else "stays under twice the training error"
    )
    return Result(
        panels=[panel(beside, 1), panel(fit, 1.45), bars(ratios)],
        caption=f"K = {p.k} has {6 * p.k - 1} free parameters and {p.n_train / p.k:.1f} points per Gaussian. "
        f"Among the bars, the test error {verdict}.",
        holds=first == p.k,
        metrics={
            "train_rmse": fit.train_error(),
            "test_rmse": fit.test_error(),
            "free_parameters": 6 * p.k - 1,
            "tiny_gaussians": tiny,
            "tiny_gaussians_k10": tiny_at_10,
            **{f"error_ratio_k{k}": ratio for k, ratio in ratios.items()},
        },
        prediction=fit,
    )

"""Locally weighted regression.

Each query gets weights of its own, large for the points nearby. The weighted mean then follows a
curve that no single line can.
"""

import numpy as np
from sklearn.linear_model import LinearRegression

from regression_lab import LocallyWeightedRegressor, datasets
from regression_lab.experiment import Data, Fit, Number, Panel, Parameters, Result, scatter
from regression_lab.plots import GREEN, ORANGE, figure, reading

CLAIM = "The locally weighted fit has under a quarter of the straight line's error."


class Params(Parameters):
    sigma = Number("Kernel width σ", 0.2, (0.02, 0.05, 0.1, 0.3, 0.5, 0.8, 1.5, 3))
    query = Number("Query x", 2.0, [half / 2 for half in range(13)])


def make_data(p: Params, seed: int) -> Data:
    return datasets.sine(seed, 0.1)


def run(p: Params, data: Data, seed: int) -> Result:
    local, line = Fit(LocallyWeightedRegressor(p.sigma), data), Fit(LinearRegression(), data)
    shares = local.model.weights([[p.query]])[0]
    fits = scatter(data, f"σ = {p.sigma:g}", width=1.6)
    fits.curve(local, label="local", at=2.8).curve(line, ORANGE, "line", "dashed", at=1.6)
    fits.add("dot", p.query, local(np.array([p.query])), GREEN, size=2.6)
    weights = Panel(f"Weights at x = {p.query:g}", "", data.x_range, (0, 1.1), y_ticks={0: "0", 1: "max"})
    weights.stems(data.x, 0, shares / shares.max(), GREEN)
    near = data.x[shares > shares.max() / 10]
    low, high = (reading(x, data.x_range) for x in (near.min(), near.max()))
    weights.described.append(f"over a tenth of the largest from x = {low} to {high}")
    # The number of equal weights that would average the noise down as much.
    effective = 1 / np.sum(shares**2)
    return Result(
        panels=[fits, weights],
        caption=f"The local fit's error is {figure(local.error())}; the line's, {figure(line.error())}. "
        f"The green prediction draws on about {effective:.0f} of the {len(data.x)} points.",
        holds=local.error() < 0.25 * line.error(),
        metrics={"rmse": local.error(), "line_rmse": line.error(), "effective_points": effective},
        prediction=local,
    )

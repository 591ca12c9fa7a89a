"""Weighted least squares.

Six faulty readings drag the plain line down. Given a small weight, they lose their pull.
"""

from dataclasses import replace

import numpy as np
from sklearn.linear_model import LinearRegression

from regression_lab import datasets
from regression_lab.experiment import Data, Fit, Number, Parameters, Result, scatter
from regression_lab.plots import ORANGE, PURPLE, figure

CLAIM = "The weighted slope is within 0.1 of the truth, while the plain slope is off by over 0.3."
FAULTY = np.arange(50) >= 44


class Params(Parameters):
    weight = Number("Weight of the outliers", 0.01, (0, 0.03, 0.1, 0.2, 0.5, 1, 3, 10))
    drop = Number("Size of the fault", 3.0, (0, 0.5, 1, 2, 4))


def make_data(p: Params, seed: int) -> Data:
    data = datasets.ramp(seed, 0.2)
    return replace(data, y=data.y - p.drop * FAULTY, y_range=(-0.8, 5))


def run(p: Params, data: Data, seed: int) -> Result:
    plain = Fit(LinearRegression(), data)
    weighted = Fit(LinearRegression(), data, weights=np.where(FAULTY, p.weight, 1.0))
    slope, plain_slope = weighted.model.coef_[0], plain.model.coef_[0]
    panel = scatter(data, f"Circled points have weight {p.weight:g}")
    panel.add("ring", data.x[FAULTY], data.y[FAULTY], PURPLE)
    panel.curve(weighted, label="weighted", at=3).curve(plain, ORANGE, "plain", "dashed", at=3)
    return Result(
        panels=[panel],
        caption=f"The true slope is 0.8. The weighted fit finds {figure(slope)} "
        f"and the plain fit {figure(plain_slope)}.",
        holds=abs(slope - 0.8) < 0.1 and abs(plain_slope - 0.8) > 0.3,
        metrics={"slope": slope, "plain_slope": plain_slope},
        prediction=weighted,
    )

"""Least squares.

The line with the smallest sum of squared residuals. Without a bias it must pass through the
origin, and the slope pays for that.
"""

from sklearn.linear_model import LinearRegression

from regression_lab import datasets
from regression_lab.experiment import Data, Fit, Number, Parameters, Result, Switch, scatter
from regression_lab.plots import figure

CLAIM = "Least squares finds the true slope, 0.8, to within 0.1."


class Params(Parameters):
    noise = Number("Noise sd", 0.2, (0, 0.1, 0.3, 0.4, 0.5))
    bias = Switch("Bias term", True)


def make_data(p: Params, seed: int) -> Data:
    return datasets.ramp(seed, p.noise).viewed(y_range=(-0.5, 5.5))


def run(p: Params, data: Data, seed: int) -> Result:
    fit = Fit(LinearRegression(fit_intercept=p.bias), data)
    slope, bias = fit.model.coef_[0], fit.model.intercept_
    formula = f"y = {slope:.2f}x" + (
        f" {'−' if bias < 0 else '+'} {abs(bias):.2f}" if p.bias else ", with no bias"
    )
    return Result(
        panels=[scatter(data, formula).stems(data.x, data.y, fit(data.x), label="residuals").curve(fit)],
        caption=f"The fitted slope is {slope:.2f} and the true one is 0.8. "
        f"The residuals have an RMS of {figure(fit.train_error())}.",
        holds=abs(slope - 0.8) < 0.1,
        metrics={"slope": slope, "bias": bias, "train_rmse": fit.train_error()},
        prediction=fit,
    )

"""Neurons for a parabola.

A ReLU neuron adds one bend, and a parabola needs one on each side. Smooth units need no more, and
a single RBF neuron is enough.
"""

from regression_lab import NetworkRegressor, datasets
from regression_lab.experiment import Choice, Data, Fit, Number, Parameters, Result, scatter
from regression_lab.plots import UNITS, count, figure

CLAIM = (
    "This many neurons fit both sides (error under 0.05), one fewer do not (over 0.2), "
    "and twice as many fit closely."
)


class Params(Parameters):
    neurons = Number("Neurons", 2, (3, 4, 6, 8))
    activation = Choice("Activation", "relu", tuple(UNITS))


def make_data(p: Params, seed: int) -> Data:
    return datasets.parabola(seed)


def run(p: Params, data: Data, seed: int) -> Result:
    sizes = (p.neurons - 1, p.neurons, 2 * p.neurons)
    fits = [Fit(NetworkRegressor(n, activation=p.activation, random_state=seed), data) for n in sizes]
    fewer, error, more = errors = [fit.error() for fit in fits]
    return Result(
        panels=[
            scatter(data, count(n, f"{UNITS[p.activation]} neuron"), f"error {figure(miss)}").curve(fit)
            for n, fit, miss in zip(sizes, fits, errors, strict=True)
        ],
        caption=f"In one hidden layer, the error is {figure(fewer)} with {count(sizes[0], 'neuron')}, "
        f"{figure(error)} with {sizes[1]} and {figure(more)} with {sizes[2]}. A flat line scores 0.30.",
        holds=fewer > 0.2 and error < 0.05 and more < min(error, 0.03),
        metrics={f"rmse_{n}": miss for n, miss in zip(sizes, errors, strict=True)},
        prediction=fits[1],
    )

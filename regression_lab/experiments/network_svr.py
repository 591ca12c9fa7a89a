"""An RBF network against SVR.

Both add up Gaussian bumps. The network's training has many optima, which agree on the data and
part outside them. SVR's is convex, and has one.
"""

from regression_lab import NetworkRegressor, datasets
from regression_lab.experiment import Choice, Data, Fit, Number, Parameters, Result, scatter
from regression_lab.fits import random_states, spread, svr
from regression_lab.plots import ORANGE, UNITS, count, figure

CLAIM = "Ten networks agree to 0.15 on the data and differ by over 0.2 outside. Ten SVRs agree to 0.05."


class Params(Parameters):
    neurons = Number("Neurons", 4, (1, 2, 3, 6, 8))
    activation = Choice("Activation", "rbf", tuple(UNITS))
    sigma = Number("SVR's kernel width σ", 0.7, (0.1, 0.2, 0.4, 1, 2))


def make_data(p: Params, seed: int) -> Data:
    return datasets.parabola(seed).viewed((-2, 2), (-0.4, 3.4))


def run(p: Params, data: Data, seed: int) -> Result:
    states = random_states(seed)
    networks = [
        Fit(
            NetworkRegressor(
                p.neurons, activation=p.activation, start="random", max_iter=60, random_state=state
            ),
            data,
        )
        for state in states
    ]
    svrs = [Fit(svr(p.sigma, 0.04), data.shuffled(state)) for state in states]
    left = scatter(data, count(p.neurons, f"{UNITS[p.activation]} neuron"), "10 random starts").shade_beyond(
        data
    )
    right = scatter(data, f"SVR, σ = {p.sigma:g}", "10 shuffles of the data").shade_beyond(data)
    for network, machine in zip(networks, svrs, strict=True):
        left.curve(network, size=0.55, opacity=0.75)
        right.curve(machine, ORANGE, size=0.8)
    inside, apart, svr_apart = (
        spread(networks, data.span),
        spread(networks, data.x_range),
        spread(svrs, data.x_range),
    )
    return Result(
        panels=[left, right],
        caption=f"The networks differ by up to {figure(inside)} on the data and {figure(apart)} "
        f"across the view. The SVRs differ by {figure(svr_apart)}.",
        holds=inside < 0.15 and apart > 0.2 and svr_apart < 0.05,
        metrics={"network_spread": apart, "network_spread_on_data": inside, "svr_spread": svr_apart},
        prediction=networks[0],
    )

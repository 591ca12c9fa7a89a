"""Initialisation.

EM climbs to the nearest optimum. Two Gaussians on two clear arms always find the same one; a
third can settle on either arm.
"""

from regression_lab import datasets
from regression_lab.experiment import Choice, Data, Fit, Number, Panel, Parameters, Result, scatter
from regression_lab.fits import families, restarts, spread
from regression_lab.plots import COLOURS, count, figure

CLAIM = "With this K ten starts give the same curve; with one Gaussian more they do not."
SAME = 1e-3


class Params(Parameters):
    k = Number("Gaussians K", 2, (1, 3, 4))
    start = Choice("Start", "k-means", ("k-means", "random points"))


def make_data(p: Params, seed: int) -> Data:
    return datasets.tent(seed)


def panel(fits: list[Fit], k: int) -> Panel:
    data = fits[0].data
    groups = families(fits, data.span, SAME)
    drawn = scatter(data, f"K = {k}", f"10 starts, {count(len(groups), 'curve')}")
    for index, group in enumerate(groups):
        colour = COLOURS[index % len(COLOURS)]
        label = count(len(group), "run") if index < 3 else ""
        drawn.ellipses(group[0], colour).curve(
            group[0], colour, label, "dashed" if index else "solid", size=0.7
        )
    return drawn


def run(p: Params, data: Data, seed: int) -> Result:
    start = "kmeans" if p.start == "k-means" else "random_from_data"
    fits, more = (restarts(data, k, seed, init_params=start, tol=1e-6, max_iter=500) for k in (p.k, p.k + 1))
    apart, more_apart = spread(fits, data.span), spread(more, data.span)
    first, second = ("coincide" if d < SAME else f"differ by up to {figure(d)}" for d in (apart, more_apart))
    return Result(
        panels=[panel(fits, p.k), panel(more, p.k + 1)],
        caption=f"With K = {p.k} the ten curves {first}. With K = {p.k + 1} they {second}.",
        holds=apart < SAME and more_apart > 0.02,
        metrics={"spread": apart, "spread_with_one_more": more_apart},
        prediction=fits[0],
    )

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
    k = Number("Gaussians K", 2, (1, 3))
    start = Choice("Start", "k-means", ("k-means", "random points"))


def make_data(p: Params, seed: int) -> Data:
    return datasets.tent(seed)


def panel(groups: list[list[Fit]], note: str, first_colour: int = 0) -> Panel:
    """One run from each group of runs that agree."""
    drawn = scatter(groups[0][0].data, f"K = {groups[0][0].model.n_components}", note)
    for index, (fit, *_) in enumerate(groups, first_colour):
        colour = COLOURS[index % len(COLOURS)]
        drawn.ellipses(fit, colour).curve(fit, colour, size=0.8)
    return drawn


def run(p: Params, data: Data, seed: int) -> Result:
    start = "kmeans" if p.start == "k-means" else "random_from_data"
    fits, more = (restarts(data, k, seed, init_params=start, tol=1e-6, max_iter=500) for k in (p.k, p.k + 1))
    apart, more_apart = spread(fits, data.span), spread(more, data.span)
    first, second = ("coincide" if d < SAME else f"differ by up to {figure(d)}" for d in (apart, more_apart))
    groups = families(fits, data.span, SAME)
    commonest, *others = families(more, data.span, SAME)
    panels = [
        panel(groups, f"10 starts, {count(len(groups), 'curve')}"),
        panel([commonest], f"{len(commonest)} of 10 starts"),
    ]
    if others:
        panels.append(panel(others, f"the other {10 - len(commonest)}", first_colour=1))
    return Result(
        panels=panels,
        caption=f"With K = {p.k} the ten curves {first}. With K = {p.k + 1} they {second}.",
        holds=apart < SAME and more_apart > 0.02,
        metrics={"spread": apart, "spread_with_one_more": more_apart},
        prediction=fits[0],
    )

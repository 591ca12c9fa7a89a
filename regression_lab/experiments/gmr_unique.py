"""One Gaussian has one solution.

The best single Gaussian is the data's own mean and covariance, so the starting point cannot matter.
"""

import numpy as np

from regression_lab import datasets
from regression_lab.experiment import Data, Number, Parameters, Result, scatter
from regression_lab.fits import families, restarts
from regression_lab.plots import count

CLAIM = "Ten random starts end with the same parameters, for every covariance type."
TYPES = {"spherical": "Spherical", "diag": "Diagonal", "full": "Full"}


class Params(Parameters):
    k = Number("Gaussians K", 1, (2, 3))


def make_data(p: Params, seed: int) -> Data:
    return datasets.line(seed)


def run(p: Params, data: Data, seed: int) -> Result:
    panels, differences, found = [], [], []
    for kind, title in TYPES.items():
        fits = restarts(data, p.k, seed, covariance_type=kind, init_params="random_from_data")
        differences.append(np.ptp([fit.mixture_parameters() for fit in fits], axis=0).max())
        distinct = [fit for fit, *_ in families(fits, data.span, 1e-9)]
        found.append(len(distinct))
        panel = scatter(data, title, f"10 starts, {count(found[-1], 'curve')}")
        for fit in distinct[:3]:  # More would bury the curves once the runs differ.
            panel.ellipses(fit, opacity=0.7)
        for fit in distinct:
            panel.curve(fit, size=0.7)
        panels.append(panel)
    same = max(differences) < 1e-9
    return Result(
        panels=panels,
        caption="Each panel draws the curves of 10 runs from random starts. "
        + ("They coincide exactly." if same else f"With K = {p.k} they end in different places."),
        holds=same,
        metrics={"parameter_spread": max(differences), "most_curves": max(found)},
        prediction=fits[0],
    )

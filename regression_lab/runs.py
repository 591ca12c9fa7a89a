"""The lab's front door: list the experiments, check parameters, and run one."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

from . import datasets, discovery, plots
from .datasets import Data
from .discovery import Experiment
from .exchange import LARGEST_VALUE, MOST_POINTS, Entry, LabError, Outcome, Points, Request, Value
from .experiment import Result
from .fits import grid
from .models.arrays import Array
from .plots import Panel

LARGEST_SEED = 2**32 - 1


def names(plugins: Path | None = None) -> list[str]:
    """Every experiment's name, without running any file."""
    return list(discovery.files(discovery.BUNDLED) | discovery.files(plugins))


def describe(name: str, plugins: Path | None = None) -> Entry:
    """One experiment's entry, running no file but its own."""
    return discovery.find(name, plugins).entry


def catalogue(plugins: Path | None = None) -> tuple[list[Entry], dict[str, str]]:
    """The experiments, and what is wrong with each plug-in file that could not be loaded."""
    bundled = discovery.files(discovery.BUNDLED)
    entries, problems = [discovery.load(path).entry for path in bundled.values()], {}
    for name, path in discovery.files(plugins).items():
        try:
            if name in bundled:
                raise LabError(f"Rename {path.name}: a bundled experiment has that name.")
            entries.append(discovery.load(path).entry)
        except LabError as error:
            problems[path.name] = str(error)
    return entries, problems


def resolve(name: str, params: Mapping[str, object], plugins: Path | None = None) -> dict[str, Value]:
    """Every parameter's value: those given, checked and typed, and the defaults of the rest."""
    return dict(discovery.find(name, plugins).module.Params(params).values)


def run(request: Request, plugins: Path | None = None) -> Outcome:
    experiment = discovery.find(request.name, plugins)
    _check(request, experiment.entry)
    with discovery.blamed_on(experiment.path), _thread_pools().limit(limits=1):
        params = tuple(experiment.module.Params(request.params).values.items())
        points = None if request.data is None else tuple((x, y) for x, y in request.data)
        outcome, panels = _compute(experiment, params, request.seed, points, request.window, request.stage)
        # Copies, since the outcome is remembered.
        outcome = replace(outcome, params=dict(outcome.params), metrics=dict(outcome.metrics))
        if request.layout is None:
            return outcome
        from .figures import render  # Checking claims needs no matplotlib.

        return replace(outcome, svg=render(panels, request.layout))


@cache
def _thread_pools() -> Any:
    """On problems this small, threads cost more than they save, and they take cores from the server."""
    return ThreadpoolController()


def _check(request: Request, entry: Entry) -> None:
    if not 0 <= request.seed <= LARGEST_SEED:
        raise LabError(f"The seed must be a whole number from 0 to {LARGEST_SEED}.")
    if request.data is None:
        return
    if not entry.takes_data:
        raise LabError(f"“{entry.name}” makes its own data. Use the experiment “fit” for yours.")
    if len(request.data) > MOST_POINTS:
        raise LabError(f"There are {len(request.data):,} points, and the limit is {MOST_POINTS:,}.")
    if not all(abs(value) <= LARGEST_VALUE for point in request.data for value in point):
        raise LabError(f"Every x and y must be a number within ±{LARGEST_VALUE:g}.")


@lru_cache(maxsize=16)
def _compute(
    experiment: Experiment,
    params: tuple[tuple[str, Value], ...],
    seed: int,
    points: Points | None,
    window: Any,
    stage: str,
) -> tuple[Outcome, list[Panel]]:
    module, entry = experiment.module, experiment.entry
    p = module.Params(dict(params))
    given = [None if points is None else datasets.given(points, window)] if entry.takes_data else []
    data = module.make_data(p, seed, *given)
    if not isinstance(data, Data):
        raise LabError(f"{experiment.path.name}: make_data must return a Data.")
    question = Outcome(
        params=p.values,
        x_range=(float(data.x_range[0]), float(data.x_range[1])),
        y_range=(float(data.y_range[0]), float(data.y_range[1])),
        points=_pairs(data.x, data.y),
        alt=f"{plots.describe(data)} {plots.outline(data)}".strip(),
    )
    if stage == "question":
        return question, [plots.scatter(data)]

    result = module.run(p, data, seed)
    if not isinstance(result, Result):
        raise LabError(f"{experiment.path.name}: run must return a Result.")
    x = grid(data.x_range, 201)
    reveal = replace(
        question,
        alt=" ".join([plots.describe(data), *(panel.describe() for panel in result.panels)]),
        caption=str(result.caption),
        metrics={name: float(value) for name, value in result.metrics.items() if math.isfinite(value)},
        claim=entry.claim,
        holds=bool(result.holds),
        prediction=() if result.prediction is None else _pairs(x, result.prediction(x)),
        controls=tuple(each for each in entry.controls if each.live and each.name not in result.unused),
    )
    return reveal, list(result.panels)


def _pairs(x: Array, y: Array) -> Points:
    pairs = np.column_stack([x, y]).astype(float)
    return tuple((x, y) for x, y in pairs[np.isfinite(pairs).all(axis=1)].tolist())

"""An item's experiment: whether its settings can be run, and whether its claim holds.

The lab is imported only when an item has an experiment, since scikit-learn takes a second to load.
"""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from regression_lab.exchange import LabError, Points, Request
from regression_lab.tables import read_points

from .model import CLASS_DATA, Item, Reading, Remark
from .review import Finding

CLAIM = "settings"
"""The part of an item that a broken claim is blamed on."""


def own_points(item: Item, files: Mapping[str, str], contents: Mapping[str, bytes]) -> Points | None:
    """The lecturer's table, if the item has one and it is there."""
    table = contents.get(files.get(item.data or "", ""))
    return None if table is None else read_points(table)


def mistakes(item: Item, plugins: Path | None) -> list[Finding]:
    """What is wrong with the experiment's name and parameters."""
    if item.experiment is None:
        return []
    from regression_lab import runs

    try:
        entry = runs.describe(item.experiment, plugins)
    except LabError as error:
        return [("experiment", str(error))]
    found = []
    for name, value in item.params.items():
        try:
            runs.resolve(item.experiment, {name: value}, plugins)
        except LabError as error:
            found.append((f"params.{name}", str(error)))
    if item.data and not entry.takes_data:
        found.append(("data", f'"{entry.name}" makes its own data. Use "experiment: fit" for yours.'))
    return found


def with_mistakes(reading: Reading, plugins: Path) -> Reading:
    """Adds them as warnings. No plug-in is loaded, since one that hangs would hold up every import."""
    found = []
    for index, item in enumerate(reading.quiz.items):
        if item.experiment is not None and item.experiment not in _plugin_names(plugins):
            found += [Remark(reading.place(index, part), why) for part, why in mistakes(item, plugins)]
    return replace(reading, warnings=(*reading.warnings, *found))


def _plugin_names(plugins: Path) -> set[str]:
    from regression_lab import runs

    return set(runs.names(plugins)) - set(runs.names())


def can_be_checked(item: Item, points: Points | None) -> bool:
    """Not if its data are missing, or are answers that the class has yet to give."""
    return item.experiment is not None and (item.data is None or (item.data != CLASS_DATA and bool(points)))


def holds(item: Item, points: Points | None, seed: int, plugins: Path | None) -> bool:
    """Raises LabError if the run cannot be made."""
    from regression_lab import runs

    return runs.run(Request(str(item.experiment), item.params, seed, points), plugins).holds


def findings(item: Item, points: Points | None, plugins: Path | None) -> list[Finding]:
    """All that would go wrong at this item's reveal."""
    if (found := mistakes(item, plugins)) or not can_be_checked(item, points):
        return found
    from regression_lab import runs

    try:
        if holds(item, points, item.seed, plugins):
            return []
    except LabError as error:
        return [("experiment", str(error))]
    return [(CLAIM, broken(runs.describe(str(item.experiment), plugins).claim))]


def broken(claim: str) -> str:
    return f"With these settings the experiment's claim does not hold: {claim}"

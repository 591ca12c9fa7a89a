"""What is asked of the lab and what comes back: plain data, cheap to import and to pickle."""

from dataclasses import dataclass, field
from typing import Literal

Value = bool | int | float | str
Points = tuple[tuple[float, float], ...]
Stage = Literal["question", "reveal"]
Layout = Literal["wide", "tall"]
Range = tuple[float, float]

MOST_POINTS = 5_000
LARGEST_VALUE = 1e15


class LabError(Exception):
    """A run that cannot be made, in words that a lecturer or student can act on."""


@dataclass(frozen=True)
class Control:
    """One parameter, as a control offers it. A quiz file may also set numbers between the steps."""

    name: str
    label: str
    type: Literal["number", "choice", "switch"]
    steps: tuple[Value, ...]
    default: Value
    live: bool = True
    """Whether the reveal offers it. The gallery and the editor offer every parameter."""


@dataclass(frozen=True)
class Entry:
    """An experiment, as the catalogue lists it."""

    name: str
    title: str
    summary: str
    claim: str
    controls: tuple[Control, ...]
    takes_data: bool
    version: str
    """A hash of the code that makes its results."""


@dataclass(frozen=True)
class Request:
    name: str
    params: dict[str, Value] = field(default_factory=dict)
    seed: int = 0
    data: Points | None = None
    stage: Stage = "reveal"
    layout: Layout | None = None
    """None asks for the numbers alone."""
    window: tuple[Range, Range] | None = None
    """The x and y axes on which to show `data`, when they should not follow the points."""


@dataclass(frozen=True)
class Outcome:
    """At the question stage nothing is fitted, and only the data and their figure are filled in."""

    params: dict[str, Value]
    x_range: Range
    y_range: Range
    points: Points
    alt: str
    svg: bytes | None = None
    caption: str = ""
    metrics: dict[str, float] = field(default_factory=dict)
    claim: str = ""
    holds: bool = True
    prediction: Points = ()
    """The main model's curve across `x_range`."""
    controls: tuple[Control, ...] = ()
    """The live controls that have an effect on this run."""

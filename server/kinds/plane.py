"""The axes on which points are placed and curves sketched."""

from math import floor, isfinite, log10
from typing import Annotated, Self

from regression_lab.exchange import Outcome, Points

from .fields import Interval, Part, about, internal
from .kind import Json

DEFAULT_AXIS = (0.0, 10.0)
MOST_POINTS = 400

Ends = tuple[float, float]


class Plot(Part):
    """An experiment's axes and data."""

    x: Interval
    y: Interval
    points: Points = ()

    @classmethod
    def of(cls, outcome: Outcome) -> Self:
        x, y = outcome.x_range, outcome.y_range
        return cls(x=x, y=y, points=thinned(outcome.points, x, y))


class Plane(Part):
    x: Annotated[Interval | None, about("x axis", "Its two ends. If not set, the experiment's.")] = None
    y: Annotated[Interval | None, about("y axis", "Its two ends. If not set, the experiment's.")] = None
    x_label: Annotated[str, about("x label", "The name of the x axis.", max_length=60)] = ""
    y_label: Annotated[str, about("y label", "The name of the y axis.", max_length=60)] = ""
    plot: Annotated[Plot | None, internal("Plot", "The experiment's axes and data.")] = None

    @property
    def axes(self) -> tuple[Ends, Ends]:
        x, y = (self.plot.x, self.plot.y) if self.plot else (DEFAULT_AXIS, DEFAULT_AXIS)
        return self.x or x, self.y or y

    def drawing(self) -> dict[str, Json]:
        x, y = self.axes
        return {
            "x": list(x),
            "y": list(y),
            "x_label": self.x_label,
            "y_label": self.y_label,
            "points": list(map(list, self.plot.points)) if self.plot else [],
        }


def is_number(value: Json) -> bool:
    return type(value) in (int, float) and abs(value) < 1e300


def rounded(value: float, axis: Ends) -> float:
    """To about a ten-thousandth of the axis, which is finer than any finger."""
    return round(float(value), 3 - floor(log10(axis[1] - axis[0]))) + 0.0


def placed(value: float, axis: Ends) -> float:
    """The nearest place on the axis."""
    low, high = axis
    return float(
        low if value <= low else high if value >= high else min(high, max(low, rounded(value, axis)))
    )


def thinned(points: Points, x: Ends, y: Ends) -> Points:
    """Few and short enough to travel to every phone."""
    finite = [(px, py) for px, py in points if isfinite(px) and isfinite(py)]
    stride = -(-len(finite) // MOST_POINTS) or 1
    return tuple((rounded(px, x), rounded(py, y)) for px, py in finite[::stride])

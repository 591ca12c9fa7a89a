"""Tap a place. An answer is [x, y]: in axis units, or in fractions of an image from its top left."""

from collections.abc import Sequence
from random import Random
from typing import Annotated, ClassVar, Self

from pydantic import model_validator

from regression_lab.exchange import Outcome, Points

from .fields import ONE_OR_MORE, Interval, Part, about
from .kind import Examples, Json, Kind, Render, Unreadable
from .plane import MOST_POINTS, Ends, Plane, Plot, is_number, placed

COLUMNS, ROWS = 48, 36
WHOLE_IMAGE = (0.0, 1.0)


class Region(Part):
    x: Annotated[Interval, about("x", "From and to. On an image, 0 is the left edge and 1 the right.")]
    y: Annotated[Interval, about("y", "From and to. On an image, 0 is the top and 1 the bottom.")]
    round: Annotated[bool, about("Round", "The ellipse inside this box, not the whole box.")] = False

    def holds(self, x: float, y: float) -> bool:
        inside = self.x[0] <= x <= self.x[1] and self.y[0] <= y <= self.y[1]
        if inside and self.round:
            return (_share(x, self.x) - 0.5) ** 2 + (_share(y, self.y) - 0.5) ** 2 <= 0.25
        return inside


class Point(Plane, Kind):
    name: ClassVar[str] = "point"
    label: ClassVar[str] = "Point at a place"

    image: Annotated[str | None, about("Image", "The picture to tap, instead of axes.", image=True)] = None
    alt: Annotated[str, about("Image description", "For students who cannot see it.")] = ""
    region: Annotated[
        tuple[Region, ...],
        about("Right region", "One or more boxes. With none, the item is ungraded.", max_length=50),
        ONE_OR_MORE,
    ] = ()

    @model_validator(mode="after")
    def _has_one_surface(self) -> Self:
        if self.image and (self.x or self.y):
            raise ValueError("Give either an `image` or the axes `x` and `y`, not both.")
        for region in self.region:
            for wanted, axis in ((region.x, self.x), (region.y, self.y)):
                if self.image and (wanted[0] >= 1 or wanted[1] <= 0 or wanted[1] > 1.5):
                    raise ValueError(
                        "On an image a `region` is given in fractions from 0 to 1, not in pixels."
                    )
                if axis and (wanted[0] >= axis[1] or wanted[1] <= axis[0]):
                    raise ValueError("The `region` lies outside the axes.")
        return self

    @property
    def axes(self) -> tuple[Ends, Ends]:
        return (WHOLE_IMAGE, WHOLE_IMAGE) if self.image else super().axes

    def public(self, render: Render) -> dict[str, Json]:
        return {**self.drawing(), "image": self.image and render(f"![](<{self.image}>)"), "alt": self.alt}

    def key(self, render: Render) -> dict[str, Json] | None:
        return (
            {"regions": [region.model_dump(mode="json") for region in self.region]} if self.graded else None
        )

    def parse(self, value: Json) -> Json:
        if not isinstance(value, list) or len(value) != 2 or not all(map(is_number, value)):
            raise Unreadable("Tap a place.")
        if not all(
            -0.01 <= _share(number, axis) <= 1.01 for number, axis in zip(value, self.axes, strict=True)
        ):
            raise Unreadable("That place is outside the picture.")
        return list(map(placed, value, self.axes))

    @property
    def graded(self) -> bool:
        return bool(self.region)

    def grade(self, value: Json) -> float | None:
        return float(any(region.holds(*value) for region in self.region)) if self.graded else None

    def describe(self, value: Json) -> str:
        return f"({value[0]:g}, {value[1]:g})"

    def summarise(self, values: Sequence[Json]) -> dict[str, Json]:
        """`cells` counts every answer, row by row from the lowest y. `dots` is an even sample."""
        x_axis, y_axis = self.axes
        cells = [0] * (COLUMNS * ROWS)
        for x, y in values:
            column = min(COLUMNS - 1, int(_share(x, x_axis) * COLUMNS))
            cells[min(ROWS - 1, int(_share(y, y_axis) * ROWS)) * COLUMNS + column] += 1
        stride = -(-len(values) // MOST_POINTS) or 1
        return {"total": len(values), "columns": COLUMNS, "cells": cells, "dots": sorted(values[::stride])}

    def accepting(self, value: Json, *, also: bool = False) -> Self:
        x, y = (
            (at - (high - low) / 12, at + (high - low) / 12)
            for at, (low, high) in zip(self.parse(value), self.axes, strict=True)
        )
        region = Region(x=x, y=y, round=True)
        return self.model_copy(update={"region": (*self.region[:49], region) if also else (region,)})

    def revised(self, new: Self) -> Self:
        new = new.model_copy(update={"plot": new.plot or self.plot})
        if new.axes != self.axes or bool(new.image) != bool(self.image):
            raise Unreadable("Students have answered on these axes, so they cannot change.")
        return new

    @property
    def needs_outcome(self) -> bool:
        return not self.image and not (self.x and self.y)

    def given(self, outcome: Outcome) -> Self:
        return self if self.image else self.model_copy(update={"plot": Plot.of(outcome)})

    def as_data(self, values: Sequence[Json]) -> Points:
        # Sorted, so that the data say nothing about who answered when.
        return tuple(sorted((x, 1 - y if self.image else y) for x, y in values))

    def simulate(self, random: Random, *, right: bool) -> Json:
        if right and self.region:
            region = random.choice(self.region)
            spot = [_at(random.triangular(0.15, 0.85), side) for side in (region.x, region.y)]
            return list(map(placed, spot, self.axes))
        if self.region:
            lures = [(x, y) for x in (0.25, 0.8) for y in (0.3, 0.75)]
            lures.sort(key=lambda lure: self.grade(list(map(_at, lure, self.axes))) or 0)
            shares = [random.gauss(share, 0.05) for share in random.choices(lures, [6, 3, 1, 0])[0]]
        else:
            across = random.uniform(0.03, 0.97)
            shares = [across, random.gauss(0.2 + 0.6 * across * (3 - 2.6 * across), 0.06 if right else 0.1)]
        return list(map(placed, map(_at, shares, self.axes), self.axes))

    @classmethod
    def examples(cls) -> Examples:
        return Examples(
            cls(x=(0, 10), y=(-1, 1), region=(Region(x=(4, 6), y=(0, 0.5)),)),
            right=[[5, 0.25], [4, 0]],
            wrong=[[0, -1], [10, 1], [5, -0.1]],
            malformed=[[], [5], [5, 2], [5, 0, 0], ["5", 0], [True, 0], [10**400, 0], {"x": 5, "y": 0}],
        )


def _share(value: float, axis: Ends) -> float:
    return (value - axis[0]) / (axis[1] - axis[0])


def _at(share: float, axis: Ends) -> float:
    return axis[0] + share * (axis[1] - axis[0])

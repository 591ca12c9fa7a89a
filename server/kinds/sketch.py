"""Draw the curve that you expect. An answer is its height at evenly spaced places across the span."""

import zlib
from base64 import b64encode
from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from math import pi, sin
from random import Random
from statistics import fmean
from typing import Annotated, ClassVar, Self

from regression_lab.exchange import Outcome, Points

from .fields import Interval, about, internal
from .kind import Examples, Json, Kind, Render, Unreadable
from .plane import Ends, Plane, Plot, is_number, placed, thinned

SAMPLES = 33
LEVELS = 127
"""The steps of height in which sketches are drawn in the results."""
MOST_PACKED_BYTES = 15_000


class Sketch(Plane, Kind):
    name: ClassVar[str] = "sketch"
    label: ClassVar[str] = "Sketch a curve"
    slow_summary: ClassVar[bool] = True

    span: Annotated[
        Interval | None, about("Span", "From which x to which x students draw. If not set, all of it.")
    ] = None
    tolerance: Annotated[
        float,
        about("Tolerance", "The mean distance that still scores 1, as a share of the y axis.", gt=0, le=0.5),
    ] = 0.07
    prediction: Annotated[Points, internal("Prediction", "The model's curve, which is the key.")] = ()

    @property
    def axes(self) -> tuple[Ends, Ends]:
        x, y = super().axes
        if self.span and not _overlap(self.span, x):
            x = min(x[0], self.span[0]), max(x[1], self.span[1])
        return x, y

    @property
    def drawn(self) -> Ends:
        """The part of the span that lies on the x axis."""
        x, _ = self.axes
        return _overlap(self.span or x, x) or x

    @property
    def target(self) -> tuple[float, ...]:
        """The best sketch that can be drawn, or nothing if the model does not cover the span."""
        return _resampled(self.prediction, self.drawn, self.axes[1])

    def public(self, render: Render) -> dict[str, Json]:
        return {**self.drawing(), "span": list(self.drawn), "samples": SAMPLES}

    def key(self, render: Render) -> dict[str, Json] | None:
        if not (target := self.target):
            return None
        return {
            "prediction": list(map(list, self.prediction)),
            "target": list(target),
            "tolerance": self.tolerance,
        }

    def parse(self, value: Json) -> Json:
        if not isinstance(value, list) or len(value) != SAMPLES or not all(map(is_number, value)):
            raise Unreadable("Draw a curve across the whole marked span.")
        _, y = self.axes
        return [placed(height, y) for height in value]

    @property
    def graded(self) -> bool:
        return bool(self.target)

    def grade(self, value: Json) -> float | None:
        """1 within the tolerance, falling evenly to 0 at three times the tolerance."""
        if not (target := self.target):
            return None
        _, (low, high) = self.axes
        distance = fmean([abs(mine - model) for mine, model in zip(value, target, strict=True)]) / (
            high - low
        )
        return round(min(1.0, max(0.0, 1.5 - distance / self.tolerance / 2)), 3)

    def describe(self, value: Json) -> str:
        return "y = " + " ".join(f"{height:g}" for height in value)

    def summarise(self, values: Sequence[Json]) -> dict[str, Json]:
        """The median of all sketches, and as many of them as fit, packed.

        `curves` is base64 of zlib of one signed byte per sample: the change in level since the last.
        """
        if not values:
            return {"total": 0, "drawn": 0, "curves": "", "levels": LEVELS, "median": []}

        import numpy as np

        _, y = self.axes
        heights = np.array(values, dtype=float)
        levels = np.rint((heights - y[0]) / (y[1] - y[0]) * LEVELS).astype(np.int8)
        steps = np.diff(levels, prepend=np.int8(0))
        count = min(len(steps), 2000)
        while len(
            packed := zlib.compress(steps[np.linspace(0, len(steps) - 1, count).astype(int)].tobytes())
        ) > (MOST_PACKED_BYTES):
            count = int(count * 0.97 * MOST_PACKED_BYTES / len(packed))
        return {
            "total": len(values),
            "drawn": count,
            "curves": b64encode(packed).decode(),
            "levels": LEVELS,
            "median": [placed(height, y) for height in np.median(heights, axis=0).tolist()],
        }

    def accepting(self, value: Json, *, also: bool = False) -> Self:
        if also and self.graded:
            raise Unreadable("Only one curve can be right.")
        return self.model_copy(
            update={"prediction": tuple(zip(_places(self.drawn), self.parse(value), strict=True))}
        )

    def revised(self, new: Self) -> Self:
        if not new.plot:
            new = new.model_copy(update={"plot": self.plot, "prediction": self.prediction})
        if (new.axes, new.drawn) != (self.axes, self.drawn):
            raise Unreadable("Students have drawn on these axes, so the axes and the span cannot change.")
        return new

    @property
    def needs_outcome(self) -> bool:
        return True

    def given(self, outcome: Outcome) -> Self:
        plot = Plot.of(outcome)
        prediction = thinned(tuple(sorted(outcome.prediction)), plot.x, plot.y)
        return self.model_copy(update={"plot": plot, "prediction": prediction})

    def simulate(self, random: Random, *, right: bool) -> Json:
        _, y = self.axes
        height = y[1] - y[0]
        along = _places((0, 1))
        model = self.target or [y[0] + height * (0.3 + 0.4 * sin(pi * t)) for t in along]
        # The usual misconceptions: a straight line, a bulge away from the model, or a growing drift.
        straight = [model[0] + (model[-1] - model[0]) * t for t in along]
        if not right and self.graded and (self.grade(straight) or 0) < 0.5 and random.random() < 0.8:
            model, right = straight, True
        away = (
            height * (1 if fmean(model) < y[0] + height / 2 else -1) * random.uniform(3, 5) * self.tolerance
        )
        bulge, drift = (0.0, 0.0) if right else random.choice([(away, 0.0), (away, 0.0), (0.0, away * 1.2)])
        wobble, phase = height * self.tolerance * random.uniform(0.1, 0.8), random.uniform(0, 2 * pi)
        return [
            placed(base + bulge * sin(pi * t) + drift * t + wobble * sin(phase + 5 * t), y)
            for base, t in zip(model, along, strict=True)
        ]

    @classmethod
    def examples(cls) -> Examples:
        data = tuple((x / 4, sin(x / 4)) for x in range(41) if not 14 < x < 28)
        curve = tuple((x / 10, sin(x / 10)) for x in range(101))
        outcome = Outcome({}, x_range=(0, 10), y_range=(-2, 2), points=data, alt="", prediction=curve)
        spec = cls(span=(3.5, 7)).given(outcome)
        return Examples(
            spec,
            right=[list(spec.target), [height + 0.2 for height in spec.target]],
            wrong=[[1.5] * SAMPLES, [0] * SAMPLES, [99] * SAMPLES],
            malformed=[[], [0] * (SAMPLES + 1), [None] * SAMPLES, [[0, 0]] * SAMPLES, "curve"],
        )


def _overlap(one: Ends, other: Ends) -> Ends | None:
    low, high = max(one[0], other[0]), min(one[1], other[1])
    return (low, high) if low < high else None


def _places(span: Ends) -> list[float]:
    return [span[0] + (span[1] - span[0]) * index / (SAMPLES - 1) for index in range(SAMPLES)]


@lru_cache(maxsize=64)
def _resampled(curve: Points, span: Ends, y: Ends) -> tuple[float, ...]:
    slack = (span[1] - span[0]) / SAMPLES
    if len(curve) < 2 or curve[0][0] > span[0] + slack or curve[-1][0] < span[1] - slack:
        return ()
    heights = []
    for x in _places(span):
        after = min(len(curve) - 1, max(1, bisect(curve, (x, 0.0))))
        (x0, y0), (x1, y1) = curve[after - 1], curve[after]
        heights.append(placed(y0 + (y1 - y0) * (x - x0) / (x1 - x0) if x1 > x0 else y0, y))
    return tuple(heights)

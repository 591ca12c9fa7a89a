"""What a figure shows, as panels of plain marks. `figures` turns them into SVG for each layout."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, Self, get_args

import numpy as np
from numpy.typing import ArrayLike

from .datasets import Curve, Data
from .exchange import Range
from .fits import Fit, grid
from .models.arrays import Array
from .parameters import hint

# After Okabe and Ito's colour-blind-safe palette, darkened to be readable as text on white.
BLUE, ORANGE, GREEN, PURPLE = "#0067a5", "#c85200", "#00805e", "#a8508a"
COLOURS = (BLUE, ORANGE, GREEN, PURPLE)
INK, GREY = "#1f2933", "#66707c"
UNITS = {"relu": "ReLU", "sigmoid": "sigmoid", "rbf": "RBF"}

Style = Literal["solid", "dashed", "dotted", "dot", "ring", "cross", "area", "text"]


@dataclass(frozen=True)
class Mark:
    style: Style
    x: Array
    y: Array
    colour: str
    size: float = 1
    """A multiple of the layout's usual line width or marker size."""
    opacity: float = 1
    label: str = ""
    at: float | None = None
    """The x near which the label should stand."""


@dataclass
class Panel:
    """One plot. Each method adds marks and returns the panel, so calls chain."""

    title: str
    note: str
    x_range: Range
    y_range: Range
    width: float = 1
    """Its share of the row when panels stand side by side."""
    height: float = 1
    """A multiple of the usual height, when panels are stacked."""
    x_ticks: dict[float, str] | None = None
    y_ticks: dict[float, str] | None = None
    draw: Callable[[Any], object] | None = None
    """For what marks cannot show: called with a matplotlib `Axes`, which then replaces them."""
    marks: list[Mark] = field(default_factory=list)
    described: list[str] = field(default_factory=list)

    def add(self, style: Style, x: ArrayLike, y: ArrayLike, colour: str, **look: Any) -> Self:
        if style not in get_args(Style):
            raise ValueError(f"the style cannot be “{style}”. {hint(style, get_args(Style))}")
        xs, ys = np.broadcast_arrays(np.ravel(x).astype(float), np.ravel(y).astype(float))
        self.marks.append(Mark(style, xs, ys, colour, **look))
        return self

    def curve(
        self, curve: Curve, colour: str = BLUE, label: str = "", style: Style = "solid", **look: Any
    ) -> Self:
        x = grid(self.x_range, 600)
        y = np.broadcast_to(np.ravel(curve(x)), x.shape)
        if label or not self.described:
            self.described.append(f"{label or 'the curve'} {_course(y, self.y_range)}")
        return self.add(style, x, y, colour, label=label, **look)

    def truth(self, data: Data, label: str = "", at: float | None = None) -> Self:
        """The noise-free curve, dotted, if it is known."""
        if data.truth is not None:
            x = grid(self.x_range)
            self.add("dotted", x, data.truth(x), INK, size=0.6, label=label, at=at)
        return self

    def band(self, curve: Curve, half_width: Curve | float, colour: str = BLUE) -> Self:
        x = grid(self.x_range, 300)
        y, half = curve(x), half_width(x) if callable(half_width) else half_width
        return self.add("area", [x, x[::-1]], [y + half, (y - half)[::-1]], colour, opacity=0.2)

    def deviations(self, fit: Fit, colour: str = BLUE) -> Self:
        """The band of two predicted standard deviations."""
        return self.band(fit, lambda x: 2 * fit.sd(x), colour)

    def ellipses(self, fit: Fit, colour: str = GREEN, opacity: float = 0.9) -> Self:
        """A GMR's Gaussians, at two standard deviations."""
        means, covariances = fit.gaussians()
        angles = np.append(np.linspace(0, 2 * np.pi, 61 if len(means) < 10 else 25), np.nan)
        circle = 2 * np.array([np.cos(angles), np.sin(angles)])
        outlines = means[:, :, None] + np.linalg.cholesky(covariances) @ circle
        return self.add("solid", outlines[:, 0], outlines[:, 1], colour, size=0.5, opacity=opacity)

    def support_vectors(self, fit: Fit, colour: str = ORANGE) -> Self:
        chosen = fit.model.support_
        return self.add("ring", fit.data.x[chosen], fit.data.y[chosen], colour)

    def stems(self, x: Array, low: Array | float, high: Array, colour: str = ORANGE, label: str = "") -> Self:
        """Upright strokes, such as residuals."""
        ends = np.column_stack(np.broadcast_arrays(low, high, np.nan))
        return self.add("solid", np.repeat(x, 3), ends, colour, size=0.5, label=label)

    def shade(
        self, x: Range | None = None, y: Range | None = None, colour: str = GREY, opacity: float = 0.11
    ) -> Self:
        (left, right), (low, high) = x or self.x_range, y or self.y_range
        return self.add("area", [left, right, right, left], [low, low, high, high], colour, opacity=opacity)

    def shade_beyond(self, data: Data) -> Self:
        """Grey outside the data, as a gap is."""
        return self.shade(x=(self.x_range[0], data.span[0])).shade(x=(data.span[1], self.x_range[1]))

    def level(self, y: float, label: str = "", at: float | None = None) -> Self:
        return self.add("dashed", self.x_range, y, GREY, size=0.5, label=label, at=at)

    def text(self, x: float, y: float, words: str, colour: str = INK) -> Self:
        """Words centred just above a point."""
        return self.add("text", x, y, colour, label=words)

    def describe(self) -> str:
        heading = ", ".join(part for part in (self.title, self.note) if part)
        return ": ".join(part for part in (heading, "; ".join(self.described)) if part) + "."


def scatter(
    data: Data, title: str = "", note: str = "", *, width: float = 1, height: float = 1, key: bool = True
) -> Panel:
    """A panel that starts with the data: the points, any held-out points, and any gap."""
    panel = Panel(title, note, data.x_range, data.y_range, width, height)
    if data.gap:
        panel.shade(x=data.gap)
    panel.add("dot", data.x, data.y, GREY)
    if data.test:
        panel.add("cross", *data.test, ORANGE, label="× = test" if key else "")
    return panel


def weights(fit: Fit, widest: int | None = None) -> Panel:
    """Which Gaussian of a GMR is in charge at each x, with the widest picked out if it is given."""
    panel = Panel("Weights β(x)", "", fit.data.x_range, (-0.05, 1.3), height=0.75, y_ticks={0: "0", 1: "1"})
    x = grid(panel.x_range)
    betas = fit.condition(x).weights
    handovers = [reading(place, panel.x_range) for place in x[1:][np.diff(betas.argmax(axis=1)) != 0]]
    panel.described.append(
        f"the lead passes to another Gaussian at x = {', '.join(handovers)}"
        if handovers
        else "one Gaussian leads throughout"
    )
    for k, beta in enumerate(betas.T):
        if k == widest:
            panel.add("solid", x, beta, ORANGE, label="widest", at=x[beta > 0.9 * beta.max()][-1])
        else:
            panel.add("solid", x, beta, GREEN, size=0.6)
    return panel


def count(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def figure(value: float, scale: float = 1) -> str:
    """A number to two significant figures, or whole from 100 up. Rounding error beside `scale` is 0."""
    if abs(value) <= 1e-12 * scale:
        return "0"
    if 1e-6 <= abs(value) < 1e-3:
        return np.format_float_positional(value, 2, fractional=False, trim="-").replace("-", "−")
    text = f"{value:,.0f}" if 99.5 <= abs(value) < 1e7 else f"{value:#.2g}".rstrip(".")
    return text.replace("-", "−")


def reading(value: float, axis: Range) -> str:
    """A position as read off its axis: to a hundredth of it or better, whatever the units and offset."""
    step = 10 ** np.floor(np.log10(abs(axis[1] - axis[0]) / 100))
    return f"{np.round(value / step) * step + 0.0:.14g}".replace("-", "−")


def describe(data: Data) -> str:
    """The data in words, which say nothing of any model."""
    if not len(data.x):
        return "Empty axes, with no points yet."
    first, last, *gap = (reading(x, data.x_range) for x in (*data.span, *(data.gap or ())))
    words = f"{count(len(data.x), 'point')} with x from {first} to {last}"
    if gap:
        words += f", none between {gap[0]} and {gap[1]}"
    if data.test:
        words += f", and {count(len(data.test[0]), 'test point')}"
    return words + "."


def outline(data: Data) -> str:
    """The data's shape in words, for somebody who must answer without seeing it."""
    if len(data.x) < 2:
        return ""
    parts = np.array_split(np.argsort(data.x), min(12, len(data.x)))
    heights = [reading(float(np.median(data.y[part])), data.y_range) for part in parts]
    return f"From left to right, y is about {', '.join(heights)}."


def _course(y: Array, y_range: Range) -> str:
    y = y[np.isfinite(y)]
    if not len(y):
        return "is undefined"
    slight = 1e-6 * (y_range[1] - y_range[0])
    passed = y[np.linspace(0, len(y) - 1, 7).astype(int)]
    lowest, highest, *heights = (reading(height, y_range) for height in (y.min(), y.max(), *passed))
    if np.ptp(y) < slight:
        return f"is flat at {heights[0]}"
    if np.abs(y - np.linspace(y[0], y[-1], len(y))).max() < slight:
        return f"is a straight line from {heights[0]} to {heights[-1]}"
    return f"passes {', '.join(heights)} from left to right, at lowest {lowest} and at highest {highest}"

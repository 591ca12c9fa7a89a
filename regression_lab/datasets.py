"""Seeded data sets with a known truth."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from .exchange import LabError, Points, Range
from .models.arrays import Array

Curve = Callable[[Array], Array]


@dataclass(frozen=True, eq=False)
class Data:
    """Training points, and the axes that show them. The axes are settled before anything is fitted."""

    x: Array
    y: Array
    x_range: Range
    y_range: Range
    truth: Curve | None = None
    gap: Range | None = None
    test: tuple[Array, Array] | None = None

    def __post_init__(self) -> None:
        for name in ("x", "y"):  # Lists and scikit-learn's columns are welcome.
            object.__setattr__(self, name, np.ravel(getattr(self, name)).astype(float))
        if len(self.x) != len(self.y):
            raise ValueError(f"x has {len(self.x)} values and y has {len(self.y)}")
        if not all(low < high for low, high in (self.x_range, self.y_range)):
            raise ValueError("x_range and y_range must each be (low, high)")

    @property
    def span(self) -> Range:
        return float(self.x.min()), float(self.x.max())

    def held_out(self) -> tuple[Array, Array]:
        if self.test is None:
            raise LabError("These data have no test points. Make them with `split`.")
        return self.test

    def without(self, low: float, high: float) -> Self:
        """The same data with a gap cut out."""
        keep = (self.x < low) | (self.x > high)
        return replace(self, x=self.x[keep], y=self.y[keep], gap=(low, high))

    def shuffled(self, seed: int) -> Self:
        order = np.random.default_rng(seed).permutation(len(self.x))
        return replace(self, x=self.x[order], y=self.y[order])

    def split(self, n_train: int) -> Self:
        """The first points to train on, and the others held out."""
        x, y = self.x, self.y
        return replace(self, x=x[:n_train], y=y[:n_train], test=(x[n_train:], y[n_train:]))

    def viewed(self, x_range: Range | None = None, y_range: Range | None = None) -> Self:
        return replace(self, x_range=x_range or self.x_range, y_range=y_range or self.y_range)


def padded(values: Array | Range, share: float) -> Range:
    """The range of the values, widened on each side by a share of its length."""
    low, high = float(np.min(values)), float(np.max(values))
    margin = share * (high - low) if high - low > 1e-12 * abs(high) + 1e-100 else max(1.0, abs(high) / 10)
    return low - margin, high + margin


def sample(
    truth: Curve, span: Range, n: int, noise: float, seed: int, *, uniform: bool = False, x_noise: float = 0
) -> Data:
    """`n` points of a curve, evenly spaced or uniformly drawn, with Gaussian noise."""
    random = np.random.default_rng(seed)
    x = random.uniform(*span, n) if uniform else np.linspace(*span, n)
    y = truth(x) + noise * random.standard_normal(n)
    x = x + x_noise * random.standard_normal(n)
    # The axes come from the curve, so that they stay put for new data unless a point would fall off.
    x_range, y_range = padded(span, 0.04), padded(truth(np.linspace(*span, 201)), 0.25)
    return Data(x, y, _holding(x_range, x), _holding(y_range, y), truth)


def _holding(axis: Range, values: Array) -> Range:
    low, high = padded(values, 0.02)
    return min(axis[0], low), max(axis[1], high)


def given(points: Points, window: tuple[Range, Range] | None = None) -> Data:
    """Somebody's own points, whose truth is unknown."""
    x, y = np.array(points, dtype=float).reshape(-1, 2).T
    if window is None:
        window = (padded(x, 0.04), padded(y, 0.15)) if points else ((0.0, 1.0), (0.0, 1.0))
    return Data(x, y, *window)


def straight(x: Array) -> Array:
    return 0.8 * x + 1


def peak(x: Array) -> Array:
    return 1 - np.abs(x)


def zigzag(x: Array) -> Array:
    return np.abs(x % 2 - 1)


def step(x: Array) -> Array:
    return np.where(x < 0, 0.0, 1.0)


SHAPES: dict[str, tuple[Curve, Range]] = {
    "sine": (np.sin, (0, 2 * np.pi)),
    "wave": (np.sin, (0, 4 * np.pi)),
    "line": (straight, (-2, 2)),
    "hill": (np.cos, (-np.pi, np.pi)),
    "tent": (peak, (-1, 1)),
    "parabola": (np.square, (-1, 1)),
    "zigzag": (zigzag, (0, 4)),
    "step": (step, (-1, 1)),
}


def sine(seed: int, noise: float, x_noise: float = 0) -> Data:
    return sample(*SHAPES["sine"], 100, noise, seed, x_noise=x_noise)


def wave(seed: int) -> Data:
    """Two periods of a sine at random x, so that any slice of the points is a fair split."""
    return sample(*SHAPES["wave"], 100, 0.15, seed, uniform=True).viewed(y_range=(-1.9, 1.9))


def ramp(seed: int, noise: float) -> Data:
    return sample(straight, (0, 4), 50, noise, seed)


def line(seed: int, slope: float = 0.8) -> Data:
    data = sample(lambda x: slope * x + 1, (-2, 2), 100, 0.3, seed, uniform=True)
    return data.viewed((-3, 3), (-2.4, 4.4))


def hill(seed: int, gap: float) -> Data:
    return sample(*SHAPES["hill"], 100, 0.05, seed).without(-gap / 2, gap / 2)


def tent(seed: int, gap: float = 0.6, truth: Curve = peak) -> Data:
    return sample(truth, (-1, 1), 100, 0.05, seed).without(-gap / 2, gap / 2)


def parabola(seed: int) -> Data:
    return sample(*SHAPES["parabola"], 41, 0.02, seed)

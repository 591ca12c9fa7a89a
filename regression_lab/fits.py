"""A fitted model as a curve of one variable, with the measures that experiments take of it."""

import warnings
from collections import OrderedDict
from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVR

from .datasets import Curve, Data
from .exchange import LabError, Range
from .models import Conditional, GaussianMixtureRegressor
from .models.arrays import Array

FITS_KEPT = 128
_fitted: OrderedDict[tuple[object, ...], Any] = OrderedDict()


def svr(sigma: float, epsilon: float, c: float = 10) -> Any:
    """Support vector regression with an RBF kernel of width `sigma`."""
    return SVR(gamma=1 / (2 * sigma**2), epsilon=epsilon, C=c)


def careful_gmr(k: int, seed: int, covariance: str = "full") -> GaussianMixtureRegressor:
    """GMR as the best of three longer runs of EM, for when a poor optimum would hide the point."""
    return GaussianMixtureRegressor(
        k, covariance_type=covariance, n_init=3, tol=1e-4, max_iter=200, random_state=seed
    )


def rms(values: Array) -> float:
    return float(np.sqrt(np.mean(values**2)))


def grid(span: Range, n: int = 400) -> Array:
    return np.linspace(*span, n)


def spread(curves: Sequence[Curve], span: Range) -> float:
    """The largest disagreement between the curves anywhere in the span."""
    return float(np.ptp([curve(grid(span)) for curve in curves], axis=0).max())


class Fit:
    """Any scikit-learn regressor fitted to the data; call it with x to get ŷ.

    Recent fits are remembered, so a panel that a slider does not change costs no refit.
    With `scaled`, the model sees the data squeezed into the unit square.
    """

    def __init__(self, model: Any, data: Data, *, weights: Array | None = None, scaled: bool = False) -> None:
        settings = model.get_params()
        _require_points(settings, len(data.x))
        self.data = data
        points = np.column_stack([data.x, data.y])
        self.origin = points.min(axis=0) if scaled else np.zeros(2)
        self.unit = np.ptp(points, axis=0) if scaled else np.ones(2)
        self.unit[self.unit == 0] = 1
        points = (points - self.origin) / self.unit
        key = (
            type(model),
            points.tobytes(),
            None if weights is None else weights.tobytes(),
            *settings.items(),
        )
        # Settings such as lists and pipelines' steps cannot be told apart cheaply.
        plain = all(isinstance(value, int | float | str | None) for value in settings.values())
        self.model: Any = _fitted.pop(key, None) if plain else None
        if self.model is None:
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                extra = {} if weights is None else {"sample_weight": weights}
                self.model = clone(model).fit(points[:, :1], points[:, 1], **extra)
        if plain:
            _fitted[key] = self.model
            if len(_fitted) > FITS_KEPT:
                _fitted.popitem(last=False)

    def __call__(self, x: Array) -> Array:
        return np.asarray(self.model.predict(self._queries(x)) * self.unit[1] + self.origin[1])

    def _queries(self, x: Array) -> Array:
        return np.asarray((np.reshape(x, (-1, 1)) - self.origin[0]) / self.unit[0])

    def error(self, span: Range | None = None) -> float:
        """The RMSE against the noise-free curve, over the data or over a span of x."""
        if self.data.truth is None:
            raise LabError("The error needs a true curve, and these data have none.")
        x = grid(span or self.data.span)
        return rms(self(x) - self.data.truth(x))

    def train_error(self) -> float:
        return rms(self(self.data.x) - self.data.y)

    def test_error(self) -> float:
        x, y = self.data.held_out()
        return rms(self(x) - y)

    def slope(self, x: float) -> float:
        before, after = self(np.array([x - 1e-4, x + 1e-4]))
        return float(after - before) / 2e-4

    def sd(self, x: Array) -> Array:
        """The predicted standard deviation, for models whose `predict` takes `return_std`."""
        return np.asarray(self.model.predict(self._queries(x), return_std=True)[1] * self.unit[1])

    def coverage(self, x: Array, y: Array) -> float:
        """The share of these points within two predicted standard deviations."""
        return float(np.mean(np.abs(y - self(x)) <= 2 * self.sd(x)))

    def condition(self, x: Array) -> Conditional:
        """A GMR's weights and local lines at each x, in the model's own units."""
        conditional: Conditional = self.model.condition(self._queries(x))
        return conditional

    def gaussians(self) -> tuple[Array, Array]:
        """A GMR's means and covariances, in the data's units."""
        means = self.model.mixture_.means_ * self.unit + self.origin
        return means, self.model.covariances_ * np.outer(self.unit, self.unit)

    def mixture_parameters(self) -> Array:
        """A GMR's means and covariances as one vector, with the Gaussians from left to right."""
        means, covariances = self.gaussians()
        order = np.argsort(means[:, 0])
        return np.append(means[order], covariances[order])


def random_states(seed: int) -> list[int]:
    """Ten states for ten starts, shared with no neighbouring seed."""
    return [(100 * seed + i) % 2**32 for i in range(10)]


def restarts(data: Data, k: int, seed: int, **settings: Any) -> list[Fit]:
    """The same GMR, fitted from ten starts."""
    states = random_states(seed)
    if settings.get("init_params", "kmeans") == "kmeans":
        # EM is deterministic, so starts that cluster the points alike can share one run of it.
        first: dict[bytes, int] = {}
        states = [first.setdefault(_clustering(data, k, state), state) for state in states]
    return [Fit(GaussianMixtureRegressor(k, random_state=state, **settings), data) for state in states]


def _clustering(data: Data, k: int, state: int) -> bytes:
    """The clusters from which `GaussianMixture` starts, whatever their numbering."""
    labels = KMeans(k, n_init=1, random_state=state).fit(np.column_stack([data.x, data.y])).labels_
    _, first_points, clusters = np.unique(labels, return_index=True, return_inverse=True)
    return bytes(first_points[clusters])


def families(fits: Sequence[Fit], span: Range, tolerance: float) -> list[list[Fit]]:
    """The fits grouped by the curve that they give, the commonest first."""
    curves = np.array([fit(grid(span)) for fit in fits])
    first_alike = (np.abs(curves[:, None] - curves).max(axis=2) < tolerance).argmax(axis=1)
    groups = [
        [fits[int(i)] for i in np.flatnonzero(first_alike == first)] for first in np.unique(first_alike)
    ]
    return sorted(groups, key=len, reverse=True)


def _require_points(settings: dict[str, Any], n: int) -> None:
    have = f"there {'is' if n == 1 else 'are'} only {n}"
    if n < 2:
        raise LabError(f"A fit needs at least 2 points, and {have if n else 'there are none yet'}.")
    for name, what in (("n_components", "Gaussians"), ("n_neighbors", "neighbours")):
        if (k := settings.get(name) or 0) > n:
            raise LabError(f"{k} {what} need at least {k} training points, and {have}. Choose K up to {n}.")

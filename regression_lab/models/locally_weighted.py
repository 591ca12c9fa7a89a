"""Locally weighted regression: at each query, a mean of the targets weighted by nearness."""

from numbers import Real
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist
from scipy.special import softmax
from sklearn.base import BaseEstimator, MultiOutputMixin, RegressorMixin
from sklearn.utils import check_scalar, gen_batches
from sklearn.utils.validation import check_is_fitted, validate_data

from .arrays import Array

WEIGHTS_AT_ONCE = 1_000_000


class LocallyWeightedRegressor(MultiOutputMixin, RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """ŷ(x) = Σ βᵢyᵢ / Σ βᵢ, with βᵢ = exp(−‖xᵢ − x‖² / 2σ²): the Nadaraya–Watson estimator."""

    def __init__(self, sigma: float = 1.0) -> None:
        self.sigma = sigma

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        check_scalar(self.sigma, "sigma", Real, min_val=0, include_boundaries="neither")
        self.X_, self.y_ = validate_data(self, X, y, multi_output=True, y_numeric=True, dtype=np.float64)
        return self

    def weights(self, X: ArrayLike) -> Array:
        """Each training point's share in each prediction, of shape (queries, training points)."""
        return self._weights(self._queries(X))

    def predict(self, X: ArrayLike) -> Array:
        queries = self._queries(X)
        batches = gen_batches(len(queries), max(1, WEIGHTS_AT_ONCE // len(self.X_)))
        return np.concatenate([self._weights(queries[batch]) @ self.y_ for batch in batches])

    def _queries(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        return np.asarray(validate_data(self, X, reset=False, dtype=np.float64))

    def _weights(self, queries: Array) -> Array:
        # In log space, so that far from the data the nearest point wins instead of 0/0.
        return np.asarray(softmax(cdist(queries, self.X_, "sqeuclidean") / (-2 * self.sigma**2), axis=1))

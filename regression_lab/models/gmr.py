"""Gaussian mixture regression: fit p(x, y) with a mixture, then condition it on x."""

import warnings
from dataclasses import dataclass
from typing import Any, Literal, Self, overload

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax
from sklearn.base import BaseEstimator, MultiOutputMixin, RegressorMixin
from sklearn.mixture import GaussianMixture
from sklearn.utils.validation import check_is_fitted, validate_data

from .arrays import Array


@dataclass(frozen=True)
class Conditional:
    """p(y | x) at each query: a mixture of one Gaussian per component."""

    log_densities: Array
    """log αₖ N(x; μₓᵏ, Σₓₓᵏ), of shape (queries, components)."""
    means: Array
    """Each component's linear prediction, of shape (queries, components, outputs)."""
    covariances: Array
    """Each component's covariance of y given x, of shape (components, outputs, outputs)."""

    @property
    def weights(self) -> Array:
        """β, of shape (queries, components). Normalised in log space: far out, every density underflows."""
        return np.asarray(softmax(self.log_densities, axis=1))

    @property
    def mean(self) -> Array:
        return np.asarray(np.einsum("nk,nko->no", self.weights, self.means))

    @property
    def covariance(self) -> Array:
        """Of shape (queries, outputs, outputs): the components' own, plus their disagreement."""
        weights, offsets = self.weights, self.means - self.mean[:, None]
        within = np.einsum("nk,kop->nop", weights, self.covariances)
        return np.asarray(within + np.einsum("nk,nko,nkp->nop", weights, offsets, offsets))


class GaussianMixtureRegressor(MultiOutputMixin, RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """Regression by the mean of p(y | x) under a Gaussian mixture, for any number of inputs and outputs.

    The parameters are those of `sklearn.mixture.GaussianMixture`. After `fit`, `mixture_` is the
    mixture over the columns of X and then y, and `covariances_` holds its covariances as full matrices.
    """

    def __init__(
        self,
        n_components: int = 1,
        *,
        covariance_type: str = "full",
        reg_covar: float = 1e-6,
        tol: float = 1e-3,
        max_iter: int = 100,
        n_init: int = 1,
        init_params: str = "kmeans",
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.n_components = n_components
        self.covariance_type = covariance_type
        self.reg_covar = reg_covar
        self.tol = tol
        self.max_iter = max_iter
        self.n_init = n_init
        self.init_params = init_params
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        inputs, targets = validate_data(self, X, y, multi_output=True, y_numeric=True, dtype=np.float64)
        joint = np.column_stack([inputs, targets]).astype(np.float64, copy=False)
        # Centred, since scikit-learn's E[x²] − E[x]² loses every digit on columns such as timestamps.
        centre = joint.mean(axis=0)
        self.mixture_ = GaussianMixture(**self.get_params()).fit(joint - centre)
        self.mixture_.means_ += centre
        if np.any((np.ptp(joint, axis=0) > 0) & (joint.var(axis=0) < self.reg_covar)):
            warnings.warn(
                f"A column of X or y has a variance below reg_covar={self.reg_covar:g}, which drowns it. "
                "Scale the data, or lower reg_covar.",
                stacklevel=2,
            )
        self.covariances_ = _full_covariances(self.mixture_)
        self.n_iter_ = self.mixture_.n_iter_
        self._target_shape = targets.shape[1:]
        return self

    def condition(self, X: ArrayLike) -> Conditional:
        """The whole distribution of y at each row of X."""
        check_is_fitted(self)
        queries = validate_data(self, X, reset=False, dtype=np.float64)
        n = self.n_features_in_
        means, covariances = self.mixture_.means_, self.covariances_
        # With Σₓₓ = LLᵀ, the density and the regression are both simple in z = L⁻¹(x − μₓ).
        lower = np.linalg.cholesky(covariances[:, :n, :n])
        z = np.linalg.solve(lower, queries.T - means[:, :n, None])
        gain = np.linalg.solve(lower, covariances[:, :n, n:])
        log_scale = np.log(np.diagonal(lower, axis1=1, axis2=2)).sum(axis=1) + n / 2 * np.log(2 * np.pi)
        return Conditional(
            log_densities=np.log(self.mixture_.weights_) - log_scale - (z**2).sum(axis=1).T / 2,
            means=means[:, n:] + np.einsum("kin,kio->nko", z, gain),
            covariances=covariances[:, n:, n:] - gain.transpose(0, 2, 1) @ gain,
        )

    @overload
    def predict(self, X: ArrayLike, return_std: Literal[False] = False) -> Array: ...
    @overload
    def predict(self, X: ArrayLike, return_std: Literal[True]) -> tuple[Array, Array]: ...
    def predict(self, X: ArrayLike, return_std: bool = False) -> Array | tuple[Array, Array]:
        """The mean of y at each row of X and, if asked, its standard deviation."""
        conditional = self.condition(X)
        mean = conditional.mean.reshape(-1, *self._target_shape)
        if not return_std:
            return mean
        variance = np.diagonal(conditional.covariance, axis1=1, axis2=2)
        return mean, np.sqrt(np.maximum(variance, 0)).reshape(mean.shape)


def _full_covariances(mixture: Any) -> Array:
    """scikit-learn stores each covariance type in a shape of its own."""
    count, size = mixture.means_.shape
    if mixture.covariance_type in ("full", "tied"):
        return np.broadcast_to(mixture.covariances_, (count, size, size)).copy()
    return np.asarray(mixture.covariances_.reshape(count, -1, 1) * np.eye(size))

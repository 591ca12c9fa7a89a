"""A network with one hidden layer, made to train reliably with very few neurons.

scikit-learn's `MLPRegressor` has no RBF unit, and from its random start a network of two
ReLUs usually loses one of them.
"""

import warnings
from numbers import Integral
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import MinMaxScaler
from sklearn.utils import check_random_state, check_scalar
from sklearn.utils.validation import check_is_fitted, validate_data

from .arrays import Array

ACTIVATIONS = ("relu", "sigmoid", "rbf")
STARTS = ("spread", "random")


class NetworkRegressor(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """y = Σ vⱼ hⱼ(x) + c, trained by L-BFGS on the squared error, with the inputs scaled to [−1, 1].

    A "relu" or "sigmoid" neuron is f(wⱼᵀx + bⱼ). An "rbf" neuron is exp(−bⱼ²‖x − wⱼ‖² / 2), with a learned
    centre wⱼ and width 1/bⱼ. The "spread" start spaces the neurons evenly over the data, facing outwards,
    and solves the output layer; the "random" start draws every weight from N(0, 1).
    """

    def __init__(
        self,
        n_neurons: int = 8,
        *,
        activation: str = "relu",
        start: str = "spread",
        max_iter: int = 500,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.n_neurons = n_neurons
        self.activation = activation
        self.start = start
        self.max_iter = max_iter
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        check_scalar(self.n_neurons, "n_neurons", Integral, min_val=1)
        check_scalar(self.max_iter, "max_iter", Integral, min_val=1)
        for name, allowed in (("activation", ACTIVATIONS), ("start", STARTS)):
            if getattr(self, name) not in allowed:
                raise ValueError(f"{name} must be one of {allowed}, not {getattr(self, name)!r}.")
        inputs, targets = validate_data(self, X, y, y_numeric=True, dtype=np.float64)
        self.scaler_ = MinMaxScaler((-1, 1)).fit(inputs)
        self.y_mean_, self.y_scale_ = float(targets.mean()), float(targets.std()) or 1.0
        scaled = self._scale(inputs), (targets - self.y_mean_) / self.y_scale_
        found = minimize(
            self._loss,
            self._first_weights(*scaled),
            args=scaled,
            jac=True,
            method="L-BFGS-B",
            options={"maxiter": self.max_iter, "ftol": 1e-7},
        )
        if found.nit >= self.max_iter:
            message = f"Training stopped at max_iter={self.max_iter} before it converged."
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        self.weights_, self.n_iter_ = found.x, max(found.nit, 1)
        return self

    def contributions(self, X: ArrayLike) -> Array:
        """What each neuron adds to each prediction, of shape (queries, neurons)."""
        check_is_fitted(self)
        queries = self._scale(validate_data(self, X, reset=False, dtype=np.float64))
        w, b, v, _ = self._unpack(self.weights_)
        return np.asarray(self._hidden(queries, w, b) * v * self.y_scale_)

    def predict(self, X: ArrayLike) -> Array:
        total = self.contributions(X).sum(axis=1)
        return np.asarray(total + self.weights_[-1] * self.y_scale_ + self.y_mean_)

    def _scale(self, inputs: Array) -> Array:
        return np.asarray(inputs * self.scaler_.scale_ + self.scaler_.min_)

    def _unpack(self, weights: Array) -> tuple[Array, Array, Array, float]:
        n = self.n_neurons
        return (
            weights[: -2 * n - 1].reshape(n, -1),
            weights[-2 * n - 1 : -n - 1],
            weights[-n - 1 : -1],
            weights[-1],
        )

    def _hidden(self, x: Array, w: Array, b: Array) -> Array:
        if self.activation == "rbf":
            return np.asarray(np.exp(-(b**2) * ((x[:, None] - w) ** 2).sum(axis=2) / 2))
        z = x @ w.T + b
        return np.maximum(z, 0) if self.activation == "relu" else np.asarray(expit(z))

    def _first_weights(self, x: Array, y: Array) -> Array:
        random = check_random_state(self.random_state)
        n, inputs = self.n_neurons, x.shape[1]
        if self.start == "random":
            return np.asarray(random.standard_normal(n * (inputs + 2) + 1))
        places = (2 * np.arange(n) + 1) / n - 1 + 0.05 * random.standard_normal(n)
        directions = np.abs(random.standard_normal((n, inputs)))
        directions[:, 1:] *= random.choice([-1, 1], (n, inputs - 1))
        directions /= np.linalg.norm(directions, axis=1, keepdims=True)
        if self.activation == "rbf":
            w, b = directions * places[:, None], np.full(n, n ** (1 / inputs) / 2)
        else:
            slopes = np.where(places < 0, -1.0, 1.0) * (2 * n if self.activation == "sigmoid" else 1)
            w, b = directions * slopes[:, None], -slopes * places
        output = np.linalg.lstsq(np.column_stack([self._hidden(x, w, b), np.ones(len(x))]), y, rcond=1e-6)[0]
        return np.concatenate([w.ravel(), b, output])

    def _loss(self, weights: Array, x: Array, y: Array) -> tuple[float, Array]:
        """Half the mean squared error, and its gradient."""
        w, b, v, c = self._unpack(weights)
        hidden = self._hidden(x, w, b)
        residual = hidden @ v + c - y
        back = residual[:, None] * v
        if self.activation == "rbf":
            offsets = x[:, None] - w
            back *= hidden
            dw = np.einsum("nj,nji->ji", back, offsets) * b[:, None] ** 2
            db = -np.einsum("nj,nji->j", back, offsets**2) * b
        else:
            back *= hidden > 0 if self.activation == "relu" else hidden * (1 - hidden)
            dw, db = back.T @ x, back.sum(axis=0)
        gradient = np.concatenate([dw.ravel(), db, residual @ hidden, [residual.sum()]])
        return float(residual @ residual) / (2 * len(y)), gradient / len(y)

"""Regression estimators, and seeded experiments that test their own claims."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .models import GaussianMixtureRegressor, LocallyWeightedRegressor, NetworkRegressor

__all__ = ["GaussianMixtureRegressor", "LocallyWeightedRegressor", "NetworkRegressor"]


def __getattr__(name: str) -> object:
    # scikit-learn takes a second to import, and the server needs only the light modules.
    if name in __all__:
        return getattr(import_module(".models", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

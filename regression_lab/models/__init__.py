"""The estimators that scikit-learn lacks, with its interface."""

from .gmr import Conditional, GaussianMixtureRegressor
from .locally_weighted import LocallyWeightedRegressor
from .network import NetworkRegressor

__all__ = ["Conditional", "GaussianMixtureRegressor", "LocallyWeightedRegressor", "NetworkRegressor"]

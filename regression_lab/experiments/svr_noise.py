"""SVR and noise.

Points inside the ε-tube cost nothing. A tube narrower than the noise makes nearly every point a
support vector; a wider one needs few, and is less precise.
"""

from regression_lab import datasets
from regression_lab.experiment import Data, Fit, Number, Parameters, Result, scatter
from regression_lab.fits import svr
from regression_lab.plots import count, figure

CLAIM = "The wider tube needs at most a third of the support vectors of ε = 0.01, and is less precise."
NARROW = 0.01


class Params(Parameters):
    epsilon = Number("Tube ε", 0.1, (0.01, 0.02, 0.03, 0.05, 0.07, 0.15, 0.2, 0.3, 0.5, 0.8))
    noise = Number("Noise sd", 0.05, (0, 0.02, 0.1, 0.15, 0.2))
    sigma = Number("Kernel width σ", 0.6, (0.1, 0.2, 0.4, 1, 2, 4), live=False)
    c = Number("Penalty C", 1.0, (0.1, 0.3, 3, 10, 100), live=False)


def make_data(p: Params, seed: int) -> Data:
    return datasets.sine(seed, p.noise)


def run(p: Params, data: Data, seed: int) -> Result:
    fits = [Fit(svr(p.sigma, epsilon, p.c), data) for epsilon in (NARROW, p.epsilon)]
    many, few = (len(fit.model.support_) for fit in fits)
    narrow_error, error = (fit.error() for fit in fits)
    other = f" With ε = {NARROW} it rests on {many} and its error is {figure(narrow_error)}."
    return Result(
        panels=[
            scatter(data, f"ε = {fit.model.epsilon:g}", f"{count(n, 'support vector')}, circled")
            .band(fit, fit.model.epsilon)
            .support_vectors(fit)
            .curve(fit)
            for fit, n in zip(fits, (many, few), strict=True)
        ],
        caption=f"With ε = {p.epsilon:g} the fit rests on {count(few, 'support vector')} and its error is "
        f"{figure(error)}.{other if p.epsilon != NARROW else ''}",
        holds=many >= 3 * few and error > narrow_error,
        metrics={
            "support_vectors": few,
            "support_vectors_narrow": many,
            "rmse": error,
            "rmse_narrow": narrow_error,
        },
        prediction=fits[1],
    )

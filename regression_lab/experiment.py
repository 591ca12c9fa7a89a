"""What an experiment file is written with.

Its docstring's first line is its title and the rest its summary. It defines `CLAIM`, a `Params` class,
`make_data(p, seed)` and `run(p, data, seed)`. With `TAKES_DATA = True`, `make_data` is also passed the
lecturer's or the class's points, or None.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real

import numpy as np

from .datasets import Curve, Data
from .fits import Fit
from .parameters import Choice, Number, Parameters, Switch
from .plots import Panel, scatter

__all__ = ["Choice", "Data", "Fit", "Number", "Panel", "Parameters", "Result", "Switch", "scatter"]


@dataclass(frozen=True)
class Result:
    panels: Sequence[Panel]
    caption: str
    """A sentence or two, computed from the result so that it is true at any setting."""
    holds: bool
    """Whether this run bears out the claim."""
    metrics: Mapping[str, float] = field(default_factory=dict)
    prediction: Curve | None = None
    """The main model, against which students' sketches are scored."""
    unused: Sequence[str] = ()
    """Parameters that had no effect on this run, whose controls are hidden."""

    def __post_init__(self) -> None:
        """Mistakes raised here are reported with the experiment's own line."""
        panels = self.panels if isinstance(self.panels, Sequence) else ()
        if not (panels and all(isinstance(panel, Panel) for panel in panels)):
            raise TypeError("panels must be a list of at least one panel, such as [scatter(data)]")
        if np.size(self.holds) != 1:
            raise TypeError("holds must be one True or False")
        if not all(isinstance(value, Real | np.bool_) for value in self.metrics.values()):
            raise TypeError("each metric must be one number")
        if not (self.prediction is None or callable(self.prediction)):
            raise TypeError("prediction must be a function of x, not its values")

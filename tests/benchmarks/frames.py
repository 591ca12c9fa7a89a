"""A slider's uncached frame, against the bare fits plus a plain matplotlib `savefig` of the same marks.

The baseline counts only the fits that the frame really made, and no prediction, caption or labels.
Times are CPU time, the median over the steps of each experiment's first slider.
"""

import gzip
import io
import statistics
import time

from matplotlib.figure import Figure

from regression_lab import discovery, fits, runs
from regression_lab.exchange import LabError, Request

fitting = []


class Timed:
    def __init__(self, model):
        self.model = model

    def fit(self, *data, **extra):
        start = time.process_time()
        self.model.fit(*data, **extra)
        fitting.append(time.process_time() - start)
        return self.model


def plain_savefig(name, params, seed, layout):
    experiment = discovery.find(name, None)
    p = experiment.module.Params(params)
    data = experiment.module.make_data(p, seed, *[None] * experiment.entry.takes_data)
    panels = experiment.module.run(p, data, seed).panels

    start = time.process_time()
    figure = Figure(figsize=(11.8, 4) if layout == "wide" else (3.3, 2 * len(panels)))
    shape = (1, len(panels)) if layout == "wide" else (len(panels), 1)
    for panel, axes in zip(panels, figure.subplots(*shape, squeeze=False).flat, strict=True):
        axes.set(title=panel.title, xlim=panel.x_range, ylim=panel.y_range)
        for mark in panel.marks:
            if mark.style == "area":
                axes.fill(mark.x, mark.y)
            else:
                axes.plot(mark.x, mark.y, "o" if mark.style in ("dot", "ring", "cross") else "-")
    figure.savefig(io.BytesIO(), format="svg")
    return time.process_time() - start


def drag(entry, layout, seed):
    """(seconds, ratio to the baseline, compressed bytes) for each step away from the default."""
    slider = next(control for control in entry.controls if control.live and control.type == "number")
    runs.run(Request(entry.name, seed=seed, layout=layout))
    for value in (step for step in slider.steps if step != slider.default):
        params = {slider.name: value}
        fitting.clear()
        start = time.process_time()
        try:
            svg = runs.run(Request(entry.name, params, seed, layout=layout)).svg
        except LabError:
            continue
        seconds, bare_fit = time.process_time() - start, sum(fitting)
        yield (
            seconds,
            seconds / (bare_fit + plain_savefig(entry.name, params, seed, layout)),
            len(gzip.compress(svg)),
        )


def main():
    clone = fits.clone
    fits.clone = lambda model: Timed(clone(model))
    print(f"{'experiment':<26}{'layout':<8}{'ms':>6}{'ratio':>7}{'most KB':>9}")
    rows = []
    for entry in runs.catalogue()[0]:
        # A seed for each layout, or the second would find every fit remembered.
        for seed, layout in enumerate(("wide", "tall"), 500):
            seconds, ratios, sizes = zip(*drag(entry, layout, seed), strict=True)
            rows.append((1000 * statistics.median(seconds), statistics.median(ratios), max(sizes) / 1000))
            print(f"{entry.name:<26}{layout:<8}" + "{:>6.0f}{:>7.2f}{:>9.1f}".format(*rows[-1]))
    times, ratios, sizes = zip(*rows, strict=True)
    print(
        f"Ratio: worst {max(ratios):.2f}, median {statistics.median(ratios):.2f}. "
        f"Frames a second: worst {1000 / max(times):.1f}, median {1000 / statistics.median(times):.1f}, "
        f"at least 10 in {sum(ms <= 100 for ms in times)} of {len(times)}. "
        f"Largest figure: {max(sizes):.1f} KB."
    )


if __name__ == "__main__":
    main()

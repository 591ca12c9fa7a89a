"""Panels to SVG: side by side for a projector, stacked for a phone.

Marks go straight onto the figure, in pixels. Building matplotlib's `Axes` and their ticks
would take most of the time of a slider's frame.
"""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any

import matplotlib
import numpy as np
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch, Polygon
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Bbox

from .exchange import Layout, Range
from .labels import LabelPlacer
from .models.arrays import Array
from .plots import GREY, INK, Mark, Panel


@dataclass(frozen=True)
class Sizes:
    """In pixels, at the size for which a layout is meant."""

    width: int
    height: int
    """Of the whole row, or of each stacked panel."""
    title: float
    text: float
    tick: float
    line: float
    dot: float


SIZES = {"wide": Sizes(1180, 400, 27, 23, 19, 4.2, 7.5), "tall": Sizes(330, 205, 15, 13.5, 11.5, 2.3, 4)}
SETTINGS: Any = {
    "font.family": ["DejaVu Sans"],
    "svg.fonttype": "path",  # An <img> cannot load the page's fonts.
    "svg.hashsalt": "",  # Else ids are random, and equal figures differ.
    "text.parse_math": False,
    "text.usetex": False,
    "path.simplify_threshold": 0.2,
    "figure.autolayout": False,
    "figure.constrained_layout.use": False,
    "path.snap": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
}
DASHES: dict[str, Any] = {"solid": "-", "dashed": (0, (2.6, 1.8)), "dotted": (0, (0.1, 2.2))}
MARKERS = {"dot": ("o", 1.0), "ring": ("o", 2.0), "cross": ("x", 1.3)}
CROWD = 500
LAYERS = {"area": 0, "dot": 1, "ring": 2, "cross": 2}


def render(panels: Sequence[Panel], layout: Layout) -> bytes:
    sizes = SIZES[layout]
    cells = _cells(panels, layout)
    with matplotlib.rc_context(SETTINGS | {"font.size": sizes.tick}):
        figure = Figure(figsize=(sizes.width / 72, cells[0].y1 / 72), dpi=72, facecolor="white")
        lines = [bool(panel.title) + bool(panel.note) for panel in panels]
        for panel, cell, own in zip(panels, cells, lines, strict=True):
            _draw_panel(figure, panel, cell, sizes, own if layout == "tall" else max(lines))
        svg = io.BytesIO()
        no_metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        FigureCanvasSVG(figure).print_svg(svg, metadata=no_metadata)  # type: ignore[no-untyped-call]
    return svg.getvalue()


def _cells(panels: Sequence[Panel], layout: Layout) -> list[Bbox]:
    sizes = SIZES[layout]
    if layout == "tall":
        depths = np.cumsum([0, *(round(panel.height * sizes.height) for panel in panels)])
        return [Bbox.from_extents(0, low, sizes.width, high) for high, low in pairwise(depths[-1] - depths)]
    shares = np.cumsum([0, *(panel.width for panel in panels)])
    edges = sizes.width * shares / shares[-1]
    return [Bbox.from_extents(left, 0, right, sizes.height) for left, right in pairwise(edges)]


def _draw_panel(figure: Figure, panel: Panel, cell: Bbox, sizes: Sizes, heading_lines: int) -> None:
    y_ticks = _ticks(panel.y_range, 4) if panel.y_ticks is None else panel.y_ticks
    margin = max([2 * sizes.tick, *(_width(text) * sizes.tick for text in y_ticks.values())])
    left, right = cell.x0 + margin + 0.6 * sizes.tick, cell.x1 - 0.7 * sizes.tick
    top = cell.y1 - sizes.title * (0.45 + 1.15 * heading_lines)
    box = Bbox.from_extents(left, cell.y0 + 1.8 * sizes.tick, right, top)

    baseline = cell.y1 - 1.1 * sizes.title
    for words, size, bold in ((panel.title, sizes.title, True), (panel.note, sizes.text, False)):
        if words:
            size = min(size, (cell.x1 - left - 2) / _width(words, bold))
            figure.text(
                left, baseline, words, size=size, weight=700 if bold else 400, color=INK, transform=None
            )
            baseline -= 1.1 * sizes.title

    if panel.draw:
        axes = figure.add_axes(box.transformed(figure.transFigure.inverted()).bounds)
        axes.set(xlim=panel.x_range, ylim=panel.y_range)
        panel.draw(axes)
        return
    _draw_axes(figure, panel, box, sizes, y_ticks)
    for mark in panel.marks:
        _draw_mark(figure, mark, _pixels(panel, box, mark.x, mark.y), box, sizes)
    _draw_labels(figure, panel, box, sizes)


def _pixels(panel: Panel, box: Bbox, x: Array | float, y: Array | float) -> Array:
    (x0, x1), (y0, y1) = panel.x_range, panel.y_range
    shares = np.column_stack([(x - x0) / (x1 - x0), (y - y0) / (y1 - y0)]).clip(-50, 50)
    # Eighths of a pixel are finer than any screen and short in decimal, which keeps the file small.
    return np.asarray(np.round((shares * box.size + box.p0) * 8) / 8)


def _ticks(axis: Range, most: int) -> dict[float, str]:
    values = np.asarray(MaxNLocator(most + 1, steps=[1, 2, 5, 10]).tick_values(*axis))
    step = values[1] - values[0]
    digits = int(np.clip(np.log10(np.abs(values).max() / step) + 2, 6, 15))
    shown = [round(value / step) * step for value in values if axis[0] <= value <= axis[1]]
    return {value: f"{value:.{digits}g}".replace("-", "−") for value in shown}


@lru_cache(maxsize=1024)
def _width(words: str, bold: bool = False) -> float:
    """In multiples of the font size."""
    font = FontProperties(family=["DejaVu Sans"], size=100, weight=700 if bold else 400)
    return text_to_path.get_text_width_height_descent(words, font, ismath=False)[0] / 100


def _draw_axes(figure: Figure, panel: Panel, box: Bbox, sizes: Sizes, y_ticks: dict[float, str]) -> None:
    x_ticks = panel.x_ticks
    if x_ticks is None:
        x_ticks = _ticks(panel.x_range, min(8, int(box.width / sizes.tick / 3.5)))
        if sum(_width(text) + 1 for text in x_ticks.values()) * sizes.tick > box.width:
            x_ticks = _ticks(panel.x_range, 2)
    notch, lift = sizes.tick / 4, np.nan
    outline = [(box.x0, box.y1), (box.x0, box.y0), (box.x1, box.y0)]
    look: Any = {"size": sizes.tick, "color": GREY, "transform": None}
    free = -np.inf
    for value, words in x_ticks.items():
        x = _pixels(panel, box, value, 0)[0, 0]
        outline += [(lift, lift), (x, box.y0), (x, box.y0 - notch)]
        half = _width(words) * sizes.tick / 2
        start = min(x - half, sizes.width - 2 * half - 1)
        if start >= free:  # Held inside the figure, the last number can run into its neighbour.
            figure.text(start, box.y0 - 1.25 * sizes.tick, words, **look)
            free = start + 2 * half + 0.6 * sizes.tick
    for value, words in y_ticks.items():
        y = _pixels(panel, box, 0, value)[0, 1]
        outline += [(lift, lift), (box.x0, y), (box.x0 - notch, y)]
        figure.text(box.x0 - (_width(words) + 0.45) * sizes.tick, y - 0.36 * sizes.tick, words, **look)
    line = Line2D(*np.transpose(outline), color="#9aa3ad", linewidth=sizes.line / 3)
    line.set_transform(None)
    figure.add_artist(line)


def _draw_mark(figure: Figure, mark: Mark, points: Array, box: Bbox, sizes: Sizes) -> None:
    look: Any = {"color": mark.colour, "alpha": mark.opacity, "zorder": LAYERS.get(mark.style, 2.5)}
    artist: Line2D | Polygon | PathPatch
    if mark.style == "text":
        x, y = points[0]
        size = sizes.text * mark.size
        figure.text(x, y + 0.3 * size, mark.label, size=size, color=mark.colour, ha="center", transform=None)
        return
    if mark.style == "area":
        artist = Polygon(points, linewidth=0, **look)
    elif mark.style in MARKERS:
        marker, scale = MARKERS[mark.style]
        crowding = float(np.clip((150 / max(len(points), 1)) ** 0.25, 0.5, 1))
        # In a crowd, whole pixels in order look the same and compress far better.
        shown = np.unique(np.round(points), axis=0) if len(points) > CROWD else points
        size = sizes.dot * scale * mark.size * crowding
        if mark.style == "dot":
            artist = PathPatch(_specks(shown), fill=False, linewidth=size, capstyle="round", **look)
        else:
            artist = Line2D(
                *shown.T,
                linestyle="",
                marker=marker,
                markersize=size,
                markerfacecolor="none",
                markeredgewidth=sizes.line * 0.5 * crowding,
                **look,
            )
    else:
        artist = Line2D(
            *points.T,
            linewidth=sizes.line * mark.size,
            linestyle=DASHES[mark.style],
            solid_capstyle="round",
            dash_capstyle="round" if mark.style == "dotted" else "butt",
            **look,
        )
    artist.set_transform(None)
    artist.set_clip_box(box.padded(sizes.dot) if mark.style in MARKERS else box)
    figure.add_artist(artist)


def _specks(points: Array) -> Path:
    """Tiny strokes, which round caps turn into dots. One path is far quicker to write than a marker each."""
    ends = np.repeat(points, 2, axis=0)
    # SVG also caps strokes of no length, which compress better, but not every viewer draws them.
    ends[1::2, 1] += 0.125 if len(points) <= CROWD else 0
    path = Path(ends, np.tile([Path.MOVETO, Path.LINETO], len(points)))
    path.should_simplify = False
    return path


def _draw_labels(figure: Figure, panel: Panel, box: Bbox, sizes: Sizes) -> None:
    marks = [mark for mark in panel.marks if mark.style not in ("area", "text")]
    if not any(mark.label for mark in marks):
        return
    placer = LabelPlacer(box.width, box.height, sizes.text)
    for mark in marks:
        marker = sizes.dot * MARKERS[mark.style][1] * mark.size if mark.style in MARKERS else 0
        placer.add(_pixels(panel, box, mark.x, mark.y) - box.p0, marker)
    for number, mark in enumerate(marks):
        if not mark.label:
            continue
        width = _width(mark.label) * sizes.text
        near = None if mark.at is None else _pixels(panel, box, mark.at, 0)[0, 0] - box.x0
        if centre := placer.place(number, width, near):
            x, y = box.p0 + centre - (width / 2, 0.33 * sizes.text)
            figure.text(x, y, mark.label, size=sizes.text, color=mark.colour, transform=None)

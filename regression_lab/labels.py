"""Puts each label beside its own mark, where it hides the least, wherever a slider has moved the marks."""

import numpy as np
from scipy import ndimage

from .models.arrays import Array

CELLS_PER_LINE = 4


class LabelPlacer:
    """Works on a coarse grid over one panel. Coordinates are pixels from the panel's lower left corner."""

    def __init__(self, width: float, height: float, line_height: float) -> None:
        self.cell = line_height / CELLS_PER_LINE
        self.shape = (int(width / self.cell), int(height / self.cell))
        self.inks: list[Array] = []
        self.taken = np.zeros(self.shape)

    def add(self, points: Array, marker: float) -> None:
        """Records the ink of markers this wide, or for 0 of a line. Marks are numbered in this order."""
        cells = points / self.cell
        if not marker and len(cells) > 1:
            steps = np.nan_to_num(np.abs(np.diff(cells, axis=0)).max(axis=1)).clip(1, max(self.shape))
            along = np.concatenate([[0], np.cumsum(steps)])
            even = np.arange(along[-1])
            cells = np.column_stack([np.interp(even, along, column) for column in cells.T])
        inside = cells[((cells >= 0) & (cells < self.shape)).all(axis=1)].astype(int)
        ink = np.zeros(self.shape)
        ink[inside[:, 0], inside[:, 1]] = 1
        width = 2 * int(np.ceil(marker / self.cell / 2)) + 1
        self.inks.append(ndimage.maximum_filter(ink, width) if marker else ink)

    def place(self, mark: int, width: float, near: float | None) -> tuple[float, float] | None:
        """The centre for a mark's label, or None if the mark is out of view."""
        own = self.inks[mark]
        if not own.any():
            return None
        others = sum((ink for index, ink in enumerate(self.inks) if index != mark), np.zeros(self.shape))
        half = int(width / self.cell / 2) + 1, CELLS_PER_LINE // 2 + 1
        box = 2 * half[0] + 1, 2 * half[1] + 1
        # Past the edges counts as taken, which keeps labels inside the panel.
        hidden = ndimage.uniform_filter(own + others + 9 * self.taken, box, mode="constant", cval=99)
        distance = ndimage.distance_transform_edt(own == 0)
        cost = 2 * hidden * box[0] * box[1] + ndimage.minimum_filter(distance, box) + distance / 4
        # A label beside two marks names neither.
        cost += 25 * ndimage.uniform_filter(others, (box[0] + 6, box[1] + 6))
        wanted, pull = (0.6 * self.shape[0], 1) if near is None else (near / self.cell, 20)
        cost += pull * np.abs(np.arange(self.shape[0]) - wanted)[:, None] / self.shape[0]
        i, j = (int(index) for index in np.unravel_index(cost.argmin(), self.shape))
        self.taken[max(i - half[0], 0) : i + half[0] + 1, max(j - half[1], 0) : j + half[1] + 1] = 1
        return (i + 0.5) * self.cell, (j + 0.5) * self.cell

"""Connected-component labelling by runs along rows, which suits cells that lie far apart."""

from typing import NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._grids.shapes import Box, Cell
from puzzlecore.tromino._search.run_loops import roots


class Runs(NamedTuple):
    """Each run is the columns from its start to before its stop. They are in reading order."""

    rows: Array
    starts: Array
    stops: Array

    def touching(self) -> tuple[Array, Array]:
        """Return the pairs of runs that share an edge, the upper ones and the lower ones."""
        pitch = int(self.stops.max(initial=0)) + 1
        starts, stops = self.rows * pitch + self.starts, self.rows * pitch + self.stops
        first = np.searchsorted(stops, starts + pitch, "right")
        return unrolled(first, np.searchsorted(starts, stops + pitch))

    def components(self) -> Array:
        """Return the number of each run's component. No two runs may abut in a row."""
        return numbered(roots(len(self.rows), *self.touching()))


class Component(NamedTuple):
    """Cells that are joined by their edges."""

    area: int
    first_cell: Cell
    box: Box


def unrolled(starts: Array, stops: Array) -> tuple[Array, Array]:
    """Write out many ranges. Return for each number in them the range's index, and the number."""
    counts = stops - starts
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) + (stops - np.cumsum(counts))[owners]


def numbered(lowest: Array) -> Array:
    """Number sets from 0, given each member's root."""
    numbers: Array = np.cumsum(lowest == np.arange(len(lowest)))[lowest] - 1
    return numbers


class Components:
    """The components of runs, in which row i stands for the rows ``tops[i]:tops[i + 1]``."""

    def __init__(self, runs: Runs, tops: Array) -> None:
        self._runs, self._tops, self._numbers = runs, tops, runs.components()
        heights, widths = np.diff(tops)[runs.rows], runs.stops - runs.starts
        self._areas = np.zeros(self._numbers.max(initial=0) + 1, np.uint64)
        np.add.at(self._areas, self._numbers, heights.astype(np.uint64) * widths.astype(np.uint64))

    @classmethod
    def of_mask(cls, mask: Array) -> "Components":
        rows, edges = np.nonzero(np.diff(mask, axis=1, prepend=False, append=False))
        return cls(Runs(rows[::2], edges[::2], edges[1::2]), np.arange(len(mask) + 1))

    @classmethod
    def of_rectangle(cls, shape: Cell, holes: Array) -> "Components":
        """Take distinct holes. Rows without any are taken together, as one band."""
        rows, cols = holes.T
        tops = np.unique(np.concatenate([[0, shape[0]], rows, rows + 1]))
        bands, pitch = np.arange(len(tops) - 1), shape[1] + 1
        at_holes = np.searchsorted(tops, rows) * pitch + cols
        starts = np.sort(np.concatenate([bands * pitch, at_holes + 1]))
        stops = np.sort(np.concatenate([at_holes, bands * pitch + shape[1]]))
        starts, stops = starts[starts < stops], stops[starts < stops]
        return cls(Runs(starts // pitch, starts % pitch, stops % pitch), tops)

    def number_at(self, cell: Cell) -> int:
        band = np.searchsorted(self._tops, cell[0], "right") - 1
        first, stop = np.searchsorted(self._runs.rows, (band, band + 1))
        before = np.searchsorted(self._runs.stops[first:stop], cell[1], "right")
        return int(self._numbers[first + before])

    def area(self, number: int) -> int:
        return int(self._areas[number])

    def component(self, number: int) -> Component:
        rows, starts, stops = (values[self._numbers == number] for values in self._runs)
        top, bottom = int(self._tops[rows[0]]), int(self._tops[rows[-1] + 1])
        box = slice(top, bottom), slice(int(starts.min()), int(stops.max()))
        return Component(self.area(number), (top, int(starts[0])), box)

    def smallest_with_surplus(self) -> Component | None:
        """Return the smallest whose area is no multiple of 3, if there is one."""
        wrong = np.flatnonzero(self._areas % 3)
        return self.component(int(wrong[self._areas[wrong].argmin()])) if wrong.size else None

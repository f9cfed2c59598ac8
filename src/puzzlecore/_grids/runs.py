"""Connected-component labelling by runs along rows, which suits cells that lie far apart."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._grids.footprints import Footprint
from puzzlecore._grids.keys import keys_of, rows_and_cols
from puzzlecore._grids.run_loops import copy_runs, roots
from puzzlecore._grids.shapes import Box, Cell, bands_of, box_shape, grown, shifted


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

    def mask(self, rows: slice, cols: int) -> Array:
        """Mask the cells in some rows."""
        within = slice(*self.rows.searchsorted([rows.start, rows.stop]))
        down, starts, stops = (values[within] for values in self)
        shape = rows.stop - rows.start, cols
        return painted(shape, (down - rows.start) * cols + starts, stops - starts)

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


def painted(shape: Cell, starts: Array, lengths: Array) -> Array:
    """Mask runs that begin at flat indices."""
    mask = np.zeros(shape, np.uint8)
    copy_runs(np.ones(shape[1], np.uint8), np.zeros_like(starts), mask.reshape(-1), starts, lengths)
    return mask.view(bool)


def numbered(lowest: Array) -> Array:
    """Number sets from 0, given each member's root."""
    numbers: Array = np.cumsum(lowest == np.arange(len(lowest)))[lowest] - 1
    return numbers


class Components:
    """The components of runs, in which row i stands for the rows ``tops[i]:tops[i + 1]``."""

    def __init__(self, runs: Runs, tops: Array, numbers: Array | None = None) -> None:
        self._runs, self._tops = runs, tops
        self._numbers = runs.components() if numbers is None else numbers
        self._firsts = keys_of(runs.rows, runs.starts)
        heights, widths = np.diff(tops)[runs.rows], runs.stops - runs.starts
        self.areas = np.zeros(self._numbers.max(initial=0) + 1, np.uint64)
        np.add.at(self.areas, self._numbers, heights.astype(np.uint64) * widths.astype(np.uint64))
        thirds = np.bincount(self._numbers, heights % 3 * (widths % 3), len(self.areas))
        self.surpluses = thirds.astype(np.int64) % 3  # even of 2**64 cells, which overflow

    @classmethod
    def of_mask(cls, mask: Array) -> "Components":
        rows, edges = np.nonzero(np.diff(mask, axis=1, prepend=False, append=False))
        return cls(Runs(rows[::2], edges[::2], edges[1::2]), np.arange(len(mask) + 1))

    @classmethod
    def linked(cls, cells: Footprint) -> "Components":
        """Join only the neighbours that one tile can cover: those that have a cell beside them."""
        bands = [_linked_runs(cells, band) for band in bands_of(cells.shape)]
        runs = Runs(*map(np.concatenate, zip(*bands, strict=True)))
        (upper, lower), is_wide = runs.touching(), runs.stops - runs.starts > 1
        is_linked = is_wide[upper] | is_wide[lower]
        numbers = numbered(roots(len(runs.rows), upper[is_linked], lower[is_linked]))
        return cls(runs, np.arange(cells.shape[0] + 1), numbers)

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

    def numbers_at(self, keys: Array) -> Array:
        rows, cols = rows_and_cols(keys)
        in_bands = keys_of(np.searchsorted(self._tops, rows, "right") - 1, cols)
        numbers: Array = self._numbers[np.searchsorted(self._firsts, in_bands, "right") - 1]
        return numbers

    def tally(self, keys: Array) -> Array:
        """Count some cells by component."""
        return np.bincount(self.numbers_at(keys), minlength=len(self.areas))

    def runs_of(self, which: Array) -> Runs:
        """Return the runs of some components. Their rows are the board's if each is one high."""
        return Runs(*(values[which[self._numbers]] for values in self._runs))

    def area(self, number: int) -> int:
        return int(self.areas[number])

    def component(self, number: int) -> Component:
        rows, starts, stops = (values[self._numbers == number] for values in self._runs)
        top, bottom = int(self._tops[rows[0]]), int(self._tops[rows[-1] + 1])
        box = slice(top, bottom), slice(int(starts.min()), int(stops.max()))
        return Component(self.area(number), (top, int(starts[0])), box)

    def smallest_with_surplus(self) -> Component | None:
        """Return the smallest whose area is no multiple of 3, if there is one."""
        wrong = np.flatnonzero(self.surpluses)
        return self.component(int(wrong[self.areas[wrong].argmin()])) if wrong.size else None

    def largest_runs_with_surplus(self) -> Iterator[tuple[int, Box]]:
        """Yield the number of each such component, and the cells of its largest run."""
        rows, starts, stops = self._runs
        order = np.lexsort((np.diff(self._tops)[rows] * (stops - starts + 0.0), self._numbers))
        largest = order[np.cumsum(np.bincount(self._numbers)) - 1]
        for number in np.flatnonzero(self.surpluses).tolist():
            row, start, stop = (int(values[largest[number]]) for values in self._runs)
            yield number, (slice(*self._tops[row : row + 2].tolist()), slice(start, stop))


def _linked_runs(cells: Footprint, band: Box) -> Runs:
    outer = grown(band, 1, cells.shape)
    rows = np.zeros((box_shape(band)[0] + 2, cells.shape[1] + 2), bool)
    rows[shifted(outer, (1 - band[0].start, 1))] = cells[outer]
    own, beside = rows[1:-1].ravel(), (rows[:-2] | rows[2:]).ravel()
    links = own[:-1] & own[1:] & (beside[:-1] | beside[1:])
    down, starts = np.divmod(np.flatnonzero(own[1:] ^ links), rows.shape[1])
    return Runs(down + band[0].start, starts, np.flatnonzero(own[:-1] ^ links) % rows.shape[1])

"""Tile many patches of a huge board, given as runs, in memory that goes with their cells alone.

Compact patches are stacked on one canvas and searched together, since most are tiny. A patch that
sprawls, as along a diagonal chain of holes, is searched one plot at a time: a plot's tiles may
cover cells of the plots that are still to come.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._grids.run_loops import copy_runs, roots
from puzzlecore._grids.runs import Runs, numbered, painted, unrolled
from puzzlecore._grids.shapes import Cell, middle_of, shifted
from puzzlecore.tromino._layouts.searched import ids_of
from puzzlecore.tromino._search.proofs.windows import Problem, Refuted
from puzzlecore.tromino._search.sweep.repair import Stalled
from puzzlecore.tromino._search.sweep.stages import Settings, solve

_CANVAS_CELLS = 1 << 20  # a failure costs the whole canvas a second search, patch by patch
_SPRAWLING = 16  # a patch's bounding box has over so many times its cells, and exceeds a canvas
_PLOT = 192  # cells a side
_OVERLAP = 24  # cells round a plot, whose tiles its search may change


class StoredRuns(NamedTuple):
    """Runs of cells, in any order, each with the place where its answers go."""

    rows: Array
    cols: Array
    lengths: Array
    places: Array

    def pick(self, which: Array | slice) -> "StoredRuns":
        return StoredRuns(*(values[which] for values in self))


class Tiler:
    """Fills flat arrays of `size` codes and ids. Each patch's ids follow on from `ids_before`.

    `when_refuted` is told of a patch that has no tiling, in the board's rows and columns.
    """

    def __init__(
        self,
        size: int,
        patch_count: int,
        settings: Settings,
        when_refuted: Callable[[int, Refuted], None],
    ) -> None:
        self.codes, self.ids = np.zeros(size, np.uint8), np.zeros(size, np.uint32)
        self.ids_before = np.zeros(patch_count, np.int64)
        self._settings, self._when_refuted, self._tile_count = settings, when_refuted, 0

    def tile(self, runs: StoredRuns, firsts: Array) -> None:
        """Tile patch i, which is the runs from ``firsts[i]`` to before ``firsts[i + 1]``."""
        starts = firsts[:-1]
        tops, lefts = np.minimum.reduceat(runs.rows, starts), np.minimum.reduceat(runs.cols, starts)
        heights = np.maximum.reduceat(runs.rows, starts) + 1 - tops
        widths = np.maximum.reduceat(runs.cols + runs.lengths, starts) - lefts
        areas = np.add.reduceat(runs.lengths, starts)
        sprawls = heights * widths > np.maximum(_CANVAS_CELLS, _SPRAWLING * areas)

        def tile_together(patches: Array) -> None:
            spans = heights[patches] + 1  # with an empty row between two patches
            owners, which = unrolled(firsts[patches], firsts[patches + 1])
            to_board = tops[patches] - (np.cumsum(spans) - spans), lefts[patches]
            own = runs.pick(which)
            own = own._replace(
                rows=own.rows - to_board[0][owners], cols=own.cols - to_board[1][owners]
            )
            canvas = _Canvas(own, (int(spans.sum()), int(widths[patches].max())))
            try:
                codes = solve(Problem(canvas.mask()), self._settings)
            except (Refuted, Stalled) as failure:
                if len(patches) == 1:
                    origin = int(to_board[0][0]), int(to_board[1][0])
                    self._fail(int(patches[0]), failure, origin)
                else:
                    for half in np.array_split(patches, 2):
                        tile_together(half)
                return
            ids = ids_of(codes)
            ids[codes != 0] += self._tile_count
            canvas.store(codes, self.codes)
            canvas.store(ids, self.ids)
            for patch, area in zip(patches.tolist(), areas[patches].tolist(), strict=True):
                self.ids_before[patch] = self._tile_count
                self._tile_count += area // 3

        for batch in _batches(np.flatnonzero(~sprawls), heights, widths):
            tile_together(batch)
        for patch in np.flatnonzero(sprawls).tolist():
            self._tile_by_plots(patch, runs.pick(slice(firsts[patch], firsts[patch + 1])))

    def _fail(self, patch: int, failure: Refuted | Stalled, origin: Cell) -> None:
        def on_board(cell: Cell) -> Cell:
            return origin[0] + cell[0], origin[1] + cell[1]

        if isinstance(failure, Stalled):
            raise Stalled(on_board(failure.cell))
        focus = failure.focus or middle_of(failure.window)
        self._when_refuted(patch, Refuted(shifted(failure.window, origin), on_board(focus)))

    def _tile_by_plots(self, patch: int, runs: StoredRuns) -> None:
        self.ids_before[patch] = self._tile_count
        runs = _split_at_plots(runs)
        ranks = _ranks(runs)
        for rank, run in enumerate(np.unique(ranks, return_index=True)[1].tolist()):
            top, left = (int(at[run]) // _PLOT * _PLOT - _OVERLAP for at in (runs.rows, runs.cols))
            canvas, which = _Canvas.at(runs, (top, left), _PLOT + 2 * _OVERLAP)
            try:
                self._tile_plot(canvas, canvas.mask(ranks[which] > rank))
            except (Refuted, Stalled) as failure:
                self._fail(patch, failure, (top, left))
                return

    def _tile_plot(self, canvas: "_Canvas", to_come: Array) -> None:
        """Tile a canvas afresh. Cells `to_come` are secondary, unless they are covered already."""
        old_codes, old_ids = canvas.load(self.codes), canvas.load(self.ids)
        found, cells_in_view = np.unique(old_ids[old_codes != 0], return_counts=True)
        is_clipped = np.isin(old_ids, found[cells_in_view < 3])
        problem = Problem(canvas.mask() & ~is_clipped, to_come & (old_codes == 0))
        codes = solve(problem, self._settings)

        ids, lifted = ids_of(codes), found[cells_in_view == 3]
        added = int(ids.max()) - len(lifted)
        fresh = np.arange(added) + self._tile_count + 1
        self._tile_count += added
        ids = np.concatenate([[0], lifted, fresh]).astype(np.uint32)[ids]
        canvas.store(np.where(is_clipped, old_codes, codes), self.codes)
        canvas.store(np.where(is_clipped, old_ids, ids), self.ids)


class _Canvas:
    """A small dense array on which some runs lie, and the way between it and their places."""

    def __init__(self, runs: StoredRuns, shape: Cell) -> None:
        self._shape, self._places, self._lengths = shape, runs.places, runs.lengths
        self._starts = runs.rows * shape[1] + runs.cols

    @classmethod
    def at(cls, runs: StoredRuns, corner: Cell, side: int) -> tuple["_Canvas", Array]:
        """Make the canvas of a square of the board. Also say which sorted runs it meets."""
        (top, left), right = corner, corner[1] + side
        first, stop = np.searchsorted(runs.rows, (top, top + side))
        near = runs.pick(slice(first, stop))
        starts, stops = np.maximum(near.cols, left), np.minimum(near.cols + near.lengths, right)
        clipped = StoredRuns(
            near.rows - top, starts - left, stops - starts, near.places + starts - near.cols
        )
        which = np.flatnonzero(starts < stops)
        return cls(clipped.pick(which), (side, side)), first + which

    def mask(self, which: Array | slice = slice(None)) -> Array:
        return painted(self._shape, self._starts[which], self._lengths[which])

    def load(self, stored: Array) -> Array:
        values = np.zeros(self._shape, stored.dtype)
        copy_runs(stored, self._places, values.reshape(-1), self._starts, self._lengths)
        return values

    def store(self, values: Array, stored: Array) -> None:
        copy_runs(values.reshape(-1), self._starts, stored, self._places, self._lengths)


def _batches(patches: Array, heights: Array, widths: Array) -> Iterator[Array]:
    """Group patches of like width, each group enough for a canvas."""
    patches = patches[np.argsort(widths[patches], kind="stable")]
    first = rows = 0
    sides = zip(heights[patches].tolist(), widths[patches].tolist(), strict=True)
    for index, (height, width) in enumerate(sides):
        if rows and (rows + height) * width > _CANVAS_CELLS:
            yield patches[first:index]
            first, rows = index, 0
        rows += height + 1
    if rows:
        yield patches[first:]


def _split_at_plots(runs: StoredRuns) -> StoredRuns:
    """Split runs so that each lies in one plot, and put them in reading order."""
    stops = runs.cols + runs.lengths
    owners, plots = unrolled(runs.cols // _PLOT, (stops - 1) // _PLOT + 1)
    whole = runs.pick(owners)
    starts = np.maximum(whole.cols, plots * _PLOT)
    lengths = np.minimum(stops[owners], (plots + 1) * _PLOT) - starts
    split = StoredRuns(whole.rows, starts, lengths, whole.places + starts - whole.cols)
    return split.pick(np.lexsort((split.cols, split.rows)))


def _ranks(runs: StoredRuns) -> Array:
    """Rank each run's *fragment*, a component within a plot, in reverse breadth-first order.

    So every fragment touches one that comes later, but for the largest of each whole component.
    """
    rows, starts = runs.rows - runs.rows[0], runs.cols - runs.cols.min()
    stops = starts + runs.lengths
    upper, lower = Runs(rows, starts, stops).touching()
    before = np.flatnonzero((rows[:-1] == rows[1:]) & (stops[:-1] == starts[1:]))
    ones, others = np.concatenate([upper, before]), np.concatenate([lower, before + 1])
    plots = np.stack([runs.rows, runs.cols]) // _PLOT
    is_inner = (plots[:, ones] == plots[:, others]).all(axis=0)
    fragments = numbered(roots(len(rows), ones[is_inner], others[is_inner]))

    neighbours: dict[int, list[int]] = defaultdict(list)
    borders = np.stack([fragments[ones[~is_inner]], fragments[others[~is_inner]]], axis=1)
    for one, other in np.unique(borders, axis=0).tolist():
        neighbours[one].append(other)
        neighbours[other].append(one)

    areas = np.bincount(fragments, runs.lengths)
    ranks, next_rank = np.full(len(areas), -1), len(areas) - 1
    for root in np.argsort(-areas, kind="stable").tolist():
        queue = [root]
        for fragment in queue:
            if ranks[fragment] < 0:
                ranks[fragment], next_rank = next_rank, next_rank - 1
                queue += neighbours[fragment]
    result: Array = ranks[fragments]
    return result

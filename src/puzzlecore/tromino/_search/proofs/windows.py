"""Find a window whose cells cannot all be covered, even by tiles that reach out of it.

Any tiling of a region would cover them, so such a window *refutes* the region. It is judged alone,
without the bricks or the tiles that a search has laid, and so can anybody judge it again.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Protocol

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._grids.footprints import Punctured
from puzzlecore._grids.runs import Component, Components
from puzzlecore._grids.shapes import (
    Box,
    Cell,
    box_round,
    box_shape,
    grown,
    hull,
    shifted,
    whole_box,
    within_box,
)
from puzzlecore.tromino._search import thin
from puzzlecore.tromino._search.board import Board
from puzzlecore.tromino._search.cdcl.solver import MAX_CELLS, cover_cell
from puzzlecore.tromino._search.proofs.cuts import component_behind, is_harmless
from puzzlecore.tromino._search.pruning import prune
from puzzlecore.tromino._search.sweep.links import Links
from puzzlecore.tromino._search.sweep.ordering import Order

# Shrinking takes some forty refutations, which share a budget. Larger windows stay as they are.
_SHRINKING_TRIALS, _LEAST_CONFLICTS, _LARGEST_SHRUNK = 40, 1000, 1 << 18
_CUT_RADII = 1, 3  # a sweep gets stuck within a few cells of the cut to blame
_CUT_SURROUNDINGS = 48  # cells, within which the sides of a harmless cut nearly always meet
_NOWHERE = slice(0, 0), slice(0, 0)


class Mask(Protocol):
    """A 2-D bool array, or anything that can give windows of one."""

    @property
    def shape(self) -> tuple[int, ...]: ...
    def __getitem__(self, box: Box, /) -> Array: ...


@dataclass
class Refuted(Exception):
    """There is no tiling, as `window` shows."""

    window: Box
    focus: Cell | None = None  # where the search came upon it
    component: Component | None = None  # in the window, whose area is what is wrong
    cut: Box | None = None  # the only way into that component, if it has one


@dataclass(frozen=True)
class Problem:
    """Cells to be covered, but for the `secondary` ones, which tiles may cover or not."""

    inside: Mask
    secondary: Array | None = None

    @property
    def shape(self) -> Cell:
        return self.inside.shape[0], self.inside.shape[1]

    @property
    def whole(self) -> Box:
        return whole_box(self.shape)

    def try_to_refute(self, window: Box, focus: Cell | None = None, conflicts: int = 0) -> None:
        """Raise `Refuted`, with as small a window as can be found, if this one refutes.

        Pruning and areas are always tried. A search is too, in the component of a `focus`.
        """
        if self._refutes(window, focus, conflicts):
            each = max(min(conflicts, _LEAST_CONFLICTS), conflicts // _SHRINKING_TRIALS)
            refutes = partial(self._refutes, focus=focus, conflicts=each)
            raise Refuted(_shrunk(window, refutes), focus)

    def try_frontier(self, window: Box, focus: Cell, effort: int) -> None:
        """Raise `Refuted` if the component of `focus` in a window is thin, and refutes."""
        board, (rows, cols) = self._relaxed(window)
        found = thin.decide(board, (focus[0] - rows.start, focus[1] - cols.start), effort)
        if found and not isinstance(found, thin.Solved):
            raise Refuted(shifted(found, (rows.start, cols.start)), focus)

    def try_cut(self, cell: Cell) -> None:
        """Raise `Refuted` if the cells near one are a vertex cut that refutes."""
        for radius in _CUT_RADII if self.secondary is None else ():
            if self._component_behind(cut := self.round(cell, radius)):
                cut = _shrunk(cut, lambda smaller: self._component_behind(smaller) is not None)
                component = self._component_behind(cut)
                assert component is not None
                raise Refuted(hull(component.box, cut), cell, component, cut)

    def try_components(self) -> None:
        """Raise `Refuted` if a component's area is no multiple of 3."""
        if self.secondary is None and (found := self._without(_NOWHERE).smallest_with_surplus()):
            raise Refuted(found.box, found.first_cell, found)

    def refute_from(self, start: Box) -> None:
        """Grow a window until pruning and areas refute it, as they have the whole."""
        margin = 0
        while (window := grown(start, margin, self.shape)) != self.whole:
            self.try_to_refute(window)
            margin = 2 * margin + 1
        self.try_to_refute(window)

    def refute_by_area(self) -> None:
        """Find the component with a wrong area, which may be cut off only by pruning."""
        self.try_components()
        board, _ = self._relaxed(self.whole)
        prune(board, 0, board.rows)
        top, bottom, left, right = _order(board).smallest_with_surplus()
        self.refute_from((slice(top, bottom), slice(left, right)))

    def _without(self, box: Box) -> Components:
        if isinstance(self.inside, Punctured):
            taken = np.argwhere(self.inside[box]) + np.array([box[0].start, box[1].start])
            return Components.of_rectangle(self.shape, np.concatenate([self.inside.holes, taken]))
        mask = self.inside[self.whole].copy()
        mask[box] = False
        return Components.of_mask(mask)

    def _component_behind(self, cut: Box) -> Component | None:
        near, window = grown(cut, 1, self.shape), grown(cut, _CUT_SURROUNDINGS, self.shape)
        if window != self.whole and is_harmless(within_box(cut, window), self.inside[window]):
            return None
        origin = near[0].start, near[1].start
        return component_behind(cut, self.inside[near], origin, self._without(cut))

    def _relaxed(self, window: Box) -> tuple[Board, Box]:
        """Return a board of the window and a rim of secondary cells, and where that board lies."""
        outer = grown(window, 1, self.shape)
        inside, inner = self.inside[outer], within_box(window, outer)
        secondary = inside.copy()
        secondary[inner] = False if self.secondary is None else self.secondary[window]
        board = Board(*box_shape(outer))
        board.load(0, inside, secondary)
        board.find_placements(0, board.rows)
        return board, outer

    def _refutes(self, window: Box, focus: Cell | None, conflicts: int) -> bool:
        board, outer = self._relaxed(window)
        if prune(board, 0, board.rows) or _order(board).surplus:
            return True
        if focus is None or board.rows * board.cols > MAX_CELLS:
            return False
        cell = focus[0] - outer[0].start, focus[1] - outer[1].start
        if not (0 <= cell[0] < board.rows and 0 <= cell[1] < board.cols):
            return False
        board.require_all()
        return cover_cell(board, cell, max(board.rows, board.cols), conflicts) is False

    def cells_near(self, place: Cell, radius: int) -> list[Cell]:
        """List the cells within `radius` of a place, the nearest first."""
        rows, cols = box = self.round(place, radius)
        found = np.argwhere(self.inside[box]).tolist()
        cells = [(rows.start + row, cols.start + col) for row, col in found]
        return sorted(cells, key=lambda cell: abs(cell[0] - place[0]) + abs(cell[1] - place[1]))

    def round(self, cell: Cell, radius: int) -> Box:
        return grown(box_round(cell), radius, self.shape)


def _order(board: Board) -> Order:
    links = Links(board)
    links.find(0, links.rows)
    return Order(links, has_secondary=True)


def _shrunk(window: Box, refutes: Callable[[Box], bool]) -> Box:
    """Move each side in, by ever smaller steps, as long as the window still refutes."""
    if np.prod(box_shape(window)) > _LARGEST_SHRUNK:
        return window
    sides = [window[0].start, window[0].stop, window[1].start, window[1].stop]
    for power in reversed(range(max(box_shape(window)).bit_length())):
        for side, inward in enumerate((1, -1, 1, -1)):
            trial = sides.copy()
            trial[side] += inward << power
            smaller = slice(*trial[:2]), slice(*trial[2:])
            if min(box_shape(smaller)) > 0 and refutes(smaller):
                sides, window = trial, smaller
    return window

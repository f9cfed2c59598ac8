"""Cover a region that fits in memory: sweep, solve the parts round what is left, and repeat."""

import math
from dataclasses import dataclass

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._grids.footprints import Footprint, Punctured
from puzzlecore._grids.keys import NO_KEYS, keys_in, rows_and_cols, united
from puzzlecore._grids.runs import Components, Runs
from puzzlecore._grids.shapes import Box, Cell, bands_of, whole_box
from puzzlecore.tromino._search.board import Board
from puzzlecore.tromino._search.cover import windows
from puzzlecore.tromino._search.cover.allowance import Allowance
from puzzlecore.tromino._search.cover.parts import LEVELS, Parts
from puzzlecore.tromino._search.proofs.windows import Problem
from puzzlecore.tromino._search.sweep.stages import Settings, codes_of, cover_most

_CELLS_PER_STATE = 8  # of a board, that take as long to sweep as a state to look up
_BLOCK = 16  # cells a side. A part that is wider for long has too many states.
_THIN_LEVEL = 4  # at which parts grow by two blocks, so that thin ones reach open country again
_WORTH_WINDOWS = 0.005  # the share of the cells left that the bound does not account for
_SIDES = range(16, 128)  # of the windows in each pass
_PATIENCE = 8  # passes in a row that gain nothing, for each unit of effort


def cover(cells: Footprint, settings: Settings) -> tuple[Array, int]:
    """Return the codes of tiles on most cells, and a number of cells that any tiles must leave."""
    board, surplus = cover_most(Problem(cells), settings, is_hasty=True)
    codes, left = codes_of(board, settings.threads), board.cells_left()
    if len(left) == surplus:
        return codes, surplus
    best = _Best(cells, codes, left, board)
    best.solve_parts(left, Allowance(0, settings), settings)
    if best.fewest.sum() - best.least.sum() > _WORTH_WINDOWS * best.fewest.sum():
        allowance = Allowance(codes.size / _CELLS_PER_STATE, settings)
        best.retile_windows(allowance, _PATIENCE * settings.effort)
    return codes, int(best.least.sum())


def _left_in(cells: Array, codes: Array) -> Array:
    bands = bands_of((codes.shape[0], codes.shape[1]))
    return np.concatenate([keys_in(cells[b] & (codes[b] == 0), b[0].start) for b in bands])


def _clear_open_country(mask: Array) -> None:
    """Cut a mask into blocks, and take away each full one and the eight round it."""
    rows, cols = (side // _BLOCK for side in mask.shape)
    blocks = mask[: rows * _BLOCK, : cols * _BLOCK].reshape(rows, _BLOCK, cols, _BLOCK)
    is_full, is_far = blocks.min(axis=1).min(axis=2), np.ones((rows + 2, cols + 2), bool)
    for down, across in np.ndindex(3, 3):
        is_far[down : down + rows, across : across + cols] &= ~is_full
    far = is_far[1:, 1:].repeat(_BLOCK, axis=1)[:, : mask.shape[1]]
    for line in range(_BLOCK):
        lines = mask[line::_BLOCK]
        lines &= far[: len(lines)]


@dataclass(frozen=True)
class _Rest:
    """The runs' cells on a board with holes. They are loaded band by band, without a whole mask."""

    runs: Runs
    board: Punctured

    @property
    def shape(self) -> Cell:
        return self.board.shape

    def __getitem__(self, box: Box, /) -> Array:
        mask = self.runs.mask(box[0], self.shape[1])
        rows, cols = self.board.holes_in(box).T
        mask[rows - box[0].start, cols] = False
        return mask[:, box[1]]


class _Best:
    """The best cover so far. For each component, it leaves `fewest` cells, and any leaves `least`.

    Both are its area, modulo 3.
    """

    def __init__(self, cells: Footprint, codes: Array, left: Array, board: Board) -> None:
        self._cells, self._codes, self._board = cells, codes, board
        self._components = Components.linked(cells)
        self.fewest, self.least = self._components.tally(left), self._components.surpluses

    @property
    def is_open(self) -> Array:
        is_open: Array = self.fewest > self.least
        return is_open

    def solve_parts(self, left: Array, allowance: Allowance, settings: Settings) -> None:
        """Raise the bound level by level. Sweep again at the end, and whenever that is cheap."""
        parts, is_swept = Parts(self._cells, allowance), False
        sweeping = math.prod(self._cells.shape) / _CELLS_PER_STATE
        for level in LEVELS:
            left = left[self.is_open[self._components.numbers_at(left)]]
            if not len(left) or allowance.left <= 0:
                break
            thin = self._thin_cells(allowance) if level == _THIN_LEVEL else NO_KEYS
            is_grown = len(thin) > 0 and parts.grow(thin, level, is_shallow=True)
            if not (parts.grow(left, level) or is_grown):
                continue
            holes = self._components.tally(parts.holes)
            self.least = holes + (self.fewest - holes) % 3
            if is_swept := bool(self.is_open.any()) and allowance.left > len(LEVELS) * sweeping:
                allowance.left -= sweeping
                left = self._sweep_round(parts, settings)
            else:
                left = parts.unexplained(left)
        if self.is_open.any() and not is_swept:
            self._sweep_round(parts, settings)

    def _thin_cells(self, allowance: Allowance) -> Array:
        """A corridor passes a constraint on over any length, so it must be solved whole."""
        _clear_open_country(thin := self._open_mask())
        return keys_in(thin) if allowance.can_plan(int(np.count_nonzero(thin))) else NO_KEYS

    def _sweep_round(self, parts: Parts, settings: Settings) -> Array:
        """Sweep the open components but for the parts' holes. Return the other cells left."""
        laid, tiles = parts.tiles()
        rest = Problem(self._open_but(united(parts.holes, laid)))
        left = cover_most(rest, settings, used=self._board)[0].cells_left()
        totals = self._components.tally(parts.holes) + self._components.tally(left)
        is_better = self.is_open & (totals < self.fewest)
        self._board.copy_codes(self._components.runs_of(is_better), self._codes)
        is_taken = is_better[self._components.numbers_at(laid)]
        self._codes[rows_and_cols(laid[is_taken])] = tiles[is_taken]
        self.fewest[is_better] = totals[is_better]
        return left

    def retile_windows(self, allowance: Allowance, patience: int) -> None:
        mask, fewest, last_gain = self._open_mask(), math.inf, 0
        least = self.least[self.is_open].sum()
        for number, side in enumerate(_SIDES):
            left = _left_in(mask, self._codes)
            if len(left) < fewest:
                fewest, last_gain = len(left), number
            if fewest == least or allowance.left <= 0 or number >= last_gain + patience:
                break
            windows.retile(mask, self._codes, left, side, (5 * number, 7 * number), allowance)

    def _open_but(self, keys: Array) -> _Rest:
        return _Rest(self._components.runs_of(self.is_open), Punctured(self._cells.shape, keys))

    def _open_mask(self) -> Array:
        return self._open_but(NO_KEYS)[whole_box(self._cells.shape)]

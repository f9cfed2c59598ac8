"""List a region's tilings, starting from one that the search has found."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import require_memory
from puzzlecore._core.words import with_article
from puzzlecore._cover.backtracking import listing
from puzzlecore._cover.symmetry import symmetries
from puzzlecore._grids.footprints import Bitmap, Footprint
from puzzlecore._grids.keys import rows_and_cols
from puzzlecore._grids.shapes import board_name
from puzzlecore.errors import TooLargeError
from puzzlecore.lazy import LazyArray
from puzzlecore.tromino._search import answers
from puzzlecore.tromino._search.placements import Placements
from puzzlecore.tromino._search.sweep.stages import Settings

_BYTES_PER_CELL, _BYTES_PER_BOARD_CELL = 450, 10
_MOST_CELLS = 1 << 28  # each has four placements, which are numbered in int32
_STACK_CELLS = 1 << 18


class Batch(NamedTuple):
    """Some tilings, each a row of `chosen` placements."""

    placements: Placements
    chosen: Array

    def codes(self, row: int) -> Array:
        return self.placements.codes(self.chosen[row])

    def stacks(self) -> Iterator[Array]:
        """Yield the boards of ids. Tiles are numbered in the reading order of their first cells."""
        shape, size = self.placements.shape, math.prod(self.placements.shape)
        cells = np.ravel_multi_index(rows_and_cols(self.placements.keys), shape)
        step = max(1, _STACK_CELLS // size)
        for start in range(0, len(self.chosen), step):
            tiles = self.placements.rows[self.chosen[start : start + step]]
            boards = np.arange(len(tiles))[:, None]
            ids = np.empty(tiles.shape[:2], np.uint32)
            ids[boards, tiles[..., 0].argsort()] = np.arange(1, tiles.shape[1] + 1)
            stack = np.zeros(len(tiles) * size, np.uint32)
            stack[cells[tiles] + size * boards[..., None]] = ids[..., None]
            yield stack.reshape(-1, *shape)


def batches(cells: Footprint, first: LazyArray, distinct: bool, effort: int) -> Iterator[Batch]:
    """List the tilings, starting with the one whose codes are `first`."""
    what = f"listing the tilings of {with_article(board_name(cells.shape))} board"
    advice = "list those of a part, or vary its tiling with `tile(seed=...)`"
    if cells.area > _MOST_CELLS:
        raise TooLargeError(f"{what} is past the limit of 2^28 cells: {advice}")
    needed = _BYTES_PER_CELL * cells.area + _BYTES_PER_BOARD_CELL * math.prod(cells.shape)
    require_memory(needed, what, advice)
    return _batches(first[:], distinct, Settings(effort=effort))


def _batches(first: Array, distinct: bool, settings: Settings) -> Iterator[Batch]:
    mask = first != 0
    placements = Placements.on(mask)

    def complete(laid: Array) -> Array:
        rest = answers.tile(Bitmap.of(mask & (placements.codes(laid) == 0)), settings)
        return _laid_in(rest.arrays["codes"], placements)

    known, group = _laid_in(first, placements), symmetries(mask) if distinct else None
    for chosen in listing.batches(placements.rows, mask, known, group, complete):
        yield Batch(placements, chosen)


def _laid_in(codes: Array, placements: Placements) -> Array:
    """Undo `Placements.codes`."""
    first_codes = 4 * placements.missing + (placements.missing == 0)
    is_laid = codes[rows_and_cols(placements.keys)][placements.rows[:, 0]] == first_codes
    return np.flatnonzero(is_laid).astype(np.int32)

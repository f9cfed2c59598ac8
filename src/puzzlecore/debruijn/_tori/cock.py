"""Cock's construction: every column is one de Bruijn cycle, rotated further than the one before.

The amounts by which they are rotated, the *steps*, are a second de Bruijn cycle. A block's
columns then give the steps between them, which give its place. See docs/algorithms-debruijn.md.
"""

from functools import cached_property
from itertools import pairwise

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore.debruijn._least.big_ranking import lyndon_prefix, ways_to_fill
from puzzlecore.debruijn._least.cycle import LeastCycle
from puzzlecore.debruijn._symbols.alphabet import MAX_SIZE, as_alphabet
from puzzlecore.debruijn._tori import columns
from puzzlecore.errors import InputError

_PACKED_BITS = 32  # as in columns.pyx
_SHIFTS_AT_A_TIME = 1 << 18  # few enough to stay in cache, and enough to hide the seek to them


def wraps(k: int, cols: int) -> bool:
    """Whether all the steps add up to whole turns, so that the last column fits the first."""
    return cols != 2 or k % 2 == 1


def grid_for(k: int, rows: int, cols: int) -> "CockGrid | TransposedGrid":
    """Return the grid for these blocks, or the transpose of that for their transposes.

    It wraps, unless they are 2x2 and k is even.
    """
    # The steps between columns are symbols of a sequence, with a value for each column of a block.
    fits, transpose_fits = cols == 1 or k**rows <= MAX_SIZE, rows == 1 or k**cols <= MAX_SIZE
    if fits and (wraps(k, cols) or rows == cols):
        return CockGrid(k, rows, cols)
    if transpose_fits:
        return TransposedGrid(CockGrid(k, cols, rows))
    raise InputError(
        f"{rows}x{cols} blocks of {k} symbols are too large: the shorter side may be filled "
        f"in at most {MAX_SIZE} ways, not {k}^{min(rows, cols)}"
    )


class CockGrid:
    """The grid for blocks of `rows` by `cols`, continued without end downwards and to the right."""

    def __init__(self, k: int, rows: int, cols: int) -> None:
        self._column = LeastCycle(k, rows)
        self._steps = LeastCycle(self._column.length, cols - 1) if cols > 1 else None
        self.shape = self._column.length, self._steps.length if self._steps else 1
        self._indices = as_alphabet(k).indices
        self._bits = max(1, (k - 1).bit_length())

    def fill(self, out: Array, top: int, left: int) -> None:
        if self._steps is None:
            self._column.write(out.reshape(-1), top % self.shape[0], self._indices, False)
            return
        for start in range(0, out.shape[1], _SHIFTS_AT_A_TIME):
            part = out[:, start : start + _SHIFTS_AT_A_TIME]
            shifts = self._shifts(self._steps, left + start, part.shape[1])
            columns.fill_columns(part, shifts, self._packed, top, self._bits)

    def fill_transposed(self, out: Array, top: int, left: int) -> None:
        """Fill `out` as `fill` would fill its transpose."""
        if self._steps is None:
            self.fill(out.T, top, left)
            return
        cycle = self._column_from(top, self.shape[0] + out.shape[1])
        for start in range(0, len(out), _SHIFTS_AT_A_TIME):
            part = out[start : start + _SHIFTS_AT_A_TIME]
            columns.fill_rows(part, self._shifts(self._steps, left + start, len(part)), cycle)

    def find(self, block: list[list[int]]) -> tuple[int, int]:
        height = self.shape[0]
        places = [self._column.find(list(column)) for column in zip(*block, strict=True)]
        if self._steps is None:
            return places[0], 0
        col = self._steps.find([(right - left) % height for left, right in pairwise(places)])
        return (places[0] - _sum_before(self._steps, col)) % height, col

    def _shifts(self, steps: LeastCycle, left: int, count: int) -> Array:
        taken, shifts = np.empty(count, np.uint16), np.empty(count, np.uint16)
        steps.write(taken, left % steps.length, np.arange(steps.k, dtype=np.uint16), False)
        columns.add_up(taken, _sum_before(steps, left) % steps.k, steps.k, shifts)
        return shifts

    def _column_from(self, top: int, length: int) -> Array:
        symbols = np.empty(length, self._indices.dtype)
        self._column.write(symbols, top % self.shape[0], self._indices, False)
        return symbols

    @cached_property
    def _packed(self) -> Array:
        count, length = _PACKED_BITS // self._bits, 2 * self.shape[0]
        symbols = self._column_from(0, length + count).astype(np.uint32)
        packed = np.zeros(length, np.uint32)
        for i in range(count):
            packed |= symbols[i : i + length] << i * self._bits
        return packed


class TransposedGrid:
    def __init__(self, grid: CockGrid) -> None:
        self._grid, self.shape = grid, grid.shape[::-1]

    def fill(self, out: Array, top: int, left: int) -> None:
        self._grid.fill_transposed(out, left, top)

    def find(self, block: list[list[int]]) -> tuple[int, int]:
        return self._grid.find([list(column) for column in zip(*block, strict=True)])[::-1]


def _sum_before(cycle: LeastCycle, position: int) -> int:
    """Add up the symbols before a position, which may be round the end, without reading them.

    The factors after a necklace's are counted as in ranking, each with the sum of its symbols.
    `larger` and `ways` are b and f in the formula.
    """
    k, n = cycle.k, cycle.n
    turns, position = divmod(position, cycle.length)
    necklace, skip = cycle.seek(position)
    larger = [k - 1 - symbol for symbol in necklace]
    ways = ways_to_fill(larger, n)
    later_factors = sum(
        larger[t] * (2 * sum(necklace[:t]) + necklace[t] + k) // 2 * ways[t] for t in range(n)
    )
    period = len(lyndon_prefix(necklace))
    whole = cycle.length * (k - 1) // 2
    return int((turns + 1) * whole - later_factors - sum(necklace[skip:period]))

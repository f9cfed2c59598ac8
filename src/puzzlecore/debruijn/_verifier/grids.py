"""Judge whether a grid holds every block once, or none twice."""

import math
from typing import Any

import numpy as np

from puzzlecore._core import progress, slicing
from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import require_memory
from puzzlecore._core.words import counted, spell
from puzzlecore._io import any_array
from puzzlecore.debruijn._verifier.keys import BYTES_PER_KEY, first_excess, keys_of, window_keys
from puzzlecore.debruijn._verifier.symbols import Candidate
from puzzlecore.errors import InputError
from puzzlecore.verdict import Verdict

Pair = tuple[int, int]

_TILE = 64, 2048  # blocks whose keys are made at a time, so that those stay in cache
_COPIES_OF_THE_GRID = 4  # as given, as indices, with its edges wrapped, and a flag per block
_ADVICE = "check a smaller one"


def flattened(grid: Any) -> tuple[Any, Pair]:
    """Return a grid's cells as one row, and its shape."""
    if any_array.is_array(grid):
        if len(grid.shape) != 2:
            raise InputError(f"a grid has rows and columns, not the shape {grid.shape}")
        height, width = grid.shape
        needed = _COPIES_OF_THE_GRID * height * width * grid.dtype.itemsize
        require_memory(needed, f"checking a grid of {spell(height)} by {spell(width)}", _ADVICE)
        return np.asarray(grid).reshape(-1), (height, width)
    if not isinstance(grid, list | tuple) or not all(hasattr(row, "__len__") for row in grid):
        raise TypeError(f"a grid is an array or a list of rows, not {type(grid).__name__}")
    if len(widths := set(map(len, grid))) > 1:
        raise InputError(f"the grid's rows have from {min(widths)} to {max(widths)} cells")
    shape = len(grid), max(widths, default=0)
    for kind in str, bytes:
        if all(isinstance(row, kind) for row in grid):
            return kind().join(grid), shape
    return [cell for row in grid for cell in row], shape


def seems_flat(shape: Pair, block: Pair, k: int) -> bool:
    """Whether the grid has nearer the right number of blocks if none of them wraps."""
    wanted = k ** (block[0] * block[1])
    unwrapped, wrapped = math.prod(_places(shape, block, flat=True)), math.prod(shape)
    return bool(abs(unwrapped - wanted) < abs(wrapped - wanted))


def judge(
    candidate: Candidate, shape: Pair, block: Pair, flat: bool, partial: bool, base: int
) -> Verdict:
    k, (rows, cols) = len(candidate.letters), block
    values = candidate.values(0, candidate.length)
    if (indices := candidate.indices(values)) is None:
        at = candidate.first_foreign(values)
        symbol, (row, col) = candidate.show(values[at : at + 1]), divmod(at, shape[1])
        reason = f"{symbol} at row {row + base}, column {col + base} is not in the alphabet"
        return Verdict(False, reason, (row, col))
    height, width = _places(shape, block, flat)
    if height * width == 0:
        return Verdict(False, f"a flat {shape[0]}x{shape[1]} grid holds no {rows}x{cols} block")
    grid = indices.reshape(shape)
    if not flat:
        grid = np.pad(grid, ((0, rows - 1), (0, cols - 1)), "wrap")

    wanted = k ** (rows * cols)
    if height * width == wanted and _has_every_block(grid, (height, width), block, k):
        return Verdict(True)
    reasons, where = [], None
    require_memory(BYTES_PER_KEY * height * width, "looking for a repeated block", _ADVICE)
    if (at_repeat := first_excess(_block_keys(grid, block, k).reshape(-1), 1)) is not None:
        where = row, col = divmod(at_repeat, width)
        cells = candidate.letters[grid[row : row + rows, col : col + cols]]
        shown = " / ".join(map(candidate.show, cells))
        place = f"row {row + base}, column {col + base}"
        reasons.append(f"the block {shown} at {place} has occurred before")
    if not partial and height * width != wanted:
        reasons.append(
            f"there are {spell(wanted)} {rows}x{cols} blocks of {counted(k, 'symbol')}, but a "
            f"{'flat' if flat else 'wrapping'} {shape[0]}x{shape[1]} grid holds {height * width}"
        )
    return Verdict(not reasons, "; ".join(reasons), where)


def _places(shape: Pair, block: Pair, flat: bool) -> Pair:
    """Count the rows and the columns at which a block can start."""
    if not flat:
        return shape
    return max(0, shape[0] - block[0] + 1), max(0, shape[1] - block[1] + 1)


def _block_keys(grid: Array, block: Pair, k: int) -> Array:
    rows, cols = block
    height, width = _places((len(grid), grid.shape[1]), block, flat=True)
    if k ** (rows * cols) < 2**64:  # then the columns' keys can be the digits of the blocks'
        columns = window_keys(grid, k, rows)
        return keys_of((columns[:, j : j + width] for j in range(cols)), k**rows)
    return keys_of((grid[i : i + height, j : j + width] for i, j in np.ndindex(block)), k)


def _has_every_block(grid: Array, places: Pair, block: Pair, k: int) -> bool:
    """There must be as many places as blocks. If they show all of them, none repeats."""
    seen = np.zeros(places[0] * places[1], bool)
    with progress.task("verifying", len(seen)) as advance:
        for rows, cols in slicing.blocks(places, _TILE):
            tile = grid[
                rows.start : rows.stop + block[0] - 1, cols.start : cols.stop + block[1] - 1
            ]
            keys = _block_keys(tile, block, k)
            seen[keys.view(np.int64)] = True
            advance(keys.size)
    return bool(seen.all())

"""Sets of cells that may lie far apart, as sorted arrays of *keys*: row * 2**32 + column."""

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._grids.shapes import Cell

NO_KEYS = np.empty(0, np.uint64)

_ROW_SHIFT, _COL_BITS = np.uint64(32), np.uint64(2**32 - 1)


def keys_of(rows: Array, cols: Array) -> Array:
    keys: Array = rows.astype(np.uint64) << _ROW_SHIFT | cols.astype(np.uint64)
    return keys


def keys_in(mask: Array, top: int = 0) -> Array:
    rows, cols = np.divmod(np.flatnonzero(mask), mask.shape[1])
    return keys_of(rows + top, cols)


def rows_and_cols(keys: Array) -> tuple[Array, Array]:
    return (keys >> _ROW_SHIFT).view(np.int64), (keys & _COL_BITS).view(np.int64)


def stepped(keys: Array, step: Cell, shape: Cell) -> tuple[Array, Array]:
    """Move cells by a step. Also mask those that are still on the board: the others are junk."""
    is_on_board = np.ones(len(keys), bool)
    for places, by, side in zip(rows_and_cols(keys), step, shape, strict=True):
        if by:
            is_on_board &= places < side - by if by > 0 else places >= -by
    return keys + np.uint64(((step[0] << 32) + step[1]) % 2**64), is_on_board


def united(*sets: Array) -> Array:
    keys = np.sort(np.concatenate(sets), kind="stable")  # which merges what is sorted already
    return np.concatenate([keys[:1], keys[1:][keys[1:] != keys[:-1]]])


def repeated(keys: Array) -> Array:
    """Return the set of the keys that occur twice or more."""
    keys = np.sort(keys)
    return united(keys[1:][keys[1:] == keys[:-1]])


def index_of(keys: Array, among: Array) -> Array:
    """Return the place of each key in a set, or -1."""
    if not len(among):
        return np.full(len(keys), -1)
    places = among.searchsorted(keys)
    return np.where(among.take(places, mode="clip") == keys, places, -1)


def without(keys: Array, others: Array) -> Array:
    rest: Array = keys[index_of(keys, others) < 0]
    return rest

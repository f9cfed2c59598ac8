"""Lists of (row, col) pairs, and telling them from masks of two columns."""

from typing import Any

import numpy as np

from puzzlecore._core.arguments import Array, integer_array
from puzzlecore._io import any_array
from puzzlecore.errors import InputError


def checked_pairs(cells: Any, name: str) -> Array:
    if isinstance(cells, str | bytes) or not hasattr(cells, "__iter__"):
        raise TypeError(f"{name} must be (row, col) pairs, not {type(cells).__name__}")
    pairs = integer_array(cells if hasattr(cells, "__array__") else list(cells), name)
    if pairs.shape != (0,) and (pairs.ndim != 2 or pairs.shape[1] != 2):
        raise InputError(
            f"{name} must be (row, col) pairs, as in [(3, 5)], but these have shape {pairs.shape}"
        )
    return pairs.reshape(-1, 2)


def refuse_pairs(mask: Any) -> None:
    """Refuse a list of cells such as ``[(0, 0), (0, 1), (1, 0)]``, which would pass for a mask."""
    shape = mask.shape if any_array.is_array(mask) else None
    is_listed = isinstance(mask, list | tuple) and all(hasattr(row, "__len__") for row in mask)
    if not (shape[1:] == (2,) if shape else is_listed and set(map(len, mask)) == {2}):
        return
    pairs = np.asarray(mask[:100])
    if pairs.dtype.kind not in "iu" or pairs.ndim != 2:
        return
    is_like_a_list = len(pairs) > 2 or (not shape and isinstance(mask[0], tuple))
    if is_like_a_list and len(np.unique(pairs, axis=0)) == len(pairs):
        raise InputError(
            "this may be a list of (row, col) pairs, which is for `Region.from_cells`: "
            "if it is a mask, give bools, or read it from a file with `inside=1`"
        )

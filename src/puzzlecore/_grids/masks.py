"""Check the masks and the lists of holes that regions are made from."""

import re
from os import PathLike
from typing import Any

import numpy as np

from puzzlecore._core import slicing
from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import allocate
from puzzlecore._grids.footprints import Bitmap, Punctured
from puzzlecore._grids.keys import keys_of
from puzzlecore._grids.pairs import checked_pairs, refuse_pairs
from puzzlecore._grids.shapes import Cell, checked_shape, why_off_board
from puzzlecore._io import any_array
from puzzlecore.errors import InputError

_BAND_CELLS = 1 << 22
_FILE_NAME = re.compile(r".*\w\.[A-Za-z]{3,4}")


def footprint_of(mask: Any) -> Bitmap:
    if isinstance(mask, PathLike) or (isinstance(mask, str) and _FILE_NAME.fullmatch(mask)):
        raise InputError("a mask is an array or rows of text: for a file, use Region.read")
    if isinstance(mask, str):
        mask = mask.splitlines()
    if isinstance(mask, np.ma.MaskedArray):
        mask = mask.filled(0)
    if isinstance(mask, np.ndarray) and mask.dtype.kind == "U" and mask.ndim:
        mask = mask.tolist()
    if isinstance(mask, list | tuple) and mask and all(map(_is_text, mask)):
        from puzzlecore._grids.mask_text import parse_rows  # slow to load

        return of_array(parse_rows(["".join(row) for row in mask]))[0]
    refuse_pairs(mask)
    return of_array(mask)[0]


def _is_text(row: Any) -> bool:
    """Whether a row is a string, or a list of its characters."""
    is_spelt_out = isinstance(row, list | tuple) and all(isinstance(mark, str) for mark in row)
    return isinstance(row, str) or (is_spelt_out and len(row) > 0)


def of_array(mask: Any, mark: Any = None) -> tuple[Bitmap, Any]:
    """Take an array of any kind. Without the cells' `mark`, it holds 0 and that, which is found."""
    if not any_array.is_array(mask):
        if isinstance(mask, bytes) or not hasattr(mask, "__len__"):
            raise TypeError(f"a mask is an array or rows of text, not {type(mask).__name__}")
        try:
            mask = np.asarray(mask)
        except ValueError:
            raise InputError("the rows of the mask differ in length") from None
    if 0 in mask.shape:
        raise InputError(f"the mask is empty: its shape is {mask.shape}")
    if len(mask.shape) != 2:
        raise InputError(f"a mask needs rows and columns, but this has shape {mask.shape}")
    if mask.dtype.kind not in "biuf":
        raise TypeError(f"a mask holds bools, or 0 and 1, not {mask.dtype}")

    rows, cols = checked_shape(tuple(mask.shape))
    packed_shape = rows, slicing.divide_up(cols, 8)
    bits = allocate(packed_shape, np.dtype(np.uint8), "this mask", "use Region.rectangle")
    is_given, step = mark is not None, max(1, _BAND_CELLS // cols)
    for top in range(0, rows, step):
        values = any_array.read_piece(mask, (slice(top, top + step), slice(None)))
        inside = values == mark if is_given else values.astype(bool, copy=False)
        if not is_given and mask.dtype != bool and (marks := values[inside]).size:
            mark = marks[0].item() if mark is None else mark
            _require_only(mark, marks)
        bits[top : top + step] = np.packbits(inside, axis=1)
    cells = Bitmap(bits, cols)
    if not cells.area:
        raise InputError("the mask is empty: it has no cell in it")
    return cells, True if mark is None else mark


def _require_only(mark: Any, marks: Array) -> None:
    if (others := marks[(marks != mark) | (marks < 0)]).size:
        found = f"both {mark} and {others[0]}" if mark > 0 else mark
        raise InputError(
            f"a mask holds 0 and one positive value, but this has {found}: "
            "say which are cells, as in mask > 0, or for a file with `inside=`"
        )


def of_cells(cells: Any, base: int) -> Bitmap:
    """Take cells whose rows and columns count from `base`, on the least board that has them."""
    pairs = checked_pairs(cells, "cells")
    if not len(pairs):
        raise InputError("the region is empty: there are no cells")
    if (pairs < base).any():
        row, col = pairs[(pairs < base).any(axis=1).argmax()].tolist()
        raise InputError(f"cell ({row}, {col}) is on no board: rows and columns run from {base}")
    rows, cols = (pairs - base).T
    shape = checked_shape((int(rows.max()) + 1, int(cols.max()) + 1))
    packed_shape = shape[0], slicing.divide_up(shape[1], 8)
    bits = allocate(packed_shape, np.dtype(np.uint8), "this region", "move it to the corner")
    bits.fill(0)
    np.bitwise_or.at(bits, (rows, cols // 8), (128 >> cols % 8).astype(np.uint8))
    return Bitmap(bits, shape[1])


def punctured(shape: Cell, holes: Any, base: int) -> Punctured:
    """Take holes whose rows and columns count from `base`."""
    pairs = checked_pairs(holes, "holes")
    rows, cols = pairs.T
    is_off = (rows < base) | (rows >= shape[0] + base) | (cols < base) | (cols >= shape[1] + base)
    if is_off.any():
        row, col = pairs[is_off.argmax()].tolist()
        raise InputError(why_off_board("hole", row, col, shape, base))
    keys = np.sort(keys_of(*(pairs - base).T))
    cells = Punctured(shape, keys)
    if (repeats := np.flatnonzero(keys[1:] == keys[:-1])).size:
        row, col = (cells.holes[repeats[0]] + base).tolist()
        raise InputError(f"hole ({row}, {col}) is given twice")
    if len(keys) > 1 and not cells.area:
        raise InputError("the region is empty: every cell is a hole")
    return cells

"""Sizes, holes and windows: checking them, and naming them in messages."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from puzzlecore._core.arguments import integer
from puzzlecore._core.words import spell
from puzzlecore.errors import InputError

Cell: TypeAlias = tuple[int, int]
Box: TypeAlias = tuple[slice, slice]  # rows and columns, with both ends given and no step
Size: TypeAlias = int | tuple[int, int]

MAX_SIDE = 2**32  # one more doubling and ids would outgrow uint64
MAX_EFFORT = 10_000  # of a search: about a day at one difficult place
_BAND_CELLS = 1 << 18
_LONGEST_SPELT_SIDE = 65536  # a larger 2^k square is named by its power


def checked_shape(size: Any) -> Cell:
    if type(size) is not int and _is_sequence(size):
        rows, cols = pair(size, "size", "(rows, cols)")
    else:
        rows = cols = integer(size, "size")
    for side in rows, cols:
        if not 1 <= side <= MAX_SIDE:
            raise InputError(f"a board's side must be from 1 to 2^32, not {spell(side)}")
    return rows, cols


def checked_hole(hole: Any, shape: Cell, base: int = 0) -> Cell | None:
    """Take a hole whose row and column count from `base`, and return it counted from 0."""
    if hole is None:
        return None
    row, col = pair(hole, "hole", "(row, col)")
    if problem := why_off_board("hole", row, col, shape, base):
        raise InputError(problem)
    return row - base, col - base


def pair(value: Any, name: str, form: str) -> Cell:
    if type(value) is not tuple and not _is_sequence(value):
        raise TypeError(f"{name} must be {form}, not {type(value).__name__}")
    if len(value) != 2:
        raise InputError(f"{name} must be {form}, not {len(value)} numbers")
    return integer(value[0], name), integer(value[1], name)


def _is_sequence(value: object) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim == 1
    return isinstance(value, Sequence) and not isinstance(value, str | bytes)


def why_off_board(what: str, row: int, col: int, shape: Cell, base: int) -> str:
    """Return the message for a cell, counted from `base`, or "" if it is on the board."""
    last_row, last_col = shape[0] - 1 + base, shape[1] - 1 + base
    if base <= row <= last_row and base <= col <= last_col:
        return ""
    if last_row == last_col:
        bounds = f"rows and columns run from {base} to {last_row}"
    else:
        bounds = f"rows run from {base} to {last_row} and columns from {base} to {last_col}"
    return f"{what} ({spell(row)}, {spell(col)}) is off the {board_name(shape)} board: {bounds}"


def is_classic(shape: Cell) -> bool:
    """Whether the board is a 2^k square."""
    return shape[0] == shape[1] and shape[0].bit_count() == 1


def board_name(shape: Cell) -> str:
    rows, cols = shape
    if rows > _LONGEST_SPELT_SIDE and is_classic(shape):
        return f"2^{rows.bit_length() - 1}"
    return f"{rows}x{cols}"


def as_box(ranges: tuple[range, ...]) -> Box:
    rows, cols = ranges
    return slice(rows.start, rows.stop), slice(cols.start, cols.stop)


def box_round(cell: Cell) -> Box:
    return slice(cell[0], cell[0] + 1), slice(cell[1], cell[1] + 1)


def whole_box(shape: tuple[int, ...]) -> Box:
    return slice(0, shape[0]), slice(0, shape[1])


def bands_of(shape: Cell) -> list[Box]:
    """Cut a board into bands of whole rows that stay in the cache."""
    step = max(8, _BAND_CELLS // shape[1])
    return [
        (slice(top, min(top + step, shape[0])), slice(0, shape[1]))
        for top in range(0, shape[0], step)
    ]


def box_shape(box: Box) -> Cell:
    return box[0].stop - box[0].start, box[1].stop - box[1].start


def grown(box: Box, margin: int, shape: Cell) -> Box:
    """Return a box with a margin all round, as far as that is on the board."""
    rows, cols = (
        slice(max(0, span.start - margin), min(size, span.stop + margin))
        for span, size in zip(box, shape, strict=True)
    )
    return rows, cols


def shifted(box: Box, by: Cell) -> Box:
    rows, cols = (
        slice(span.start + step, span.stop + step) for span, step in zip(box, by, strict=True)
    )
    return rows, cols


def within_box(inner: Box, outer: Box) -> Box:
    """Return where a box lies in another."""
    return shifted(inner, (-outer[0].start, -outer[1].start))


def hull(one: Box, other: Box) -> Box:
    """Return the least box that holds two others."""
    rows, cols = (
        slice(min(a.start, b.start), max(a.stop, b.stop)) for a, b in zip(one, other, strict=True)
    )
    return rows, cols


def middle_of(box: Box) -> Cell:
    return (box[0].start + box[0].stop - 1) // 2, (box[1].start + box[1].stop - 1) // 2

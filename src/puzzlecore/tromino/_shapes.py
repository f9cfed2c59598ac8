"""Sizes and holes: checking them, naming them, and whether they can be tiled."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from puzzlecore._core.arguments import integer, spell
from puzzlecore.errors import InputError
from puzzlecore.verdict import Verdict

Cell: TypeAlias = tuple[int, int]
Size: TypeAlias = int | tuple[int, int]

MAX_SIDE = 2**32  # one more doubling and ids would outgrow uint64


def is_tileable(size: Size, hole: Cell | None = None) -> Verdict:
    """Say whether L-trominoes can cover a board and, if not, why and what would work.

    >>> bool(is_tileable((5, 9)))
    True
    >>> print(is_tileable((4, 5)).reason)
    4x5 has 20 cells: neither 20 nor 19 is a multiple of 3; try 4x6 without a hole
    """
    shape = checked_shape(size)
    reason = why_untileable(shape, checked_hole(hole, shape))
    return Verdict(not reason, reason)


def checked_shape(size: Any) -> Cell:
    if type(size) is not int and _is_sequence(size):
        rows, cols = pair(size, "size", "(rows, cols)")
    else:
        rows = cols = integer(size, "size")
    for side in rows, cols:
        if not 1 <= side <= MAX_SIDE:
            raise InputError(f"a board's side must be from 1 to 2^32, not {spell(side)}")
    return rows, cols


def checked_hole(hole: Any, shape: Cell) -> Cell | None:
    if hole is None:
        return None
    row, col = pair(hole, "hole", "(row, col)")
    if not (0 <= row < shape[0] and 0 <= col < shape[1]):
        raise InputError(off_board("hole", row, col, shape))
    return row, col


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


def off_board(what: str, row: int, col: int, shape: Cell) -> str:
    rows, cols = shape
    if rows == cols:
        bounds = f"rows and columns run from 0 to {rows - 1}"
    else:
        bounds = f"rows run from 0 to {rows - 1} and columns from 0 to {cols - 1}"
    return f"{what} ({spell(row)}, {spell(col)}) is off the {board_name(shape)} board: {bounds}"


def is_classic(shape: Cell) -> bool:
    """Whether the board is a 2^k square."""
    return shape[0] == shape[1] and shape[0].bit_count() == 1


def board_name(shape: Cell) -> str:
    rows, cols = shape
    return f"2^{rows.bit_length() - 1}" if rows > 65536 and is_classic(shape) else f"{rows}x{cols}"


def why_untileable(shape: Cell, hole: Cell | None) -> str:
    """Return the obstacle and the nearest way out, or "" if the board can be tiled."""
    rows, cols = shape
    cells = rows * cols
    thickness, length = (rows, cols) if rows <= cols else (cols, rows)
    spare = cells % 3

    if thickness == 1 and length > 1:
        obstacle = "is one cell wide, and a tile needs two"
    elif spare == 2:
        obstacle = f"has {cells} cells: neither {cells} nor {cells - 1} is a multiple of 3"
    elif thickness == 3 and length % 2:
        obstacle = "is three cells wide, so tiles pair up into 3x2 bricks and need an even length"
    elif spare == 0 and hole:
        return (
            f"{rows}x{cols} has {cells} cells: a hole leaves {cells - 1}, "
            "which is not a multiple of 3; leave the hole out"
        )
    elif spare == 1 and not hole:
        return (
            f"{rows}x{cols} has {cells} cell{'s' * (cells > 1)}, one more than a multiple of 3: "
            "it needs a hole, such as (0, 0)"
        )
    else:
        return _why_hole_is_bad(shape, hole) if hole and thickness in (2, 5) else ""
    return f"{rows}x{cols} {obstacle}; try {_nearest_tileable(shape)}"


def _why_hole_is_bad(shape: Cell, hole: Cell) -> str:
    """Apply the exceptions for boards two and five cells wide."""

    def flipped(cell: Cell) -> Cell:
        return cell if shape[0] <= shape[1] else (cell[1], cell[0])

    (thickness, length), (across, along) = flipped(shape), flipped(hole)

    if thickness == 2 and along % 3 == 2:
        line = "column" if shape[0] == 2 else "row"
        advice = (
            f"neither side of it can be filled with whole tiles; move it to {line} "
            f"{along - 1} or {along + 1}"
        )
    elif thickness == length == 5 and (across % 2 or along % 2):
        advice = "only the nine holes whose row and column are both 0, 2 or 4 work"
    elif thickness == 5 < length and across == 2 and along in (1, length - 2):
        advice = f"every hole but {flipped((2, 1))} and {flipped((2, length - 2))} works"
    else:
        return ""
    return f"{shape[0]}x{shape[1]} cannot be tiled around the hole {hole}: {advice}"


def _nearest_tileable(shape: Cell) -> str:
    changes = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1)]
    for rows, cols in ((shape[0] + down, shape[1] + across) for down, across in changes):
        thickness, length = sorted((rows, cols))
        odd_strip = thickness == 3 and length % 2
        if thickness > 1 and length <= MAX_SIDE and rows * cols % 3 != 2 and not odd_strip:
            return f"{rows}x{cols} {'with' if rows * cols % 3 else 'without'} a hole"
    raise AssertionError("one of any two neighbouring lengths suits a board two cells wide")

"""What a Zarr store says of the board in it."""

from typing import Any

from puzzlecore._grids.footprints import Footprint, from_record
from puzzlecore._grids.shapes import Cell
from puzzlecore._io.any_array import stored_content
from puzzlecore.errors import InputError
from puzzlecore.tromino._verifier.pieces import HALO


def holds_codes(board: object) -> bool:
    return stored_content(board).get("kind") in ("tromino codes", "tromino region codes")


def recorded_region(board: object) -> Footprint | None:
    """Return the whole region of a stored tiling of one."""
    content = stored_content(board)
    if content.get("kind") not in ("tromino region ids", "tromino region codes"):
        return None
    rows, cols = content["shape"]
    return from_record((rows, cols), content.get("region"))


def place_on_whole(board: Any) -> tuple[Cell, Cell]:
    """Return the shape of the whole board, and where on it a stored window starts."""
    if not is_a_window(board):
        return board.shape, (0, 0)
    (rows, cols), ((top, _, _), (left, _, _)) = board.content["shape"], board.content["window"]
    return (rows, cols), (top, left)


def is_a_window(board: Any) -> bool:
    content = stored_content(board)
    return bool(content) and list(board.shape) != content["shape"]


def uncut_part(board: Any) -> tuple[slice, ...] | None:
    """Return the part of a stored window in which no tile is cut, or None for a whole board."""
    if not is_a_window(board):
        return None
    if any(step != 1 for _, _, step in board.content["window"]):
        raise InputError("this store holds cells that were picked with a step, not a board")
    axes = zip(board.content["window"], board.content["shape"], strict=True)
    part = tuple(
        slice(HALO if start > 0 else 0, -HALO if stop < size else None)
        for (start, stop, _), size in axes
    )
    if not all(range(size)[span] for size, span in zip(board.shape, part, strict=True)):
        raise InputError("this store holds a window so small that its cuts may cross every tile")
    return part

"""Check anybody's board against the definition of a tiling, a piece at a time."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from puzzlecore._core import progress, slicing
from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import require_memory
from puzzlecore._core.slicing import Ranges, Window
from puzzlecore._core.threads import map_ordered, thread_count
from puzzlecore._io import any_array
from puzzlecore._io.decoding import whole_number
from puzzlecore.errors import InputError, TooLargeError
from puzzlecore.tromino._shapes import Cell, checked_hole
from puzzlecore.verdict import Verdict

__all__ = ["verify", "verify_codes"]

# A cell's verdict depends on its neighbours' neighbours.
HALO = 2
# A piece and the bytes worked out from it stay in cache; the halo adds an eighth at most.
_PIECE_CELLS, _PIECE_WIDTH = 1 << 19, 1 << 14
# A stored piece is this many chunks a side, since its halo costs whole chunks too.
_PIECE_CHUNKS = 2


def verify(
    labels: Any,
    *,
    hole: Cell | None = None,
    numbered: bool = False,
    window: Window | None = None,
    threads: int | None = None,
) -> Verdict:
    """Check that each edge-connected group of equal labels is an L, but for one lone cell at most.

    `labels` is rows of numbers or text, an array, a memory map or a lazy array. `hole` says
    where the lone cell must be. `numbered` also demands 0 on the hole and the ids
    1..tile_count, each once. With a `window`, only the tiles that touch it are checked.

    >>> bool(verify([["a", "."], ["a", "a"]]))
    True
    >>> print(verify([[1, 1, 1], [2, 2, 2]]))
    invalid: the tile labelled 1 at row 0, column 0 is a straight line, not an L
    """
    board = _as_board(labels)
    if numbered and window is not None:
        raise InputError("numbered=True is about the whole board: leave out the window")
    return _verify(board, partial(_label_piece, numbered), hole, numbered, window, threads)


def verify_codes(
    codes: Any,
    *,
    hole: Cell | None = None,
    window: Window | None = None,
    threads: int | None = None,
) -> Verdict:
    """Check a board of codes (see `Tiling.codes`): each cell's tile must have its other two.

    >>> bool(verify_codes([[0, 1], [2, 3]]))
    True
    """
    board = _as_board(codes)
    if board.dtype.kind not in "iu":
        raise TypeError(f"codes must be integers, not {board.dtype}")
    return _verify(board, _code_piece, hole, False, window, threads)


@dataclass
class _Piece:
    """A part of the board with its halo, and what was found in it."""

    values: Array
    origin: Cell  # of `values` on the board
    inner: tuple[slice, ...]  # the part itself, within `values`
    marks: Array | None = None
    fault: Verdict | None = None
    ids: Array | None = None

    def cells_where(self, chosen: Array, most: int) -> list[Cell]:
        """Return the first board cells at which a mask over the part itself is set."""
        top, left = (
            start + part.start for start, part in zip(self.origin, self.inner, strict=True)
        )
        places = (divmod(int(i), chosen.shape[1]) for i in np.flatnonzero(chosen)[:most])
        return [(top + row, left + col) for row, col in places]

    def label(self, cell: Cell) -> str:
        value = self.values[cell[0] - self.origin[0], cell[1] - self.origin[1]]
        return str(value) if str(value).isprintable() and str(value) else repr(str(value))


def _verify(
    board: Any,
    inspect: Callable[[_Piece], list[Cell]],
    hole: Cell | None,
    numbered: bool,
    window: Window | None,
    threads: int | None,
) -> Verdict:
    hole = checked_hole(hole, board.shape)
    ranges = slicing.resolve_solid(window, board.shape, "verify")
    cells = slicing.size_of(ranges)
    if cells > any_array.MAX_VERIFIED:
        raise TooLargeError(
            f"{cells} cells are more than the 2^42 that can be verified: use a window"
        )
    numbering = _Numbering(cells // 3) if numbered else None

    def examine(part: Ranges) -> tuple[_Piece, list[Cell]]:
        piece = _read(board, part)
        return piece, inspect(piece)

    found: Cell | None = None
    with (
        progress.task("verifying", cells) as advance,
        closing(map_ordered(examine, _parts(board, ranges), thread_count(threads))) as pieces,
    ):
        for piece, lone_cells in pieces:
            for cell in lone_cells:
                if problem := _why_not_the_hole(cell, piece.label(cell), found, hole, numbered):
                    return _fault(cell, problem)
                found = cell
            if piece.fault is not None:
                return piece.fault
            if numbering and not (verdict := numbering.claim(piece)):
                return verdict
            advance(piece.values[piece.inner].size)
    if hole and not found and hole[0] in ranges[0] and hole[1] in ranges[1]:
        return _fault(hole, f"the hole at {_place(hole)} is covered by a tile")
    return Verdict(True)


def _why_not_the_hole(
    cell: Cell, label: str, found: Cell | None, hole: Cell | None, numbered: bool
) -> str:
    alone = f"the cell labelled {label} at {_place(cell)} stands alone"
    if hole and cell != hole:
        return f"{alone}, but the hole is at {_place(hole)}"
    if numbered and whole_number(label) != 0:
        return f"{alone}, which only the hole, labelled 0, may"
    if found:
        return f"{alone}, as does the one at {_place(found)}: a board has one hole at most"
    return ""


class _Numbering:
    """One bit for each id that a tile has claimed."""

    def __init__(self, tile_count: int) -> None:
        size = tile_count // 8 + 1
        require_memory(size, f"checking {tile_count} ids", "verify the codes, or a window")
        self.tile_count, self.seen = tile_count, np.zeros(size, np.uint8)

    def claim(self, piece: _Piece) -> Verdict:
        from puzzlecore.tromino._verifier import loops

        assert piece.ids is not None
        assert piece.marks is not None
        index = loops.claim_ids(piece.ids, self.seen, self.tile_count)
        if index < 0:
            return Verdict(True)
        cell = piece.cells_where(piece.marks == loops.ELBOW, index + 1)[-1]
        in_range = 1 <= int(piece.ids[index]) <= self.tile_count
        problem = "which another tile has too" if in_range else f"not one of 1..{self.tile_count}"
        return _fault(cell, f"the tile at {_place(cell)} has id {piece.label(cell)}, {problem}")


def _label_piece(numbered: bool, piece: _Piece) -> list[Cell]:
    from puzzlecore.tromino._verifier import loops

    block = _as_unsigned(piece.values)
    marks = loops.mark_labels(block)
    lone_cells = _survey(piece, marks, _describe_group)
    if numbered and piece.fault is None:
        block = _as_ids(piece.values)
        rows, cols = piece.inner
        piece.ids = loops.elbow_labels(block, marks, rows.start, rows.stop, cols.start, cols.stop)
    return lone_cells


def _code_piece(piece: _Piece) -> list[Cell]:
    from puzzlecore.tromino._verifier import loops

    codes = piece.values
    if codes.dtype != np.uint8:
        codes = np.where((codes >= 0) & (codes < 16), codes, 16).astype(np.uint8)
    return _survey(piece, loops.mark_codes(np.ascontiguousarray(codes)), _describe_code)


def _survey(piece: _Piece, marks: Array, describe: Callable[[_Piece, Cell], Verdict]) -> list[Cell]:
    """Note the piece's first fault, and return the first two lone cells that come before it."""
    from puzzlecore.tromino._verifier.loops import FAULT, LONE

    piece.marks = marks = marks[piece.inner]
    lone_cells = piece.cells_where(marks == LONE, 2) if marks.min() == LONE else []
    if marks.max() < FAULT:
        return lone_cells
    [first] = piece.cells_where(marks >= FAULT, 1)
    piece.fault = describe(piece, first)
    return [cell for cell in lone_cells if cell < first]


def _describe_group(piece: _Piece, cell: Cell) -> Verdict:
    block = _as_unsigned(piece.values)
    group = [(cell[0] - piece.origin[0], cell[1] - piece.origin[1])]
    for row, col in group:
        for near in (row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col):
            inside = 0 <= near[0] < block.shape[0] and 0 <= near[1] < block.shape[1]
            if inside and len(group) < 4 and near not in group and block[near] == block[row, col]:
                group.append(near)
    problem = {2: "has only two cells", 3: "is a straight line, not an L"}.get(
        len(group), "has more than three cells"
    )
    first = piece.origin[0] + min(group)[0], piece.origin[1] + min(group)[1]
    return _fault(first, f"the tile labelled {piece.label(first)} at {_place(first)} {problem}")


def _describe_code(piece: _Piece, cell: Cell) -> Verdict:
    return _fault(cell, f"code {piece.label(cell)} at {_place(cell)} is not part of a whole tile")


def _fault(cell: Cell, reason: str) -> Verdict:
    return Verdict(False, reason, cell)


def _place(cell: Cell) -> str:
    return f"row {cell[0]}, column {cell[1]}"


def _as_board(labels: Any) -> Any:
    if not any_array.is_array(labels):
        if isinstance(labels, str | bytes) or not hasattr(labels, "__len__"):
            raise TypeError(f"a board is an array or a list of rows, not {type(labels).__name__}")
        labels = _from_rows(labels)
    if len(labels.shape) != 2 or 0 in labels.shape:
        raise InputError(f"a board needs rows and columns, but this has shape {labels.shape}")
    if labels.dtype.kind == "V":
        raise InputError("a board holds one label per cell, not records")
    return labels


def _from_rows(rows: Any) -> Array:
    if not isinstance(rows, list | tuple):
        return np.asarray(rows)
    rows = [list(row) if isinstance(row, str) else row for row in rows]
    try:
        board = np.array(rows)
    except ValueError:
        raise InputError("the rows of the board differ in length") from None
    # NumPy makes floats of integers on both sides of 2**63, which would merge distinct labels.
    inexact = board.dtype.kind == "f" and board.size and np.abs(board).max() >= 2**53
    return np.array(rows, object) if inexact else board


def _as_unsigned(values: Array) -> Array:
    """Return integers that are equal where `values` are, in one of the two compiled types."""
    if values.dtype.kind == "O":
        numbers: dict[object, int] = {}
        flat = [numbers.setdefault(value, len(numbers)) for value in values.flat]
        values = np.reshape(flat, values.shape)
    elif values.dtype.kind not in "iub":
        values = np.unique(values, return_inverse=True, equal_nan=False)[1].reshape(values.shape)
    wide = values.dtype.itemsize > 4
    return values.astype(np.uint64 if wide else np.uint32, order="C", copy=False)


def _as_ids(values: Array) -> Array:
    """Return the labels that are positive whole numbers as they are, and all others as 0."""
    if values.dtype.kind == "O":
        ids = [v if isinstance(v, int | np.integer) and 0 < v < 2**63 else 0 for v in values.flat]
        return np.array(ids, np.uint64).reshape(values.shape)
    if values.dtype.kind == "f":
        exact = values.astype(np.float64)
        usable = (exact > 0) & (exact < 2**63) & (exact == np.floor(exact))
        return np.where(usable, exact, 0).astype(np.uint64, order="C")
    if values.dtype.kind not in "iub":
        return np.zeros(values.shape, np.uint32)
    return _as_unsigned(np.maximum(values, 0) if values.dtype.kind == "i" else values)


def _parts(board: Any, ranges: Ranges) -> Iterator[Ranges]:
    if chunks := any_array.chunk_shape(board):
        # Set back by the halo, a piece reaches into its neighbours on two sides, not four.
        setback, block = HALO, tuple(max(HALO + 1, _PIECE_CHUNKS * side) for side in chunks)
    else:
        width = min(len(ranges[1]), _PIECE_WIDTH)
        setback, block = 0, (_PIECE_CELLS // width, width)
    for part in slicing.blocks(tuple(len(axis) + setback for axis in ranges), block):
        moved = tuple(slice(max(0, span.start - setback), span.stop - setback) for span in part)
        yield slicing.within(ranges, moved)


def _read(board: Any, part: Ranges) -> _Piece:
    outer = tuple(
        slice(max(0, axis.start - HALO), min(size, axis.stop + HALO))
        for axis, size in zip(part, board.shape, strict=True)
    )
    inner = tuple(
        slice(axis.start - halo.start, axis.stop - halo.start)
        for axis, halo in zip(part, outer, strict=True)
    )
    return _Piece(any_array.read_piece(board, outer), (outer[0].start, outer[1].start), inner)

"""Cut a rectangle into a small core, solved by search, and fields of bricks around it.

The choices made here fix the numbering of the tiles, which stored boards rely on.
"""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

from puzzlecore._grids.shapes import Cell
from puzzlecore.tromino._layouts.tileable import why_untileable

Motif: TypeAlias = tuple[tuple[tuple[int, int], ...], ...]  # each cell's (id, code)

_WIDE_BRICK: Motif = (
    ((1, 12), (1, 13), (2, 1)),
    ((1, 14), (2, 2), (2, 3)),
)
_TALL_BRICK: Motif = (
    ((1, 12), (1, 13)),
    ((1, 14), (2, 1)),
    ((2, 2), (2, 3)),
)


class Field(NamedTuple):
    """A rectangle of the board that is filled with copies of one motif."""

    rows: range
    cols: range
    motif: Motif

    @property
    def tile_count(self) -> int:
        return len(self.rows) * len(self.cols) // 3


def plan(shape: Cell, hole: Cell | None) -> list[Field]:
    """Return the fields of a tileable board in the order of their ids."""
    rows, cols = _place_core(shape, hole)
    inner_hole = hole and (hole[0] - rows.start, hole[1] - cols.start)
    fields = [
        Field(rows, cols, _solve_core(len(rows), len(cols), inner_hole)),
        *_strip_across(range(rows.start), range(shape[1])),
        *_strip_beside(rows, range(cols.start)),
        *_strip_beside(rows, range(cols.stop, shape[1])),
        *_strip_across(range(rows.stop, shape[0]), range(shape[1])),
    ]
    return [field for field in fields if field.rows and field.cols]


def _place_core(shape: Cell, hole: Cell | None) -> tuple[range, range]:
    """Put the core over the hole, leaving a multiple of 6 on each side of it."""

    def span(length: int, at: int) -> range:
        size = length if length < 6 else 6 + length % 6
        start = min(at // 6 * 6, length - size)
        return range(start, start + size)

    row, col = hole or (0, 0)
    rows, cols = span(shape[0], row), span(shape[1], col)
    if hole and why_untileable((len(rows), len(cols)), (row - rows.start, col - cols.start)):
        # A core five wide has no tiling if the hole is in the middle of its second line. Moving
        # the core back by 6 puts the hole in its eighth line.
        if len(rows) == 5:
            return rows, span(shape[1], col - 6)
        return span(shape[0], row - 6), cols
    return rows, cols


def _strip_across(rows: range, cols: range) -> list[Field]:
    """Fill a strip whose height is a multiple of 6. An odd width ends in one of wide bricks."""
    split = len(cols) - 3 if len(cols) % 2 else len(cols)
    return [Field(rows, cols[:split], _TALL_BRICK), Field(rows, cols[split:], _WIDE_BRICK)]


def _strip_beside(rows: range, cols: range) -> list[Field]:
    """Fill a strip whose width is a multiple of 6. An odd height ends in one of tall bricks."""
    split = len(rows) - 3 if len(rows) % 2 else len(rows)
    return [Field(rows[:split], cols, _WIDE_BRICK), Field(rows[split:], cols, _TALL_BRICK)]


@lru_cache(maxsize=1024)
def _solve_core(rows: int, cols: int, hole: Cell | None) -> Motif:
    """Cover the first open cell in reading order, again and again, and back out of dead ends."""
    # A set of cells is an integer. A spare column on the right keeps tiles from wrapping round.
    stride = cols + 1
    corners = (0, 1, stride, stride + 1)
    tiles = [
        (missing, sum(1 << offset for own, offset in enumerate(corners) if own != missing))
        for missing in (3, 2, 1, 0)
    ]
    dead_ends: set[int] = set()

    def cover(open_cells: int) -> list[tuple[int, int]] | None:
        """Return the box and the missing corner of each tile, the last one first."""
        if not open_cells:
            return []
        if open_cells not in dead_ends:
            first = (open_cells & -open_cells).bit_length() - 1  # the lowest set bit
            for missing, tile in tiles:
                box = first - 1 if missing == 0 else first  # so that the tile starts at `first`
                if box >= 0 and (cells := tile << box) & open_cells == cells:
                    rest = cover(open_cells ^ cells)
                    if rest is not None:
                        return [*rest, (box, missing)]
            dead_ends.add(open_cells)
        return None

    board = sum(((1 << cols) - 1) << row * stride for row in range(rows))
    if hole:
        board ^= 1 << hole[0] * stride + hole[1]
    placed = cover(board)
    assert placed is not None, "the core of a tileable board is tileable"

    labels = [(0, 0)] * (rows * stride)
    for id, (box, missing) in enumerate(reversed(placed), 1):
        for own in {0, 1, 2, 3} - {missing}:
            labels[box + corners[own]] = id, 4 * missing + own
    return tuple(tuple(labels[row * stride :][:cols]) for row in range(rows))

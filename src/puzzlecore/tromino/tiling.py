"""A tiled board of any size, computed piece by piece on demand."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array, integer, spell
from puzzlecore._core.slicing import Ranges, Window
from puzzlecore.errors import UntileableError
from puzzlecore.lazy import LazyArray
from puzzlecore.tromino import _shapes
from puzzlecore.tromino._layouts.bricks import plan
from puzzlecore.tromino._layouts.rectangle import RectangleLayout
from puzzlecore.tromino._layouts.square import SquareLayout
from puzzlecore.tromino._shapes import Cell, Size
from puzzlecore.tromino.picture import Picture

__all__ = ["Tile", "Tiling", "tile"]

_UINT8, _UINT32, _UINT64 = map(np.dtype, ("uint8", "uint32", "uint64"))


def tile(
    size: Size, hole: Cell | None = None, *, out: Array | None = None, threads: int | None = None
) -> Array:
    """Tile a board with L-trominoes and return each cell's tile number; the hole is 0.

    `size` is a side or ``(rows, cols)``. For boards larger than memory, see `Tiling`.

    >>> tile(4, hole=(0, 1)).tolist()
    [[2, 0, 3, 3], [2, 2, 1, 3], [4, 1, 1, 5], [4, 4, 5, 5]]
    >>> tile((2, 3)).tolist()
    [[1, 1, 2], [1, 2, 2]]
    """
    return Tiling(size, hole).ids.read(out=out, threads=threads)


class Tile(NamedTuple):
    """One tromino: its number, and its three cells in reading order."""

    id: int
    cells: tuple[Cell, ...]


class Tiling:
    """The tiling of a board up to 2**32 a side. Making one is instant at any size.

    Raises `UntileableError`, with the reason, if there is none.

    >>> tiling = Tiling(2**20, hole=(3, 5))
    >>> tiling.tile_count
    366503875925
    >>> tiling.ids[2:4, 4:6].tolist()
    [[27, 27], [27, 0]]
    >>> tiling.tile_at(2, 4)
    Tile(id=27, cells=((2, 4), (2, 5), (3, 4)))
    """

    def __init__(self, size: Size, hole: Cell | None = None) -> None:
        self._shape = shape = _shapes.checked_shape(size)
        self._hole = hole = _shapes.checked_hole(hole, shape)
        self._layout: SquareLayout | RectangleLayout
        if hole and _shapes.is_classic(shape):
            self._layout = SquareLayout(shape[0].bit_length() - 1, *hole)
        elif reason := _shapes.why_untileable(shape, hole):
            raise UntileableError(reason)
        else:
            self._layout = RectangleLayout(plan(shape, hole))

    @property
    def shape(self) -> Cell:
        return self._shape

    @property
    def hole(self) -> Cell | None:
        return self._hole

    @property
    def tile_count(self) -> int:
        return self._shape[0] * self._shape[1] // 3

    @property
    def ids(self) -> LazyArray:
        """Each cell's tile number, from 1, and 0 on the hole: uint32, or uint64 if need be."""
        return _Cells(self, "ids", _UINT32 if self.tile_count < 2**32 - 1 else _UINT64)

    @property
    def codes(self) -> LazyArray:
        """Each cell's place in its tile, as one byte: ``4 * missing + own``, and 0 on the hole.

        Both are corners of the tile's 2x2 box: 0 TL, 1 TR, 2 BL, 3 BR.
        """
        return _Cells(self, "codes", _UINT8)

    def tile_at(self, row: int, col: int) -> Tile | None:
        """Return the tile that covers a cell, or None on the hole."""
        row, col = integer(row, "row"), integer(col, "col")
        if not (0 <= row < self._shape[0] and 0 <= col < self._shape[1]):
            raise IndexError(_shapes.off_board("cell", row, col, self._shape))
        return None if (row, col) == self._hole else self._tile_over(row, col)

    def tile_by_id(self, id: int) -> Tile:
        """Return the tile with this number."""
        id = integer(id, "id")
        if not 1 <= id <= self.tile_count:
            raise IndexError(f"there is no tile {spell(id)}: ids run from 1 to {self.tile_count}")
        return self._tile_over(*self._layout.cell_of(id))

    def tiles(self) -> Iterator[Tile]:
        """Iterate over the tiles in the order of their ids."""
        return map(self.tile_by_id, range(1, self.tile_count + 1))

    def picture(
        self,
        window: Window | None = None,
        *,
        cell: int | None = None,
        numbers: bool = False,
        threads: int | None = None,
    ) -> Picture:
        """Draw the board or a window of it; `save` the result as .png or .svg.

        `cell` is a cell's side in pixels, by default what fits about 1024 pixels, and at least
        1. From 6 up, tiles get outlines. `numbers` writes each tile's id on it.
        """
        return Picture(self, window, cell, numbers, threads)

    def _repr_png_(self) -> bytes:
        """For Jupyter: the whole of a small board, and the part around the hole of a large one."""
        centre = self._hole or (0, 0)
        starts = (
            max(0, min(at - 32, side - 64)) for at, side in zip(centre, self._shape, strict=True)
        )
        window = tuple(slice(start, start + 64) for start in starts)
        return self.picture(window if max(self._shape) > 128 else None).png()

    def _tile_over(self, row: int, col: int) -> Tile:
        id, code = self._layout.locate(row, col)
        missing, own = divmod(code, 4)
        top, left = row - own // 2, col - own % 2
        return Tile(id, tuple((top + i // 2, left + i % 2) for i in range(4) if i != missing))

    def __reduce__(self) -> tuple[Any, ...]:
        return Tiling, (self._shape, self._hole)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tiling):
            return NotImplemented
        return (self._shape, self._hole) == (other._shape, other._hole)

    def __hash__(self) -> int:
        return hash((self._shape, self._hole))

    def __repr__(self) -> str:
        return f"Tiling({self._shape}, hole={self._hole})"


class _Cells(LazyArray):
    """The ids or the codes of a tiling. The kernels tell which from the dtype."""

    def __init__(self, tiling: Tiling, name: str, dtype: np.dtype[Any]) -> None:
        self._tiling, self._name = tiling, name
        self.shape, self.dtype = tiling.shape, dtype

    def __str__(self) -> str:
        return f"a {_shapes.board_name(self._tiling.shape)} board of {self._name}"

    def _recipe(self) -> dict[str, Any]:
        hole = self._tiling.hole
        return {"kind": f"tromino {self._name}", "hole": hole and list(hole)}

    def _fill(self, out: Array, origin: list[int], streaming: bool) -> None:
        self._tiling._layout.fill(out, origin[0], origin[1], streaming)

    def _sample(self, out: Array, ranges: Ranges) -> None:
        # The step of an axis with one index is never taken, and may be too large for C.
        steps = (axis.step if len(axis) > 1 else 0 for axis in ranges)
        self._tiling._layout.sample(out, ranges[0].start, ranges[1].start, *steps)

"""How the six faces of one cube lie in memory, for the kernels of strips.pyx and orbits.pyx."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import allocate
from puzzlecore._core.slicing import divide_up
from puzzlecore.cube._engine.single.strips import read_face, write_face

_TILE, _LINE = 8, 64  # a tile of 8x8 stickers is one cache line
_BLOCK = 4  # a tile lies in four blocks of 4x4: see strips.h
_TILED_FROM = 10  # smaller cubes are quicker to turn, and to make, if they lie row by row
_COMPARED_ROWS = 16  # few, so that an unsolved face is given up early


class Faces(NamedTuple):
    """The first three arguments of every kernel."""

    memory: Array
    offsets: Array  # (4, n): of the rows, the columns, and both of those reversed
    views: Array  # (6, 2): each face's origin in memory, and its spin

    @classmethod
    def empty(cls, n: int) -> "Faces":
        """Lay each face out in tiles, so that a column costs no more cache lines than a row."""
        if n < _TILED_FROM:
            return cls.over(np.empty(6 * n * n, np.uint8), n)
        uint8, tiles = np.dtype(np.uint8), divide_up(n, _TILE)
        # Lines a power of two apart share cache sets, so rows of tiles, and faces, are an odd
        # number of lines long.
        face_bytes = (tiles * (tiles | 1) | 1) * _LINE
        shape = (6 * face_bytes + _LINE,)
        memory = allocate(shape, uint8, f"a cube of order {n}", "use a smaller one")
        to_first_line = -memory.ctypes.data % _LINE
        aligned = memory[to_first_line:][: 6 * face_bytes]
        return cls(aligned, _offsets(n, tiled=True), _unturned(face_bytes))

    @classmethod
    def over(cls, stickers: Array, n: int) -> "Faces":
        """Use a flat array of stickers as it is."""
        return cls(stickers, _offsets(n, tiled=False), _unturned(n * n))

    def read(self, out: Array) -> Array:
        """Fill a flat array with the stickers as they are seen."""
        n = self.offsets.shape[1]
        for face, stickers in enumerate(out.reshape(6, n, n)):
            read_face(*self, face, 0, stickers)
        return out

    def write(self, stickers: Array) -> None:
        """Take the colours from an array of shape (6, N, N)."""
        for face in range(6):
            write_face(*self, face, stickers[face])

    def colour_of(self, face: int) -> int | None:
        """Return the colour of a face that has only one."""
        n, colour = self.offsets.shape[1], int(self.memory[self.views[face, 0]])
        band = np.empty((min(n, _COMPARED_ROWS), n), np.uint8)
        for top in range(0, n, len(band)):
            read_face(*self, face, top, band[: n - top])
            if (band[: n - top] != colour).any():
                return None
        return colour


@lru_cache(maxsize=32)
def _offsets(n: int, tiled: bool) -> Array:
    cols = np.arange(n, dtype=np.intp)
    rows = cols * n
    if tiled:
        # The padding goes in the middle, so that a strip begins on a whole tile from either end.
        padding = -n % _TILE
        tile, cell = np.divmod(np.where(cols > (n - 1) // 2, cols + padding, cols), _TILE)
        lines_per_row_of_tiles = divide_up(n, _TILE) | 1
        block, cell = np.divmod(cell, _BLOCK)
        rows = tile * lines_per_row_of_tiles * _LINE + 2 * block * _BLOCK**2 + cell * _BLOCK
        cols = tile * _LINE + block * _BLOCK**2 + cell
    return np.array([rows, cols, rows[::-1], cols[::-1]])


def _unturned(face_bytes: int) -> Array:
    return np.array([(face * face_bytes, 0) for face in range(6)], np.intp)

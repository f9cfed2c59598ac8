"""Two checks that the ids are 1..tile_count, once each: a fast one, and one that says why not."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from puzzlecore._core import memory
from puzzlecore._core.arguments import Array
from puzzlecore._grids.shapes import Cell
from puzzlecore.errors import TooLargeError
from puzzlecore.tromino._verifier.ids import IdSet
from puzzlecore.tromino._verifier.pieces import Piece

Result = TypeVar("Result")


class Roll:
    """The ids that have been seen. Either `mark` every piece or `claim` every piece."""

    def __init__(self, tile_count: int) -> None:
        most_bytes = tile_count // 8
        if not memory.fits_in_memory(2 * most_bytes):
            most_bytes = memory.free_memory() // 2
        self._tile_count, self._seen = tile_count, IdSet(tile_count, most_bytes)

    def mark(self, piece: Piece) -> None:
        """Note the ids of a piece, on any thread."""
        # Every tile spans two rows, so the board's even rows show them all.
        rows, cols = piece.part
        first_even = rows.start + (piece.origin[0] + rows.start) % 2
        self._enter(self._seen.add, piece.block.keys[first_even : rows.stop, cols])

    def is_complete(self) -> bool:
        """Whether every id has been marked. If by as many tiles, then none repeats."""
        return self._seen.size == self._tile_count

    def claim(self, piece: Piece) -> Cell | None:
        """Claim the ids of a piece's tiles in order. Return the elbow of the first to fail."""
        assert piece.elbows is not None
        rows, _ = piece.part
        cell = self._enter(self._seen.claim, piece.block.keys[rows], piece.elbows)
        return cell and (rows.start + cell[0], cell[1])

    def _enter(self, kernel: Callable[..., Result], keys: Array, *more: Array) -> Result:
        try:
            return kernel(_unsigned(keys), *more, _highest(keys, self._tile_count))
        except MemoryError:
            raise TooLargeError(
                f"these {self._tile_count} ids are too scattered to check in the memory that is "
                "free: verify the shapes alone"
            ) from None


def _unsigned(keys: Array) -> Array:
    """Return the keys as uint32 or uint64. A negative one is then past `_highest`."""
    return keys.view(f"u{keys.itemsize}") if keys.itemsize >= 4 else keys.astype(np.uint32, "C")


def _highest(keys: Array, tile_count: int) -> int:
    is_signed = keys.dtype.kind == "i"
    return min(tile_count, (1 << 8 * keys.itemsize - is_signed) - 1)

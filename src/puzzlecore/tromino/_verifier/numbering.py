"""Two checks that the ids are 1..tile_count, once each: a fast one, and one that says why not."""

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import require_memory
from puzzlecore._grids.shapes import Cell
from puzzlecore.tromino._verifier import ids
from puzzlecore.tromino._verifier.pieces import Piece


class Roll:
    """A byte for each id, set by any thread. If as many tiles set them all, none repeats."""

    def __init__(self, tile_count: int) -> None:
        self._tile_count, self._seen = tile_count, np.zeros(tile_count + 1, np.uint8)

    def mark(self, piece: Piece) -> None:
        # Every tile spans two rows, so the board's even rows show them all.
        rows, cols = piece.part
        first_even = rows.start + (piece.origin[0] + rows.start) % 2
        keys = piece.block.keys[first_even : rows.stop : 2, cols]
        ids.mark_ids(_unsigned(keys), self._seen, _highest(keys, self._tile_count))

    def is_complete(self) -> bool:
        return self._tile_count == 0 or bool(self._seen[1:].min())


class Claims:
    """A bit for each id, which the tiles claim in order, so that the first to fail can be named."""

    def __init__(self, tile_count: int) -> None:
        words = tile_count // 64 + 1
        require_memory(8 * words, f"checking {tile_count} ids", "verify the codes, or a window")
        self._tile_count, self._seen = tile_count, np.zeros(words, np.uint64)

    def first_refused(self, piece: Piece) -> Cell | None:
        """Claim the ids of a piece's tiles. Return the elbow of the first with a wrong id."""
        assert piece.elbows is not None
        rows, _ = piece.part
        keys = piece.block.keys[rows]
        cell = ids.claim_ids(
            _unsigned(keys), piece.elbows, self._seen, _highest(keys, self._tile_count)
        )
        return cell and (rows.start + cell[0], cell[1])


def _unsigned(keys: Array) -> Array:
    """Return the keys as uint32 or uint64. A negative one is then past `_highest`."""
    return keys.view(f"u{keys.itemsize}") if keys.itemsize >= 4 else keys.astype(np.uint32, "C")


def _highest(keys: Array, tile_count: int) -> int:
    is_signed = keys.dtype.kind == "i"
    return min(tile_count, (1 << 8 * keys.itemsize - is_signed) - 1)
